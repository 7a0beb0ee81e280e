//! How each format writes a value.

use std::borrow::Cow;
use std::io::Write;

use crate::answer::ValueRef;
use crate::error::{Error, Result, quote};
use crate::records::csv::unquote;
use crate::records::json::{assistant_text, is_chat, unescape};
use crate::sys::window::{self, TextWindow};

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
    if !window::has_any(json, *b"\n\r") {
        return json.into();
    }
    let kept =
        json_bytes(json).filter(|&(byte, in_string)| in_string || !byte.is_ascii_whitespace());
    kept.map(|(byte, _)| byte).collect()
}

impl ValueRef<'_> {
    /// The value as plain text, without the quotes or escapes of any format.
    #[inline]
    pub fn text(&self) -> Cow<'_, [u8]> {
        match self {
            Self::Text(text) => text.as_ref().into(),
            Self::Csv(field) => unquote(field),
            Self::Json(json) if matches!(json.first(), Some(b'[' | b'{')) => one_line(json),
            Self::Json(json) => unescape(json),
            // The others never need quotes.
            _ => {
                let mut text = Vec::new();
                self.write_any_csv(b',', &mut text);
                text.into()
            }
        }
    }

    /// Like [`text`](Self::text), but of a chat in JSON it gives the [`assistant_text`].
    #[inline]
    pub fn answer_text(&self) -> Result<Cow<'_, [u8]>, &'static str> {
        match self {
            Self::Json(json) if is_chat(json) => assistant_text(json).map(Cow::from),
            _ => Ok(self.text()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.text().trim_ascii().is_empty()
    }

    /// Whether a row's own value, in whichever format it came, says the same as `answer`.
    #[inline(always)]
    pub fn agrees_with(&self, answer: &Self) -> bool {
        match (self, answer) {
            (Self::Csv(field), &Self::Number(number)) if is_small_number(field, number) => true,
            (Self::Json(json), &Self::Number(number)) if is_small_number(json, number) => true,
            _ => self.has_text_of(answer),
        }
    }

    fn has_text_of(&self, answer: &Self) -> bool {
        let own = self.text();
        match (answer, own.trim_ascii()) {
            (Self::Number(number), own) => {
                own.strip_suffix(b".0").unwrap_or(own)
                    == itoa::Buffer::new().format(*number).as_bytes()
            }
            (Self::Choices(moves), own) if own.starts_with(b"[") => {
                serde_json::from_slice::<Vec<String>>(own).is_ok_and(|own| own == moves.choices())
            }
            (Self::Numbers(numbers), own) if own.starts_with(b"[") => {
                serde_json::from_slice::<Vec<usize>>(own).is_ok_and(|own| own == *numbers)
            }
            (_, own) => own == &*answer.text(),
        }
    }

    /// Writes the value as a part of a line of text.
    #[inline]
    pub fn write_word(&self, out: &mut Vec<u8>) {
        match self {
            Self::Absent | Self::Numbers([]) => out.push(b'-'),
            Self::Unknown => out.push(b'?'),
            Self::Unproved(bounds) => {
                write!(out, "{bounds}").expect("writing to a Vec cannot fail")
            }
            Self::Number(number) => write_number(*number, out),
            Self::Numbers(numbers) => write_numbers(numbers, b',', out),
            Self::Solution(moves) => moves.write(out),
            Self::Choices(choices) if choices.is_empty() => out.push(b'-'),
            Self::Choices(choices) => choices.write_choices(b",", out),
            // A line end or an escape sequence in somebody's answer must not look like output.
            _ => out.extend(self.text().iter().map(|&byte| byte.max(b' '))),
        }
    }

    /// Writes a CSV or TSV field. Most text needs no quotes added or removed, and is only copied.
    #[inline(always)]
    pub(super) fn write_csv(&self, delimiter: u8, out: &mut Vec<u8>) {
        let text = match self {
            Self::Number(number) => return write_number(*number, out),
            Self::Csv(field) => Some(*field),
            Self::Json(json) => match &**json {
                [b'"', text @ .., b'"'] | text @ [b'0'..=b'9', ..] => Some(text),
                _ => None,
            },
            _ => None,
        };
        let unusual = |bytes: TextWindow| bytes.any_of([delimiter, b'"', b'\\']) | bytes.controls();
        match text {
            Some(text) if begins_safely(text) && window::append_unless(text, unusual, out) => {}
            _ => self.write_any_csv(delimiter, out),
        }
    }

    fn write_any_csv(&self, delimiter: u8, out: &mut Vec<u8>) {
        match self {
            Self::Absent | Self::Unknown | Self::Unproved(_) => {}
            Self::Number(number) => write_number(*number, out),
            Self::Numbers(numbers) => write_numbers(numbers, b' ', out),
            Self::Solution(moves) => moves.write(out),
            Self::Choices(choices) => choices.write_choices(b" ", out),
            // A field from a spreadsheet goes back unchanged. Other text must not run as a formula.
            Self::Csv(field) => write_cell(&unquote(field), false, delimiter, out),
            Self::Text(_) | Self::Json(_) => {
                let text = self.text();
                write_cell(&text, is_formula(&text), delimiter, out);
            }
        }
    }

    #[inline(always)]
    pub(super) fn write_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Number(number) => write_number(*number, out),
            Self::Csv(field) if write_plain_string(field, out) => {}
            _ => self.write_any_json(out)?,
        }
        Ok(())
    }

    fn write_any_json(&self, out: &mut Vec<u8>) -> Result<()> {
        match self {
            Self::Absent | Self::Unknown | Self::Unproved(_) => out.extend_from_slice(b"null"),
            Self::Number(number) => write_number(*number, out),
            Self::Numbers(numbers) => {
                out.push(b'[');
                write_numbers(numbers, b',', out);
                out.push(b']');
            }
            Self::Solution(moves) => {
                out.push(b'"');
                moves.write(out);
                out.push(b'"');
            }
            Self::Choices(choices) if choices.is_empty() => out.extend_from_slice(b"[]"),
            Self::Choices(choices) => {
                out.extend_from_slice(b"[\"");
                choices.write_choices(b"\",\"", out);
                out.extend_from_slice(b"\"]");
            }
            Self::Text(text) => write_string(text, out)?,
            Self::Csv(field) => write_string(&unquote(field), out)?,
            Self::Json(json) => out.extend_from_slice(&one_line(json)),
        }
        Ok(())
    }
}

