//! Writing a record back as CSV, TSV or JSON Lines, with the answer's fields added.

mod columns;
mod merge;
pub(super) mod output;
mod row;
pub(super) mod stencil;
pub(super) mod value;

use std::sync::OnceLock;

pub(super) use row::Lead;

use super::read::source::UTF8_MARK;
use super::read::{Field, Header};
use super::{Format, Options, Task};
use crate::notation::BoardStyle;
use columns::{Columns, is_named};
use stencil::{Endings, Stencil};
use value::{Value, text};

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
    /// Fixed by the first record. JSON has none.
    columns: OnceLock<Columns>,
    /// For the shape of the first boards that were written.
    stencil: OnceLock<Option<Stencil>>,
    endings: OnceLock<Option<Endings>>,
}

/// What the records of a chunk share.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub name: &'a str,
    pub header: Option<&'a Header>,
    pub fields: &'a [Field<'a>],
    /// Whether the fields of a row, or of a question without any, simply stand before the answer's.
    in_order: bool,
}

impl Rows {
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
        let key = |name: &String| format!(",{}:", serde_json::Value::from(&**name));
        Self {
            format,
            keeps_delimiter: options.format.is_none(),
            keys: added.iter().map(key).collect(),
            added,
            keep_going,
            several_inputs,
            has_moves: matches!(options.task, Task::Check(_)),
            boards: options.boards.for_fields(),
            columns: OnceLock::new(),
            stencil: OnceLock::new(),
            endings: OnceLock::new(),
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

    #[inline]
    fn is_added(&self, name: &[u8]) -> bool {
        self.added().iter().any(|added| added.as_bytes().trim_ascii() == name.trim_ascii())
    }

    /// The fields that a question gets if it has none.
    fn board_names(&self) -> &'static [&'static str] {
        const NAMES: [&str; 5] = ["file", "line", "start", "goal", "moves"];
        &NAMES[if self.several_inputs { 0 } else { 2 }..4 + usize::from(self.has_moves)]
    }

    /// Writes the header for an input's own, so that one without rows gets it too.
    pub fn begin(&self, header: &Header, out: &mut Vec<u8>) {
        if self.format != Format::Json {
            let own = header.names.iter().map(|name| Value::Field(name));
            let is_new = |name: &&String| !own.clone().any(|own| is_named(&own, name));
            let added = self.added().iter().filter(is_new).map(|name| text(name));
            self.fix_columns(own.clone().chain(added), Some(header), out);
        }
    }

    /// The columns. If there are none yet, they are `names`, and the header is written.
    fn fix_columns<'a>(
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
            let columns = Columns::new(&names, delimiter);
            if header.is_some_and(|header| header.has_mark) {
                out.extend_from_slice(UTF8_MARK);
            }
            columns.write_line(&names, header, out);
            columns
        })
    }

    /// Whether the columns are `own` and then the answer's.
    fn has_columns<'a>(&'a self, own: impl Iterator<Item = Value<'a>>) -> bool {
        let names = own.chain(self.added().iter().map(|name| text(name)));
        self.columns.get().is_some_and(|columns| columns.are(names))
    }

    pub fn origin<'a>(
        &self,
        name: &'a str,
        header: Option<&'a Header>,
        fields: &'a [Field],
    ) -> Origin<'a> {
        let in_order = match (header, self.format) {
            (Some(header), Format::Json) => !header.keys.iter().any(|key| self.is_added(key)),
            (Some(header), _) => self.has_columns(header.names.iter().map(|n| Value::Field(n))),
            (None, Format::Json) => true,
            (None, _) => self.has_columns(self.board_names().iter().map(|name| text(name))),
        };
        Origin { name, header, fields, in_order }
    }
}
