//! Writing a valid row: its own fields, and the answer's.

use super::RowWriter;
use super::fields::FieldMap;
use super::stencil::{BoardStencil, RowEndings};
use crate::answer::ValueRef;
use crate::error::Result;
use crate::notation::Notation;
use crate::options::Format;
use crate::puzzle::{Board, Shape, Target, TileNames};
use crate::records::{Header, Origin, RawFields, Record};
use crate::sys::window;

/// A [`RowWriter`] for the records of one chunk.
pub(crate) struct ChunkWriter<'a> {
    pub(super) writer: &'a RowWriter,
    origin: Origin<'a>,
    /// What is known about records with the last one's names.
    layout: Option<RowLayout>,
}

struct RowLayout {
    key_set: usize,
    /// Whether a row is the record's own fields in their own format, followed by the answer's.
    appends_only: bool,
    /// Made when the first row needs it.
    map: Option<FieldMap>,
}

/// What comes before the answer in a row, where writing that is no more than copying bytes.
pub(crate) enum RowStart<'a> {
    /// This many bytes of the record itself.
    Copy(usize),
    /// The record came from text and has no fields, so its boards are written.
    Boards(&'a BoardStencil),
}

impl<'a> ChunkWriter<'a> {
    pub fn new(writer: &'a RowWriter, origin: Origin<'a>) -> Self {
        Self { writer, origin, layout: None }
    }

    /// Writes a valid record. `answer` gives the value of each of the answer's fields, by its index.
    /// On an error it writes nothing.
    #[inline]
    pub fn write<'v>(
        &mut self,
        record: &Record,
        answer: impl Fn(usize) -> ValueRef<'v>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (writer, before) = (self.writer, out.len());
        let written = match self.row_start(record) {
            Some(RowStart::Copy(len)) => {
                out.extend_from_slice(&record.raw[..len]);
                writer.end_row(answer, out)
            }
            Some(RowStart::Boards(stencil)) => {
                self.write_question(stencil, record, out).and_then(|()| writer.end_row(answer, out))
            }
            None => return self.write_by_map(record, answer, out),
        };
        written.inspect_err(|_| out.truncate(before))
    }

    #[inline]
    fn write_by_map<'v>(
        &mut self,
        record: &Record,
        answer: impl Fn(usize) -> ValueRef<'v>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        if self.layout(record).map.is_none() {
            let map = FieldMap::new(self.writer, self.header(), &self.own_names(record), out)?;
            self.layout(record).map = Some(map);
        }
        let map = self.layout.as_ref().and_then(|layout| layout.map.as_ref()).expect("made above");
        let (writer, before, fields) = (self.writer, out.len(), self.origin.fields(record));
        let added = |at| if at < writer.keys.len() { answer(at) } else { ValueRef::Absent };
        let written = match self.header() {
            Some(_) if map.keeps_row(fields, added) => {
                out.extend_from_slice(record.raw);
                out.push(b'\n');
                Ok(())
            }
            Some(_) => map.write(writer, |at| csv_value(fields, at), added, out),
            None if !record.raw.is_empty() => {
                map.write(writer, |at| json_value(fields, at), added, out)
            }
            None => map.write(writer, |at| self.question_value(record, at), added, out),
        };
        written.inspect_err(|_| out.truncate(before))
    }

    #[inline]
    fn layout(&mut self, record: &Record) -> &mut RowLayout {
        let key_set = record.key_set;
        if self.layout.as_ref().is_none_or(|layout| layout.key_set != key_set) {
            self.layout =
                Some(RowLayout { key_set, appends_only: self.appends_only(record), map: None });
        }
        self.layout.as_mut().expect("set above")
    }

    fn appends_only(&self, record: &Record) -> bool {
        let (writer, names) = (self.writer, self.own_names(record));
        match (self.header(), writer.format) {
            (None, Format::Json) => !names.iter().any(|name| writer.is_added(name)),
            (None, _) => record.raw.is_empty() && writer.has_columns(names.into_iter()),
            (Some(header), _) => {
                writer.delimiter() == Some(header.delimiter)
                    && writer.has_columns(names.into_iter())
            }
        }
    }

    /// How the row of a valid record begins, unless it has to be written field by field.
    #[inline]
    pub(super) fn row_start(&mut self, record: &Record) -> Option<RowStart<'a>> {
        if !self.layout(record).appends_only {
            return None;
        }
        match self.header() {
            Some(header) => (record.fields.len() == header.names.len())
                .then_some(RowStart::Copy(record.raw.len())),
            None if record.raw.is_empty() => {
                let (start, goal) = record.pair.as_ref().ok()?;
                let stencil = goal.board().and_then(|_| self.writer.stencil(start.shape()));
                stencil.filter(|_| start.names().are_usual()).map(RowStart::Boards)
            }
            None => {
                let is_one_line = !window::has_any(record.raw, *b"\n\r");
                is_one_line.then_some(RowStart::Copy(record.raw.len() - "}".len()))
            }
        }
    }

    #[inline]
    fn write_question(
        &self,
        stencil: &BoardStencil,
        record: &Record,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let (writer, (start, goal)) = (self.writer, record.pair.as_ref().map_err(Clone::clone)?);
        if writer.writes_place {
            writer.push(r#"{"file":"#, &self.origin.name.into(), out)?;
            writer.push(r#","line":"#, &ValueRef::Number(record.line.into()), out)?;
        }
        let goal = goal.board().expect("a stencil is only for ordinary goals");
        stencil.write(start.to_packed(), goal.to_packed(), out);
        if writer.writes_moves {
            writer.push(r#","moves":"#, record.moves.as_ref().unwrap_or(&ValueRef::Absent), out)?;
        }
        Ok(())
    }

    #[inline]
    pub(super) fn header(&self) -> Option<&'a Header> {
        self.origin.header.map(|header| &**header)
    }

    /// The names of a record's fields, before its answer is added.
    pub(super) fn own_names<'r>(&self, record: &Record<'r>) -> Vec<ValueRef<'r>>
    where
        'a: 'r,
    {
        let fields = self.origin.fields(record);
        match self.header() {
            Some(header) if self.writer.format == Format::Json => {
                header.keys.iter().map(|key| ValueRef::Text(key.into())).collect()
            }
            Some(header) => header.names.iter().map(|name| ValueRef::Csv(name)).collect(),
            None if record.raw.is_empty() => {
                self.writer.question_fields().iter().map(|&name| name.into()).collect()
            }
            None => (0..fields.len()).map(|at| ValueRef::Json(fields.key(at).into())).collect(),
        }
    }

    /// The value for one of the [`own_names`](Self::own_names).
    pub(super) fn own_value<'r>(&'r self, record: &'r Record, at: usize) -> ValueRef<'r> {
        match self.header() {
            Some(_) => csv_value(self.origin.fields(record), at),
            None if record.raw.is_empty() => self.question_value(record, at),
            None => json_value(self.origin.fields(record), at),
        }
    }

    fn question_value<'r>(&'r self, record: &'r Record, at: usize) -> ValueRef<'r> {
        match (self.writer.question_fields()[at], &record.pair) {
            ("file", _) => self.origin.name.into(),
            ("line", _) => ValueRef::Number(record.line.into()),
            ("start", Ok((start, _))) => self.writer.board_value(start.to_board(), start.names()),
            ("goal", Ok((start, goal))) => self.writer.board_value(goal.to_target(), start.names()),
            ("moves", _) => record.moves.clone().unwrap_or(ValueRef::Absent),
            _ => ValueRef::Absent,
        }
    }
}

