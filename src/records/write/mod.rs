//! Writing a record back as CSV, TSV or JSON Lines, with the answer's fields added.

mod columns;
mod fields;
mod invalid;
mod row;
pub(crate) mod stencil;
mod table;
pub(crate) mod value;

use std::sync::OnceLock;

use columns::{Columns, is_named};
pub(crate) use fields::disagreement;
pub(crate) use invalid::old_value_note;
pub(crate) use row::{ChunkWriter, RowStart};
use stencil::{BoardStencil, RowEndings};
pub(crate) use table::write_table;

use super::Header;
use super::source::UTF8_BOM;
use crate::answer::{Plan, Task, ValueRef};
use crate::error::Result;
use crate::notation::BoardStyle;
use crate::options::{Format, Options};

/// Writes the rows of a whole run. All threads share it.
pub(crate) struct RowWriter {
    format: Format,
    keeps_delimiter: bool,
    /// The names of the answer's fields, and then `error`.
    added: Vec<String>,
    /// The names of the answer's fields as JSON, such as `,"distance":`.
    keys: Vec<String>,
    /// Whether valid rows need an empty `error` field too, because they share a header.
    has_error_column: bool,
    /// Whether a question from text gets the fields `file` and `line`.
    pub writes_place: bool,
    writes_moves: bool,
    boards: BoardStyle,
    /// The first record fixes these. JSON has none.
    columns: OnceLock<Columns>,
    /// For the shape of the first boards that were written.
    stencil: OnceLock<Option<BoardStencil>>,
    endings: OnceLock<Option<RowEndings>>,
}

impl RowWriter {
    pub fn new(options: &Options, format: Format, plan: &Plan, inputs: usize) -> Result<Self> {
        let prefix = options.prefix.as_deref().unwrap_or_default();
        let names = plan.fields.iter().map(|field| field.as_str()).chain(["error"]);
        let added: Vec<_> = names.map(|name| format!("{prefix}{name}")).collect();
        Ok(Self {
            format,
            keeps_delimiter: options.format.is_none(),
            keys: added[..plan.fields.len()]
                .iter()
                .map(|name| format!(",{}:", serde_json::Value::from(&**name)))
                .collect(),
            added,
            has_error_column: options.keep_going && format != Format::Json,
            writes_place: inputs > 1,
            writes_moves: plan.task == Task::Check,
            boards: options.board_style()?.for_fields(),
            columns: OnceLock::new(),
            stencil: OnceLock::new(),
            endings: OnceLock::new(),
        })
    }

    /// Writes the output's header as soon as an input's is read, in case no rows follow.
    pub fn write_header(&self, header: &Header, out: &mut Vec<u8>) {
        if self.format != Format::Json {
            let own = header.names.iter().map(|name| ValueRef::Csv(name));
            let is_new = |name: &&str| !own.clone().any(|own| is_named(&own, name));
            let added = self.added_names().filter(is_new).map(ValueRef::from);
            self.columns_or_start(own.clone().chain(added), Some(header), out);
        }
    }

    /// The names of the fields that are added to a valid row.
    fn added_names(&self) -> impl Iterator<Item = &str> {
        let len = self.added.len() - usize::from(!self.has_error_column);
        self.added[..len].iter().map(String::as_str)
    }

    fn error_name(&self) -> &str {
        &self.added[self.added.len() - 1]
    }

    fn is_added(&self, name: &ValueRef) -> bool {
        self.added_names().any(|added| is_named(name, added))
    }

    /// Whether `name` is one of the answer's fields, which `error` is not.
    fn is_answer(&self, name: &ValueRef) -> bool {
        self.added[..self.added.len() - 1].iter().any(|answer| is_named(name, answer))
    }

    /// The delimiter of CSV or TSV output, once its header has been written.
    #[inline]
    fn delimiter(&self) -> Option<u8> {
        self.columns.get().map(|columns| columns.delimiter)
    }

    /// The fields that a question from text gets, since it has none of its own.
    fn question_fields(&self) -> &'static [&'static str] {
        const NAMES: [&str; 5] = ["file", "line", "start", "goal", "moves"];
        &NAMES[if self.writes_place { 0 } else { 2 }..4 + usize::from(self.writes_moves)]
    }

    /// The output's columns. If there are none yet, they become `names`, and the header is written.
    fn columns_or_start<'a>(
        &self,
        names: impl Iterator<Item = ValueRef<'a>>,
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
            if header.is_some_and(|header| header.has_bom) {
                out.extend_from_slice(UTF8_BOM);
            }
            columns.write_line(&names, header, out);
            columns
        })
    }

    /// Whether the output's columns are `own`, followed by the answer's.
    fn has_columns<'a>(&'a self, own: impl Iterator<Item = ValueRef<'a>>) -> bool {
        let names = own.chain(self.added_names().map(ValueRef::from));
        self.columns.get().is_some_and(|columns| columns.are(names))
    }
}
