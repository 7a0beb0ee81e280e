//! JSON's syntax: where a value ends, or where it goes wrong.
//!
//! This does not use `serde_json`, because fields must be written back byte for byte, and because
//! Python writes `NaN` and `Infinity`, which `serde_json` rejects. Callers must validate UTF-8.

use crate::records::FieldSpan;
use crate::sys::window;

pub(super) const MAX_DEPTH: usize = 128;

#[derive(Clone, Copy, Debug)]
pub(crate) struct SyntaxError {
    /// The offset of the first invalid byte, or the length of the text if it ends too early.
    pub at: usize,
    pub is_too_deep: bool,
}

/// The offset just after what was scanned.
pub(crate) type Scanned = Result<usize, SyntaxError>;

pub(super) fn error_at(at: usize) -> Scanned {
    Err(SyntaxError { at, is_too_deep: false })
}

/// Scans the value at `at`, as a field of a record.
#[inline(always)]
pub(crate) fn value(json: &[u8], at: usize) -> Scanned {
    nested_value(json, at, 1)
}

/// Scans the object or the list at `open`, and calls `found` for each member. In a list the keys are
/// empty.
#[inline]
pub(super) fn members(json: &[u8], open: usize, found: impl FnMut(FieldSpan)) -> Scanned {
    container(json, open, 1, found)
}

#[inline(always)]
fn nested_value(json: &[u8], at: usize, depth: usize) -> Scanned {
    match json.get(at) {
        Some(b'"') => string(json, at),
        Some(b'0'..=b'9') => number(json, at),
        Some(b'{' | b'[') => inner_container(json, at, depth + 1),
        Some(b'-') if json.get(at + 1) == Some(&b'I') => word(json, at, b"-Infinity"),
        Some(b'-') => number(json, at + 1),
        Some(b't') => word(json, at, b"true"),
        Some(b'f') => word(json, at, b"false"),
        Some(b'n') => word(json, at, b"null"),
        Some(b'N') => word(json, at, b"NaN"),
        Some(b'I') => word(json, at, b"Infinity"),
        _ => error_at(at),
    }
}

fn inner_container(json: &[u8], at: usize, depth: usize) -> Scanned {
    if depth > MAX_DEPTH {
        return Err(SyntaxError { at, is_too_deep: true });
    }
    container(json, at, depth, |_| {})
}

#[inline]
fn container(json: &[u8], open: usize, depth: usize, mut found: impl FnMut(FieldSpan)) -> Scanned {
    let close = if json[open] == b'{' { b'}' } else { b']' };
    let mut at = after_space(json, open + 1);
    if json.get(at) == Some(&close) {
        return Ok(at + 1);
    }
    loop {
        let mut key = 0..0;
        if close == b'}' {
            let end = string(json, at)?;
            key = at..end;
            at = after_space(json, byte(json, after_space(json, end), b':')?);
        }
        let end = nested_value(json, at, depth)?;
        found(FieldSpan { key, value: at..end });
        at = after_space(json, end);
        match json.get(at) {
            Some(b',') => at = after_space(json, at + 1),
            Some(&byte) if byte == close => return Ok(at + 1),
            _ => return error_at(at),
        }
    }
}

#[inline(always)]
fn string(json: &[u8], open: usize) -> Scanned {
    let mut at = byte(json, open, b'"')?;
    loop {
        at += window::find(&json[at..], |bytes| bytes.any_of(*b"\"\\") | bytes.controls());
        at = match json[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => at + 2,
            [b'\\', b'u', ..] => match json.get(at + 2..at + 6) {
                Some(code) if code.iter().all(u8::is_ascii_hexdigit) => at + 6,
                _ => return error_at(json.len().min(at + 5)),
            },
            [b'\\', ..] => return error_at(at + 1),
            _ => return error_at(at),
        };
    }
}

/// Scans a number from its first digit on.
#[inline(always)]
fn number(json: &[u8], from: usize) -> Scanned {
    let mut at = if json.get(from) == Some(&b'0') { from + 1 } else { digits(json, from)? };
    if json.get(at) == Some(&b'.') {
        at = digits(json, at + 1)?;
    }
    match json[at..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits(json, at + 2),
        [b'e' | b'E', ..] => digits(json, at + 1),
        _ => Ok(at),
    }
}

#[inline]
fn digits(json: &[u8], from: usize) -> Scanned {
    let end = after(json, from, |byte| byte.is_ascii_digit());
    if end > from { Ok(end) } else { error_at(from) }
}

#[inline(always)]
fn byte(json: &[u8], at: usize, wanted: u8) -> Scanned {
    if json.get(at) == Some(&wanted) { Ok(at + 1) } else { error_at(at) }
}

fn word(json: &[u8], at: usize, word: &[u8]) -> Scanned {
    let same = json[at..].iter().zip(word).take_while(|(own, wanted)| own == wanted).count();
    if same == word.len() { Ok(at + same) } else { error_at(at + same) }
}

#[inline]
pub(super) fn after_space(json: &[u8], at: usize) -> usize {
    after(json, at, |byte| matches!(byte, b' ' | b'\t' | b'\n' | b'\r'))
}

#[inline]
pub(super) fn after(json: &[u8], mut at: usize, passes: impl Fn(u8) -> bool) -> usize {
    while json.get(at).is_some_and(|&byte| passes(byte)) {
        at += 1;
    }
    at
}
