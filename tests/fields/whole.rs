//! No row is lost or invented, and each comes back as it went in.

use slidebase::batch::{Batch, Format, Input, Task};

use super::{With, batch, csv, json, query, run_as, says, towards};

fn going() -> Batch<'static> {
    towards("last").keep_going(|_| {})
}

fn as_text(input: &str) -> String {
    json(going().with("format", "text"), input)
}

#[test]
fn a_question_above_the_header_is_an_error() {
    let mut sorted: Vec<_> = include_str!("../../data/levels.csv").lines().collect();
    sorted.sort_unstable();
    let refused = |batch, input: &str| {
        says(&csv(batch, input), &["! in:1: ", "stands above the header", "put the header first"])
    };
    refused(towards("last"), &sorted.join("\n"));
    refused(going(), "1,1234557.8\nid,start\n");
    refused(going(), "1234567.8\nid,start\n");
    refused(going().with("start-column", "a:i"), "1,2,3,4,5,6,7,0,8\na,b,c,d,e,f,g,h,i\n");
    let titled = "Worksheet,\n2013,\nSaved,2024-01-15\nid,start\n1,1234567.8\n";
    assert_eq!(csv(going().with("format", "text"), titled), "1\n");
}

#[test]
fn objects_are_read_however_they_are_wrapped() {
    let nested = "{\"start\":\"1234567.8\",\"sub\":[\n{\"start\":\"12345678.\"}\n]}";
    assert_eq!(as_text(nested), "1\n");
    let mixed =
        "{\"start\":\"1234567.8\"}{\"start\":\n\"123456.78\"} {\n\"start\":\"12345678.\"}\n";
    assert_eq!(as_text(mixed), "1\n2\n0\n");
    let expected = r#"{"start":"1234567.8","sub":[{"start":"12345678."}],"distance":1}"#;
    assert_eq!(json(going(), nested), format!("{expected}\n"));
}

#[test]
fn a_bad_line_is_one_record_only_where_it_can_be_nothing_else() {
    let good = "{\"start\":\"1234567.8\"}\n";
    for bad in
        ["oops", "{\"start\":\"12", "{\"id\":1,", "{\"start\":", "{\"id\":1,}", "{} x", "\"a\":1}"]
    {
        assert_eq!(as_text(&format!("{good}{bad}\n{good}{good}")), "1\nerror\n1\n1\n", "{bad}");
    }
    for wrapped in [
        "{\"start\":\"1234567.8\",\"sub\"[\n@]}",
        "{\"start\":\"1234567.8\",\"sub\":}\n@]}",
        "{\"start\":\"1234567.8\",\"sub\":[\n@@]}",
        "{\"start\":\"1234567.8\"}x@@",
    ] {
        says(&as_text(&wrapped.replace('@', good)), &["! in:", "invalid JSON", "is not read"]);
    }
}

#[test]
fn a_stray_quote_swallows_no_row() {
    for rows in ["\"a,1234567.8\n5\",12345678.\n", "\"a,1234567.8\n\",b\",12345678.\n"] {
        says(
            &csv(going().with("format", "text"), format!("n,start\n{rows}")),
            &["! in:2: ", "is not read"],
        );
    }
}

