//! Writing a record back as CSV, TSV or JSON Lines, with the answer's fields added.

mod columns;
pub(super) mod output;
pub(super) mod value;

use std::borrow::Cow;
use std::sync::OnceLock;

use super::read::{Field, Header, Record};
use super::{Format, Options, Task};
use crate::error::{Error, Result, quote};
use crate::notation::{BoardStyle, Notation};
use crate::puzzle::Board;
use columns::{Columns, Row, is_named, write_line};
use value::{Value, unescape};

pub(super) struct Rows {
    format: Format,
    /// Whether to write semicolons or tabs for CSV that was read with them.
    keeps_delimiter: bool,
    /// The answer's fields; the last is `error`.
    added: Vec<String>,
    /// The same as JSON keys, each between a comma and a colon.
    keys: Vec<String>,
    keep_going: bool,
    several_inputs: bool,
    has_moves: bool,
    boards: BoardStyle,
    /// Fixed by the first record.
    columns: OnceLock<Columns>,
}

/// What the records of a chunk share.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub name: &'a str,
    pub header: Option<&'a Header>,
    pub fields: &'a [Field<'a>],
    /// Whether a row can be copied as it was written, with the answer after it.
    pub copyable: bool,
}

impl Rows {
    pub fn new(options: &Options, format: Format, several_inputs: bool, keep_going: bool) -> Self {
        let names: &[_] = match options.task {
            Task::Query | Task::Search => &["distance"],
            Task::Solve(_) | Task::SolveAll(_) => {
                &["distance", "solution", "solution_count", "best_moves"]
            }
            Task::Check(_) => &["verdict", "length", "optimal", "remaining"],
        };
        Self::with_fields(options, names, format, several_inputs, keep_going)
    }

    /// A writer that adds the fields `names` to each row, and `error` to a bad one.
    pub fn with_fields(
        options: &Options,
        names: &[&str],
        format: Format,
        several_inputs: bool,
        keep_going: bool,
    ) -> Self {
        let names = names.iter().chain(&["error"]);
        let added: Vec<_> = names.map(|name| format!("{}{name}", options.prefix)).collect();
        Self {
            format,
            keeps_delimiter: options.format.is_none(),
            keys: added
                .iter()
                .map(|name| format!(",{}:", serde_json::Value::from(&**name)))
                .collect(),
            added,
            keep_going,
            several_inputs,
            has_moves: matches!(options.task, Task::Check(_)),
            boards: options.boards.for_fields(),
            columns: OnceLock::new(),
        }
    }

    /// Whether rows from text tell their file and line.
    pub fn tells_place(&self) -> bool {
        self.several_inputs
    }

    /// The added fields of a good row. A table needs its `error` column in those too.
    fn added(&self) -> &[String] {
        let has_error = self.keep_going && self.format != Format::Json;
        &self.added[..self.added.len() - usize::from(!has_error)]
    }

    /// Writes the header for an input's own, so that one without rows gets it too.
    pub fn begin(&self, header: &Header, out: &mut Vec<u8>) {
        if self.format != Format::Json {
            let own = header.names.iter().map(|name| Value::Field(name));
            let is_new = |name: &&String| !own.clone().any(|own| is_named(&own, name));
            let added = self.added().iter().filter(is_new).map(|name| text(name));
            self.columns(own.clone().chain(added), Some(header), out);
        }
    }

