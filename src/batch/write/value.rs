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
pub(in crate::batch) fn json_bytes(json: &[u8]) -> impl Iterator<Item = (u8, bool)> {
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
        if let Self::Number(number) = *self {
            return write_number(number, out);
        }
        let text = self.text();
        // A field that came from a spreadsheet goes back unchanged; other text must not run there.
        let defuse = !matches!(self, Self::Field(_)) && is_formula(&text);
        let quoted =
            text.iter().any(|&byte| byte == delimiter || matches!(byte, b'"' | b'\n' | b'\r'));
        out.extend(quoted.then_some(b'"').into_iter().chain(defuse.then_some(b'\'')));
        for piece in text.split_inclusive(|&byte| byte == b'"') {
            out.extend_from_slice(piece);
            out.extend(piece.ends_with(b"\"").then_some(b'"'));
        }
        out.extend(quoted.then_some(b'"'));
    }

    #[inline]
    pub fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Empty => out.extend_from_slice(b"null"),
            Self::Number(number) => write_number(*number, out),
            Self::Json(json) => out.extend_from_slice(&one_line(json)),
            Self::List(words) => serde_json::to_writer(out, words).map_err(std::io::Error::from)?,
            Self::Text(_) | Self::Field(_) => {
                let text = self.text();
                let text = str::from_utf8(&text).map_err(|_| {
                    Error::input(format!(
                        "{} is not UTF-8, which JSON needs: save the file as UTF-8",
                        quote(&text)
                    ))
                })?;
                serde_json::to_writer(out, text).map_err(std::io::Error::from)?;
            }
        }
        Ok(())
    }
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

fn is_formula(text: &[u8]) -> bool {
    let is_number =
        || str::from_utf8(text).is_ok_and(|text| text.parse::<f64>().is_ok_and(f64::is_finite));
    matches!(text.first(), Some(b'=' | b'+' | b'-' | b'@' | b'\t' | b'\r')) && !is_number()
}
