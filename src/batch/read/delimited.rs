//! CSV and TSV.
//!
//! The splitter is this crate's own, because rows must go back out byte for byte, and because an
//! unclosed quote must be an error and not a long field.

use std::sync::Arc;

use super::columns::{Columns, Names, Texts};
use super::{Chunk, Cursor, Field, Halt, Record, Settings, Step, line_ends};
use crate::batch::write::value::{Value, unquote};
use crate::error::{Error, counted, quote};
use crate::puzzle::Shape;

/// The most rows that may stand above the header.
const TITLE_ROWS: usize = 100;
/// The most fields in a row: four times what a spreadsheet has.
pub(super) const MOST_FIELDS: usize = 1 << 16;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::batch) struct Delimited {
    /// The possible ones, the likeliest first.
    delimiters: [u8; 3],
    has_mark: bool,
    pub header: Option<Arc<Header>>,
    shape: Option<Shape>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::batch) struct Header {
    /// As they were written.
    pub names: Vec<Vec<u8>>,
    pub delimiter: u8,
    /// Whether a byte-order mark stood before it.
    pub has_mark: bool,
    columns: Columns,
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
        let Some(header) = &self.header else { return self.find_header(settings, cursor) };
        let (line, first, width) = (cursor.line, chunk.fields.len(), header.names.len());
        let (mut raw, mut fault) = split(cursor, header.delimiter, &mut chunk.fields)?;
        if cursor.line > line + 1 && header.delimiter == b'\t' && are_rows(raw, width) {
            fault = Some(Error::input(
                "a quote spans several lines, but each of them looks like a row of its own",
            ));
        }
        if let Some(fault) = fault.take_if(|_| cursor.line > line + 1) {
            return Err(Halt::lost(fault.at_line(line), settings));
        }
        let fields = &mut chunk.fields[first..];
        if fields.iter().all(is_empty) {
            chunk.fields.truncate(first);
            return Ok(Step::Skipped);
        }
        if fields.len() != width {
            let own_len =
                fields.iter().take(width).map(|field| field.value.len() + 1).sum::<usize>() - 1;
            if fields.get(width..).is_some_and(|surplus| surplus.iter().all(is_empty)) {
                raw = &raw[..own_len];
            } else {
                let found = counted(fields.len(), "field");
                fault.get_or_insert(Error::input(format!(
                    "this row has {found}, but the header has {width}"
                )));
                // So that nothing is lost, the last column takes the surplus.
                if let Some(last) = fields.get_mut(width - 1) {
                    last.value = &raw[own_len - last.value.len()..];
                }
            }
            chunk.fields.truncate(first + width);
        }
        let fields = &chunk.fields[first..];
        let pair = fault.map_or_else(
            || header.columns.pair(|at| unquote(fields[at].value), &mut self.shape, settings),
            Err,
        );
        let moves = header
            .columns
            .moves
            .and_then(|at| fields.get(at))
            .map(|field| Value::Field(field.value));
        chunk.records.push(Record { line, pair, moves, raw, fields: first..chunk.fields.len() });
        Ok(Step::Record)
    }

    /// Takes the first row that holds the start column, and any titles above it.
    fn find_header(&mut self, settings: &Settings, cursor: &mut Cursor) -> Result<Step, Halt> {
        let mut widest: Option<(u64, Vec<Field>)> = None;
        for _ in 0..=TITLE_ROWS {
            for delimiter in self.delimiters {
                let (mut after, mut fields) = (*cursor, Vec::new());
                let is_whole = match split(&mut after, delimiter, &mut fields) {
                    Err(Halt::Fatal(_)) => false,
                    split => split?.1.is_none(),
                };
                if is_whole && names(&fields).has_start(settings) {
                    let columns = names(&fields).columns(settings);
                    let columns =
                        columns.map_err(|error| Halt::Fatal(error.at_line(cursor.line)))?;
                    let names = fields.iter().map(|field| field.value.to_vec()).collect();
                    (self.header, *cursor) = (
                        Some(Arc::new(Header {
                            names,
                            delimiter,
                            has_mark: self.has_mark,
                            columns,
                        })),
                        after,
                    );
                    return Ok(Step::Header);
                }
                let filled =
                    |fields: &[Field]| fields.iter().filter(|field| is_name(field)).count();
                if !fields.iter().all(is_empty)
                    && widest.as_ref().is_none_or(|(_, old)| filled(&fields) > filled(old))
                {
                    widest = Some((cursor.line, fields));
                }
            }
            if cursor.line()?.is_none() {
                break;
            }
        }
        let Some((line, fields)) = widest else { return Ok(Step::Skipped) };
        let error = match fields.iter().find(|field| field.value.contains(&0)) {
            Some(field) => Error::input(format!(
                "{} is binary data, or UTF-16 without a byte-order mark",
                quote(field.value)
            )),
            None => names(&fields).columns(settings).err().unwrap_or_else(open_quote),
        };
        Err(Halt::Fatal(error.at_line(line)))
    }
}

fn names<'a>(fields: &[Field<'a>]) -> Names<impl Texts<'a>> {
    Names { len: fields.len(), name: |at: usize| unquote(fields[at].value) }
}

#[inline]
fn is_empty(field: &Field) -> bool {
    matches!(field.value.trim_ascii(), b"" | b"\"\"")
}

fn is_name(field: &Field) -> bool {
    field.value.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
}

/// Whether each line has `width` fields, as in TSV that knows no quoting.
fn are_rows(lines: &[u8], width: usize) -> bool {
    let mut lines =
        lines.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    width > 1 && lines.all(|line| memchr::memchr_iter(b'\t', line).count() + 1 == width)
}

fn open_quote() -> Error {
    Error::input("a quote opens here and never closes")
}

/// Takes one row, adds its fields as they were written, and returns all of it with any fault.
#[inline]
fn split<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    fields: &mut Vec<Field<'a>>,
) -> Result<(&'a [u8], Option<Error>), Halt> {
    let (bytes, first) = (cursor.rest, fields.len());
    let (mut at, mut fault, mut inner_lines) = (0, None, 0);
    let field_end = |from: usize| {
        from + memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..])
            .unwrap_or(bytes.len() - from)
    };
    loop {
        let mut end = field_end(at);
        if let Some(quoted) = bytes[at..end].trim_ascii_start().strip_prefix(b"\"") {
            let unquoted_end = end;
            match closing_quote(bytes, end - quoted.len()) {
                None if !cursor.ended => return Err(Halt::Starved),
                None => (end, fault) = (bytes.len(), Some(open_quote())),
                Some(close) => {
                    end = field_end(close);
                    if !bytes[close + 1..end].trim_ascii().is_empty() {
                        // Most TSV has no quoting: there, such a quote is just text.
                        match delimiter {
                            b'\t' => end = unquoted_end,
                            _ => {
                                fault = Some(Error::input(format!(
                                    "text follows the closing quote in {}",
                                    quote(&bytes[at..end])
                                )))
                            }
                        }
                    }
                }
            }
            inner_lines += line_ends(&bytes[at..end]);
        }
        fields.push(Field { key: &[], value: &bytes[at..end] });
        if fields.len() - first > MOST_FIELDS {
            return Err(Halt::Fatal(
                Error::input(format!("this row has over {MOST_FIELDS} fields"))
                    .at_line(cursor.line),
            ));
        }
        if bytes.get(end) != Some(&delimiter) {
            cursor.line += inner_lines;
            return Ok((cursor.take_line(end)?, fault));
        }
        at = end + 1;
    }
}

/// The first quote from `at` on that is not doubled.
fn closing_quote(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr(b'"', &bytes[at..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        at += 2;
    }
}
