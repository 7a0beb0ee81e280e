//! Where a reader found the parts of a question, so that the vector path can look there in others.

use std::ops::Range;

use super::columns::Columns;
use super::json::Object;
use super::{Field, Reader, Settings};
use crate::notation::cell_spans;
use crate::puzzle::Board;

/// The parts of a question's text that may change, as offsets in it. Text that differs only there,
/// by other valid boards and other sound fields, is read the same way.
pub(in crate::batch) struct Outline {
    pub start: Written,
    /// `None` if the goal is not written out, or may be no other.
    pub goal: Option<Written>,
    /// The fields that hold no board, in order.
    pub others: Vec<Range<usize>>,
    pub syntax: Syntax,
}

/// How a board is written.
pub(in crate::batch) struct Written {
    pub cells: Vec<Range<usize>>,
    /// What may stand for the blank, besides `0`.
    pub blank: u8,
}

/// What tells where a field ends.
#[derive(Clone, Copy)]
pub(in crate::batch) enum Syntax {
    Delimiter(u8),
    Json,
}

/// A good question, with all that a reader took for it and the state that this left unchanged.
pub(in crate::batch) struct Example<'a> {
    pub reader: &'a Reader,
    pub text: &'a [u8],
    pub fields: &'a [Field<'a>],
    pub pair: &'a (Board, Board),
}

impl Example<'_> {
    pub fn outline(&self, settings: &Settings) -> Option<Outline> {
        let ends_line = self.text.ends_with(b"\n");
        match self.reader {
            Reader::Text(reader) if ends_line && reader.is_plain() => self.of_text(settings),
            Reader::Delimited(reader) if ends_line => {
                let header = reader.header.as_ref()?;
                let syntax = Syntax::Delimiter(header.delimiter);
                self.of_fields(&header.columns, |at| self.fields[at].value, syntax, settings)
            }
            Reader::Json(reader) if ends_line || reader.is_in_array() => {
                let object = Object::new(self.fields, settings);
                let columns = object.columns(settings).ok()?;
                self.of_fields(&columns, |at| object.value(at), Syntax::Json, settings)
            }
            _ => None,
        }
    }

    /// The offsets of a part of the text.
    pub fn span(&self, part: &[u8]) -> Range<usize> {
        let from = part.as_ptr().addr() - self.text.as_ptr().addr();
        from..from + part.len()
    }

    fn of_text(&self, settings: &Settings) -> Option<Outline> {
        let (start, goal) = self.pair;
        let tiles = [start.cells(), if settings.has_goal() { &[] } else { goal.cells() }].concat();
        let cells = cell_spans(self.text, &tiles)?;
        let mut boards = cells.chunks(start.cells().len()).map(|cells| self.written(cells.into()));
        let (start, goal) = (boards.next()?, boards.next());
        // Whether a grid may run across an empty line depends on what follows it.
        if [&start].into_iter().chain(&goal).any(|board| has_empty_line(&self.text[board.span()])) {
            return None;
        }
        // With no other fields, any syntax will do.
        Some(Outline { start, goal, others: Vec::new(), syntax: Syntax::Delimiter(b'\n') })
    }

    fn of_fields<'v>(
        &self,
        columns: &Columns,
        value: impl Fn(usize) -> &'v [u8],
        syntax: Syntax,
        settings: &Settings,
    ) -> Option<Outline> {
        let values = |columns: &Range<usize>| columns.clone().map(&value).collect::<Vec<_>>();
        let (starts, goals) = (values(&columns.start), columns.goal.as_ref().map(values));
        let start = self.board_in(&starts, &self.pair.0, syntax)?;
        let own_goal = goals.as_ref().filter(|_| !settings.has_goal());
        let goal = own_goal.and_then(|values| self.board_in(values, &self.pair.1, syntax));
        let boards: Vec<_> =
            starts.iter().chain(goals.iter().flatten()).map(|v| self.span(v)).collect();
        if goal.is_none() && boards[starts.len()..].iter().any(|goal| overlap(goal, &start.span()))
        {
            return None;
        }
        let fields = self.fields.iter().map(|field| self.span(field.value));
        let others = fields.filter(|field| !boards.iter().any(|board| overlap(board, field)));
        let others: Vec<_> = others.collect();
        // Every question is taken to have as many lines as this one.
        let is_on_one_line = |field: &Range<usize>| is_one_line(&self.text[field.clone()]);
        others.iter().all(is_on_one_line).then_some(Outline { start, goal, others, syntax })
    }

    /// How `board` is written in one field, or in one for each cell.
    fn board_in(&self, values: &[&[u8]], board: &Board, syntax: Syntax) -> Option<Written> {
        let mut cells = Vec::with_capacity(board.cells().len());
        for (value, tiles) in
            values.iter().zip(board.cells().chunks(board.cells().len() / values.len()))
        {
            let from = self.span(value).start;
            let spans = match syntax {
                // A grid's lines may each tell something else, such as its size.
                Syntax::Delimiter(_) if !is_one_line(value) => return None,
                Syntax::Delimiter(_) => cell_spans(value, tiles)?,
                // As a bare number, a board could begin with a zero, which JSON forbids.
                Syntax::Json if tiles.len() > 1 && value[0].is_ascii_digit() => return None,
                Syntax::Json => cell_spans(&without_slash_escapes(value), tiles)?,
            };
            cells.extend(spans.into_iter().map(|span| from + span.start..from + span.end));
        }
        let mut written = self.written(cells);
        // Outside a string, JSON has no symbols.
        if matches!(syntax, Syntax::Json) && !values.iter().all(|value| value.starts_with(b"\"")) {
            written.blank = b'0';
        }
        Some(written)
    }

    fn written(&self, cells: Vec<Range<usize>>) -> Written {
        let symbol = cells.iter().map(|cell| self.text[cell.start]).find(|b| !b.is_ascii_digit());
        Written { cells, blank: symbol.unwrap_or(b'.') }
    }
}

impl Written {
    /// From its first cell to its last.
    pub fn span(&self) -> Range<usize> {
        self.cells[0].start..self.cells[self.cells.len() - 1].end
    }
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

/// pandas and PHP write `/` as `\/`. This keeps each byte's place.
fn without_slash_escapes(json: &[u8]) -> Vec<u8> {
    let byte = |at: usize| if json[at..].starts_with(br"\/") { b' ' } else { json[at] };
    (0..json.len()).map(byte).collect()
}
