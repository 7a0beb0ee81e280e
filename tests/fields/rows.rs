//! CSV, TSV and JSON come back whole, with the answer added.

use proptest::prelude::*;
use slidebase::batch::{Format, Input, Task};

use super::{With, batch, csv, json, query, run, run_as, says, seeded, towards};

#[test]
fn csv_as_spreadsheets_save_it() {
    for (input, expected) in [
        ("Start ,GOAL\r\n1234567.8,last\r\n", "Start ,GOAL,distance\n1234567.8,last,1\n"),
        (
            "sep=;\nMy \"report;\n;\nstart;goal;x\n1234567.8;last;1,5\n;;\n\n",
            "start;goal;x;distance\n1234567.8;last;1,5;1\n",
        ),
        (
            "start, goal\n\"1,2,3,4,5,6,7,0,8\", \"last\",,",
            "start, goal,distance\n\"1,2,3,4,5,6,7,0,8\", \"last\",1\n",
        ),
        ("start,goal\r\"4 1 2\r5 0 3\",123450", "start,goal,distance\n\"4 1 2\r5 0 3\",123450,5\n"),
        ("start,goal\n", "start,goal,distance\n"),
        ("\n\n", ""),
    ] {
        assert_eq!(csv(query(), input), expected);
    }
    assert_eq!(
        run_as(Format::Tsv, towards("last"), "say\tstart\n\"Hi\" he said\t1234567.8\n"),
        "say\tstart\tdistance\n\"Hi\" he said\t1234567.8\t1\n"
    );
}

