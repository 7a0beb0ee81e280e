//! The vector path: questions that look just like the one before, in text, CSV or JSON.
//!
//! A template is a question that the general reader has accepted, with its cells and its other
//! fields left open. Text that has the same bytes around valid boards and sound fields would read
//! the same way, so the kernel may take it. It stops at the first question that does not fit, and
//! the general reader goes on from there: that alone decides what is an error.

mod lines;
mod pairs;
mod print;
mod walk;

use std::ops::Range;

pub(super) use lines::write_distances;
use walk::{Found, ROWS, Walk};

use super::Task;
use super::job::Job;
use super::read::Record;
use super::read::outline::{Example, Outline, Written};
use super::write::output::Output;
use super::write::stencil::{Endings, Stencil};
use super::write::{Lead, Origin};
use crate::error::Result;
use crate::notation::MoveStyle;
use crate::puzzle::{Board, Symmetry};
use crate::table::Table;
use crate::table::kernel::{BoardArray, BoardFormat, Kernel, MAX_STRIDE, MAX_WIDTH, SPAN};

/// This bounds the answers that pile up in one go.
const MOST_AT_ONCE: usize = 1 << 12;

pub(super) struct Template<'a> {
    table: &'a Table,
    /// The start's, and the goal's unless the example's goal serves all.
    formats: Vec<BoardFormat>,
    goal: (Board, BoardFormat),
    spacing: Spacing,
    answer: Answer<'a>,
}

/// How the boards are found.
enum Spacing {
    /// Questions have this length, and the kernel reads all of their bytes where they are.
    Even(usize),
    /// The boards of some rows are found, and gathered for the kernel.
    Uneven(Walk),
}

/// What is written for each question.
enum Answer<'a> {
    Distance,
    Solution(MoveStyle),
    /// The row, less so many bytes at each end, and the distance.
    Row((usize, usize), &'a Endings),
    /// The boards as fields, and the distance.
    Boards(&'a Stencil, &'a Endings),
}

/// The memory for a walk. It outlives templates.
#[derive(Default)]
pub(super) struct Scratch {
    found: Box<Found>,
    boards: [Vec<u8>; 2],
}

impl<'a> Template<'a> {
    /// The template of `example`, which was read as `record`, if it is simple enough.
    pub fn new(
        job: &'a Job,
        example: &Example,
        record: &Record,
        origin: Option<Origin>,
    ) -> Option<Self> {
        let (text, goal, shape) = (example.text, example.pair.1, example.pair.1.shape());
        let (answer, table) = (Answer::new(job, example, record, origin)?, job.table(shape).ok()??);
        let outline = example.outline(&job.settings)?;
        let boards: Vec<_> = [&outline.start].into_iter().chain(&outline.goal).collect();
        let formats = |spans: &[Range<usize>]| -> Option<Vec<_>> {
            let format = |(board, span): (&&Written, &Range<usize>)| {
                BoardFormat::text(shape, text, span.clone(), &board.cells, board.blank)
            };
            boards.iter().zip(spans).map(format).collect()
        };
        let even = even_spans(text.len(), &outline).filter(|_| !matches!(answer, Answer::Row(..)));
        let (formats, spacing) = match even.and_then(|spans| formats(&spans)) {
            Some(formats) => (formats, Spacing::Even(text.len())),
            None => {
                let spans: Vec<_> = boards.iter().map(|board| board.span()).collect();
                (formats(&spans)?, Spacing::Uneven(Walk::new(text, &outline, &spans)?))
            }
        };
        Some(Self { table, formats, goal: (goal, BoardFormat::numbers(shape)), spacing, answer })
    }

    /// Answers the questions that `text` begins with for as long as they fit, and takes them off.
    pub fn answer(
        &self,
        text: &mut &[u8],
        scratch: &mut Option<Scratch>,
        output: &mut Output,
    ) -> Result<()> {
        loop {
            let is_full = match &self.spacing {
                Spacing::Even(len) => self.answer_even(text, *len, output),
                Spacing::Uneven(walk) => {
                    self.answer_uneven(text, walk, scratch.get_or_insert_default(), output)
                }
            };
            output.relieve()?;
            if !is_full {
                return Ok(());
            }
        }
    }

    /// Answers some questions, and says whether those were as many as it takes at once.
    fn answer_even(&self, text: &mut &[u8], len: usize, output: &mut Output) -> bool {
        let count = MOST_AT_ONCE.min(text.len() / len);
        if count == 0 {
            return false;
        }
        let pairs = self.pairs(|side| (&text[side * self.formats[0].width()..], len));
        let answered = self.write(pairs, count, (text, &[]), output);
        *text = &text[answered * len..];
        answered == MOST_AT_ONCE
    }

