//! Any bytes give the same result whole, on the fast paths, as one at a time, and never a panic.

#![no_main]

use std::io::{self, Read};
use std::sync::LazyLock;

use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Board, Goal, Solver};

/// No time goes to searching.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new().effort(0).threads(1));

struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// The output, and the number of bad questions or the error that ended the run.
fn run(formats: usize, options: usize, input: Trickle) -> (Vec<u8>, Result<u64, String>) {
    let format = |at: usize| [Format::Text, Format::Csv, Format::Tsv, Format::Json][at % 4];
    let task = [Task::Query, Task::Solve, Task::Check, Task::Check][options / 4 % 4];
    let mut batch = Batch::new(task, SOLVER.clone());
    batch = batch.option("format", ["text", "csv", "tsv", "json"][formats / 4 % 4]).unwrap();
    if options / 4 % 4 == 3 {
        batch = batch.option("convention", "number").unwrap();
    }
    if options & 1 > 0 {
        batch = batch.goal("last".parse().unwrap());
    }
    if options & 2 > 0 {
        batch = batch.keep_going(|_| {});
    }
    if options & 16 > 0 {
        batch = batch.option("start-column", "a:d").unwrap().option("shape", "2x2").unwrap();
    }
    let mut output = Vec::new();
    let summary = batch.run([Input::reader("in", input).format(format(formats))], &mut output);
    (output, summary.map(|summary| summary.errors()).map_err(|error| error.to_string()))
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [formats, options, bytes @ ..] = data else { return };
    if let Ok(text) = str::from_utf8(bytes) {
        let _ = text.parse::<Goal>();
        if let Ok(board) = text.parse::<Board>() {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
    let (is_text, has_goal, has_head) = (formats % 4 == 0, options & 1 > 0, options & 32 > 0);
    let head: &[u8] = match (is_text && has_head, has_goal) {
        (false, _) => b"",
        (true, true) => b"1234567.8\n\n123456.78\n\n12345678.\n",
        (true, false) => b"1234567.8\nlast\n123456.78\nlast\n",
    };
    let bytes = [head, bytes].concat();
    let [whole, trickled] = [usize::MAX, 1]
        .map(|most| run((*formats).into(), (*options).into(), Trickle(&bytes, most)));
    // A first question that is whole is not kept waiting for lines that might show another layout.
    // Those lines are then errors.
    let is_settled = !is_text || has_head && options & 16 == 0;
    if is_settled || trickled.1 == Ok(0) {
        assert_eq!(whole, trickled);
    }
});