/// Writes a CSV field. An apostrophe before a formula makes a spreadsheet show it as text.
#[inline]
fn write_cell(text: &[u8], is_formula: bool, delimiter: u8, out: &mut Vec<u8>) {
    let needs_quotes = window::has_any(text, [delimiter, b'"', b'\n', b'\r']);
    if needs_quotes {
        out.push(b'"');
    }
    if is_formula {
        out.push(b'\'');
    }
    if !needs_quotes {
        return out.extend_from_slice(text);
    }
    for piece in text.split_inclusive(|&byte| byte == b'"') {
        out.extend_from_slice(piece);
        if piece.ends_with(b"\"") {
            out.push(b'"');
        }
    }
    out.push(b'"');
}

/// Writes a JSON string if it is ASCII and needs no escapes. Returns whether it did.
#[inline(always)]
fn write_plain_string(text: &[u8], out: &mut Vec<u8>) -> bool {
    let unusual = |bytes: TextWindow| bytes.any_of(*b"\"\\") | bytes.controls() | bytes.non_ascii();
    out.push(b'"');
    let is_plain = window::append_unless(text, unusual, out);
    if is_plain {
        out.push(b'"');
    } else {
        out.pop();
    }
    is_plain
}

fn write_string(text: &[u8], out: &mut Vec<u8>) -> Result<()> {
    if write_plain_string(text, out) {
        return Ok(());
    }
    let text = str::from_utf8(text).map_err(|_| {
        let text = quote(text);
        Error::input(format!("{text} is not UTF-8, which JSON needs: save the file as UTF-8"))
    })?;
    Ok(serde_json::to_writer(out, text).map_err(std::io::Error::from)?)
}

#[inline]
pub(crate) fn write_number(number: i128, out: &mut Vec<u8>) {
    match number {
        -1 => out.extend_from_slice(b"-1"),
        0..10 => out.push(b'0' + number as u8),
        10..100 => out.extend_from_slice(&[b'0' + number as u8 / 10, b'0' + number as u8 % 10]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

fn write_numbers(numbers: &[usize], separator: u8, out: &mut Vec<u8>) {
    for (at, &number) in numbers.iter().enumerate() {
        if at > 0 {
            out.push(separator);
        }
        write_number(number as i128, out);
    }
}

/// Whether `text` is `number`, which has one or two digits as most distances do.
#[inline(always)]
fn is_small_number(text: &[u8], number: i128) -> bool {
    match *text {
        [ones @ b'0'..=b'9'] => number == (ones - b'0').into(),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9'] => {
            number == (10 * (tens - b'0') + (ones - b'0')).into()
        }
        _ => false,
    }
}

/// Whether the first character shows that `text` is no formula.
#[inline(always)]
fn begins_safely(text: &[u8]) -> bool {
    matches!(text.first(), None | Some(b'.'..=b'9' | b'A'..=b'~'))
}

/// Whether a spreadsheet might run `text`. Some skip white space before a formula.
#[inline]
fn is_formula(text: &[u8]) -> bool {
    if begins_safely(text) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let visible = text.trim_start_matches(|c: char| c.is_whitespace() || c.is_control());
    let is_number = || text.trim_start_matches(' ').parse::<f64>().is_ok_and(f64::is_finite);
    (text.starts_with(['\t', '\r']) || visible.starts_with(['=', '+', '-', '@'])) && !is_number()
}
