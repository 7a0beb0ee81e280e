//! Invalid JSON: what to call it, and whether the next record can still be found.

use serde::de::IgnoredAny;

use super::scan::{self, DEEPEST, Fault};
use crate::batch::read::{Cursor, Halt};
use crate::error::{Error, quote};

pub(super) fn no_object(json: &[u8]) -> Error {
    Error::input(format!(
        "{} is no JSON object: give one object a line, or one array of them",
        quote(json)
    ))
}

/// The error for a fault in `json`. It looks no further, since what follows may not have come yet.
pub(super) fn invalid(json: &[u8], fault: Fault) -> Error {
    if fault.is_too_deep {
        return Error::input(format!("the JSON is nested more than {DEEPEST} deep"));
    }
    // `serde_json` has the words, once Python's numbers are out of its way.
    let text = String::from_utf8_lossy(&json[..json.len().min(fault.at + 1)]);
    let text = text.replace("NaN", "0").replace("Infinity", "0");
    let message = serde_json::from_str::<IgnoredAny>(&text).err().map(|error| error.to_string());
    let cause = message.as_ref().and_then(|message| message.rsplit_once(" at line "));
    Error::input(format!("invalid JSON: {}", cause.map_or("expected value", |(cause, _)| cause)))
}

/// The error for a whole line, with what stands at the fault.
pub(super) fn invalid_line(line: &[u8], fault: Fault) -> Error {
    if !line.starts_with(b"{") {
        return no_object(line);
    }
    match line.get(fault.at..).filter(|rest| !rest.is_empty() && !fault.is_too_deep) {
        Some(rest) => invalid(line, fault).map_cause(|cause| format!("{cause} at {}", quote(rest))),
        None => invalid(line, fault),
    }
}

/// Whether a bad line stands for just one record, so that the next begins at `after`.
pub(super) fn is_one_record(line: &[u8], after: Cursor) -> Result<bool, Halt> {
    if holds_several(line) {
        return Ok(false);
    }
    if is_closed(line) { Ok(true) } else { begins_record(after) }
}

/// Whether an object follows the end of another, or the line's first key comes again.
fn holds_several(line: &[u8]) -> bool {
    let opens_object = |text: &[u8]| {
        let inside = text.trim_ascii_start().strip_prefix(b"{");
        inside.is_some_and(|inside| inside.trim_ascii_start().starts_with(b"\""))
    };
    let opening = memchr::memchr(b':', line).filter(|_| opens_object(line));
    memchr::memchr_iter(b'}', line).any(|at| opens_object(&line[at + 1..]))
        || opening
            .is_some_and(|colon| memchr::memmem::find(&line[colon..], &line[1..=colon]).is_some())
}

/// Whether the line closes what it opens, and waits for no value. Quotes may be what is damaged,
/// so they are not trusted.
fn is_closed(line: &[u8]) -> bool {
    let count = |byte| memchr::memchr_iter(byte, line).count();
    let inside = line.strip_suffix(b"}").unwrap_or(line).trim_ascii_end();
    count(b'{') == count(b'}')
        && count(b'[') == count(b']')
        && !matches!(inside, [.., b':' | b',' | b'['])
}

/// Whether what comes next is a whole line of JSON Lines or the end, and no part of a record.
fn begins_record(Cursor { rest, ended, .. }: Cursor) -> Result<bool, Halt> {
    let next = &rest[scan::after_space(rest, 0)..];
    let scanned = match next.first() {
        None if ended => return Ok(true),
        None => return Err(Halt::Starved),
        Some(b'{') => scan::members(next, |_, _| {}),
        Some(byte) => return Ok(b"`~".contains(byte)),
    };
    let follower = scanned.map_or_else(|fault| fault.at, |end| scan::after_space(next, end));
    if follower >= next.len() && !ended {
        return Err(Halt::Starved);
    }
    let goes_on = matches!(next.get(follower), Some(b',' | b']' | b'}'));
    Ok(!goes_on && scanned.is_ok_and(|end| !next[..end].contains(&b'\n')))
}
