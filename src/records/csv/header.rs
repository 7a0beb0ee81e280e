//! The header of CSV or TSV: the first row that names the start's column.

use std::collections::{HashMap, HashSet};

use super::split::{is_empty, split_row, unclosed_quote, unquote};
use crate::error::{Error, quote};
use crate::records::columns::{FieldNames, FieldTexts, QuestionColumns};
use crate::records::{Cursor, Halt, RawFields, Settings};

/// The most rows of titles that may come before the header.
const MAX_TITLE_ROWS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    /// The names as they were written.
    pub names: Vec<Vec<u8>>,
    /// The names as keys for JSON: without quotes, and all different.
    pub keys: Vec<Vec<u8>>,
    pub delimiter: u8,
    /// Whether the input began with a byte-order mark.
    pub has_bom: bool,
    pub(in crate::records) columns: QuestionColumns,
}

impl Header {
    /// Takes the header and any titles above it. Returns `None` if there are only empty rows.
    pub(super) fn find(
        delimiters: [u8; 3],
        settings: &Settings,
        cursor: &mut Cursor,
    ) -> Result<Option<Self>, Halt> {
        let top = *cursor;
        // For the error if there is no header: the line and the fields of the row with most words.
        let mut likeliest = None::<(u64, Vec<&[u8]>)>;
        for _ in 0..=MAX_TITLE_ROWS {
            for delimiter in delimiters {
                let (mut after, mut spans) = (*cursor, Vec::new());
                let is_well_formed = match split_row(&mut after, delimiter, &mut spans) {
                    Err(Halt::Fatal(_)) => false,
                    row => row?.bad_quote.is_none(),
                };
                let fields: Vec<_> =
                    RawFields { raw: cursor.rest, spans: &spans }.values().collect();
                if is_well_formed && names(&fields).has_start(settings) {
                    let header = Self::new(&fields, delimiter, settings)
                        .map_err(|error| Halt::Fatal(error.at_line(cursor.line)))?;
                    header.check_titles(top, cursor.line, settings)?;
                    *cursor = after;
                    return Ok(Some(header));
                }
                let is_likelier =
                    likeliest.as_ref().is_none_or(|(_, old)| words(&fields) > words(old));
                if is_likelier && !fields.iter().copied().all(is_empty) {
                    likeliest = Some((cursor.line, fields));
                }
            }
            if cursor.next_line()?.is_none() {
                break;
            }
        }
        let Some((line, fields)) = likeliest else { return Ok(None) };
        Err(Halt::Fatal(why_no_header(&fields, settings).at_line(line)))
    }

    fn new(fields: &[&[u8]], delimiter: u8, settings: &Settings) -> Result<Self, Error> {
        let columns = names(fields).columns(settings, false)?;
        let names = fields.iter().map(|field| field.to_vec()).collect();
        Ok(Self { names, keys: distinct_names(fields), delimiter, has_bom: false, columns })
    }

    /// Whether a row of `len` fields lacks only the last one, and that one is for the moves.
    pub(super) fn lacks_only_moves(&self, len: usize) -> bool {
        let QuestionColumns { start, goal, moves } = &self.columns;
        let has_boards = start.end <= len && goal.as_ref().is_none_or(|goal| goal.end <= len);
        len + 1 == self.names.len() && *moves == Some(len) && has_boards
    }

    /// Titles are skipped, so a question among them would be lost. This rejects one in the lines
    /// from `titles` up to the header's own `line`.
    fn check_titles(&self, mut titles: Cursor, line: u64, settings: &Settings) -> Result<(), Halt> {
        while titles.line < line {
            let (number, title) = (titles.line, titles.next_line()?.unwrap_or_default());
            let (mut alone, mut spans) =
                (Cursor { rest: title, line: number, ended: true }, Vec::new());
            split_row(&mut alone, self.delimiter, &mut spans)?;
            let value = |at| unquote(RawFields { raw: title, spans: &spans }.value(at));
            let is_row = spans.len() >= self.names.len()
                && self.columns.looks_like_question(value, settings);
            if is_row || (0..spans.len()).any(|at| is_board(&value(at), settings)) {
                let error = Error::input(format!(
                    "{} holds a board, but stands above the header in line {line}: put the header first",
                    quote(title)
                ));
                return Err(Halt::Fatal(error.at_line(number)));
            }
        }
        Ok(())
    }
}

fn names<'a>(fields: &[&'a [u8]]) -> FieldNames<impl FieldTexts<'a>> {
    FieldNames { len: fields.len(), name: |at: usize| unquote(fields[at]) }
}

fn is_board(text: &[u8], settings: &Settings) -> bool {
    str::from_utf8(text).is_ok_and(|text| settings.parser.board(text).is_ok())
}

/// The number of fields that could be names.
fn words(fields: &[&[u8]]) -> usize {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    fields.iter().filter(|field| field.iter().any(is_letter)).count()
}

fn why_no_header(fields: &[&[u8]], settings: &Settings) -> Error {
    match fields.iter().find(|field| field.contains(&0)) {
        Some(field) => Error::input(format!(
            "{} is binary data, or UTF-16 without a byte-order mark",
            quote(field)
        )),
        None => names(fields).columns(settings, false).err().unwrap_or_else(unclosed_quote),
    }
}

/// The names without their quotes. A repeated one gets the first free suffix of `_2`, `_3`, ...
fn distinct_names(names: &[&[u8]]) -> Vec<Vec<u8>> {
    let mut keys: Vec<_> = names.iter().map(|name| unquote(name).into_owned()).collect();
    let mut taken: HashSet<_> = keys.iter().cloned().collect();
    let mut counts = HashMap::new();
    for key in &mut keys {
        let (name, count) = (key.clone(), counts.entry(key.clone()).or_insert(0));
        *count += 1;
        while *count > 1 {
            *key = [&name, format!("_{count}").as_bytes()].concat();
            if taken.insert(key.clone()) {
                break;
            }
            *count += 1;
        }
    }
    keys
}
