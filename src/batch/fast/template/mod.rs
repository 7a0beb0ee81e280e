//! Questions that are laid out just like the one before, in text, CSV or JSON.
//!
//! A *template* is a question that the general reader has accepted, with its cells and its other
//! fields left open. Text that has the same bytes around valid boards and well-formed fields would
//! be read in the same way, so the vector kernel may take it directly. It stops at the first
//! question that does not fit, and the general reader goes on from there.

mod print;
mod scan;

use std::ops::Range;

use scan::{FoundRows, ROWS, RowScanner};

use super::lines::write_distances;
use crate::batch::job::Job;
use crate::batch::output::Output;
use crate::error::Result;
use crate::puzzle::Board;
use crate::records::outline::{BoardOutline, Example, Outline};
use crate::records::write::RowStart;
use crate::records::write::stencil::{BoardStencil, RowEndings};
use crate::records::{Origin, Record};
use crate::sys::simd::Kernel;
use crate::table::Table;
use crate::table::kernel::{BoardArray, BoardFormat, MAX_STRIDE, MAX_WIDTH, SPAN};

/// The most questions that are answered between two checks for a full buffer.
const MAX_AT_ONCE: usize = 1 << 14;

pub(crate) struct Template<'a> {
    table: &'a Table,
    /// The format of the start, and of the goal unless every question has the example's goal.
    formats: Vec<BoardFormat>,
    /// The example's goal, as plain cells.
    goal: (Board, BoardFormat),
    spacing: Spacing,
    writes: Writes<'a>,
}

/// How the boards are found.
enum Spacing {
    /// Every question has this length, so the kernel reads the text directly.
    Even(usize),
    /// Other fields vary in length, so the boards are found and copied out for the kernel.
    Uneven(RowScanner),
}

/// What is written for each question.
enum Writes<'a> {
    Distance,
    /// The row's text, without this many bytes at its beginning and its end, and the distance.
    Row((usize, usize), &'a RowEndings),
    /// The boards as fields, and the distance.
    Boards(&'a BoardStencil, &'a RowEndings),
}

/// Memory for [`Spacing::Uneven`], which is kept from one template to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    found: Box<FoundRows>,
    boards: [Vec<u8>; 2],
}

impl<'a> Template<'a> {
    /// The template of `example`, which was read as `record`, if it is simple enough.
    pub fn new(job: &'a Job, example: &Example, origin: Origin, record: &Record) -> Option<Self> {
        let (text, goal, shape) = (example.text, example.pair.1, example.pair.1.shape());
        let writes = Writes::new(job, example, origin, record)?;
        let table = job.plan.table(job.solver, shape).ok()??;
        let outline = example.outline(&job.settings)?;
        let boards: Vec<_> = [&outline.start].into_iter().chain(&outline.goal).collect();
        let formats = |spans: &[Range<usize>]| -> Option<Vec<_>> {
            let format = |(board, span): (&&BoardOutline, &Range<usize>)| {
                BoardFormat::text(shape, text, span.clone(), &board.cells, board.blank)
            };
            boards.iter().zip(spans).map(format).collect()
        };
        let even = even_spans(text.len(), &outline).filter(|_| !matches!(writes, Writes::Row(..)));
        let (formats, spacing) = match even.and_then(|spans| formats(&spans)) {
            Some(formats) => (formats, Spacing::Even(text.len())),
            None => {
                let spans: Vec<_> = boards.iter().map(|board| board.span()).collect();
                (formats(&spans)?, Spacing::Uneven(RowScanner::new(text, &outline, &spans)?))
            }
        };
        Some(Self { table, formats, goal: (goal, BoardFormat::numbers(shape)), spacing, writes })
    }

    /// Answers the questions at the front of `text` for as long as they fit, and advances past them.
    pub fn answer(
        &self,
        text: &mut &[u8],
        scratch: &mut Option<Scratch>,
        output: &mut Output,
    ) -> Result<()> {
        loop {
            let may_go_on = match &self.spacing {
                Spacing::Even(len) => self.answer_even(text, *len, output),
                Spacing::Uneven(scanner) => {
                    self.answer_uneven(text, scanner, scratch.get_or_insert_default(), output)
                }
            };
            output.flush_if_full()?;
            if !may_go_on {
                return Ok(());
            }
        }
    }

    /// Answers one group of questions. Returns whether all of them fitted, so that more may follow.
    fn answer_even(&self, text: &mut &[u8], len: usize, output: &mut Output) -> bool {
        let count = MAX_AT_ONCE.min(text.len() / len);
        if count == 0 {
            return false;
        }
        let pairs = self.pairs(|side| (&text[side * self.formats[0].width()..], len));
        let answered = self.write(pairs, count, (text, &[]), output);
        *text = &text[answered * len..];
        answered == MAX_AT_ONCE
    }

    fn answer_uneven(
        &self,
        text: &mut &[u8],
        scanner: &RowScanner,
        scratch: &mut Scratch,
        output: &mut Output,
    ) -> bool {
        let Scratch { found, boards } = scratch;
        let count = scanner.find(text, found);
        if count == 0 {
            return false;
        }
        let stride = |side: usize| self.formats[side].width().max(16).next_power_of_two();
        for (side, boards) in boards.iter_mut().enumerate().take(self.formats.len()) {
            // The kernel reads past the last board. Leaving room for that saves it a copy.
            boards.resize(ROWS * stride(side) + SPAN, 0);
            let places = scanner.places(side, found).take(count);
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

    /// Writes the answers of up to `count` pairs, and returns how many fitted. `bounds` are the
    /// offsets of the rows in `text`.
    fn write(
        &self,
        pairs: [BoardArray; 2],
        count: usize,
        (text, bounds): (&[u8], &[u32]),
        output: &mut Output,
    ) -> usize {
        let (out, mut done) = (&mut output.buffer.bytes, 0);
        // Damage in the table is ignored here. The general path takes over at that question.
        let _ = self.table.scan(Kernel::chosen(), pairs, count, |_, distances| {
            match &self.writes {
                Writes::Distance => write_distances(distances, out),
                Writes::Row(dropped, endings) => {
                    print::copy_rows(text, &bounds[done..], *dropped, (distances, endings), out)
                }
                Writes::Boards(stencil, endings) => {
                    let pairs = pairs.map(|side| side.skip(done));
                    print::write_pairs(stencil, pairs, (distances, endings), out)
                }
            }
            done += distances.len();
        });
        output.buffer.summary.questions += done as u64;
        done
    }
}

impl<'a> Writes<'a> {
    fn new(job: &'a Job, example: &Example, origin: Origin, record: &Record) -> Option<Self> {
        let Some(rows) = &job.rows else { return Some(Self::Distance) };
        Some(match rows.row_parts(origin, record)? {
            (RowStart::Boards(stencil), endings) => Self::Boards(stencil, endings),
            (RowStart::Copy(len), endings) => {
                let before = example.record_start;
                Self::Row((before, example.text.len() - before - len), endings)
            }
        })
    }
}

/// Splits a question's bytes between its boards, if they are always at the same offsets.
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
