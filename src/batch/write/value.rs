//! The value of a field, and how each format writes it.

use std::borrow::Cow;
use std::io::Write;

use crate::error::{Error, Result, quote};

#[derive(Clone, Debug)]
pub(in crate::batch) enum Value<'a> {
    Empty,
    Number(i128),
    Text(Cow<'a, [u8]>),
    /// Words that need no escapes: an array in JSON, and spaced elsewhere.
    List(&'a [String]),
    /// A CSV or TSV field as it was written, with any quotes.
    Field(&'a [u8]),
    /// JSON as it was written.
    Json(Cow<'a, [u8]>),
}

#[inline]
pub(in crate::batch) fn text(text: &str) -> Value<'_> {
    Value::Text(Cow::Borrowed(text.as_bytes()))
}

/// The text of a CSV field.
#[inline]
pub(in crate::batch) fn unquote(field: &[u8]) -> Cow<'_, [u8]> {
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

/// The text of a JSON string; nothing for `null`; any other value as it was written.
#[inline]
pub(in crate::batch) fn unescape(json: &[u8]) -> Cow<'_, [u8]> {
    match json {
        b"null" => Cow::default(),
        [b'"', inner @ .., b'"'] if !inner.contains(&b'\\') => inner.into(),
        [b'"', inner @ .., b'"'] => serde_json::from_slice::<String>(json)
            .map_or(inner.into(), |text| text.into_bytes().into()),
        _ => json.into(),
    }
}

/// Each byte of valid JSON, with whether it is part of a string.
fn json_bytes(json: &[u8]) -> impl Iterator<Item = (u8, bool)> {
    let (mut in_string, mut escaped) = (false, false);
    json.iter().map(move |&byte| {
        let is_quote = byte == b'"' && !escaped;
        escaped = byte == b'\\' && !escaped;
        in_string ^= is_quote;
        (byte, in_string || is_quote)
    })
}

/// JSON on one line.
fn one_line(json: &[u8]) -> Cow<'_, [u8]> {
    if memchr::memchr2(b'\n', b'\r', json).is_none() {
        return json.into();
    }
    let kept =
        json_bytes(json).filter(|&(byte, in_string)| in_string || !byte.is_ascii_whitespace());
    kept.map(|(byte, _)| byte).collect()
}

impl Value<'_> {
    #[inline]
    pub fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Empty => Cow::default(),
            Self::Number(number) => number.to_string().into_bytes().into(),
            Self::Text(text) => text.as_ref().into(),
            Self::List(words) => words.join(" ").into_bytes().into(),
            Self::Field(field) => unquote(field),
            Self::Json(json) if matches!(json.first(), Some(b'[' | b'{')) => one_line(json),
            Self::Json(json) => unescape(json),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text().trim_ascii().is_empty()
    }

    /// Whether a row's own value says the same as `answer`, in whichever format it came.
    pub fn agrees(&self, answer: &Self) -> bool {
        let own = self.text();
        match (answer, own.trim_ascii()) {
            (Self::Number(_), own) => own.strip_suffix(b".0").unwrap_or(own) == &*answer.text(),
            (Self::List(words), own) if own.starts_with(b"[") => {
                serde_json::from_slice::<Vec<String>>(own).is_ok_and(|own| own == *words)
            }
            (_, own) => own == &*answer.text(),
        }
    }

    #[inline]
    pub fn write_field(&self, delimiter: u8, out: &mut Vec<u8>) {
        match self {
            Self::Number(number) => write_number(*number, out),
            Self::List(words) => write_words(words, b" ", out),
            // A field that came from a spreadsheet goes back unchanged; other text must not run there.
            Self::Field(field) => write_cell(&unquote(field), false, delimiter, out),
            _ => {
                let text = self.text();
                write_cell(&text, is_formula(&text), delimiter, out);
            }
        }
    }

    #[inline]
    pub fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Empty => out.extend_from_slice(b"null"),
            Self::Number(number) => write_number(*number, out),
            Self::Json(json) => out.extend_from_slice(&one_line(json)),
            Self::List([]) => out.extend_from_slice(b"[]"),
            Self::List(words) => {
                out.extend_from_slice(b"[\"");
                write_words(words, b"\",\"", out);
                out.extend_from_slice(b"\"]");
            }
            Self::Text(text) => write_string(text, out)?,
            Self::Field(field) => write_string(&unquote(field), out)?,
        }
        Ok(())
    }
}

/// Whether any byte passes `test`. It does not stop at the first, so that it runs on vectors.
#[inline]
fn has(text: &[u8], test: impl Fn(u8) -> bool) -> bool {
    text.iter().fold(false, |found, &byte| found | test(byte))
}

#[inline]
fn write_words(words: &[String], between: &[u8], out: &mut Vec<u8>) {
    for (at, word) in words.iter().enumerate() {
        if at > 0 {
            out.extend_from_slice(between);
        }
        out.extend(word.bytes());
    }
}

#[inline]
fn write_cell(text: &[u8], defuse: bool, delimiter: u8, out: &mut Vec<u8>) {
    let quoted = has(text, |byte| (byte == delimiter) | matches!(byte, b'"' | b'\n' | b'\r'));
    if !quoted && !defuse {
        return out.extend_from_slice(text);
    }
    out.extend(quoted.then_some(b'"').into_iter().chain(defuse.then_some(b'\'')));
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        out.extend(piece.ends_with(b"\"").then_some(b'"'));
    }
    out.extend(quoted.then_some(b'"'));
}

#[inline]
fn write_string(text: &[u8], out: &mut Vec<u8>) -> Result<()> {
    if !has(text, |byte| !(b' '..0x80).contains(&byte) | (byte == b'"') | (byte == b'\\')) {
        out.push(b'"');
        out.extend_from_slice(text);
        out.push(b'"');
        return Ok(());
    }
    let text = str::from_utf8(text).map_err(|_| {
        let text = quote(text);
        Error::input(format!("{text} is not UTF-8, which JSON needs: save the file as UTF-8"))
    })?;
    Ok(serde_json::to_writer(out, text).map_err(std::io::Error::from)?)
}

#[inline]
pub(in crate::batch) fn write_number(number: i128, out: &mut Vec<u8>) {
    match number {
        -1 => out.extend_from_slice(b"-1"),
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
        _ => write!(out, "{number}").expect("a Vec takes every write"),
    }
}

/// Whether a spreadsheet might run `text`. Some pass over white space first.
#[inline]
fn is_formula(text: &[u8]) -> bool {
    if text.first().is_none_or(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    let is_number = || text.trim_start_matches(' ').parse::<f64>().is_ok_and(f64::is_finite);
    (text.starts_with(['\t', '\r']) || visible.starts_with(['=', '+', '-', '@'])) && !is_number()
}
