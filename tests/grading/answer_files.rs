//! Answers from files of their own: a contest's and a class's.

use std::io::Cursor;

use slidebase::batch::{Format, Input};
use slidebase::request::Field;

use super::*;

fn file(name: &str, text: impl Into<Vec<u8>>) -> Input<'static> {
    Input::reader(name, Cursor::new(text.into()))
}

/// The boards whose answers are these letters, with `.` for a solved one.
fn questions(answers: &str) -> String {
    let start = |answer| match answer {
        'R' => "1234567.8\n",
        'D' => "12345.786\n",
        _ => "12345678.\n",
    };
    answers.chars().map(start).collect()
}

fn verdicts(batch: Batch, asked: &str) -> String {
    run(batch.fields([Field::Verdict]), questions(asked)).replace('\n', " ")
}

#[test]
fn empty_lines_between_answers_are_not_empty_solutions() {
    for (asked, answers) in [
        ("RD", "R\n\nD\n"),
        ("RDR", "R\r\n\r\nD\r\n\r\nR\r\n\r\n"),
        ("R.D", "R\n\n\n\nD\n"),
        ("R.D", "R\n\nD\n"),
        ("R.D", "R\n\nD\n\n\n\n"),
        (".R", "\n\nR\n"),
        (".R", "\nR\n"),
        ("RD.", "R\n\nD\n\n\n"),
        ("R..", "R\n\n\n"),
    ] {
        let found = verdicts(check().answers(file("out", answers)), asked);
        assert_eq!(found, "optimal ".repeat(asked.len()), "{asked} {answers:?}");
    }
    let skipped = verdicts(check().answers(file("out", "R\n\nD\n")).gradebook(), "RRD");
    assert_eq!(skipped, "optimal missing optimal ");
}

#[test]
fn prose_may_take_several_lines() {
    let whole = check().extract().answers(file("out", "Well.\n\nAnswer:\nR\n"));
    assert_eq!(verdicts(whole, "R"), "optimal ");
    let paragraphs = check().extract().answers(file("out", "Case 1\nR\n\nCase 2\nD\n"));
    assert_eq!(verdicts(paragraphs, "RD"), "optimal optimal ");
}

#[test]
fn a_class_becomes_one_gradebook() {
    let class = || {
        [
            file("c/ann", "R\nD\n\n"),
            file("c/=bo", "\nU"),
            file("c/cy", "%PDF-1.4"),
            file("c/di", "R\nD\n\nL"),
        ]
    };
    let rows = check().answer_files(class()).fields([Field::Answers, Field::Verdict]);
    says(
        &run(rows, questions("RD.")),
        &["ann optimal\nann optimal\nann optimal\n=bo missing\n=bo unfinished\n=bo missing\ncy"],
    );

    let (input, mut output) = (file("in", questions("RD.")), Vec::new());
    let summary =
        check().answer_files(class()).summary().format(Format::Csv).run([input], &mut output);
    assert_eq!(
        String::from_utf8(output).unwrap(),
        "answers,questions,optimal,suboptimal,unfinished,illegal,unreadable,wrong,solved,missing\n\
         ann,3,3,0,0,0,0,0,0,0\n'=bo,3,0,0,1,0,0,0,0,2\ncy,3,0,0,0,0,0,0,0,3\ndi,3,3,0,0,0,0,0,0,0\n"
    );
    let faults: Vec<_> = summary.unwrap().faults().iter().map(ToString::to_string).collect();
    says(
        &faults.join("\n"),
        &["c/cy: this is not a text file", "\nc/di:4: there are more answers"],
    );
}

#[test]
fn an_absent_answer_is_missing_only_when_asked() {
    let short = || check().answers(file("out", "R\n"));
    says(&verdicts(short(), "RD"), &["optimal ! out: this file has 1 answer, but"]);
    assert_eq!(verdicts(short().keep_going(|_| {}), "RD"), "optimal missing ");
    assert_eq!(verdicts(check().gradebook(), "R"), "missing ");
    let null = "{\"start\":\"1234567.8\",\"moves\":null}";
    let graded = run_as(Format::Json, check().gradebook().format(Format::Text), null);
    assert_eq!(graded, "missing 0 1 1\n");
}

#[test]
fn threads_keep_each_answer_with_its_question() {
    let mut random = reference::Random(1);
    let asked: String =
        (0..60_000).map(|_| ['R', 'D', '.'][usize::from(random.cells(3)[0])]).collect();
    // Comments make the guesses at a question's number go wrong now and then.
    let input = questions(&asked)
        .replace(&questions("RRRRRRR"), &format!("# hm\n{}", questions("RRRRRRR")));
    let answers = |gap| {
        asked.chars().map(|answer| format!("{answer}{gap}").replace('.', "")).collect::<String>()
    };
    for (threads, gap) in [(1, "\n"), (3, "\n"), (3, "\r\n\r\n")] {
        let batch = check().threads(threads).answers(file("out", answers(gap)));
        assert!(run(batch.fields([Field::Verdict]), &input) == "optimal\n".repeat(asked.len()));
    }
}

#[test]
fn answers_too_long_to_hold_at_once_keep_their_places() {
    let asked = "RDDRD".repeat(16);
    let padded = |letter| format!("{letter}{}\n", " ".repeat(1 << 20));
    let answers: String = asked.replacen('D', "U", 1).chars().map(padded).collect();
    let batch = Batch::new(Task::Check(Convention::Blank), &CATALOG).goal("last".parse().unwrap());
    let expected = "optimal unfinished ".to_owned() + &"optimal ".repeat(78);
    assert_eq!(verdicts(batch.answers(file("a", answers)), &asked), expected);
}
