//! Where the general reader found the parts of a question, so that a fast path can look in the same
//! places in the questions after it.

use std::ops::Range;

use super::columns::QuestionColumns;
use super::json::Object;
use super::{RawFields, Reader, Settings};
use crate::notation::cell_spans;
use crate::puzzle::Board;

/// A valid question whose reading did not change the reader's state.
pub(crate) struct Example<'a> {
    pub reader: &'a Reader,
    /// All that was read since the question before, including empty lines and separators.
    pub text: &'a [u8],
    /// Where the record itself begins in `text`.
    pub record_start: usize,
    pub fields: RawFields<'a, 'a>,
    pub pair: (Board, Board),
}

/// The parts of an example's text that may vary. Text that differs only there, by other valid boards
/// and other well-formed fields, would be read in the same way.
pub(crate) struct Outline {
    pub start: BoardOutline,
    /// `None` if the goal is not written out, or must not vary.
    pub goal: Option<BoardOutline>,
    /// The fields that hold no board, in order.
    pub others: Vec<Range<usize>>,
    pub syntax: Syntax,
}

pub(crate) struct BoardOutline {
    pub cells: Vec<Range<usize>>,
    /// The symbol that may stand for the blank, besides `0`.
    pub blank: u8,
}

/// How the end of a field is found.
#[derive(Clone, Copy)]
pub(crate) enum Syntax {
    Delimiter(u8),
    Json,
}

impl Example<'_> {
    /// Its outline, or `None` if it is not written simply enough.
    pub fn outline(&self, settings: &Settings) -> Option<Outline> {
        let ends_line = self.text.ends_with(b"\n");
        match self.reader {
            Reader::Text(reader) if ends_line && reader.is_plain() => self.of_text(settings),
            Reader::Csv(reader) if ends_line => {
                let header = reader.header.as_ref()?;
                let span = |at: usize| self.fields.spans[at].value.clone();
                self.of_fields(&header.columns, span, Syntax::Delimiter(header.delimiter), settings)
            }
            Reader::Json(reader) if ends_line || reader.is_in_array() => {
                let object = Object::new(self.fields, settings);
                self.of_fields(
                    &object.columns(settings).ok()?,
                    |at| object.span(at),
                    Syntax::Json,
                    settings,
                )
            }
            _ => None,
        }
    }

    fn of_text(&self, settings: &Settings) -> Option<Outline> {
        let (start, goal) = &self.pair;
        let tiles = [start.cells(), if settings.has_goal() { &[] } else { goal.cells() }].concat();
        let cells = cell_spans(self.text, &tiles)?;
        let mut boards = cells.chunks(start.cells().len()).map(|cells| self.board(cells.into()));
        let (start, goal) = (boards.next()?, boards.next());
        // Whether a grid may run across an empty line depends on what follows it.
        if [&start].into_iter().chain(&goal).any(|board| has_empty_line(&self.text[board.span()])) {
            return None;
        }
        // There are no other fields, so the syntax does not matter.
        Some(Outline { start, goal, others: Vec::new(), syntax: Syntax::Delimiter(b'\n') })
    }

    /// `span_in_record` gives the place of a column's value.
    fn of_fields(
        &self,
        columns: &QuestionColumns,
        span_in_record: impl Fn(usize) -> Range<usize>,
        syntax: Syntax,
        settings: &Settings,
    ) -> Option<Outline> {
        let span = |at| shift(span_in_record(at), self.record_start);
        let start_fields: Vec<_> = columns.start.clone().map(span).collect();
        let goal_fields: Vec<_> = columns.goal.clone().unwrap_or_default().map(span).collect();
        let start = self.board_in(&start_fields, &self.pair.0, syntax)?;
        let goal_varies = !goal_fields.is_empty() && !settings.has_goal();
        let goal =
            if goal_varies { self.board_in(&goal_fields, &self.pair.1, syntax) } else { None };
        if goal.is_none() && goal_fields.iter().any(|field| overlap(field, &start.span())) {
            return None;
        }
        let holds_board = |field: &Range<usize>| {
            start_fields.iter().chain(&goal_fields).any(|own| overlap(own, field))
        };
        let others: Vec<_> =
            (0..self.fields.len()).map(span).filter(|field| !holds_board(field)).collect();
        // A fast path assumes that every question has as many lines as this one.
        let are_single_lines = others.iter().all(|field| is_one_line(&self.text[field.clone()]));
        are_single_lines.then_some(Outline { start, goal, others, syntax })
    }

    /// The outline of `board`, which is written in one field or in one field for each cell.
    fn board_in(
        &self,
        fields: &[Range<usize>],
        board: &Board,
        syntax: Syntax,
    ) -> Option<BoardOutline> {
        let mut cells = Vec::with_capacity(board.cells().len());
        for (field, tiles) in
            fields.iter().zip(board.cells().chunks(board.cells().len() / fields.len()))
        {
            let value = &self.text[field.clone()];
            let spans = match syntax {
                // The lines of a grid may have other meanings, such as its size.
                Syntax::Delimiter(_) if !is_one_line(value) => return None,
                Syntax::Delimiter(_) => cell_spans(value, tiles)?,
                // As a bare number, another board could begin with a zero, which JSON forbids.
                Syntax::Json if tiles.len() > 1 && value[0].is_ascii_digit() => return None,
                Syntax::Json => cell_spans(&without_slash_escapes(value), tiles)?,
            };
            cells.extend(spans.into_iter().map(|span| shift(span, field.start)));
        }
        let mut outline = self.board(cells);
        // Outside a string, JSON allows no symbol for the blank.
        if matches!(syntax, Syntax::Json)
            && fields.iter().any(|field| self.text[field.start] != b'"')
        {
            outline.blank = b'0';
        }
        Some(outline)
    }

    fn board(&self, cells: Vec<Range<usize>>) -> BoardOutline {
        let symbol = cells.iter().map(|cell| self.text[cell.start]).find(|b| !b.is_ascii_digit());
        BoardOutline { cells, blank: symbol.unwrap_or(b'.') }
    }
}

impl BoardOutline {
    /// From its first cell to its last.
    pub fn span(&self) -> Range<usize> {
        self.cells[0].start..self.cells[self.cells.len() - 1].end
    }
}

fn shift(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one == other || one.start < other.end && other.start < one.end
}

fn is_one_line(text: &[u8]) -> bool {
    memchr::memchr2(b'\n', b'\r', text).is_none()
}

fn has_empty_line(text: &[u8]) -> bool {
    text.split(|&byte| byte == b'\n').any(|line| line.trim_ascii().is_empty())
        || text.windows(2).any(|two| two == b"\r\r")
}

/// pandas and PHP write `/` as `\/`. This turns the backslash into a space, so offsets stay the same.
fn without_slash_escapes(json: &[u8]) -> Vec<u8> {
    let byte = |at: usize| if json[at..].starts_with(br"\/") { b' ' } else { json[at] };
    (0..json.len()).map(byte).collect()
}
