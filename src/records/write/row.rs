//! Writing a valid row in one pass: its own fields, and then the answer's.

use super::stencil::{BoardStencil, RowEndings};
use super::{ChunkWriter, RowWriter};
use crate::answer::{Format, ValueRef};
use crate::error::Result;
use crate::notation::Notation;
use crate::puzzle::{Board, Shape};
use crate::records::json::unescape;
use crate::records::{Origin, Record};

/// How a record's own fields get into the output.
enum Method {
    /// This many of its bytes are copied.
    Copy(usize),
    /// Each field is converted to the output's format.
    Convert,
    /// It came from text and has no fields, so its boards are written.
    Boards,
    /// Fields are matched by name, because the columns differ or it already has one of the answer's.
    Merge,
}

/// What comes before the answer in a row, where writing that is no more than copying bytes.
pub(crate) enum RowStart<'a> {
    /// This many bytes of the record itself.
    Copy(usize),
    Boards(&'a BoardStencil),
}

impl ChunkWriter<'_> {
    /// Writes a valid record with the values of its answer. On an error it writes nothing.
    #[inline]
    pub fn write<'v>(
        self,
        record: &Record,
        answer: impl Iterator<Item = ValueRef<'v>>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let before = out.len();
        let written = match self.method(record) {
            Method::Merge => return self.write_merged(record, &answer.collect::<Vec<_>>(), out),
            Method::Convert => self.convert(record, out),
            Method::Boards => self.write_question(record, out),
            Method::Copy(len) => {
                out.extend_from_slice(&record.raw[..len]);
                Ok(())
            }
        };
        written
            .and_then(|()| self.writer.end_row(answer, out))
            .inspect_err(|_| out.truncate(before))
    }

    #[inline]
    fn method(self, record: &Record) -> Method {
        match self.origin.header {
            None if !record.raw.is_empty() => self.method_for_object(record),
            _ if !self.appends_only => Method::Merge,
            None => Method::Boards,
            Some(header) if record.fields.len() < header.names.len() => Method::Merge,
            Some(header) if self.writer.delimiter() == Some(header.delimiter) => {
                Method::Copy(record.raw.len())
            }
            Some(_) => Method::Convert,
        }
    }

    fn method_for_object(self, record: &Record) -> Method {
        let fields = self.origin.fields(record);
        let mut keys = (0..fields.len()).map(|at| fields.key(at));
        if self.writer.format != Format::Json {
            let fits = self.writer.has_columns(keys.map(|key| ValueRef::Json(key.into())));
            return if fits { Method::Convert } else { Method::Merge };
        }
        let is_one_line = memchr::memchr2(b'\n', b'\r', record.raw).is_none();
        if is_one_line && !keys.any(|key| self.writer.is_added(&unescape(key))) {
            return Method::Copy(record.raw.len() - "}".len());
        }
        Method::Merge
    }

    fn convert(self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        for (at, (name, value)) in self.own_fields(record).enumerate() {
            let mark = if at == 0 { "{" } else { "," };
            if self.writer.format == Format::Json {
                self.writer.push(mark, &name, out)?;
                self.writer.push(":", &value, out)?;
            } else {
                self.writer.push(mark, &value, out)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn write_question(self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        let (writer, (start, goal)) = (self.writer, record.pair.as_ref().map_err(Clone::clone)?);
        if writer.writes_place {
            writer.push(r#"{"file":"#, &self.origin.name.into(), out)?;
            writer.push(r#","line":"#, &ValueRef::Number(record.line.into()), out)?;
        }
        match writer.stencil(start.shape()) {
            Some(stencil) => stencil.write(start, goal, out),
            None => writer.write_boards(start, goal, out)?,
        }
        if writer.writes_moves {
            writer.push(r#","moves":"#, record.moves.as_ref().unwrap_or(&ValueRef::Absent), out)?;
        }
        Ok(())
    }
}

impl RowWriter {
    /// For a fast path: how the rows begin that are laid out like `record`, and how they end if the
    /// answer is only a distance.
    pub fn row_parts(
        &self,
        origin: Origin,
        record: &Record,
    ) -> Option<(RowStart<'_>, &RowEndings)> {
        let start = match self.for_chunk(origin).method(record) {
            Method::Copy(len) => RowStart::Copy(len),
            Method::Boards if !self.writes_place => {
                RowStart::Boards(self.stencil(record.pair.as_ref().ok()?.0.shape())?)
            }
            _ => return None,
        };
        let end_row = |distance, out: &mut Vec<u8>| {
            self.end_row([ValueRef::Number(distance)].into_iter(), out)
        };
        Some((start, self.endings.get_or_init(|| RowEndings::new(end_row)).as_ref()?))
    }

    /// The delimiter of CSV or TSV output, once its header has been written.
    #[inline]
    fn delimiter(&self) -> Option<u8> {
        self.columns.get().map(|columns| columns.delimiter)
    }

    /// Writes the answer's fields and the end of the line.
    #[inline]
    fn end_row<'v>(
        &self,
        answer: impl Iterator<Item = ValueRef<'v>>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        for (key, value) in self.keys.iter().zip(answer) {
            self.push(key, &value, out)?;
        }
        match self.delimiter() {
            Some(delimiter) if self.has_error_column => out.push(delimiter),
            Some(_) => {}
            None => out.push(b'}'),
        }
        out.push(b'\n');
        Ok(())
    }

    /// Writes one field. `key` is what JSON has before the value, such as `,"goal":`. In CSV and
    /// TSV only its leading comma matters, which becomes the delimiter.
    #[inline]
    fn push(&self, key: &str, value: &ValueRef, out: &mut Vec<u8>) -> Result<()> {
        let Some(delimiter) = self.delimiter() else {
            out.extend_from_slice(key.as_bytes());
            return value.write_json(out);
        };
        if key.starts_with(',') {
            out.push(delimiter);
        }
        value.write_csv(delimiter, out);
        Ok(())
    }

    fn write_boards(&self, start: &Board, goal: &Board, out: &mut Vec<u8>) -> Result<()> {
        let key = if self.writes_place { r#","start":"# } else { r#"{"start":"# };
        self.push(key, &self.board_value(start), out)?;
        self.push(r#","goal":"#, &self.board_value(goal), out)
    }

    #[inline]
    fn stencil(&self, shape: Shape) -> Option<&BoardStencil> {
        let write = |board: &Board, out: &mut Vec<u8>| self.write_boards(board, board, out);
        let stencil = self.stencil.get_or_init(|| BoardStencil::new(shape, write));
        stencil.as_ref().filter(|stencil| stencil.shape == shape)
    }

    pub(super) fn board_value(&self, board: &Board) -> ValueRef<'static> {
        let mut text = Vec::with_capacity(64);
        self.boards.write(board, &mut text);
        match self.boards.notation_for(board.shape()) {
            Notation::List => ValueRef::Json(text.into()),
            _ => ValueRef::Text(text.into()),
        }
    }
}
