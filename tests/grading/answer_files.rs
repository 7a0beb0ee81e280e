//! Answers from files of their own: a contest's and a class's.

use std::io::Cursor;

use slidebase::batch::{Format, Input};

use super::*;

fn file(name: &str, text: impl Into<Vec<u8>>) -> Input<'static> {
    Input::reader(name, Cursor::new(text.into()))
}

/// The boards whose answers are these letters, with `.` for a solved one. The answer to `4` is `URRD`,
/// and to `2` it is `DR`.
fn questions(answers: &str) -> String {
    let start = |answer| match answer {
        'R' => "1234567.8\n",
        'D' => "12345.786\n",
        '4' => "123745086\n",
        '2' => "123406758\n",
        _ => "12345678.\n",
    };
    answers.chars().map(start).collect()
}

fn verdicts(batch: Batch, asked: &str) -> String {
    run(batch.with("fields", "verdict"), questions(asked)).replace('\n', " ")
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
    let short =
        verdicts(check().answers(file("out", "R\nsolved\nDR\n")).with("gradebook", true), "R.2D");
    assert_eq!(short, "optimal unreadable optimal missing ");
    let skipped = verdicts(check().answers(file("out", "R\n\nD\n")).with("gradebook", true), "RRD");
    assert_eq!(skipped, "optimal missing optimal ");
}

#[test]
fn answers_as_students_write_them() {
    for answers in [
        "1. URRD\n2. DR\n3. R\n",
        "1) URRD\n\n2) DR\n\n3) R",
        "0: URRD\n1: DR\n2: R\n",
        "#1 URRD\n#2 DR\n#3 R\n",
        "1 URRD\n2 DR\n3 R\n",
        "1,URRD\n2,DR\n3,R\n",
        "board,moves\n1,URRD\n2,DR\n3,R\n",
        "Homework 3\n\nPuzzle 1:\nURRD\nPuzzle 2:\ndown\nright\nPuzzle 3:\nR\n",
        "Q1. 4 moves: URRD\nQ2. DR (2 moves)\nQ3. 1 move: R\n",
        "Case 1: 4\nurrd\nCase 2: 2\ndr\nCase 3: 1\nright\n",
        "4 URRD\n2 DR\n1 R\n",
        "4 up right right down\n2 down right\n1 right\n",
        "4\nURRD\n2\nDR\n1\nR\n",
        "4\nup\nright\nright\ndown\n2\ndown\nright\n1\nright\n",
        "up\nright\nright\ndown\n\ndown\nright\n\nright\n",
        "7 down, 4 left, 5 left, 6 up\n5 up, 8 left\n8 left\n",
        "\nURRD\nDR\nR\n",
        "\n\nURRD\n\nDR\nR\n\n",
        "Name: A. Student\nURRD\nDR\nR\n",
        "Name: Ruud\nID: 12345\n\nURRD\nDR\nR\n",
        "A. Student\nMy answers:\nURRD\nDR\nR\n",
        "# Homework\nURRD\n# This one was hard.\nDR\nR\n",
        "## Problem 1\nURRD\n\n## Problem 2\nDR\n\n## Problem 3\nR\n",
        "**1.** URRD\n**2.** DR\n**3.** R\n",
        "Exercise 3\nURRD\nDR\nR\n",
        "1\nURRD\n2\nDR\n3\nR\n",
        "# 3 puzzles\nURRD\n# 2 was hard\nDR\nR\n",
        "a) URRD\nb) DR\nc) R\n",
        "- URRD\n- DR\n- R\n",
        ",moves\n0,URRD\n1,DR\n2,R\n",
        "```\nURRD\nDR\nR\n```\n",
    ] {
        for answers in [answers.into(), format!("\u{FEFF}{}", answers.replace('\n', "\r\n"))] {
            let found = verdicts(check().answers(file("out", &*answers)), "42R");
            assert_eq!(found, "optimal optimal optimal ", "{answers:?}");
        }
    }
    for answers in
        ["4\n2\n1\n", "4.\n2.\n1.\n", "1. 4\n2. 2\n3. 1\n", "1 4\n2 2\n3 1\n", "Name: X\n4\n2\n1"]
    {
        let batch = check().with("expect", "distance").answers(file("out", answers));
        assert_eq!(verdicts(batch, "42R"), "optimal optimal optimal ", "{answers:?}");
    }
}

