//! Text: each line holds one board, a start and a goal, or one row of a grid.

mod diagnose;
mod grid;
mod number;
mod shortcut;

use super::settings::{no_goal, second_goal};
use super::{Chunk, Cursor, Halt, Record, Settings, Step};
use crate::batch::write::value::Value;
use crate::error::{Error, Result};
use crate::notation::{Cells, Line};
use crate::puzzle::{Board, Shape};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::batch) struct Text {
    /// As a size line or the first board has it.
    shape: Option<Shape>,
    /// Whether any line has had content.
    begun: bool,
    /// The line that gives the number of questions, and that number.
    pub announced: Option<(u64, u64)>,
    /// A bad line may have stood for any part of a question. From then on only questions of one
    /// line are safe.
    unsure: bool,
    /// Whether a line has held a pair, so that `START,` is a row whose goal is missing.
    has_pair_lines: bool,
}

/// What a line holds, or the grid that it begins.
enum Item {
    Board(Result<Board>),
    Pair(Result<(Board, Board)>),
    /// Nothing that can be counted as boards.
    Junk(Error),
}

/// A reader on its way through one question.
struct Reading<'a, 's> {
    state: Text,
    settings: &'s Settings<'s>,
    cursor: Cursor<'a>,
    /// What followed the last tab of the last line, where that is the moves.
    moves: Option<&'a [u8]>,
}

impl Text {
    /// A reader for an input of `length` bytes, where that is known.
    pub fn new(_length: Option<u64>) -> Self {
        Self::default()
    }

    /// Whether the last question's bytes, with other valid boards in them, would read the same way.
    pub fn is_plain(&self) -> bool {
        !self.unsure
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
        match Line::of(reading.cursor.line()?.ok_or(Halt::Starved)?) {
            Line::Empty | Line::Comment | Line::Ruled => {}
            Line::Divider => reading.state.unsure = false,
            Line::Content(text) => {
                if !reading.takes_as_number(text)? {
                    let pair = reading.question(text)?;
                    let moves = reading.moves.map(|moves| Value::Text(moves.into()));
                    chunk.records.push(Record { moves, ..Record::new(cursor.line, pair) });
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

    /// Takes the next line with content, unless a divider or the end comes first.
    #[inline]
    fn content(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        loop {
            let before = self.cursor;
            match self.cursor.line()?.map_or(Line::Divider, Line::of) {
                Line::Content(text) => return Ok(Some(text)),
                Line::Empty | Line::Comment | Line::Ruled => {}
                Line::Divider => {
                    self.cursor = before;
                    return Ok(None);
                }
            }
        }
    }

    /// Reads the question that begins with the line `text`.
    #[inline]
    fn question(&mut self, text: &'a [u8]) -> Result<Result<(Board, Board)>, Halt> {
        let (line, has_goal) = (self.line(), self.settings.has_goal());
        let lacks_field =
            self.state.has_pair_lines && matches!(text.last(), Some(b',' | b';' | b'\t'));
        let start = match self.item(text, false)? {
            Item::Pair(Ok(_)) if has_goal => return Ok(Err(second_goal())),
            Item::Pair(pair) => {
                self.state.has_pair_lines = true;
                return Ok(pair);
            }
            Item::Junk(error) => return Ok(Err(self.unsure(error))),
            Item::Board(start) if has_goal => {
                return Ok(start.and_then(|start| self.settings.with_goal(start)));
            }
            Item::Board(Err(error)) if !self.settings.keep_going => return Ok(Err(error)),
            Item::Board(start) if self.moves.is_some() || lacks_field => {
                return Ok(start.and(Err(no_goal())));
            }
            Item::Board(start) => start,
        };
        let (state, after_start) = (self.state, self.cursor);
        let text = loop {
            match self.content()? {
                None => return Ok(start.and(Err(no_goal()))),
                Some(text) if !self.takes_as_number(text)? => break text,
                Some(_) => {}
            }
        };
        let goal_line = self.line();
        let place =
            |error: Error| if error.line().is_some() { error } else { error.at_line(goal_line) };
        Ok(match self.item(text, true)? {
            Item::Board(_) if self.state.unsure => return Err(self.lost_since_bad_line(line)),
            Item::Board(goal) => start.and_then(|start| {
                let goal = goal.map_err(place)?;
                start.match_shape(&goal).map(|()| (start, goal))
            }),
            Item::Junk(error) => Err(self.unsure(start.err().unwrap_or(place(error)))),
            Item::Pair(_) => {
                (self.state, self.cursor, self.moves) = (state, after_start, None);
                Err(self.unsure(start.err().unwrap_or_else(no_goal)))
            }
        })
    }

    fn unsure(&mut self, error: Error) -> Error {
        self.state.unsure = true;
        error
    }

    fn lost_since_bad_line(&self, line: u64) -> Halt {
        let error = Error::input("a bad line above may have been a part of this question");
        Halt::lost(error.at_line(line), self.settings)
    }

    #[inline]
    fn shape_of(&self, cells: &Cells) -> Result<Shape> {
        match self.settings.parser(self.state.shape) {
            parser if parser.shape.is_some() => parser.shape_of(cells, 1),
            parser => parser.shape_of(cells, cells.board_count()),
        }
    }

    /// The cells of a line. Moves follow its last tab, if the cells before it `end_question`.
    #[inline]
    fn cells(&mut self, text: &'a [u8], end_question: impl Fn(&Self, &Cells) -> bool) -> Cells {
        if self.settings.reads_moves
            && let Some(tab) = memchr::memrchr(b'\t', text)
        {
            let head = Cells::read(&text[..tab]);
            if end_question(self, &head) || Cells::read(&text[tab..]).stray.is_some() {
                self.moves = Some(&text[tab + 1..]);
                return head;
            }
        }
        Cells::read(text)
    }

    #[inline]
    fn item(&mut self, text: &'a [u8], is_goal: bool) -> Result<Item, Halt> {
        let is_last = is_goal || self.settings.has_goal();
        let cells = self.cells(text, |reading, cells| {
            let is_board = |shape: Shape| cells.len() == shape.cells() || cells.name.is_some();
            reading
                .shape_of(cells)
                .is_ok_and(|shape| cells.is_pair(shape) || is_last && is_board(shape))
        });
        let shape = match self.shape_of(&cells) {
            Ok(shape) => shape,
            Err(error) => return Ok(Item::Junk(error)),
        };
        let item = if cells.is_pair(shape) {
            Item::Pair(cells.pair(shape))
        } else if cells.is_row(shape) && self.moves.is_none() {
            self.grid(&cells, shape, is_last)?
        } else {
            match if is_goal {
                cells.goal(shape).and_then(|goal| goal.numbered())
            } else {
                cells.board(shape)
            } {
                Ok(board) => Item::Board(Ok(board)),
                Err(error) => self.bad_line(text, &cells, shape, error)?,
            }
        };
        if let Item::Board(Ok(_)) | Item::Pair(Ok(_)) = item {
            (self.state.shape, self.state.begun) = (Some(shape), true);
        }
        Ok(item)
    }
}
