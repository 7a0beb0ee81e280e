//! Text: a line holds one board, a start and a goal, or a part of a board.
//!
//! An input's head settles its [`Layout`], by looking ahead (`head`, `size`, `count`). The rest is
//! read in that layout (`question`, `board`, `grid`), and what does not fit it is an error.

mod ahead;
mod board;
mod caption;
mod count;
mod diagnose;
mod grid;
mod head;
mod layout;
mod question;
mod shortcut;
mod size;

use super::{Chunk, Cursor, Halt, Record, Settings, Step};
use crate::batch::write::value::Value;
use crate::error::{Error, Result};
use crate::notation::{Line, Written};
use crate::puzzle::{Board, Shape};
use layout::Layout;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::batch) struct Text {
    layout: Layout,
    /// The input's length in bytes, unless it is a stream.
    length: Option<u64>,
    /// Whether any line has had content.
    begun: bool,
    /// The line that gives the number of questions, and that number.
    pub announced: Option<(u64, u64)>,
    doubt: Doubt,
    /// The shape by which bad lines were counted as boards, before any was settled.
    supposed: Option<Shape>,
}

/// What the bad lines so far leave unsafe to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    #[default]
    None,
    /// A line that was counted as a board may have been some rows of one.
    Grids,
    /// A line may have stood for any part of a question, so only those of one line are safe.
    Questions,
    /// The shape is at fault, so the rest is left out.
    All,
}

/// What a line holds, or the lines that it begins.
enum Item {
    Board(Result<Written>),
    Pair(Result<(Board, Board)>),
    /// Nothing that can be counted as boards.
    Junk(Error),
}

impl Item {
    fn is_good(&self) -> bool {
        matches!(self, Self::Board(Ok(_)) | Self::Pair(Ok(_)))
    }
}

/// A reader on its way through one question. A copy of it looks ahead.
#[derive(Clone, Copy)]
struct Reading<'a, 's> {
    state: Text,
    settings: &'s Settings<'s>,
    cursor: Cursor<'a>,
    /// What followed the last tab of the last line, where that is the moves.
    moves: Option<&'a [u8]>,
}

impl Text {
    /// A reader for an input of `length` bytes, where that is known.
    pub fn new(length: Option<u64>) -> Self {
        Self { length, ..Self::default() }
    }

    /// Whether the last question's bytes, with other valid boards in them, would read the same way.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.doubt < Doubt::Questions && self.layout.is_plain()
    }

    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        match self.shortcut(settings, cursor) {
            Some(record) => chunk.records.push(record),
            None => return self.read(settings, cursor, chunk),
        }
        Ok(Step::Record)
    }

    #[inline(never)]
    fn read<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let mut reading = Reading { state: *self, settings, cursor: *cursor, moves: None };
        let mut step = Step::Skipped;
        match reading.take_line()?.ok_or(Halt::Starved)? {
            _ if self.doubt == Doubt::All => {}
            Line::Empty | Line::Comment | Line::Ruled => {}
            Line::Divider => reading.state.doubt = Doubt::None,
            Line::Content(text) => {
                if self.begun || !reading.takes_count(text)? {
                    let (line, pair) = reading.question(text)?;
                    let moves = reading.moves.map(|moves| Value::Text(moves.into()));
                    chunk.records.push(Record { moves, ..Record::new(line, pair) });
                    step = Step::Record;
                }
                reading.state.begun = true;
            }
        }
        (*self, *cursor) = (reading.state, reading.cursor);
        Ok(step)
    }
}

impl<'a> Reading<'a, '_> {
    /// The number of the line that was taken last.
    fn line(&self) -> u64 {
        self.cursor.line - 1
    }

    #[inline]
    fn take_line(&mut self) -> Result<Option<Line<'a>>, Halt> {
        match self.cursor.line()?.map(Line::of) {
            Some(Line::Content(text)) if is_hashes(text) && self.takes_banner()? => {
                Ok(Some(Line::Comment))
            }
            line => Ok(line),
        }
    }

    /// Takes the comments under a line of `#`, and the like line under them. With no comments
    /// there, it was a spreadsheet's mark for a column that is too narrow.
    #[cold]
    fn takes_banner(&mut self) -> Result<bool, Halt> {
        let (top, mut below) = (self.cursor.line, self.cursor);
        loop {
            match below.line()?.map(Line::of) {
                Some(Line::Comment) => self.cursor = below,
                Some(Line::Content(text)) if is_hashes(text) && self.cursor.line > top => {
                    self.cursor = below;
                    return Ok(true);
                }
                _ => return Ok(self.cursor.line > top),
            }
        }
    }

    /// Takes the next line with content, unless a divider or the end comes first.
    #[inline]
    fn content(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        loop {
            let before = self.cursor;
            match self.take_line()?.unwrap_or(Line::Divider) {
                Line::Content(text) => return Ok(Some(text)),
                Line::Empty | Line::Comment | Line::Ruled => {}
                Line::Divider => {
                    self.cursor = before;
                    return Ok(None);
                }
            }
        }
    }

    /// The shape that was asked for, or else the one that is settled.
    #[inline]
    fn known_shape(&self) -> Option<Shape> {
        self.settings.parser.shape.or(self.state.layout.shape)
    }

    fn is_at_head(&self) -> bool {
        !self.state.begun || self.state.layout.shape.is_none()
    }

    fn doubt(&mut self, doubt: Doubt) {
        self.state.doubt = self.state.doubt.max(doubt);
    }

    fn lost_since_bad_line(&self, line: u64) -> Halt {
        let error = Error::input("a bad line above may have been a part of this question");
        Halt::lost(error.at_line(line), self.settings)
    }
}

#[inline]
fn is_hashes(text: &[u8]) -> bool {
    text.trim_ascii().iter().all(|&byte| byte == b'#')
}
