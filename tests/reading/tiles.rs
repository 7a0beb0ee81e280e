//! Wide blanks, and letters or any numbers as tiles.

use proptest::prelude::*;
use slidebase::batch::{Batch, Format, Task};

use super::reference::Random;
use super::*;

const START: &str = "91 77 64/21 52 40/_ 14 33";
const GOAL: &str = "91 77 64/52 40 33/21 14 _";

fn solve() -> Batch<'static> {
    batch(Task::Solve).with("convention", "number")
}

fn check() -> Batch<'static> {
    batch(Task::Check).with("convention", "number")
}

#[test]
fn a_repeated_symbol_is_one_blank() {
    for blank in ["__", "..", "XX", "***"] {
        let grid = format!(" 5  1  2  4\n 9  3  8 12\n 6  7 {blank} 11\n13 10 14 15\n");
        assert_eq!(run(towards("last"), &grid), "16\n");
        assert_eq!(board(&format!("01 02 03 04 05 06 07 {blank} 08")), board("1234567.8"));
    }
}

#[test]
fn moves_name_the_tiles_as_they_are_written() {
    let record = r#"{"start": [[91, 77, 64], [21, 52, 40], ["_", 14, 33]], "goal": [[91, 77, 64], [52, 40, 33], [21, 14, "_"]], "moves": [21, 52, 40, 33]}"#;
    assert_eq!(run_as(Format::Json, check().with("format", "text"), record), "optimal 4 4 0\n");
    let grids = format!("{START}\n\n{GOAL}\n").replace('/', "\n");
    assert_eq!(run(solve(), grids), "21 52 40 33\n");
    assert_eq!(run(solve().goal(GOAL.parse().unwrap()), START), "21 52 40 33\n");
    says(&run(solve().with("show", true), format!("{START} {GOAL}")), &["21 52", "1: 21", "[21]"]);

    let reason = || check().with("fields", "reason").with("extract", true);
    let illegal = run(reason(), format!("{START} {GOAL}\tSo I swap [21, 2]."));
    assert_eq!(illegal, "move 2 names tile 2, which cannot move in 91 77 64/0 52 40/21 14 33\n");
}

#[test]
fn letters_stay_letters_in_their_own_case() {
    let (start, goal) = ("C A T/D O G/_ P I", "c a t/d o g/p i _");
    assert_eq!(run(solve(), format!("{start}\n{goal}\n")), "P I\n");
    assert_eq!(run(solve(), format!("{goal}\n{start}\n").replace('/', "\n")), "i p\n");
    assert_eq!(run(solve().goal("abcdefgX.".parse().unwrap()), "abcdefg.X"), "X\n");
    let spread = format!("a,b,c,d,e,f,g,h,i,goal\nC,A,T,D,O,G,,P,I,{goal}\n");
    assert_eq!(
        run_as(Format::Csv, solve().with("start-column", "a:i").with("format", "text"), spread),
        "P I\n"
    );
    says(&run(solve().with("show", true), format!("{start}\n{goal}")), &["P I", "1: P", "[P]"]);

    for format in [Format::Csv, Format::Json] {
        let rows = run(solve().with("format", format!("{format:?}")), format!("{start}\n{goal}\n"));
        assert!(rows.contains("C A T/D O G/P I _"), "{rows}");
        assert_eq!(run_as(format, check().with("format", "text"), rows), "optimal 2 2 0\n");
    }
    for (answer, expected) in [
        ("p, i", "optimal -"),
        ("PI", "optimal -"),
        ("P left, I left", "optimal -"),
        ("7 4", "unreadable `7` at character 1 is not a tile"),
        ("P Z", "unreadable `Z` at character 3 is not a tile"),
        ("T", "illegal move 1 names tile T, which cannot move in CATDOG_PI"),
    ] {
        let batch = check().with("fields", "verdict,reason");
        assert_eq!(run(batch, format!("{start}\t{goal}\t{answer}")).trim_end(), expected);
    }
}

#[test]
fn written_rows_keep_the_numbers() {
    let rows = run(solve().with("format", "csv"), format!("{START} {GOAL}\n").repeat(2));
    says(
        &rows,
        &["start,goal,", "\n91 77 64/21 52 40/0 14 33,91 77 64/52 40 33/21 14 0,4,21 52 40 33,"],
    );
    assert_eq!(
        run_as(Format::Csv, check().with("format", "text"), rows),
        "optimal 4 4 0\n".repeat(2)
    );
}

#[test]
fn other_numbers_need_a_goal_with_the_same_ones() {
    for (text, error) in [
        ("123456790 last", "! in:1: start: a 3x3 board has no tile 9 and tile 8 is missing"),
        ("123456780\n123456790", "! in:2: goal: a 3x3 board has no tile 9 and tile 8 is missing"),
        ("1 2 3 4 5 6 7 205 0 last", "! in:1: start: a 3x3 board has no tile 205"),
        ("10 20 30/40 50 60/70 70 0", "! in:1: 70 appears more than once"),
        ("100 200 300/400 500 600/700 700 0", "! in:1: 700 appears more than once"),
        ("100 200 300/400 500 600/700 800 900", "! in:1: the board has no blank"),
        ("100 20 30/40 50 60/70 0 70000", "! in:1: no board has a tile 70000"),
        ("1 2/30 0\n1 2/40 0", "! in:1: only the start has a tile 30, and only the goal a tile 40"),
    ] {
        says(&run(query(), text), &[error]);
    }
    assert!(START.parse::<slidebase::Board>().is_err());
    assert!(slidebase::Parser::default().goal(GOAL).is_err());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn renaming_the_tiles_renames_the_solution(
        seed: u64,
        names in prop_oneof![Just(9u16), Just(99), Just(999), Just(u16::MAX)]
            .prop_flat_map(|most| prop::collection::hash_set(0..=most, 8)),
        form in 0..4usize,
    ) {
        let (mut random, mut names) = (Random(seed), Vec::from_iter(names));
        names.sort_by_key(|&name| u64::from(name).wrapping_mul(seed | 1));
        let boards = [(); 2].map(|()| random.cells(9));
        let write = |name: &dyn Fn(u8) -> String| {
            let [start, goal] = boards.each_ref().map(|cells| {
                Vec::from_iter(cells.iter().map(|&tile| if tile == 0 { "_".into() } else { name(tile) }))
            });
            match form {
                0 => (Format::Text, format!("{}\n{}\n", start.join(" "), goal.join(" "))),
                1 => (Format::Text, format!("{} {}\n", start.join(","), goal.join(","))),
                2 => (Format::Json, format!("{{\"start\":{start:?},\"goal\":{goal:?}}}\n")),
                _ => (Format::Csv, format!("a,b,c,d,e,f,g,h,i,goal\n{},{}\n", start.join(","), goal.join(" "))),
            }
        };
        let solution = |(format, text): (Format, String)| {
            let batch = if format == Format::Csv { solve().with("start-column", "a:i") } else { solve() };
            run_as(format, batch.with("format", "text"), text)
        };
        let name = |tile: u8| names[usize::from(tile) - 1].to_string();
        let usual = solution(write(&|tile| tile.to_string()));
        let renamed = usual.split_whitespace().map(|word| word.parse().map_or(word.into(), name));
        prop_assert_eq!(solution(write(&name)), Vec::from_iter(renamed).join(" ") + "\n");
    }
}
