//! Files whose name ends in `.gz`.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use slidebase::batch::{Batch, Input, Task};
use slidebase::{Board, Shape};

use super::reference::Random;
use super::{With, batch, query, run, says, towards};

fn compressed(text: &str, level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// What a batch writes for a file, and the message of its error, if any.
fn run_file(batch: Batch, name: &str, bytes: &[u8]) -> (String, String) {
    let (folder, mut output) = (tempfile::tempdir().unwrap(), Vec::new());
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let outcome = batch.run([Input::path(folder.path().join(name))], &mut output);
    let error = outcome.err().map(|error| error.to_string());
    let error = error.map(|error| error[error.find(name).unwrap()..].to_owned());
    (String::from_utf8(output).unwrap(), error.unwrap_or_default())
}

fn boards(count: usize) -> String {
    let mut random = Random(1);
    let board = |_| format!("{}\n", Board::new(Shape::default(), &random.cells(9)).unwrap());
    (0..count).map(board).collect()
}

#[test]
fn the_name_before_gz_tells_the_format() {
    for (name, text, expected) in [
        ("pairs.gz", "13524678.\n46758123.\n", "22\n"),
        (
            "a.CSV.GZ",
            "\u{FEFF}start,goal\n1234567.8,last\n",
            "\u{FEFF}start,goal,distance\n1234567.8,last,1\n",
        ),
        (
            "a.jsonl.gz",
            r#"{"start":123456708,"goal":"last"}"#,
            "{\"start\":123456708,\"goal\":\"last\",\"distance\":1}\n",
        ),
        ("empty.txt.gz", "", ""),
    ] {
        let bytes = compressed(text, Compression::default());
        assert_eq!(run_file(query(), name, &bytes), (expected.into(), String::new()));
    }
}

#[test]
fn members_may_end_anywhere_and_threads_change_nothing() {
    let text = boards(200_000);
    let (head, tail) = text.split_at(700_003);
    let bytes =
        [compressed(head, Compression::fast()), compressed(tail, Compression::none())].concat();
    for threads in [1, 3] {
        assert!(
            run_file(query().with("threads", threads), "a.gz", &bytes)
                == (run(query(), &text), "".into())
        );
    }
}

#[test]
fn a_cut_file_is_an_error_after_the_earlier_answers() {
    let text = boards(100_000);
    let (bytes, all) = (compressed(&text, Compression::fast()), run(towards("last"), &text));
    for threads in [1, 3] {
        for len in [0, 5, bytes.len() / 2, bytes.len() - 1] {
            let (answers, error) =
                run_file(towards("last").with("threads", threads), "a.gz", &bytes[..len]);
            assert_eq!(error, "a.gz: the gzip data is cut short");
            assert!(all.starts_with(&answers) && (len < 10 || answers.len() > all.len() / 3));
        }
    }
}

#[test]
fn damage_is_named_as_the_cause_and_a_mistake_is_not_called_damage() {
    let text = "1234567.8\n12345.786\n123456.78\n";
    let mut bytes = compressed(text, Compression::none());
    let at = bytes.windows(3).position(|three| three == b"786").unwrap();
    bytes[at] = b'6';
    let (answers, error) = run_file(towards("last"), "a.gz", &bytes);
    assert_eq!(answers, "1\n");
    says(&error, &["a.gz: this is not valid gzip data", "checksum"]);

    let mistaken = compressed(&text.replace("786", "686"), Compression::default());
    says(&run_file(towards("last"), "a.gz", &mistaken).1, &["a.gz:2: tile 6 appears twice"]);
    says(&run_file(towards("last"), "a.gz", text.as_bytes()).1, &["a.gz: this is not valid gzip"]);
    says(&run_file(towards("last"), "a.txt", &mistaken).1, &["a.txt: ", "name in .gz"]);
}

#[test]
fn a_file_of_answers_may_be_compressed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.txt.gz");
    std::fs::write(&path, compressed("R\nLRD\n", Compression::default())).unwrap();
    let batch = batch(Task::Check).answers(Input::path(path));
    let grades = run(batch.goal("last".parse().unwrap()), "1234567.8\n12345.786\n");
    assert_eq!(grades, "optimal 1 1 0\nsuboptimal 3 1 0\n");
}

#[test]
fn damage_in_a_file_of_answers_is_named_as_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("moves.gz");
    let mut bytes = compressed(&"RLR\n".repeat(300_000), Compression::none());
    let at = bytes.windows(3).position(|three| three == b"RLR").unwrap();
    bytes[at + 1] = b'\n';
    std::fs::write(&path, bytes).unwrap();
    let batch = batch(Task::Check).answers(Input::path(path));
    let questions = Input::reader("in", &b"1234567.8 last\n1234567.8 last\n"[..]);
    let error = batch.run([questions], Vec::new()).unwrap_err();
    assert!(error.to_string().contains("moves.gz: this is not valid gzip data"), "{error}");
}

#[test]
fn zeros_may_follow_a_member() {
    let member = compressed("1234567.8\n", Compression::default());
    for zeros in [1, 512, 300_000] {
        let bytes = [member.clone(), vec![0; zeros]].concat();
        assert_eq!(
            run_file(towards("last"), "a.gz", &bytes.repeat(2)),
            ("1\n1\n".into(), "".into())
        );
        let (_, error) =
            run_file(towards("last"), "a.gz", &[&bytes[..], b"1234567.8 and more"].concat());
        says(&error, &["a.gz: this is not valid gzip"]);
    }
}
