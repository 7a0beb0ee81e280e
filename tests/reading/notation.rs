//! Boards to text and back.

use proptest::prelude::*;
use slidebase::batch::{Batch, Format, Task};
use slidebase::{Attempt, Board, BoardStyle, Convention, Goal, Notation, Parser, Shape};

use crate::reference::Random;
use crate::{CATALOG, board, query, run, run_as, says, seeded, shapes};

const NOTATIONS: [Notation; 5] =
    [Notation::Compact, Notation::Rows, Notation::Spaced, Notation::Grid, Notation::List];

#[test]
fn every_way_to_write_a_board() {
    for text in [
        "123.46758",
        "123046758",
        "123x46758",
        "1 2 3 X 4 6 7 5 8",
        "1-2-3-_-4-6-7-5-8",
        "1;2;3;*;4;6;7;5;8",
        "1|2|3|0|4|6|7|5|8",
        "123/046/758",
        "123 046 758",
        "1 2 3 | 0 4 6 | 7 5 8",
        "[1 2 3; 0 4 6; 7 5 8]",
        "[[1, 2, 3], [null, 4, 6], [7, 5, 8]]",
        "((1, 2, 3), (None, 4, 6), (7, 5, 8))",
        "{{1,2,3},{0,4,6},{7,5,8}}",
        "['1', '2', '3', '_', '4', '6', '7', '5', '8']",
        "[[1.0, 2.0, 3.0], [0.0, 4.0, 6.0], [7.0, 5.0, 8.0]]",
        "123046758.0",
        "01 02 03 00 04 06 07 05 08",
        "１，２，３，０，４，６，７，５，８",
        "1\u{A0}2\u{A0}3\u{A0}0\u{3000}4\t6 7 5 8",
        "3 # side\r\n1 2 3\r\n0 4 6\r\n7 5 8\r\n",
        "[[1 2 3]\n [0 4 6]\n [7 5 8]]",
        "[\n  [1, 2, 3],\n  [0, 4, 6],\n  [7, 5, 8]\n]",
        "+---+---+---+\n| 1 | 2 | 3 |\n+---+---+---+\n|   | 4 | 6 |\n| 7 | 5 | 8 |",
        "1 | 2 | 3\n---------\n  | 4 | 6\n---------\n7 | 5 | 8",
        "┌───┬───┬───┐\n│ 1 │ 2 │ 3 │\n│   │ 4 │ 6 │\n│ 7 │ 5 │ 8 │\n└───┴───┴───┘",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().cells(), [1, 2, 3, 0, 4, 6, 7, 5, 8], "{text}");
        assert_eq!(run(query(), format!("{text}\nlast")), "3\n", "{text}");
    }
}

#[test]
fn named_goals() {
    assert_eq!(
        ["last", "FIRST", "spiral", "snail"].map(|name| board(name).to_string()),
        ["12345678.", ".12345678", "1238.4765", "1238.4765"]
    );
    let spiral = |shape: &str| {
        "spiral".parse::<Goal>().unwrap().board(shape.parse().unwrap()).unwrap().to_string()
    };
    assert_eq!(
        ["2x2", "3x4", "3x2"].map(spiral),
        ["1 2/0 3", "1 2 3 4/10 11 0 5/9 8 7 6", "1 2/0 3/5 4"]
    );
}

#[test]
fn faults_are_told_in_the_users_terms() {
    for (text, cause) in [
        ("12345578.", "tile 5 appears twice and tile 6 is missing"),
        ("1234567..", "the blank appears twice and tile 8 is missing"),
        ("123456789", "the tiles run from 1 to 9 and there is no blank"),
        ("12345679.", "a 3x3 board has no tile 9 and tile 8 is missing"),
        ("12345678", "8 digits and no blank are ambiguous"),
        (
            "1 2 3 4 5 6 7 0",
            "found 8 cells, but a 3x3 board has 9: if none is amiss, give its shape",
        ),
        ("1 2 3/4 5/6 7 8 0", "the rows differ in length: they have 3, 2, 4 cells"),
        ("1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 0", "a 4x4 board is over the limit of 12 cells"),
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0", "a 4x4 board is over the limit of 12 cells"),
        ("1234a678.", "unexpected character `a` in `1234a678.`"),
        ("\x1b[31m12345678.", "unexpected character `\\u{1b}` in `\\u{1b}[31m"),
        ("-1 2 3 4 5 6 7 8 0", "`-1 2 3 4 5 6 7 8 0` has a minus sign"),
        ("1.23E+08", "`1.23E+08` is a number that a spreadsheet has rounded"),
        ("12345678.0", "8 digits and no blank are ambiguous"),
        ("0.12345678", "a spreadsheet seems to have put a `0`"),
        ("1|2|3|4|5|6|7|8|", "found 8 cells"),
        ("last", "a goal's name stands where a start should"),
        ("", "there is no board here"),
    ] {
        says(&text.parse::<Board>().unwrap_err().to_string(), &[cause]);
    }
    let unlike = Parser::default().pair("123/405", "12345678.");
    says(&unlike.unwrap_err().to_string(), &["the start is 2x3 but the goal is 3x3"]);
    let wide = Parser::default().shape(Shape::new(2, 3).unwrap());
    says(
        &wide.board("12/34/50").unwrap_err().to_string(),
        &["this board is 3x2, but the shape here is 2x3"],
    );
    assert!("é".repeat(9999).parse::<Board>().unwrap_err().to_string().len() < 200);
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_board_reads_back_from_any_notation(
        shape in prop::sample::select(shapes(12)),
        notation in prop::sample::select(&NOTATIONS[..]),
        blank in prop::sample::select(&['0', '.', 'x', 'X', '_', '*'][..]),
        seed: u64,
    ) {
        let board = Board::new(shape, &Random(seed).cells(shape.cells())).unwrap();
        let text = BoardStyle::default().notation(notation).blank(blank).unwrap().format(&board);
        prop_assert_eq!(Parser::default().shape(shape).board(&text), Ok(board));
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        let search = Batch::new(Task::Search, &CATALOG).shape(shape).goal(board.into());
        prop_assert_eq!(run(search, format!("{text}\n{text}\n")), "0\n0\n");
    }

    #[test]
    fn any_text_is_read_or_refused_and_never_panics(
        text in "([0-9 .x,;/|\t\r\n#\"{}:\\[\\]-]|start|goal|last|null|123456780|\\PC){0,60}",
        bytes in prop::collection::vec(any::<u8>(), 0..4),
        at: prop::sample::Index,
    ) {
        if let Ok(board) = text.parse::<Board>() {
            prop_assert_eq!(Board::new(board.shape(), board.cells()), Ok(board));
        }
        Attempt::parse(&text, Convention::Number);
        let mut input = text.into_bytes();
        let at = at.index(input.len() + 1);
        input.splice(at..at, bytes);
        for format in [Format::Text, Format::Csv, Format::Json] {
            let check = Batch::new(Task::Check(Convention::Blank), &CATALOG).keep_going(|_| {});
            for batch in [query(), check] {
                let written = run_as(format, batch.format(Format::Text), &input);
                prop_assert!(!written.contains(|c: char| c.is_control() && c != '\n'), "{written:?}");
            }
        }
    }
}
