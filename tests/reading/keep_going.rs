//! A bad question never shifts a later answer.

use slidebase::batch::{Batch, Format, Input};

use super::{With, query, run, run_as, says, towards};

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
        says(&run(going(batch), input), &[before, "the rest of this input is not read"]);
    }
    let csv = "start,goal\n1234567.8,last\n\"1234567.8,last\n1234567.8,last\n";
    says(
        &run_as(Format::Csv, going(query()).with("format", "text"), csv),
        &["1\n! in:3: a quote opens", "is not read"],
    );
    let json =
        r#"[{"start":"1234567.8"}, 7, {"start":"1234567.8"}, {"start" 1}, {"start":"1234567.8"}]"#;
    says(
        &run_as(Format::Json, going(towards("last")).with("format", "text"), json),
        &["1\nerror\n1\n! in:1: invalid JSON", "is not read"],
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
        "{\"start\":\"\",\"distance\":null,\"error\":\"start: there is no board here: the value is empty or null\"}\n\
         {\"distance\":null,\"error\":\"invalid JSON: EOF while parsing a string\"}\n\
         {\"start\":\"1234567.8\",\"distance\":1}\n"
    );
}

#[test]
fn a_goal_is_never_paired_with_the_next_start() {
    let merged = "1234567.8\n12345678..12345678\n1.2345678\n";
    says(&run(going(query()), merged), &["! in:1: this start has no goal", "is not read"]);
    let later = format!("1234567.8\nlast\n{merged}");
    says(&run(going(query()), later), &["1\n! in:3: this start has no goal", "is not read"]);
}

#[test]
fn a_damaged_board_is_not_taken_for_a_count() {
    let rest = "1234567.8\n123456.78\n12345678.\n";
    for piece in ["1234", "12345", "123456"] {
        let found = run(going(query()), format!("{piece}\n{rest}"));
        says(&found, &["! in:1: this line is neither a board nor a size", "too short"]);
    }
    assert_eq!(
        run(towards("last"), format!("1234\n{}", "1234567.8\n".repeat(1234))),
        "1\n".repeat(1234)
    );

    // A file's length is known at once, so any count is held against it.
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("11\n{rest}")).unwrap();
    let mut output = Vec::new();
    let error = query().run([Input::path(file.path())], &mut output).unwrap_err();
    assert!(output.is_empty() && error.cause().contains("too short"), "{error}");
}

#[test]
fn the_unread_rest_of_a_file_never_moves_the_next_files_answers_up() {
    let row = |first: usize| (first..first + 11).map(|tile| format!("{tile} ")).collect::<String>();
    let large: String = (0..11).map(|at| row(11 * at) + "\n").collect();
    let long = "1".repeat(17 << 20);
    for (text, cause) in [
        (format!("11\n{large}"), "in:1: a 11x11 board is over the limit"),
        (large, "in:1: a 11x11 board is over the limit"),
        (format!("{long}\n1234567.8\n"), "in:1: this line or record is over the limit"),
    ] {
        let inputs =
            || ["1234567.8", &text, "123456.78"].map(|text| Input::reader("in", text.as_bytes()));
        let mut output = Vec::new();
        let error = going(towards("last")).run(inputs(), &mut output).unwrap_err();
        assert_eq!(output, b"1\n");
        says(&error.to_string(), &[cause, "the rest of this input is not read", "--format csv"]);

        // A row names its question, so it is in its place anywhere.
        let (mut output, mut errors) = (Vec::new(), Vec::new());
        let batch = towards("last")
            .with("format", "csv")
            .keep_going(|error| errors.push(error.to_string()));
        assert_eq!(batch.run(inputs(), &mut output).unwrap().errors(), 1);
        assert!(output.ends_with(b"\nin,1,1 2 3/4 5 6/0 7 8,1 2 3/4 5 6/7 8 0,2,\n"));
        says(&errors[0], &[cause, "the rest of this input is not read"]);
    }
}

#[test]
fn a_start_that_stands_alone_is_not_paired_with_the_next_group() {
    let (pair, lone) = ("1234567.8\n12345678.\n\n", "123456.78\n\n");
    let grids = |text: &str| {
        text.replace("1234567.8", "123\n456\n7.8").replace("123456.78", "123\n456\n.78")
    };
    let many = pair.repeat(20);
    for (text, stops, goes_on) in [
        ([pair, lone, pair, lone, pair].concat(), "1\n! in:4: ", "1\nerror\n1\nerror\n1\n".into()),
        ([lone, pair, lone, pair].concat(), "! in:1: ", "error\n1\nerror\n1\n".into()),
        (grids(&[pair, lone, pair].concat()), "1\n! in:6: ", "1\nerror\n1\n".into()),
        (
            [&many, lone, pair].concat(),
            &("1\n".repeat(20) + "! in:61: "),
            "1\n".repeat(20) + "error\n1\n",
        ),
        ([pair, lone, lone, pair].concat(), "1\n! in:4: ", "1\n! in:4: ".into()),
    ] {
        says(&run(query(), &text), &[stops, "this group has no goal"]);
        says(&run(going(query()), &text), &[&goes_on]);
    }
    // Empty lines that do not set pairs apart mean nothing.
    for text in ["A\n\nB\n\nA\n\nB\n", "A\nB\nA\n\nB\n", "A\n\nB\nA\nB\n", "\nA\nB\n\n\nA\nB\n"] {
        assert_eq!(
            run(query(), text.replace('A', "1234567.8").replace('B', "12345678.")),
            "1\n1\n"
        );
    }
}
