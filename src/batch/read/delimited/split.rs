//! Splitting a row into fields.
//!
//! The splitter is this crate's own, because rows must go back out byte for byte, and because an
//! unclosed quote must be an error and not a long field.

use crate::batch::read::{Cursor, Field, Halt, MOST_FIELDS, line_ends};
use crate::error::{Error, quote};

pub(super) fn open_quote() -> Error {
    Error::input("a quote opens here and never closes")
}

#[inline]
pub(super) fn is_empty(field: &Field) -> bool {
    matches!(field.value.trim_ascii(), b"" | b"\"\"")
}

/// Takes one row, adds its fields as they were written, and returns all of it with any fault.
#[inline]
pub(super) fn split<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    fields: &mut Vec<Field<'a>>,
) -> Result<(&'a [u8], Option<Error>), Halt> {
    let (bytes, first) = (cursor.rest, fields.len());
    let (mut at, mut fault, mut inner_lines) = (0, None, 0);
    loop {
        let mut end = unquoted_end(bytes, at, delimiter);
        if bytes[at..end].trim_ascii_start().starts_with(b"\"") {
            let (len, own_fault) = quoted_len(&bytes[at..], delimiter, cursor.ended)?;
            (end, fault) = (at + len, own_fault.or(fault));
            inner_lines += line_ends(&bytes[at..end]);
        }
        fields.push(Field { key: &[], value: &bytes[at..end] });
        if fields.len() - first > MOST_FIELDS {
            let error = Error::input(format!("this row has over {MOST_FIELDS} fields"));
            return Err(Halt::Fatal(error.at_line(cursor.line)));
        }
        if bytes.get(end) != Some(&delimiter) {
            cursor.line += inner_lines;
            return Ok((cursor.take_line(end)?, fault));
        }
        at = end + 1;
    }
}

#[inline]
fn unquoted_end(bytes: &[u8], from: usize, delimiter: u8) -> usize {
    memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |len| from + len)
}

/// The length of the field that `bytes` begin with, which opens a quote, and any fault of it.
fn quoted_len(bytes: &[u8], delimiter: u8, ended: bool) -> Result<(usize, Option<Error>), Halt> {
    let open = bytes.len() - bytes.trim_ascii_start().len();
    let Some(close) = closing_quote(bytes, open + 1) else {
        return if ended { Ok((bytes.len(), Some(open_quote()))) } else { Err(Halt::Starved) };
    };
    let end = unquoted_end(bytes, close, delimiter);
    if bytes[close + 1..end].trim_ascii().is_empty() {
        // More text may yet follow the quote.
        return if end < bytes.len() || ended { Ok((end, None)) } else { Err(Halt::Starved) };
    }
    if delimiter == b'\t' {
        // Most TSV has no quoting: there, such a quote is just text.
        return Ok((unquoted_end(bytes, 0, delimiter), None));
    }
    let cause = format!("text follows the closing quote in {}", quote(&bytes[..end]));
    Ok((end, Some(Error::input(cause))))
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
