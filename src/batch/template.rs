//! The fast path for text: questions that look just like the one before.
//!
//! A template is a question that the general reader has accepted, with its cells left open. Text
//! that has the same separators in the same places, and valid boards in between, would read the
//! same way, so the kernel may take it. The kernel stops at the first byte that does not fit, and
//! the general reader goes on from there: it alone decides what is an error.

use super::Task;
use super::job::Job;
use super::write::output::Output;
use crate::error::Result;
use crate::notation::is_blank_symbol;
use crate::puzzle::{Board, Shape, Symmetry};
use crate::table::kernel::{Kernel, MAX_STRIDE, Pattern, Records};
use crate::table::{Table, UNREACHABLE};

/// The separators whose meaning does not depend on the cells around them.
const SEPARATORS: &[u8] = b" \t\r\n,;/[](){}\"'";

/// This bounds the answers that pile up in one go.
const MOST_AT_ONCE: usize = 1 << 15;

/// Each distance as a line: its bytes, with their number in the last.
static LINES: [[u8; 8]; 256] = {
    let (mut lines, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let digits =
            [b'0' + (byte / 100) as u8, b'0' + (byte / 10 % 10) as u8, b'0' + (byte % 10) as u8];
        lines[byte] = match byte as u8 {
            UNREACHABLE => [b'-', b'1', b'\n', 0, 0, 0, 0, 3],
            0..10 => [digits[2], b'\n', 0, 0, 0, 0, 0, 2],
            10..100 => [digits[1], digits[2], b'\n', 0, 0, 0, 0, 3],
            _ => [digits[0], digits[1], digits[2], b'\n', 0, 0, 0, 4],
        };
        byte += 1;
    }
    lines
};

/// Appends one line for each distance.
#[inline]
pub(super) fn write_distances(distances: &[u8], out: &mut Vec<u8>) {
    for few in distances.chunks(32) {
        let mut text = [0; 4 * 32];
        let mut put = |at: usize, distance: u8| {
            let line = &LINES[usize::from(distance)];
            text[at..][..4].copy_from_slice(&line[..4]);
            at + usize::from(line[7])
        };
        match <&[u8; 32]>::try_from(few) {
            // Nearly all lines have three bytes, and then none need wait for the one before it.
            Ok(few)
                if few
                    .iter()
                    .fold(true, |all, &byte| all & matches!(byte, 10..100 | UNREACHABLE)) =>
            {
                few.iter().enumerate().for_each(|(at, &distance)| _ = put(3 * at, distance));
                out.extend_from_slice(&text[..3 * 32]);
            }
            _ => {
                let len = few.iter().fold(0, |at, &distance| put(at, distance));
                out.extend_from_slice(&text[..len]);
            }
        }
    }
}

/// The full table for `shape`, if there is one. The kernel serves no other shape.
pub(super) fn table<'a>(job: &'a Job, shape: Shape) -> Option<&'a Table> {
    job.catalog.get(shape, job.options.metric).ok()
}

pub(super) struct Template {
    len: usize,
    start: Pattern,
    goal: Pattern,
    /// Where the goal's part of the text begins, unless one goal serves all.
    goal_at: Option<usize>,
    example_goal: Board,
}