#[test]
fn a_bad_or_skipped_answer_keeps_the_others_in_their_places() {
    for (answers, expected) in [
        ("1. URRD\n3. R\n", "optimal missing optimal "),
        ("2. DR\n", "missing optimal missing "),
        ("Question,Answer\n1,URRD\n3,R\n", "optimal missing optimal "),
        ("## Problem 1\nURRD\n\n## Problem 3\nR\n", "optimal missing optimal "),
        ("URRD\nno idea\nR\n", "optimal unreadable optimal "),
        ("no idea\nDR\nno idea\n", "unreadable optimal unreadable "),
        ("URRX\nDR\n", "unreadable optimal missing "),
        ("Name: X\nURRD\nDR\n", "optimal optimal missing "),
        ("4\n2\n1\n", "unreadable unreadable unreadable "),
        ("4\nURRD\n2\nDR\n", "optimal optimal missing "),
        ("5\nURRD\n-1\n1\nR\n", "unreadable wrong optimal "),
        ("4\nleft\nleft\nleft\nleft\n2\ndown\nright\n1\nR", "illegal optimal optimal "),
    ] {
        let found = verdicts(check().answers(file("out", answers)).with("gradebook", true), "42R");
        assert_eq!(found, expected, "{answers:?}");
    }
}

#[test]
fn an_uncertain_file_is_an_error_before_any_verdict() {
    for (answers, error) in [
        ("URRD\nLL\nDR\nR\n", "out:4: there are 4 lines of answers for 3 questions"),
        ("URRD\nDR\nR\nThanks!\n", "out:4: there are 4 lines"),
        ("URRX\nURRD\nDR\nR\n", "out:4: there are 4 lines"),
        ("A. Student\nURRD\n", "out:1: `A. Student` may be a title"),
        ("A. Student\nURRD\nDR\n", "out:1: `A. Student` may be a title"),
        ("URRD\n# hard\nDR\n", "out:2: this line may be a remark"),
        ("\nURRD\nDR\n", "out:1: this empty line may"),
        ("Q1:\nURRD\nQ2:\nDR\nQ3:\nR\n\nSent from my phone\n", "out:8: this line has no number"),
        ("\nURRD\n", "out:1: this empty line may"),
        ("Name: X\n\nURRD\nDR\n", "out:2: this empty line may"),
        ("1. URRD\n1. DR\n2. R\n", "out:2: the number 1 is out of order"),
        ("1. URRD\nDR\n3. R\n", "out:2: this line has no number"),
        ("1. up\n2. right\n3. right\n4. down\n", "out:4: there is no question 4"),
    ] {
        let batch = || check().answers(file("out", answers));
        says(&verdicts(batch(), "42R"), &[&format!("! {error}"), "not certain which answer"]);
        assert_eq!(verdicts(batch().with("gradebook", true), "42R"), "", "{answers:?}");
    }
}

#[test]
fn empty_lines_in_a_short_file_are_uncertain() {
    for answers in ["DR\n\nDR\n\nDR\n", "down\nright\n\nright\n"] {
        let found = verdicts(check().answers(file("out", answers)), "22222");
        says(&found, &["! out:", "empty line", "not certain which answer"]);
    }
}

#[test]
fn a_fault_in_the_questions_is_not_blamed_on_the_answers() {
    let found = run(
        check().answers(file("out", "R\nR\nR\n")).with("gradebook", true),
        "1234567.8\n123\n456\n",
    );
    says(&found, &["! in:2: "]);
}

