//! JSON's syntax: where a value ends, or where it goes wrong.
//!
//! The scanner is this crate's own, because fields must go back out byte for byte, and because
//! Python writes `NaN` and `Infinity`, which `serde_json` refuses. It leaves UTF-8 to its callers.

pub(super) const DEEPEST: usize = 128;

/// The offset of the first byte that cannot be; the length of the text if that is cut short.
#[derive(Clone, Copy, Debug)]
pub(in crate::batch) struct Fault {
    pub at: usize,
    pub is_too_deep: bool,
}

/// The offset just after what was scanned.
pub(in crate::batch) type Scanned = Result<usize, Fault>;

pub(super) fn fault(at: usize) -> Scanned {
    Err(Fault { at, is_too_deep: false })
}

/// Scans the value at `at`, as a field of a record.
pub(in crate::batch) fn value(json: &[u8], at: usize) -> Scanned {
    nested_value(json, at, 1)
}

/// Scans the object or the list that `json` begins with, and tells `found` each key and value as
/// they were written. In a list the keys are empty.
#[inline]
pub(super) fn members<'a>(json: &'a [u8], found: impl FnMut(&'a [u8], &'a [u8])) -> Scanned {
    container(json, 0, 1, found)
}

#[inline]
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
        _ => fault(at),
    }
}

fn inner_container(json: &[u8], at: usize, depth: usize) -> Scanned {
    if depth > DEEPEST {
        return Err(Fault { at, is_too_deep: true });
    }
    container(json, at, depth, |_, _| {})
}

#[inline]
fn container<'a>(
    json: &'a [u8],
    open: usize,
    depth: usize,
    mut found: impl FnMut(&'a [u8], &'a [u8]),
) -> Scanned {
    let close = if json[open] == b'{' { b'}' } else { b']' };
    let mut at = after_space(json, open + 1);
    if json.get(at) == Some(&close) {
        return Ok(at + 1);
    }
    loop {
        let mut key = &json[..0];
        if close == b'}' {
            let end = string(json, at)?;
            key = &json[at..end];
            at = after_space(json, word(json, after_space(json, end), b":")?);
        }
        let end = nested_value(json, at, depth)?;
        found(key, &json[at..end]);
        at = after_space(json, end);
        match json.get(at) {
            Some(b',') => at = after_space(json, at + 1),
            Some(&byte) if byte == close => return Ok(at + 1),
            _ => return fault(at),
        }
    }
}

#[inline]
fn string(json: &[u8], open: usize) -> Scanned {
    let mut at = word(json, open, b"\"")?;
    loop {
        at = after_plain_text(json, at);
        at = match json[at..] {
            [b'"', ..] => return Ok(at + 1),
            [b'\\', b'"' | b'\\' | b'/' | b'b' | b'f' | b'n' | b'r' | b't', ..] => at + 2,
            [b'\\', b'u', ..] => match json.get(at + 2..at + 6) {
                Some(code) if code.iter().all(u8::is_ascii_hexdigit) => at + 6,
                _ => return fault(json.len().min(at + 5)),
            },
            [b'\\', ..] => return fault(at + 1),
            _ => return fault(at),
        };
    }
}

/// Passes all but quotes, backslashes and control characters, eight bytes at a time.
#[inline]
fn after_plain_text(json: &[u8], mut at: usize) -> usize {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    // A byte's top bit is set if it is below `limit`; and perhaps in later bytes, by the borrow.
    let below = |eight: u64, limit: u8| eight.wrapping_sub(each(limit)) & !eight & each(0x80);
    while let Some(eight) = json[at..].first_chunk().copied().map(u64::from_le_bytes) {
        let stops =
            below(eight, b' ') | below(eight ^ each(b'"'), 1) | below(eight ^ each(b'\\'), 1);
        if stops != 0 {
            return at + stops.trailing_zeros() as usize / 8;
        }
        at += 8;
    }
    after(json, at, |byte| !matches!(byte, b'"' | b'\\' | ..b' '))
}

/// Scans a number from its first digit on.
#[inline]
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
    if end > from { Ok(end) } else { fault(from) }
}

#[inline]
fn word(json: &[u8], at: usize, word: &[u8]) -> Scanned {
    let same = json[at..].iter().zip(word).take_while(|(own, wanted)| own == wanted).count();
    if same == word.len() { Ok(at + same) } else { fault(at + same) }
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
