//! One question as a file has it, and a chunk of them.

use std::ops::Range;
use std::sync::Arc;

use super::csv::Header;
use super::fields::{FieldSpan, RawFields};
use super::json::KnownKeys;
use crate::answer::ValueRef;
use crate::error::{Error, Result};
use crate::notation::Question;
use crate::puzzle::{Board, Packed, Pair, Target};

/// One question, valid or not.
#[derive(Debug)]
pub(crate) struct Record<'a> {
    /// The line where it begins, or 0 if it did not come from a file.
    pub line: u64,
    /// The start and the goal.
    pub pair: Result<Pair>,
    /// The moves to check.
    pub moves: Option<ValueRef<'a>>,
    /// A row or an object as it was written. For text it is empty.
    pub raw: &'a [u8],
    /// Which of the [`Chunk::spans`] are its fields.
    pub fields: Range<usize>,
    /// Objects of one chunk that have the same number here have the same keys, in the same order.
    pub key_set: usize,
}

impl Record<'_> {
    #[inline]
    pub fn new(line: u64, pair: Result<Pair>) -> Self {
        Self { line, pair, moves: None, raw: &[], fields: 0..0, key_set: 0 }
    }

    #[inline(always)]
    pub(super) fn from_packed(line: u64, [start, goal]: [Packed; 2]) -> Self {
        Self::new(line, Ok((start.into(), goal.into())))
    }

    /// The record of a question that came from no file.
    #[inline]
    pub fn from_boards(boards: Result<(Board, Board)>) -> Self {
        Self::new(0, boards.map(|(start, goal)| (start.into(), goal.into())))
    }

    #[inline]
    pub fn question(&self) -> Result<Question> {
        self.pair.as_ref().map(Question::of_pair).map_err(Error::clone)
    }

    /// The start and the goal as full boards. A partial goal is an error.
    #[inline]
    pub fn boards(&self) -> Result<(Board, Board)> {
        match self.question()? {
            Question { start, goal: Target::Board(goal), .. } => Ok((start, goal)),
            _ => Err(Error::input("this goal has `?` or repeated tiles")
                .hint(", but this command needs a whole goal")),
        }
    }

    /// Whether it is valid, and its start is at its goal.
    pub fn is_solved(&self) -> bool {
        self.question().is_ok_and(|own| own.goal.matches(&own.start))
    }

    /// Adds this record's place to `error`. `name` is the name of its input.
    pub fn locate(&self, error: Error, name: &str) -> Error {
        match error.line().unwrap_or(self.line) {
            0 => error,
            line => error.within(name).at_line(line),
        }
    }
}

/// Some records that are answered together.
#[derive(Default)]
pub(crate) struct Chunk<'a> {
    pub records: Vec<Record<'a>>,
    /// The fields of all the records, so that none needs an allocation of its own.
    pub spans: Vec<FieldSpan>,
    /// A reader may add several records in one step, until there are this many.
    pub limit: usize,
    pub(super) last_keys: Option<KnownKeys<'a>>,
}

impl<'a> Chunk<'a> {
    /// Builds a record in its place. `push` would build it on the stack, and copying that stalls.
    #[inline(always)]
    pub(super) fn add(&mut self, record: impl FnOnce() -> Record<'a>) {
        self.records.extend(std::iter::once_with(record));
    }

    pub fn clear(&mut self) {
        self.records.clear();
        self.spans.clear();
        self.last_keys = None;
    }
}

/// What the records of a chunk have in common.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    /// The name of their input.
    pub name: &'a str,
    pub header: Option<&'a Arc<Header>>,
    pub spans: &'a [FieldSpan],
}

impl<'a> Origin<'a> {
    /// The origin of records that come from no file.
    pub const NONE: Self = Self { name: "", header: None, spans: &[] };

    #[inline]
    pub fn fields<'r>(self, record: &Record<'r>) -> RawFields<'r, 'a> {
        RawFields { raw: record.raw, spans: &self.spans[record.fields.clone()] }
    }
}
