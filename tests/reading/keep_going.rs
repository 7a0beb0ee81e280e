//! A bad question never shifts a later answer.

use proptest::prelude::*;
use slidebase::batch::{Batch, Format};
use slidebase::{Board, BoardStyle, Notation, Shape};

use crate::reference::Random;
use crate::{query, run, run_as, says, seeded, towards};

fn going(batch: Batch<'static>) -> Batch<'static> {
    batch.keep_going(|_| {})
}

#[test]
fn bad_questions_keep_their_places() {
    let pair = "13524678.\n46758123.\n";
    for bad in [
        "12345578.\nlast\n",
        "1234567.\n12345678.\n",
        "12345678.\n1234a678.\n",
        "12345678. 1234567.\n",
        "12345678.\n/////\n",
    ] {
        assert_eq!(run(going(query()), format!("{pair}{bad}{pair}")), "22\nerror\n22\n", "{bad}");
    }
    for bad in ["hello", "123", "12345678.", "12345678. 12", "1 2 3 4"] {
        assert_eq!(
            run(going(query()), format!("1234567.8 last\n{bad}\n123456.78 last")),
            "1\nerror\n2\n",
            "{bad}"
        );
    }
    for bad in [
        "hello",
        "123",
        "12345678",
        "12345678. last",
        "1 2 3\n4 5\n7 8 0\n",
        "1 2 3\n4 5 5\n7 8 0\n",
    ] {
        assert_eq!(
            run(going(towards("last")), format!("1234567.8\n{bad}\n123456.78")),
            "1\nerror\n2\n",
            "{bad}"
        );
    }
}

#[test]
fn two_cut_off_pairs_are_not_one_question() {
    let cut_off = "12345678. 1234\n13524678. 1234\n1234567.8 last\n";
    assert_eq!(run(going(query()), cut_off), "error\nerror\n1\n");
}

#[test]
fn the_run_stops_where_boundaries_are_lost() {
    let grid = "1 2 3\n4 5 6\n7 0 8\n";
    for (batch, input, before) in [
        (query(), "1234567.8\nlast\nCase 2\n1234567.8\nlast\n".to_owned(), "1\nerror\n! in:4"),
        (
            query(),
            "1234567.8\nlast\n1234\n567.8\n12345678.\n1234567.8\n".into(),
            "1\nerror\n! in:4",
        ),
        (query(), "1234567.8 hard one\n12345678.\n1234567.8\nlast\n".into(), "error\n! in:2"),
        (towards("last"), format!("{grid}1 2 3\n4 5 6\n{grid}"), "1\n! in:4"),
        (towards("last"), format!("{grid}1 2\n4 5 6\n7 0 8\n{grid}"), "1\nerror\n! in:5"),
    ] {
        says(&run(going(batch), input), &[before, "record boundaries are lost"]);
    }
    let csv = "start,goal\n1234567.8,last\n\"1234567.8,last\n1234567.8,last\n";
    says(
        &run_as(Format::Csv, going(query()).format(Format::Text), csv),
        &["1\n! in:3: a quote opens", "lost"],
    );
    let json =
        r#"[{"start":"1234567.8"}, 7, {"start":"1234567.8"}, {"start" 1}, {"start":"1234567.8"}]"#;
    says(
        &run_as(Format::Json, going(towards("last")).format(Format::Text), json),
        &["1\nerror\n1\n! in:1: invalid JSON", "lost"],
    );
}

#[test]
fn bad_rows_come_back_with_their_fields_and_the_cause() {
    let mut lines = Vec::new();
    let batch = towards("last").keep_going(|error| lines.push(error.line().unwrap()));
    assert_eq!(
        run_as(
            Format::Csv,
            batch,
            "id,start\n1,1234567.8\n2,1234557.8\n3\n4,12345678.,more\n5,12345678.\n"
        ),
        "id,start,distance,error\n1,1234567.8,1,\n2,1234557.8,,start: tile 5 appears twice and tile 6 is missing\n\
         3,,,\"this row has 1 field, but the header has 2\"\n\
         4,\"12345678.,more\",,\"this row has 3 fields, but the header has 2\"\n5,12345678.,0,\n"
    );
    assert_eq!(lines, [3, 4, 5]);
    assert_eq!(
        run_as(
            Format::Json,
            going(towards("last")),
            "{\"start\":\"\"}\n{\"a\n{\"start\":\"1234567.8\"}"
        ),
        "{\"start\":\"\",\"distance\":null,\"error\":\"start: there is no board here\"}\n\
         {\"distance\":null,\"error\":\"invalid JSON: EOF while parsing a string\"}\n\
         {\"start\":\"1234567.8\",\"distance\":1}\n"
    );
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_slip_of_one_byte_spoils_no_other_answer(
        notation in prop::sample::select(&[Notation::Compact, Notation::Spaced, Notation::Grid, Notation::List][..]),
        between in prop::sample::select(&["\n", "\n\n", " "][..]),
        one_goal: bool,
        seed: u64,
        at: prop::sample::Index,
        (cut, typed) in (0..2usize, "[0-9a .,\n]?"),
    ) {
        let (mut random, style) = (Random(seed), BoardStyle::default().notation(notation));
        let mut board = || style.format(&Board::new(Shape::default(), &random.cells(9)).unwrap());
        let between = if notation == Notation::Grid && between == " " { "\n" } else { between };
        let mut question = || if one_goal { board() + "\n" } else { format!("{}{between}{}\n", board(), board()) };
        let questions: Vec<_> = (0..8).map(|_| question()).collect();
        let answers = |text: &str| run(going(if one_goal { towards("last") } else { query() }), text);

        // Within the third question, so that its neighbours keep their own lines.
        let mut slipped = questions.clone();
        let at = at.index(slipped[2].len() - 1);
        slipped[2].replace_range(at..at + cut, &typed);
        let (clean, found) = (answers(&questions.concat()), answers(&slipped.concat()));
        let clean: Vec<_> = clean.lines().collect();
        let mut found: Vec<_> = found.lines().filter(|line| !line.starts_with('!')).collect();
        // Where each line is a question, one that is broken in two makes two.
        if typed == "\n" && (one_goal || between == " ") && found.len() == clean.len() + 1 {
            found.remove(2);
        }
        prop_assert!(found.len() <= clean.len(), "{found:?} for {slipped:?}");
        for (at, answer) in found.into_iter().enumerate().filter(|&(at, answer)| at != 2 && answer != "error") {
            prop_assert_eq!(answer, clean[at], "{:?}", slipped);
        }
    }
}
