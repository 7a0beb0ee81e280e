//! Splitting a row into fields.
//!
//! This does not use the `csv` crate, because rows must be written back byte for byte, and because
//! an unclosed quote must be an error and not a long field.

use std::borrow::Cow;

use crate::error::{Error, quote};
use crate::records::cursor::count_line_ends;
use crate::records::{Cursor, FieldSpan, Halt, MAX_FIELDS};
use crate::sys::window;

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
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] if !window::has_any(inner, [b'"']) => inner.into(),
        [b'"', inner @ .., b'"'] => undouble_quotes(inner).map_or(field.into(), Cow::from),
        _ => field.into(),
    }
}

/// Returns `None` if a quote is not doubled.
fn undouble_quotes(inner: &[u8]) -> Option<Vec<u8>> {
    let (mut text, mut bytes) = (Vec::new(), inner.iter());
    while let Some(&byte) = bytes.next() {
        if byte == b'"' && bytes.next() != Some(&b'"') {
            return None;
        }
        text.push(byte);
    }
    Some(text)
}

/// Takes one row, and adds the spans of its fields to `spans`.
#[inline(always)]
pub(super) fn split_row<'a>(
    cursor: &mut Cursor<'a>,
    delimiter: u8,
    spans: &mut Vec<FieldSpan>,
) -> Result<SplitRow<'a>, Halt> {
    let (bytes, first) = (cursor.rest, spans.len());
    let (mut at, mut bad_quote, mut inner_lines) = (0, None, 0);
    loop {
        let mut end = at + window::find_any(&bytes[at..], [delimiter, b'\n', b'\r', b'"']);
        if bytes.get(end) == Some(&b'"') {
            let (len, error) = len_with_quote(&bytes[at..], delimiter, cursor.ended)?;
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

#[inline(always)]
fn unquoted_end(bytes: &[u8], from: usize, delimiter: u8) -> usize {
    from + window::find_any(&bytes[from..], [delimiter, b'\n', b'\r'])
}

/// The length of the field at the beginning of `bytes`, which has a quote in it, and an error if it
/// is malformed.
#[inline(never)]
fn len_with_quote(
    bytes: &[u8],
    delimiter: u8,
    ended: bool,
) -> Result<(usize, Option<Error>), Halt> {
    let open = bytes.len() - bytes.trim_ascii_start().len();
    if bytes[open] != b'"' {
        return Ok((unquoted_end(bytes, 0, delimiter), None));
    }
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