    fn columns<'a>(
        &self,
        names: impl Iterator<Item = Value<'a>>,
        header: Option<&Header>,
        out: &mut Vec<u8>,
    ) -> &Columns {
        self.columns.get_or_init(|| {
            let delimiter = match header {
                Some(header) if self.keeps_delimiter => header.delimiter,
                _ if self.format == Format::Tsv => b'\t',
                _ => b',',
            };
            let names: Vec<_> = names.collect();
            if header.is_some_and(|header| header.has_mark) {
                out.extend_from_slice(super::read::source::UTF8_MARK);
            }
            write_line(&names, delimiter, out);
            Columns {
                names: names.iter().map(|name| name.text().trim_ascii().to_vec()).collect(),
                delimiter,
            }
        })
    }

    pub fn origin<'a>(
        &self,
        name: &'a str,
        header: Option<&'a Header>,
        fields: &'a [Field],
    ) -> Origin<'a> {
        let copyable = match (header, self.columns.get()) {
            (Some(header), Some(columns)) => {
                let own = header.names.iter().map(|name| Value::Field(name));
                let names = own.chain(self.added().iter().map(|name| text(name)));
                header.delimiter == columns.delimiter && columns.are(names)
            }
            (header, _) => header.is_none() && self.format == Format::Json,
        };
        Origin { name, header, fields, copyable }
    }

    /// Writes a record with its answer, or nothing if that is an error.
    #[inline]
    pub fn write(
        &self,
        origin: Origin,
        record: &Record,
        answer: &[Value],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        match (origin.header, record.raw) {
            (Some(header), raw) if origin.copyable => {
                out.extend_from_slice(raw);
                for value in answer {
                    out.push(header.delimiter);
                    value.write_field(header.delimiter, out);
                }
                out.extend(self.keep_going.then_some(header.delimiter));
                out.push(b'\n');
            }
            (None, [object @ .., b'}'])
                if origin.copyable && self.is_copyable_object(origin, record) =>
            {
                out.extend_from_slice(object);
                for (key, value) in self.keys.iter().zip(answer) {
                    out.extend_from_slice(key.as_bytes());
                    value.write_json(out)?;
                }
                out.extend_from_slice(b"}\n");
            }
            _ => return self.write_merged(origin, record, answer, out),
        }
        Ok(())
    }

    fn is_copyable_object(&self, origin: Origin, record: &Record) -> bool {
        let is_added = |field: &Field| {
            let key = unescape(field.key);
            self.added().iter().any(|name| name.as_bytes() == key.trim_ascii())
        };
        memchr::memchr2(b'\n', b'\r', record.raw).is_none()
            && !origin.fields[record.fields.clone()].iter().any(is_added)
    }

    fn write_merged(
        &self,
        origin: Origin,
        record: &Record,
        answer: &[Value],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut row = self.own_fields(origin, record);
        for (name, value) in self.added().iter().zip(answer.iter().chain([&Value::Empty])) {
            match row.iter().find(|(own, _)| is_named(own, name)) {
                None => row.push((text(name), value.clone())),
                Some((_, own)) if own.agrees(value) => {}
                Some((_, own)) => {
                    return Err(Error::input(format!(
                        "the row has {} in its field {}, but the answer is {}",
                        quote(own.text()),
                        quote(name),
                        quote(value.text())
                    ))
                    .cure("keep both with {prefix}"));
                }
            }
        }
        let before = out.len();
        self.write_row(row, origin, true, out).inspect_err(|_| out.truncate(before))
    }

    /// Writes a bad record with empty answers and the cause.
    pub fn write_error(
        &self,
        origin: Origin,
        record: &Record,
        error: &Error,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut row = self.own_fields(origin, record);
        if row.is_empty() && self.format != Format::Json && self.columns.get().is_none() {
            return Err(error.clone().reword(|cause| {
                format!("{cause}; without a first record the output has no columns")
            }));
        }
        for (at, name) in self.added.iter().enumerate() {
            let value =
                if at + 1 == self.added.len() { text(error.message()) } else { Value::Empty };
            match row.iter_mut().find(|(own, _)| is_named(own, name)) {
                None => row.push((text(name), value)),
                Some((_, own)) if own.text().is_empty() => *own = value,
                Some(_) => {}
            }
        }
        self.write_row(row, origin, false, out)
    }

    fn own_fields<'a>(&'a self, origin: Origin<'a>, record: &'a Record) -> Row<'a> {
        let fields = &origin.fields[record.fields.clone()];
        let mut row = Row::with_capacity(fields.len() + 10);
        if let Some(header) = origin.header {
            let values = fields
                .iter()
                .map(|field| Value::Field(field.value))
                .chain(std::iter::repeat(Value::Empty));
            row.extend(header.names.iter().map(|name| Value::Field(name)).zip(values));
        } else if !record.raw.is_empty() {
            row.extend(
                fields
                    .iter()
                    .map(|field| (Value::Json(field.key.into()), Value::Json(field.value.into()))),
            );
        } else {
            if self.several_inputs {
                row.extend([
                    (text("file"), text(origin.name)),
                    (text("line"), Value::Number(record.line.into())),
                ]);
            }
            let boards =
                record.pair.as_ref().map(|(start, goal)| [self.board(start), self.board(goal)]);
            row.extend(
                [text("start"), text("goal")]
                    .into_iter()
                    .zip(boards.unwrap_or([Value::Empty, Value::Empty])),
            );
            row.extend(
                self.has_moves
                    .then(|| (text("moves"), record.moves.clone().unwrap_or(Value::Empty))),
            );
        }
        row
    }

    fn board(&self, board: &Board) -> Value<'static> {
        let mut written = Vec::with_capacity(40);
        self.boards.write(board, &mut written);
        match self.boards.notation_for(board.shape()) {
            Notation::List => Value::Json(written.into()),
            _ => Value::Text(written.into()),
        }
    }

    /// Unless it is `exact`, a row may lose what its format has no place for.
    fn write_row(&self, row: Row, origin: Origin, exact: bool, out: &mut Vec<u8>) -> Result<()> {
        if self.format == Format::Json {
            for (at, (name, value)) in row.iter().enumerate() {
                for (lead, part) in [(if at == 0 { b'{' } else { b',' }, name), (b':', value)] {
                    out.push(lead);
                    part.write_json(out).or_else(|error| match exact {
                        true => Err(error),
                        false => text(&String::from_utf8_lossy(&part.text())).write_json(out),
                    })?;
                }
            }
            out.extend_from_slice(b"}\n");
            return Ok(());
        }
        let columns = self.columns(row.iter().map(|(name, _)| name.clone()), origin.header, out);
        let values = columns.arrange(row, exact)?;
        write_line(&values, columns.delimiter, out);
        Ok(())
    }
}

fn text(text: &str) -> Value<'_> {
    Value::Text(Cow::Borrowed(text.as_bytes()))
}
