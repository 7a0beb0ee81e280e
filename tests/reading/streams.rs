//! In a conversation over a pipe, each question is answered as soon as it is whole.

use std::io::{self, Read};

use slidebase::batch::{Batch, Input};

use super::{Slow, With, query, run_input, towards};

/// A stream that brings one line at a time, and fails where its writer would await an answer.
struct Awaiting<'a>(std::str::SplitInclusive<'a, char>);

impl Read for Awaiting<'_> {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let line = self.0.next().ok_or(io::ErrorKind::TimedOut)?;
        io::Write::write(&mut buffer, line.as_bytes())
    }
}

fn answers_so_far(batch: Batch, text: &str) -> String {
    // The first bytes of a stream are read singly, so an empty line goes first.
    let (text, mut output) = (format!("\n{text}"), Vec::new());
    let input = Input::reader("in", Awaiting(text.split_inclusive('\n')));
    batch.with("threads", 1).keep_going(|_| {}).run([input], &mut output).unwrap_err();
    String::from_utf8(output).unwrap()
}

#[test]
fn a_whole_question_is_not_kept_waiting() {
    for (head, question) in [
        ("", "1234567.8\n"),
        ("", "1 2 3 4 5 6 7 0 8\n"),
        ("", "[[1,2,3],[4,0,5]]\n"),
        ("", "[[1,2,3],\n[4,5,6],\n[7,0,8]]\n"),
        ("", "1,2,3,\n4,5,6,\n7,0,8,\n\n"),
        ("", "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 0 15\n\n"),
        ("", "3\n1 2 3\n4 5 6\n7 0 8\n\n"),
        ("", "Start:\n1 2 3\n4 5 6\n7 0 8\n\n"),
        ("3 3\n", "1 2 3\n4 5 6\n7 0 8\n"),
        ("2 3\n", "1 2 3\n\n4 0 5\n\n"),
        ("4\n", "1 2 3\n4 5 6\n7 0 8\n\n"),
        ("1\n", "1 2 3 4 5 6 7 0 8\n"),
        ("9\n", "1 2 3 4 5 6 7 0 8\n"),
        ("10\n", "1234567.8\n"),
        ("1000\n", "123456708\n"),
    ] {
        for count in 1..=2 {
            let text = head.to_owned() + &question.repeat(count);
            assert_eq!(answers_so_far(towards("last"), &text), "1\n".repeat(count), "{text}");
        }
    }
    assert_eq!(answers_so_far(query(), "1234567.8 last\n"), "1\n");
    assert_eq!(answers_so_far(towards("last"), "12345578.\n"), "error\n");
}

#[test]
fn a_pause_does_not_turn_a_running_number_into_a_count() {
    let text = "1\n1234567.8\n2\n123456.78\n3\n12345678.\n";
    assert_eq!(run_input(towards("last"), Input::reader("in", Slow::lines(text))), "1\n2\n0\n");
    assert_eq!(answers_so_far(towards("last"), text), "1\n2\n0\n");
}

#[test]
fn a_grid_is_answered_only_once_its_shape_is_certain() {
    for (top, rest, distance) in [
        ("1 2 3\n4 5 6\n7 0 8\n", "10 11 9\n", "2\n"),
        ("1 2 3\n4 5 0\n", "7 8 6\n", "1\n"),
        ("1 2 3\n\n4 5 0\n\n", "7 8 6\n", "1\n"),
        ("1 2 3\n4 5 0\n\n", "7 8 6\n", "1\n"),
        ("1 2\n3 0\n", "5 4\n", "1\n"),
        ("1 2 3 4 5 6 7 8\n", "9 10 11 12 13 14 0 15\n", "1\n"),
    ] {
        assert_eq!(answers_so_far(towards("last"), top), "", "{top}");
        let text = format!("{top}{rest}");
        assert_eq!(run_input(towards("last"), Input::reader("in", Slow::lines(&text))), distance);
    }
}

#[test]
fn a_known_shape_makes_a_grid_certain() {
    let (grid, goal) = ("1 2 3\n4 5 6\n7 0 8\n", "1 2 3\n4 5 6\n7 8 0\n");
    let shaped = || towards("last").with("shape", "3x3");
    assert_eq!(answers_so_far(shaped(), grid), "1\n");
    assert_eq!(answers_so_far(shaped(), &grid.replace('\n', ",\n")), "1\n");
    assert_eq!(answers_so_far(towards("123/456/780"), grid), "1\n");
    assert_eq!(answers_so_far(towards("123/450"), "1 2 3\n4 0 5\n"), "1\n");
    assert_eq!(answers_so_far(towards("last"), &grid.repeat(2)), "1\n1\n");
    assert_eq!(answers_so_far(query(), &format!("{grid}{goal}")), "1\n");
    assert_eq!(answers_so_far(query(), "1234567.8\n\n12345678.\n"), "1\n");
}
