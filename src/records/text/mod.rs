//! Text: a line holds one board, a start and a goal, or a part of a board.
//!
//! The work has three parts, each of which uses only those listed after it:
//!
//! | Part | Job |
//! |---|---|
//! | `detect` | Looks ahead to find the [`TextLayout`], or asks for more input. It consumes nothing |
//! | `read` | Reads one board or pair in a known layout |
//! | `recover` | Explains an invalid line, and decides what is still safe to read after it |
//!
//! `question` drives them. It asks `detect` until a valid board has settled the layout, and again
//! at each size line. It joins the boards that `read` returns into questions. What does not fit
//! the layout is an error. Once the layout is settled, `simple` reads the commonest questions alone.

mod caption;
mod detect;
mod layout;
mod lines;
mod question;
mod read;
mod recover;
mod simple;

use detect::{FirstLine, Lookahead};
use layout::{Numbers, TextLayout};
use lines::Lines;
use read::BoardReader;
use recover::Recovery;

use super::{Chunk, Cursor, Halt, Record, Settings, Step};
use crate::answer::ValueRef;
use crate::error::{Error, Result};
use crate::notation::{Line, ParsedBoard};
use crate::puzzle::Pair;

/// What is remembered from one question to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TextReader {
    layout: TextLayout,
    recovery: Recovery,
    /// The input's length in bytes, unless it is a stream.
    input_len: Option<u64>,
    /// Whether a line with content has been read.
    has_begun: bool,
    /// The line that gives the number of questions, and that number.
    announced_count: Option<(u64, u64)>,
}

/// What a line holds, together with any lines that continue it.
enum Item {
    Board(Result<ParsedBoard>),
    Pair(Result<Pair>),
    /// Something that cannot even be counted as a number of boards.
    Junk(Error),
}

impl Item {
    fn is_valid(&self) -> bool {
        matches!(self, Self::Board(Ok(_)) | Self::Pair(Ok(_)))
    }
}

impl TextReader {
    pub fn new(input_len: Option<u64>) -> Self {
        Self { input_len, ..Self::default() }
    }

    /// The line that gives the number of questions and that number, if all of them were read.
    pub fn announced_count(&self) -> Option<(u64, u64)> {
        self.announced_count.filter(|_| !self.recovery.skips_the_rest())
    }

    /// Whether the last question's bytes, with other valid boards in them, would read the same way.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.recovery.has_lost_count() && self.layout.is_plain()
    }

    /// Works on a copy of the state, which is kept only if the step succeeds.
    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let mut reader = BoardReader {
            lines: Lines { cursor: *cursor, is_stream: self.input_len.is_none() },
            settings,
            layout: self.layout,
            recovery: self.recovery,
            has_begun: self.has_begun,
            moves: None,
        };
        let mut step = Step::Skipped;
        match reader.lines.next()?.ok_or(Halt::NeedMore)? {
            _ if self.recovery.skips_the_rest() => {}
            Line::Empty | Line::Comment | Line::Ruled => {}
            Line::Divider => reader.recovery.restart(),
            Line::Content(text) => {
                if self.has_begun || !self.take_count(text, &mut reader)? {
                    let (line, pair) = question::read(&mut reader, text)?;
                    let moves = reader.moves.map(|moves| ValueRef::Text(moves.into()));
                    chunk.records.push(Record { moves, ..Record::new(line, pair) });
                    step = Step::Record;
                }
                self.has_begun = true;
            }
        }
        (self.layout, self.recovery, *cursor) =
            (reader.layout, reader.recovery, reader.lines.cursor);
        Ok(step)
    }

    /// Returns whether the input's first line, `text`, is the number of questions.
    #[cold]
    fn take_count<'a>(
        &mut self,
        text: &'a [u8],
        reader: &mut BoardReader<'a, '_>,
    ) -> Result<bool, Halt> {
        match Lookahead::new(reader).first_line(text, self.input_len)? {
            FirstLine::Count(count) => self.announced_count = Some((reader.lines.number(), count)),
            FirstLine::RunningNumber => reader.layout.numbers = Numbers::Above,
            FirstLine::Other => {}
        }
        Ok(self.announced_count.is_some())
    }
}