    fn answer_uneven(
        &self,
        text: &mut &[u8],
        walk: &Walk,
        scratch: &mut Scratch,
        output: &mut Output,
    ) -> bool {
        let Scratch { found, boards } = scratch;
        let count = walk.find(text, found);
        if count == 0 {
            return false;
        }
        let stride = |side: usize| self.formats[side].width().max(16).next_power_of_two();
        for (side, boards) in boards.iter_mut().enumerate().take(self.formats.len()) {
            // With room to spare, the kernel need not copy the last boards again.
            boards.resize(ROWS * stride(side) + SPAN, 0);
            let places = walk.places(side, found).take(count);
            match stride(side) {
                16 => gather::<16>(text, places, boards),
                32 => gather::<32>(text, places, boards),
                _ => gather::<MAX_WIDTH>(text, places, boards),
            }
        }
        let pairs = self.pairs(|side| (&boards[side], stride(side)));
        let answered = self.write(pairs, count, (text, &found.bounds), output);
        *text = &text[found.bounds[answered] as usize..];
        answered == ROWS
    }

    /// The starts and the goals, given the bytes and the stride of each side that is written.
    fn pairs<'r>(&'r self, side: impl Fn(usize) -> (&'r [u8], usize)) -> [BoardArray<'r>; 2] {
        [0, 1].map(|at| match self.formats.get(at) {
            Some(format) => BoardArray { bytes: side(at).0, stride: side(at).1, format },
            None => BoardArray { bytes: self.goal.0.cells(), stride: 0, format: &self.goal.1 },
        })
    }

    /// Writes the answers of up to `count` pairs, from rows with these bounds, and counts them.
    fn write(
        &self,
        pairs: [BoardArray; 2],
        count: usize,
        (text, bounds): (&[u8], &[u32]),
        output: &mut Output,
    ) -> usize {
        let (out, mut done) = (&mut output.bytes, 0);
        // A fault of the table is left for the general path to meet, at just its question.
        let _ = match &self.answer {
            Answer::Solution(style) => Kernel::chosen().each_chunk(
                self.table.layout(),
                pairs,
                count,
                |indexes, unreachable| {
                    self.write_solutions(style, indexes, unreachable, out)?;
                    done += indexes.len();
                    Ok(())
                },
            ),
            answer => self.table.scan(Kernel::chosen(), pairs, count, |distances| {
                match answer {
                    Answer::Row(dropped, endings) => {
                        print::copy_rows(text, &bounds[done..], *dropped, (distances, endings), out)
                    }
                    Answer::Boards(stencil, endings) => {
                        let pairs = pairs.map(|side| side.skip(done));
                        print::write_pairs(stencil, pairs, (distances, endings), out)
                    }
                    _ => write_distances(distances, out),
                }
                done += distances.len();
            }),
        };
        output.summary.questions += done as u64;
        done
    }

    fn write_solutions(
        &self,
        style: &MoveStyle,
        indexes: &[u32],
        unreachable: &[u8],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let location = |(&index, &unreachable)| {
            (unreachable == 0)
                .then(|| (self.table.layout().location_at(index), Symmetry::default()))
        };
        let paths =
            self.table.walk_each(indexes.iter().zip(unreachable).map(location), style.order())?;
        for at in 0..indexes.len() {
            style.write_solution(&self.goal.0, paths.get(at), out);
            out.push(b'\n');
        }
        Ok(())
    }
}

impl<'a> Answer<'a> {
    fn new(
        job: &'a Job,
        example: &Example,
        record: &Record,
        origin: Option<Origin>,
    ) -> Option<Self> {
        if !job.wants_only_distance() {
            let Task::Solve(style) = job.options.task else { return None };
            return job.wants_only_letters(example.pair.0.shape()).then_some(Self::Solution(style));
        }
        let Some(rows) = &job.rows else { return Some(Self::Distance) };
        Some(match rows.lead(origin?, record)? {
            Lead::Boards(stencil) => Self::Boards(stencil, rows.endings()?),
            Lead::Copy(own) => {
                let own = example.span(own);
                Self::Row((own.start, example.text.len() - own.end), rows.endings()?)
            }
        })
    }
}

/// Shares out all the bytes of a question among its boards, if their places are fixed.
fn even_spans(len: usize, outline: &Outline) -> Option<Vec<Range<usize>>> {
    if !outline.others.is_empty() || len >= MAX_STRIDE {
        return None;
    }
    let middle = outline.goal.as_ref().map_or(len, |goal| goal.span().start);
    (outline.start.span().end <= middle).then(|| vec![0..middle, middle..len])
}

fn gather<const WIDTH: usize>(text: &[u8], places: impl Iterator<Item = usize>, boards: &mut [u8]) {
    for (at, board) in places.zip(boards.as_chunks_mut::<WIDTH>().0) {
        board.copy_from_slice(&text[at..at + WIDTH]);
    }
}