impl Template {
    /// The template of `text`, whole lines that were read as `pair`, if it is simple enough.
    pub fn new(text: &[u8], (start, goal): &(Board, Board), one_goal: bool) -> Option<Self> {
        if text.len() >= MAX_STRIDE || !text.ends_with(b"\n") {
            return None;
        }
        let words = text.split(|byte| SEPARATORS.contains(byte));
        let (size, is_number) = (start.cells().len(), |word: &[u8]| matches!(word, b"10" | b"11"));
        if size > 10 && words.clone().any(|word| word.len() > 1 && !is_number(word)) {
            return None;
        }
        // The text with one byte for each cell, as the kernel sees it.
        let (mut example, mut cells, mut rest) = (Vec::new(), Vec::new(), text);
        while let [byte, after @ ..] = rest {
            cells.extend((!SEPARATORS.contains(byte)).then_some(example.len() as u8));
            let joins = size > 10 && rest.get(..2).is_some_and(is_number);
            example.push(if joins { after[0] + 10 } else { *byte });
            rest = &after[usize::from(joins)..];
        }
        let pattern = |board: &Board, cells: &[u8], from: usize, to: usize| {
            let mut written = cells.iter().map(|&at| example[usize::from(at)]);
            let tile = |byte: u8| if is_blank_symbol(byte) { 0 } else { byte.wrapping_sub(b'0') };
            written.clone().map(tile).eq(board.cells().iter().copied()).then_some(())?;
            // Whether a grid may run across an empty line depends on what follows it.
            let grid = &example[usize::from(*cells.first()?)..=usize::from(*cells.last()?)];
            let is_empty = |line: &[u8]| line.trim_ascii().is_empty();
            (!grid.split(|&byte| byte == b'\n').any(is_empty)
                && !grid.windows(2).any(|two| two == b"\r\r"))
            .then_some(())?;
            let blank = written.find(|&byte| is_blank_symbol(byte)).unwrap_or(b'.');
            let cells: Vec<_> = cells.iter().map(|at| at - from as u8).collect();
            Pattern::text(board.shape(), &example[from..to], &cells, blank)
        };
        let (start_cells, goal_cells) = cells.split_at_checked(size)?;
        let goal_at = goal_cells.first().map(|&at| usize::from(at));
        Some(Self {
            len: text.len(),
            start: pattern(start, start_cells, 0, goal_at.unwrap_or(example.len()))?,
            goal: match (goal_at, one_goal) {
                (Some(at), false) => pattern(goal, goal_cells, at, example.len())?,
                (None, true) => Pattern::numbers(goal.shape()),
                _ => return None,
            },
            goal_at: goal_at.map(|at| at + size.saturating_sub(10)),
            example_goal: *goal,
        })
    }

    /// Answers the questions that `text` begins with for as long as they fit, and counts them.
    pub fn answer(&self, job: &Job, text: &[u8], output: &mut Output) -> Result<usize> {
        let table = table(job, self.example_goal.shape());
        let (Some(table), count @ 1..) = (table, MOST_AT_ONCE.min(text.len() / self.len)) else {
            return Ok(0);
        };
        let starts = Records { bytes: text, stride: self.len, pattern: &self.start };
        let goals = match self.goal_at {
            Some(at) => Records { bytes: &text[at..], stride: self.len, pattern: &self.goal },
            None => Records { bytes: self.example_goal.cells(), stride: 0, pattern: &self.goal },
        };
        let (pairs, before) = ([starts, goals], output.summary.questions);
        let Output { bytes, summary, .. } = output;
        // A fault of the table is left for the general path to meet, at just its question.
        let _ = match job.options.task {
            Task::Solve(style) => {
                Kernel::chosen().each_chunk(table.layout(), pairs, count, |indexes, unreachable| {
                    let spot = |(&index, &unreachable)| {
                        (unreachable == 0)
                            .then(|| (table.layout().spot_at(index), Symmetry::default()))
                    };
                    let paths = table
                        .walk_each(indexes.iter().zip(&*unreachable).map(spot), style.order())?;
                    for at in 0..indexes.len() {
                        style.write_solution(&self.example_goal, paths.get(at), bytes);
                        bytes.push(b'\n');
                    }
                    summary.questions += indexes.len() as u64;
                    Ok(())
                })
            }
            _ => table.scan(Kernel::chosen(), pairs, count, |distances| {
                write_distances(distances, bytes);
                summary.questions += distances.len() as u64;
            }),
        };
        output.relieve()?;
        Ok((output.summary.questions - before) as usize)
    }
}