#[test]
fn pythons_numbers_pass_through() {
    let object = r#"{"loss": NaN, "range": [-Infinity, Infinity], "start": "1234567.8""#;
    assert_eq!(json(going(), format!("{object}}}")), format!("{object},\"distance\":1}}\n"));
    assert_eq!(as_text("{\"start\": NaN}\n"), "error\n");
    says(&json(query(), r#"{"a": NaN "b": 1}"#), &["! in:1: invalid JSON: expected `,` or `}`"]);
}

#[test]
fn a_markdown_fence_is_passed_over() {
    for (format, inside) in [
        (Format::Csv, "id,start\n1,1234567.8"),
        (Format::Tsv, "start\n1234567.8"),
        (Format::Json, r#"{"start":"1234567.8"}"#),
        (Format::Json, r#"[{"start":"1234567.8"}]"#),
    ] {
        let fenced = format!("```{format:?}\n{inside}\n```\n");
        assert_eq!(run_as(format, going().with("format", "text"), fenced), "1\n");
    }
}

#[test]
fn a_column_may_be_a_path() {
    let check = |path: &str, object: &str| {
        let batch = batch(Task::Check).with("format", "text");
        let batch = batch
            .with("start-column", "q.start")
            .with("goal-column", "q.goal")
            .with("moves-column", path);
        json(batch, format!(r#"{{"q":{{"Start":"1234567.8","goal":"last"}},{object}}}"#))
    };
    let reply = r#""response":{"choices":[{"message":{"content":"R"}},{"a.b":"L"}]}"#;
    assert_eq!(check("response.choices.0.message.content", reply), "optimal 1 1 0\n");
    says(&check("response.choices.1.a.b", reply), &["", " 1 1 2\n"]);
    says(&check("response.choices.2", reply), &["! in:1: there is no column `response.choices.2`"]);
    assert_eq!(check("a.b", r#""a":{"b":"L"},"a.b":"R""#), "optimal 1 1 0\n");
}

#[test]
fn a_record_without_moves_is_missing_where_that_is_a_verdict() {
    let check = || batch(Task::Check).goal("last".parse().unwrap());
    let (object, row) = (r#"{"start":"1234567.8","reply":null}"#, "start,moves\n1234567.8\n");
    let going = || check().keep_going(|_| {});
    says(
        &json(going().with("moves-column", "reply.text"), object),
        &["{", r#""verdict":"missing""#],
    );
    says(&csv(going(), row), &["start,moves,verdict,", "\n1234567.8,,missing,"]);
    says(&json(check(), object), &["! in:1: there is no column `moves`"]);
    says(&csv(check(), row), &["", "! in:2: this row has 1 field"]);
    says(&csv(going(), "start\n1234567.8\n"), &["! in:1: there is no column `moves`"]);
}

#[test]
fn a_bad_row_never_looks_answered() {
    let cause = "start: there is no board here: the value is empty or null (its field `distance` was `3`) (its field `error` was `0`)";
    assert_eq!(
        csv(going(), "start,distance,error\n,3,0\n"),
        format!("start,distance,error\n,,{cause}\n")
    );
    assert_eq!(
        json(going(), r#"{"start":"","distance":3,"error":0}"#),
        format!("{{\"start\":\"\",\"distance\":null,\"error\":\"{cause}\"}}\n")
    );
}

#[test]
fn mended_output_can_be_run_again() {
    let first = csv(going(), "id,start\n1,1234557.8\n2,123456.78\n");
    assert_eq!(csv(going(), &first), first);
    for batch in [going(), towards("last")] {
        let again = csv(batch, first.replace("557", "567"));
        assert_eq!(again, "id,start,distance,error\n1,1234567.8,1,\n2,123456.78,2,\n");
    }
    let again = json(going(), json(going(), r#"{"start":"1234557.8"}"#).replace("557", "567"));
    assert_eq!(again, "{\"start\":\"1234567.8\",\"distance\":1,\"error\":null}\n");
}

#[test]
fn the_byte_order_mark_and_quotes_are_kept() {
    let marked = "\u{FEFF}\"é\",start\n\"007\",1234567.8\n";
    let expected = "\u{FEFF}\"é\",start,distance\n\"007\",1234567.8,1\n";
    assert_eq!(csv(towards("last"), marked), expected);
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(csv(towards("last"), utf16), expected);
    says(&csv(towards("last").with("format", "json"), marked), &["{\"é\":\"007\""]);
    says(
        &csv(going(), "id,start,distance\n\"007\",1234567.8,1\n\"008\",bad,\n"),
        &["id,start,distance,error\n\"007\",1234567.8,1,\n\"008\",bad,,"],
    );
    says(
        &run_as(Format::Tsv, going(), "what\tstart\tdistance\n5\" disk\t1234567.8\t\n3\" disk\n"),
        &["what\tstart\tdistance\terror\n5\" disk\t1234567.8\t1\t\n3\" disk\t\t\t"],
    );
}

#[test]
fn repeated_and_empty_names_give_distinct_keys() {
    assert_eq!(
        csv(going().with("format", "json"), ",,a,a,a_2,start\n1,2,3,4,5,1234567.8\n"),
        "{\"\":\"1\",\"_2\":\"2\",\"a\":\"3\",\"a_3\":\"4\",\"a_2\":\"5\",\"start\":\"1234567.8\",\"distance\":1}\n"
    );
}

#[test]
fn a_formula_behind_white_space_stays_text() {
    let input = r#"{"a":" =1","b":"\n@x","c":"\u00a0+y","d":" -1","start":123456780}"#;
    let written = json(towards("last").with("format", "csv"), input);
    assert_eq!(written, "a,b,c,d,start,distance\n' =1,\"'\n@x\",'\u{A0}+y, -1,123456780,0\n");
}

#[test]
fn a_file_that_takes_its_own_answers_is_read_to_its_first_length() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rows) = (folder.path().join("f.jsonl"), 40_000);
    for threads in [1, 2] {
        std::fs::write(&path, "{\"start\":\"1234567.8\"}\n".repeat(rows)).unwrap();
        let end = std::fs::File::options().append(true).open(&path).unwrap();
        let summary =
            towards("last").with("threads", threads).run([Input::path(&path)], end).unwrap();
        assert_eq!(summary.questions(), rows as u64);
    }
}
