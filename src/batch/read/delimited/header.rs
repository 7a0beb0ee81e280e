//! The header of CSV or TSV: the first row that names the start's column.

use std::collections::{HashMap, HashSet};

use super::split::{is_empty, open_quote, split};
use crate::batch::read::columns::{Columns, Names, Texts};
use crate::batch::read::{Cursor, Field, Halt, Settings};
use crate::batch::write::value::unquote;
use crate::error::{Error, quote};

/// The most rows that may stand above the header.
const TITLE_ROWS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::batch) struct Header {
    /// As they were written.
    pub names: Vec<Vec<u8>>,
    /// The same for JSON: without quotes, and each different.
    pub keys: Vec<Vec<u8>>,
    pub delimiter: u8,
    /// Whether a byte-order mark stood before it.
    pub has_mark: bool,
    pub(in crate::batch::read) columns: Columns,
}

impl Header {
    /// Takes the header and any titles above it. `None` if there are only empty rows.
    pub(super) fn find(
        delimiters: [u8; 3],
        settings: &Settings,
        cursor: &mut Cursor,
    ) -> Result<Option<Self>, Halt> {
        let (top, mut likeliest) = (*cursor, None::<(u64, Vec<Field>)>);
        for _ in 0..=TITLE_ROWS {
            for delimiter in delimiters {
                let (mut after, mut fields) = (*cursor, Vec::new());
                let is_whole = match split(&mut after, delimiter, &mut fields) {
                    Err(Halt::Fatal(_)) => false,
                    split => split?.1.is_none(),
                };
                if is_whole && names(&fields).has_start(settings) {
                    let header = Self::new(&fields, delimiter, settings)
                        .map_err(|error| Halt::Fatal(error.at_line(cursor.line)))?;
                    header.check_titles(top, cursor.line, settings)?;
                    *cursor = after;
                    return Ok(Some(header));
                }
                let is_likelier = |(_, old): &(_, Vec<_>)| words(&fields) > words(old);
                if !fields.iter().all(is_empty) && likeliest.as_ref().is_none_or(is_likelier) {
                    likeliest = Some((cursor.line, fields));
                }
            }
            if cursor.line()?.is_none() {
                break;
            }
        }
        let Some((line, fields)) = likeliest else { return Ok(None) };
        Err(Halt::Fatal(why_no_header(&fields, settings).at_line(line)))
    }

    fn new(fields: &[Field], delimiter: u8, settings: &Settings) -> Result<Self, Error> {
        let columns = names(fields).columns(settings, false)?;
        let names: Vec<_> = fields.iter().map(|field| field.value.to_vec()).collect();
        Ok(Self { keys: distinct(&names), names, delimiter, has_mark: false, columns })
    }

    /// Whether a row of `len` fields lacks just the last, which is for moves and no board.
    pub(super) fn lacks_only_moves(&self, len: usize) -> bool {
        let Columns { start, goal, moves } = &self.columns;
        let has_boards = start.end <= len && goal.as_ref().is_none_or(|goal| goal.end <= len);
        len + 1 == self.names.len() && *moves == Some(len) && has_boards
    }

    /// Refuses a question among the lines from `titles` to the header's own `line`.
    fn check_titles(&self, mut titles: Cursor, line: u64, settings: &Settings) -> Result<(), Halt> {
        while titles.line < line {
            let (number, title) = (titles.line, titles.line()?.unwrap_or_default());
            let mut fields = Vec::new();
            let mut alone = Cursor { rest: title, line: number, ended: true };
            split(&mut alone, self.delimiter, &mut fields)?;
            let value = |at: usize| unquote(fields[at].value);
            let is_row = fields.len() >= self.names.len() && self.columns.resemble(value, settings);
            if is_row || (0..fields.len()).any(|at| is_board(&value(at), settings)) {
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

fn names<'a>(fields: &[Field<'a>]) -> Names<impl Texts<'a>> {
    Names { len: fields.len(), name: |at: usize| unquote(fields[at].value) }
}

fn is_board(text: &[u8], settings: &Settings) -> bool {
    str::from_utf8(text).is_ok_and(|text| settings.parser(None).board(text).is_ok())
}

/// The number of fields that could be names.
fn words(fields: &[Field]) -> usize {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    fields.iter().filter(|field| field.value.iter().any(is_letter)).count()
}

fn why_no_header(fields: &[Field], settings: &Settings) -> Error {
    match fields.iter().find(|field| field.value.contains(&0)) {
        Some(field) => Error::input(format!(
            "{} is binary data, or UTF-16 without a byte-order mark",
            quote(field.value)
        )),
        None => names(fields).columns(settings, false).err().unwrap_or_else(open_quote),
    }
}

/// The names without their quotes, with `_2`, `_3`, ... after those that come again.
fn distinct(names: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut keys: Vec<_> = names.iter().map(|name| unquote(name).into_owned()).collect();
    let (mut taken, mut counts): (HashSet<_>, _) = (keys.iter().cloned().collect(), HashMap::new());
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