#[test]
fn one_column_for_each_cell() {
    let input =
        "a,b,c,d,e,f,g,h,i,n\n1,2,3,4,5,6,7,0,8,x\n1,2,3,4,5,6,,7.0,08,y\n1,2,3,4,5,6,78,,0,z\n";
    says(
        &csv(towards("last").with("start-column", "A:i"), input),
        &[
            "a,b,c,d,e,f,g,h,i,n,distance\n",
            ",x,1\n",
            ",y,2\n! in:4: start: a 3x3 board has no tile 78",
        ],
    );
    let object = r#"{"a":1,"b":2,"c":null,"d":3}"#;
    says(
        &json(towards("1 2/3 0").with("start-column", "a:d"), object),
        &["", r#""d":3,"distance":1}"#],
    );
}

#[test]
fn json_keeps_order_numbers_and_escapes() {
    let object = r#"{"n": 12345678901234567890.10, "\u0073tart": [[1,2,3],[4,5,6],[7,null,8]], "é": {"a": ["}"]}}"#;
    assert_eq!(
        json(towards("last"), object),
        format!("{},\"distance\":1}}\n", &object[..object.len() - 1])
    );
    let array = "[\n {\n  \"id\": \"a b\",\n  \"start\": [\n   [\n4,\n1,\n2\n],\n   [5, 0, 3]\n  ]\n },\n {\"start\": 123450}\n]\n";
    assert_eq!(
        json(towards("last"), array),
        "{\"id\":\"a b\",\"start\":[[4,1,2],[5,0,3]],\"distance\":5}\n{\"start\": 123450,\"distance\":0}\n"
    );
    assert_eq!(json(query(), " [ ] "), "");
    let printed = "{\n \"start\": 123456780\n}\n".repeat(2);
    assert_eq!(json(towards("last"), printed), "{\"start\":123456780,\"distance\":0}\n".repeat(2));
}

#[test]
fn errors_name_the_line_and_the_fix() {
    for (found, expected) in [
        (
            csv(query(), "Report\nid,board\n1,2\n"),
            &["! in:2: there is no column `start` (found `id`, `board`)", "--start-column"][..],
        ),
        (csv(query(), "start\n"), &["! in:1: there is no column `goal`", "--goal"]),
        (csv(query(), "start,goal,Start\n"), &["! in:1: two columns are named `start`"]),
        (
            csv(towards("last"), "n,start\n\"a\nb\",12345678.\n1,12345678\n"),
            &["", "! in:4: start: there are 8 digits, but no blank"],
        ),
        (
            csv(towards("last"), "start,goal\n1234567.8,last\n1234567.8,\n1234567.8,first"),
            &["", ",,1\n! in:4: this question has a goal of its own"],
        ),
        (
            csv(towards("last"), "n,start\n\"a\"b,12345678.\n"),
            &["", "! in:2: text follows the closing quote"],
        ),
        (
            csv(towards("last").with("format", "json"), b"n,start\n\xE9,12345678.\n"),
            &["! in:2: ", "not UTF-8"],
        ),
        (
            json(towards("last"), "{\"board\":1}"),
            &["! in:1: there is no column `start` (found `board`)"],
        ),
        (
            json(towards("last"), "[{\"start\":123456780},\n"),
            &["{", "! in:2: the JSON array is cut short"],
        ),
        (
            json(towards("last"), "[[1,2,3],[4,5,6],[7,8,0]]"),
            &["! in:1: `[1,2,3]` is not a JSON object"],
        ),
        (json(towards("last"), "{\"start\":[1.5,2,3,4,5,6,7,8]}"), &["! in:1: start: "]),
        (
            json(query(), format!("{{\"a\":{}{}}}", "[".repeat(100_000), "]".repeat(100_000))),
            &["! in:1: the JSON is nested more than 128 deep"],
        ),
        (json(query(), "{\"loss\": .5}"), &["! in:1: invalid JSON: expected value at `.5}`"]),
        (
            run_as(Format::Tsv, towards("last"), "start\tn\n1234567.8\t\"\n12345678.\t\"\n"),
            &["", "! in:2: a quote spans"],
        ),
        (json(query(), "[".repeat(100_000)), &["! in:1: "]),
    ] {
        says(&found, expected);
    }
}

#[test]
fn an_answer_field_that_the_row_has_stands_once_or_names_prefix() {
    let solve = || batch(Task::Solve);
    assert_eq!(
        csv(solve(), "distance,start,goal\n1,1234567.8,last\n"),
        "distance,start,goal,solution,solution_count,best_moves\n1,1234567.8,last,R,1,R\n"
    );
    let solved = run(solve().with("format", "json"), "8672543.1 last\n12345687. last\n");
    says(
        &solved,
        &[
            "",
            r#""solution_count":40,"best_moves":["L","R","U"]}"#,
            r#""distance":-1,"solution":"unsolvable","solution_count":0,"best_moves":[]}"#,
        ],
    );
    assert_eq!(json(solve(), &solved), solved);
    let other = "start,goal,distance\n1234567.8,last,5\n";
    says(
        &csv(query(), other),
        &["", "! in:2: the row has `5` in its field `distance`", "--prefix"],
    );
    assert_eq!(
        csv(query().with("prefix", "true_"), other),
        "start,goal,distance,true_distance\n1234567.8,last,5,1\n"
    );
}

#[test]
fn the_first_record_fixes_the_columns() {
    let input = "{\"id\":1,\"start\":123456708}\n{\"start\":123456078,\"id\":null}\n{\"start\":123456780}\n";
    says(
        &json(towards("last").with("format", "csv"), input),
        &[
            "id,start,distance\n1,123456708,1\n,123456078,2\n! in:3: this record lacks the field `id`",
        ],
    );
    let wider = "{\"start\":123456708}\n{\"start\":123456780,\"id\":2}\n";
    says(
        &json(towards("last").with("format", "csv"), wider),
        &["start,", "! in:2: this record adds the field `id`"],
    );
    let files = ["id,start\n1,123456708\n", "start;id\n123456078;2,5\n"]
        .map(|text| Input::reader("in", text.as_bytes()).format(Format::Csv));
    let mut output = Vec::new();
    towards("last").run(files, &mut output).unwrap();
    assert_eq!(output, b"id,start,distance\n1,123456708,1\n\"2,5\",123456078,2\n");
}

#[test]
fn text_stays_text_in_a_spreadsheet() {
    let input = r#"{"=a":"=1+1","b":"-1","c":"@x","start":123456780}"#;
    assert_eq!(
        json(towards("last").with("format", "csv"), input),
        "'=a,b,c,start,distance\n'=1+1,-1,'@x,123456780,0\n"
    );
    assert_eq!(
        run(query().with("format", "json").with("notation", "list"), "12/03 last"),
        "{\"start\":[[1,2],[0,3]],\"goal\":[[1,2],[3,0]],\"distance\":1}\n"
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_fields_come_back_as_other_libraries_read_them(notes in prop::collection::vec("[a ,;\t\"\r\n\\\\表é0=]{0,8}", 1..6)) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["note", "start"]).unwrap();
        notes.iter().for_each(|note| writer.write_record([note, "1234567.8"]).unwrap());
        let input = writer.into_inner().unwrap();
        for (format, delimiter) in [(Format::Csv, b','), (Format::Tsv, b'\t')] {
            let output = csv(towards("last").with("format", format!("{format:?}")), &input);
            let rows = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(output.as_bytes()).into_records();
            let rows: Vec<_> = rows.map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>()).collect();
            prop_assert_eq!(rows, notes.iter().map(|note| [note, "1234567.8", "1"]).collect::<Vec<_>>());
        }
        let output = csv(towards("last").with("format", "json"), &input);
        let objects: Vec<serde_json::Value> = output.lines().map(|line| line.parse().unwrap()).collect();
        let expected = notes.iter().map(|note| serde_json::json!({"note": note, "start": "1234567.8", "distance": 1}));
        prop_assert_eq!(objects, expected.collect::<Vec<_>>());
    }
}
