//! The fast path for text: questions that look just like the one before.
//!
//! A template is a question that the general reader has accepted, with its cells left open. Text
//! that has the same separators in the same places, and valid boards in between, would read the
//! same way, so the kernel may take it. The kernel stops at the first byte that does not fit, and
//! the general reader goes on from there: it alone decides what is an error.

use super::job::Job;
use super::output::Output;
use crate::error::Result;
use crate::notation::is_blank_symbol;
use crate::puzzle::Board;
use crate::table::UNREACHABLE;
use crate::table::kernel::{CHUNK, Kernel, MAX_WIDTH, Pattern, Records};

/// The separators whose meaning does not depend on the cells around them.
const SEPARATORS: &[u8] = b" \t\r\n,;/[](){}\"'";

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
    for distances in distances.chunks(CHUNK) {
        let (mut text, mut len) = ([0; 4 * CHUNK + 4], 0);
        for &distance in distances {
            let line = &LINES[usize::from(distance)];
            text[len % (4 * CHUNK)..][..4].copy_from_slice(&line[..4]);
            len += usize::from(line[7]);
        }
        out.extend_from_slice(&text[..len]);
    }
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
        if text.len() > 2 * MAX_WIDTH || !text.ends_with(b"\n") {
            return None;
        }
        let cells: Vec<_> = (0..)
            .zip(text)
            .filter(|(_, byte)| !SEPARATORS.contains(byte))
            .map(|(at, _)| at)
            .collect();
        let (start_cells, goal_cells) = cells.split_at_checked(start.cells().len())?;
        let pattern = |board: &Board, cells: &[u8], from: usize, to: usize| {
            let written = cells.iter().map(|&at| text[usize::from(at)]);
            let tiles = written
                .clone()
                .map(|byte| if is_blank_symbol(byte) { 0 } else { byte.wrapping_sub(b'0') });
            (board.cells().len() <= 10 && tiles.eq(board.cells().iter().copied())).then_some(())?;
            let blank = written.into_iter().find(|&byte| is_blank_symbol(byte)).unwrap_or(b'.');
            let cells: Vec<_> = cells.iter().map(|at| at - from as u8).collect();
            Pattern::text(board.shape(), &text[from..to], &cells, blank)
        };
        let goal_at = goal_cells.first().map(|&at| usize::from(at));
        Some(Self {
            len: text.len(),
            start: pattern(start, start_cells, 0, goal_at.unwrap_or(text.len()))?,
            goal: match (goal_at, one_goal) {
                (Some(at), false) => pattern(goal, goal_cells, at, text.len())?,
                (None, true) => Pattern::numbers(goal.shape()),
                _ => return None,
            },
            goal_at,
            example_goal: *goal,
        })
    }

    /// Answers the questions that `text` begins with for as long as they fit, and counts them.
    pub fn answer(&self, job: &Job, text: &[u8], output: &mut Output) -> Result<usize> {
        let table = job.catalog.get(self.example_goal.shape(), job.options.metric);
        let (Ok(table), count @ 1..) = (table, text.len() / self.len) else { return Ok(0) };
        let starts = Records { bytes: text, stride: self.len, pattern: &self.start };
        let goals = match self.goal_at {
            Some(at) => Records { bytes: &text[at..], stride: self.len, pattern: &self.goal },
            None => Records {
                bytes: &[self.example_goal.cells(), &[0; 16]].concat(),
                stride: 0,
                pattern: &self.goal,
            },
        };
        let matched = table.scan(Kernel::chosen(), [starts, goals], count, |distances| {
            write_distances(distances, &mut output.bytes);
        })?;
        output.summary.questions += matched as u64;
        Ok(matched)
    }
}