/// A short row is padded.
#[inline(always)]
fn csv_value<'r>(fields: RawFields<'r, '_>, at: usize) -> ValueRef<'r> {
    if at < fields.len() { ValueRef::Csv(fields.value(at)) } else { ValueRef::Absent }
}

#[inline(always)]
fn json_value<'r>(fields: RawFields<'r, '_>, at: usize) -> ValueRef<'r> {
    ValueRef::Json(fields.value(at).into())
}

impl RowWriter {
    /// For a fast path: how the rows begin that are laid out like `record`, and how they end if the
    /// answer is only a distance.
    pub fn row_parts<'w>(
        &'w self,
        origin: Origin,
        record: &Record,
    ) -> Option<(RowStart<'w>, &'w RowEndings)> {
        let start = match ChunkWriter::new(self, origin).row_start(record)? {
            RowStart::Copy(len) => RowStart::Copy(len),
            RowStart::Boards(_) if self.writes_place => return None,
            RowStart::Boards(stencil) => RowStart::Boards(self.stencil(stencil.shape)?),
        };
        let end_row =
            |distance, out: &mut Vec<u8>| self.end_row(|_| ValueRef::Number(distance), out);
        Some((start, self.endings.get_or_init(|| RowEndings::new(end_row)).as_ref()?))
    }

    /// Writes the answer's fields and the end of the line.
    #[inline]
    fn end_row<'v>(&self, answer: impl Fn(usize) -> ValueRef<'v>, out: &mut Vec<u8>) -> Result<()> {
        for (at, key) in self.keys.iter().enumerate() {
            self.push(key, &answer(at), out)?;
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
        self.push(key, &self.board_value(start, &TileNames::Usual), out)?;
        self.push(r#","goal":"#, &self.board_value(goal, &TileNames::Usual), out)
    }

    #[inline]
    fn stencil(&self, shape: Shape) -> Option<&BoardStencil> {
        let write = |board: &Board, out: &mut Vec<u8>| self.write_boards(board, board, out);
        let stencil = self.stencil.get_or_init(|| BoardStencil::new(shape, write));
        stencil.as_ref().filter(|stencil| stencil.shape == shape)
    }

    fn board_value(&self, board: impl Into<Target>, names: &TileNames) -> ValueRef<'static> {
        let board = board.into();
        let text = self.boards.format_goal(&board, names).into_bytes();
        match self.boards.notation_for(board.shape()) {
            Notation::List => ValueRef::Json(text.into()),
            _ => ValueRef::Text(text.into()),
        }
    }
}
