//! CSV and TSV: a header, and then one question in each row.

mod header;
mod split;

use std::sync::Arc;

pub(in crate::batch) use header::Header;
use split::{is_empty, split};

use super::{Chunk, Cursor, Field, Halt, Record, Settings, Step};
use crate::batch::write::value::{Value, unquote};
use crate::error::{Error, Result, counted};
use crate::notation::is_fence;
use crate::puzzle::Shape;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::batch) struct Delimited {
    /// The possible ones, the likeliest first.
    delimiters: [u8; 3],
    has_mark: bool,
    pub header: Option<Arc<Header>>,
    shape: Option<Shape>,
}

impl Delimited {
    pub fn new(delimiters: [u8; 3], has_mark: bool) -> Self {
        Self { delimiters, has_mark, header: None, shape: None }
    }

    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        if cursor.rest.is_empty() {
            return Err(Halt::Starved);
        }
        let Some(header) = &self.header else { return self.take_header(settings, cursor) };
        let (line, first, width) = (cursor.line, chunk.fields.len(), header.names.len());
        let (raw, fault) = split(cursor, header.delimiter, &mut chunk.fields)?;
        let fields = &mut chunk.fields[first..];
        if fields.iter().all(is_empty) || fields.len() == 1 && is_fence(raw) {
            chunk.fields.truncate(first);
            return Ok(Step::Skipped);
        }
        let is_unanswered =
            header.lacks_only_moves(fields.len()) && settings.options.allows_missing();
        let fitted = if is_unanswered { Ok(raw) } else { fit(raw, fields, width) };
        chunk.fields.truncate(first + width);
        let row = fault.map_or(fitted, Err);
        if cursor.line > line + 1
            && let Some(fault) = row.clone().err().or_else(|| swallowed(raw, header, settings))
        {
            return Err(Halt::lost(fault.at_line(line), settings));
        }
        let (fields, raw) = (&chunk.fields[first..], *row.as_ref().unwrap_or(&raw));
        let value = |at: usize| unquote(fields[at].value);
        let pair = row.and_then(|_| header.columns.pair(value, &mut self.shape, settings));
        let moves = header.columns.moves.and_then(|at| fields.get(at));
        let moves = moves.map(|field| Value::Field(field.value));
        chunk.records.push(Record { line, pair, moves, raw, fields: first..chunk.fields.len() });
        Ok(Step::Record)
    }

    fn take_header(&mut self, settings: &Settings, cursor: &mut Cursor) -> Result<Step, Halt> {
        let Some(header) = Header::find(self.delimiters, settings, cursor)? else {
            return Ok(Step::Skipped);
        };
        self.header = Some(Arc::new(Header { has_mark: self.has_mark, ..header }));
        Ok(Step::Header)
    }
}

/// The row without any empty fields beyond the header's `width`, if it then has that many.
#[inline]
fn fit<'a>(row: &'a [u8], fields: &mut [Field<'a>], width: usize) -> Result<&'a [u8]> {
    if fields.len() == width {
        return Ok(row);
    }
    let len = fields.iter().take(width).map(|field| field.value.len() + 1).sum::<usize>() - 1;
    if fields.get(width..).is_some_and(|surplus| surplus.iter().all(is_empty)) {
        return Ok(&row[..len]);
    }
    // So that nothing is lost, the last column takes the surplus.
    if let Some(last) = fields.get_mut(width - 1) {
        last.value = &row[len - last.value.len()..];
    }
    let found = counted(fields.len(), "field");
    Err(Error::input(format!("this row has {found}, but the header has {width}")))
}

/// The fault of a row of several lines, if it is rather several rows between two stray quotes.
fn swallowed(row: &[u8], header: &Header, settings: &Settings) -> Option<Error> {
    let is_row = |line: &[u8]| {
        let fields: Vec<_> = line.split(|&byte| byte == header.delimiter).collect();
        // TSV seldom quotes, so there the number of fields says enough.
        fields.len() == header.names.len()
            && (header.delimiter == b'\t'
                || header.columns.resemble(|at| fields[at].into(), settings))
    };
    let mut lines = row.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    let cause = "a quote spans several lines, but each of them looks like a row of its own";
    (header.names.len() > 1 && lines.all(is_row)).then(|| Error::input(cause))
}
