//! Splitting a row into fields.
//!
//! This does not use the `csv` crate, because rows must be written back byte for byte, and because
//! an unclosed quote must be an error and not a long field.

use std::borrow::Cow;

use crate::error::{Error, quote};
use crate::records::cursor::count_line_ends;
use crate::records::{Cursor, FieldSpan, Halt, MAX_FIELDS};

pub(super) struct SplitRow<'a> {
    /// The row without its line end.
    pub raw: &'a [u8],
    pub bad_quote: Option<Error>,
}

pub(super) fn unclosed_quote() -> Error {
    Error::input("a quote opens here and never closes")
}

#[inline]
pub(super) fn is_empty(field: &[u8]) -> bool {
    matches!(field.trim_ascii(), b"" | b"\"\"")
}

/// The text of a field: `"a ""b"""` is `a "b"`. A field that is not properly quoted stays as it is.
#[inline]
pub(in crate::records) fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
    let [b'"', inner @ .., b'"'] = field.trim_ascii() else { return field.into() };
    if !inner.contains(&b'"') {
        return inner.into();
    }
    let (mut text, mut bytes) = (Vec::new(), inner.iter());
    while let Some(&byte) = bytes.next() {
        if byte == b'"' && bytes.next() != Some(&b'"') {
            return field.into();
        }
        text.push(byte);
    }
    text.into()
}

/// Takes one row, and adds the spans of its fields to `spans`.
#[inline]
pub(super) fn split_row<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    spans: &mut Vec<FieldSpan>,
) -> Result<SplitRow<'a>, Halt> {
    let (bytes, first) = (cursor.rest, spans.len());
    let (mut at, mut bad_quote, mut inner_lines) = (0, None, 0);
    loop {
        let mut end = unquoted_end(bytes, at, delimiter);
        if bytes[at..end].trim_ascii_start().starts_with(b"\"") {
            let (len, error) = quoted_len(&bytes[at..], delimiter, cursor.ended)?;
            end = at + len;
            bad_quote = error.or(bad_quote);
            inner_lines += count_line_ends(&bytes[at..end]);
        }
        spans.push(FieldSpan { key: 0..0, value: at..end });
        if spans.len() - first > MAX_FIELDS {
            let error = Error::input(format!("this row has over {MAX_FIELDS} fields"));
            return Err(Halt::Fatal(error.at_line(cursor.line)));
        }
        if bytes.get(end) != Some(&delimiter) {
            cursor.line += inner_lines;
            return Ok(SplitRow { raw: cursor.take_line(end)?, bad_quote });
        }
        at = end + 1;
    }
}

#[inline]
fn unquoted_end(bytes: &[u8], from: usize, delimiter: u8) -> usize {
    memchr::memchr3(delimiter, b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |len| from + len)
}

/// The length of the quoted field at the beginning of `bytes`, and an error if it is malformed.
fn quoted_len(bytes: &[u8], delimiter: u8, ended: bool) -> Result<(usize, Option<Error>), Halt> {
    let open = bytes.len() - bytes.trim_ascii_start().len();
    let Some(close) = closing_quote(bytes, open + 1) else {
        return if ended { Ok((bytes.len(), Some(unclosed_quote()))) } else { Err(Halt::NeedMore) };
    };
    let end = unquoted_end(bytes, close, delimiter);
    if bytes[close + 1..end].trim_ascii().is_empty() {
        // At the end of the bytes so far, more text may still follow the quote.
        return if end < bytes.len() || ended { Ok((end, None)) } else { Err(Halt::NeedMore) };
    }
    if delimiter == b'\t' {
        // Most TSV has no quoting, so there such a quote is just text.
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
