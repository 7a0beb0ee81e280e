//! Writing a good row in one pass: its own fields, and then the answer's.

use super::stencil::{Endings, Stencil};
use super::value::{Value, text, unescape};
use super::{Origin, Rows};
use crate::batch::Format;
use crate::batch::read::Record;
use crate::error::Result;
use crate::notation::Notation;
use crate::puzzle::{Board, Shape};

/// How a record's own fields get into the output.
enum Way {
    /// These bytes of it, just as they came.
    Copy(usize),
    /// Each field in turn.
    Convert,
    /// It has none, so its boards are written.
    Boards,
    /// By name, since the columns differ or it has a field of the answer's.
    Merge,
}

/// What stands before the answer in every row that is like a given one.
pub(in crate::batch) enum Lead<'a, 'r> {
    /// This part of the record's own bytes.
    Copy(&'r [u8]),
    Boards(&'a Stencil),
}

impl Rows {
    #[inline]
    fn delimiter(&self) -> Option<u8> {
        self.columns.get().map(|columns| columns.delimiter)
    }

    #[inline]
    fn way(&self, origin: Origin, record: &Record) -> Way {
        match origin.header {
            None if !record.raw.is_empty() => self.way_of_object(origin, record),
            _ if !origin.in_order => Way::Merge,
            None => Way::Boards,
            Some(own) if record.fields.len() < own.names.len() => Way::Merge,
            Some(own) if self.delimiter() == Some(own.delimiter) => Way::Copy(record.raw.len()),
            Some(_) => Way::Convert,
        }
    }

    fn way_of_object(&self, origin: Origin, record: &Record) -> Way {
        let mut keys = origin.fields[record.fields.clone()].iter().map(|field| field.key);
        if self.format != Format::Json {
            let fits = self.has_columns(keys.map(|key| Value::Json(key.into())));
            return if fits { Way::Convert } else { Way::Merge };
        }
        let is_one_line = memchr::memchr2(b'\n', b'\r', record.raw).is_none();
        if is_one_line && !keys.any(|key| self.is_added(&unescape(key))) {
            return Way::Copy(record.raw.len() - "}".len());
        }
        Way::Merge
    }

    /// Writes a good record with its answer, or nothing if that is an error.
    #[inline]
    pub fn write(
        &self,
        origin: Origin,
        record: &Record,
        answer: &[Value],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let before = out.len();
        let own = match self.way(origin, record) {
            Way::Merge => return self.write_merged(origin, record, answer, out),
            Way::Convert => self.convert(origin, record, out),
            Way::Boards => self.write_question(origin, record, out),
            Way::Copy(len) => {
                out.extend_from_slice(&record.raw[..len]);
                Ok(())
            }
        };
        own.and_then(|()| self.end_row(answer, out)).inspect_err(|_| out.truncate(before))
    }

    /// How the rows begin that differ from `record` only in their boards and the values of their
    /// other fields, if that takes no more than copying bytes.
    pub fn lead<'r>(&self, origin: Origin, record: &Record<'r>) -> Option<Lead<'_, 'r>> {
        match self.way(origin, record) {
            Way::Copy(len) => Some(Lead::Copy(&record.raw[..len])),
            Way::Boards if !self.several_inputs => {
                self.stencil(record.pair.as_ref().ok()?.0.shape()).map(Lead::Boards)
            }
            _ => None,
        }
    }

    /// What follows such a lead, where the answer is only a distance.
    pub fn endings(&self) -> Option<&Endings> {
        let write = |distance, out: &mut Vec<u8>| self.end_row(&[Value::Number(distance)], out);
        self.endings.get_or_init(|| Endings::new(write)).as_ref()
    }

    /// Writes the answer's fields and the end of the line, after a row's own fields.
    #[inline]
    fn end_row(&self, answer: &[Value], out: &mut Vec<u8>) -> Result<()> {
        for (key, value) in self.keys.iter().zip(answer) {
            self.push(key, value, out)?;
        }
        match self.delimiter() {
            Some(delimiter) if self.keep_going => out.push(delimiter),
            Some(_) => {}
            None => out.push(b'}'),
        }
        out.push(b'\n');
        Ok(())
    }

    /// Writes a field. Its `key` is as JSON has it, after a brace if it is the first, else a comma.
    #[inline]
    fn push(&self, key: &str, value: &Value, out: &mut Vec<u8>) -> Result<()> {
        let Some(delimiter) = self.delimiter() else {
            out.extend_from_slice(key.as_bytes());
            return value.write_json(out);
        };
        if key.starts_with(',') {
            out.push(delimiter);
        }
        value.write_field(delimiter, out);
        Ok(())
    }

    fn convert(&self, origin: Origin, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        for (at, (name, value)) in self.own_fields(origin, record).enumerate() {
            if self.format == Format::Json {
                self.push(if at == 0 { "{" } else { "," }, &name, out)?;
                self.push(":", &value, out)?;
            } else {
                self.push(if at == 0 { "{" } else { "," }, &value, out)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn write_question(&self, origin: Origin, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        let (start, goal) = record.pair.as_ref().map_err(Clone::clone)?;
        if self.several_inputs {
            self.push(r#"{"file":"#, &text(origin.name), out)?;
            self.push(r#","line":"#, &Value::Number(record.line.into()), out)?;
        }
        match self.stencil(start.shape()) {
            Some(stencil) => stencil.write(start, goal, out),
            None => self.write_boards(start, goal, out)?,
        }
        if self.has_moves {
            self.push(r#","moves":"#, record.moves.as_ref().unwrap_or(&Value::Empty), out)?;
        }
        Ok(())
    }

    fn write_boards(&self, start: &Board, goal: &Board, out: &mut Vec<u8>) -> Result<()> {
        let key = if self.several_inputs { r#","start":"# } else { r#"{"start":"# };
        self.push(key, &self.board(start), out)?;
        self.push(r#","goal":"#, &self.board(goal), out)
    }

    #[inline]
    fn stencil(&self, shape: Shape) -> Option<&Stencil> {
        let write = |board: &Board, out: &mut Vec<u8>| self.write_boards(board, board, out);
        let stencil = self.stencil.get_or_init(|| Stencil::new(shape, write));
        stencil.as_ref().filter(|stencil| stencil.shape == shape)
    }

    pub(super) fn board(&self, board: &Board) -> Value<'static> {
        let mut written = Vec::with_capacity(64);
        self.boards.write(board, &mut written);
        match self.boards.notation_for(board.shape()) {
            Notation::List => Value::Json(written.into()),
            _ => Value::Text(written.into()),
        }
    }
}