#[test]
fn a_long_file_is_checked_at_its_end() {
    let asked = "R".repeat(100_000);
    let graded = |answers: String| verdicts(check().answers(file("out", answers)), &asked);
    let all = "optimal ".repeat(asked.len());
    let numbered = (1..=asked.len()).map(|number| format!("{number}. R\n")).collect();
    assert!(graded(numbered) == all && graded(format!("\n{}", "R\n".repeat(asked.len()))) == all);
    let surplus = graded("R\n".repeat(asked.len() + 1));
    assert!(surplus.ends_with("! out:100001: there are more answers than the 100000 questions"));
    says(&graded("1. R\n".repeat(1 << 20)), &["! out: a file of over 4 MiB"]);
}

#[test]
fn prose_may_take_several_lines() {
    let whole = check().with("extract", true).answers(file("out", "Well.\n\nAnswer:\nR\n"));
    assert_eq!(verdicts(whole, "R"), "optimal ");
    let paragraphs = check().with("extract", true).answers(file("out", "Case 1\nR\n\nCase 2\nD\n"));
    assert_eq!(verdicts(paragraphs, "RD"), "optimal optimal ");
    for (answers, expected) in [
        ("Name: X\nAnswer: R\nAnswer: D\n", "optimal optimal missing "),
        ("Name: X\n\nAnswer: R\nAnswer: D\n", ""),
        ("1. Answer: R\n3. Answer: R\n", "optimal missing optimal "),
    ] {
        let batch =
            check().with("extract", true).answers(file("out", answers)).with("gradebook", true);
        assert_eq!(verdicts(batch, "RDR"), expected, "{answers:?}");
    }
}

#[test]
fn a_class_becomes_one_gradebook() {
    let class = || {
        [
            file("c/ann", "R\nD\n\n"),
            file("c/=bo", "1.\n2. U"),
            file("c/cy", "%PDF-1.4"),
            file("c/di", "R\nD\nL\nL"),
        ]
    };
    let rows = check().answer_files(class()).with("fields", "answers,verdict");
    says(
        &run(rows, questions("RD.")),
        &["ann optimal\nann optimal\nann optimal\n=bo missing\n=bo unfinished\n=bo optimal\n"],
    );

    let (input, mut output) = (file("in", questions("RD.")), Vec::new());
    let summary = check()
        .answer_files(class())
        .with("summary", true)
        .with("format", "csv")
        .run([input], &mut output);
    assert_eq!(
        String::from_utf8(output).unwrap(),
        "answers,questions,optimal,suboptimal,unfinished,illegal,unreadable,wrong,solved,missing\n\
         ann,3,3,0,0,0,0,0,0,0\n'=bo,3,1,0,1,0,0,0,0,1\ncy,3,0,0,0,0,0,0,0,0\ndi,3,0,0,0,0,0,0,0,0\n"
    );
    let faults: Vec<_> = summary.unwrap().faults().iter().map(ToString::to_string).collect();
    says(
        &faults.join("\n"),
        &["c/cy: this is not a text file", "\nc/di:4: there are 4 lines of answers"],
    );
}

#[test]
fn an_absent_answer_is_missing_only_when_asked() {
    let short = || check().answers(file("out", "R\n"));
    says(&verdicts(short(), "RD"), &["! out: this file has 1 answer, but"]);
    assert_eq!(verdicts(short().keep_going(|_| {}), "RD"), "optimal missing ");
    assert_eq!(verdicts(check().with("gradebook", true), "R"), "missing ");
    let null = "{\"start\":\"1234567.8\",\"moves\":null}";
    let graded = run_as(Format::Json, check().with("gradebook", true).with("format", "text"), null);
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
        let batch = check().with("threads", threads).answers(file("out", answers(gap)));
        assert!(run(batch.with("fields", "verdict"), &input) == "optimal\n".repeat(asked.len()));
    }
}

#[test]
fn answers_too_long_to_hold_at_once_keep_their_places() {
    let asked = "RDDRD".repeat(16);
    let padded = |letter| format!("{letter}{}\n", " ".repeat(1 << 20));
    let answers: String = asked.replacen('D', "U", 1).chars().map(padded).collect();
    let batch = batch(Task::Check).goal("last".parse().unwrap());
    let expected = "optimal unfinished ".to_owned() + &"optimal ".repeat(78);
    assert_eq!(verdicts(batch.answers(file("a", answers)), &asked), expected);
}
