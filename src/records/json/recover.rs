//! Invalid JSON: the error message, and whether the next record can still be found.

use serde::de::IgnoredAny;

use super::scan::{self, MAX_DEPTH, SyntaxError};
use crate::error::{Error, quote};
use crate::records::{Cursor, Halt};

pub(super) fn not_an_object(json: &[u8]) -> Error {
    Error::input(format!(
        "{} is not a JSON object: give one object a line, or one array of them",
        quote(json)
    ))
}

/// Describes a syntax error. It ignores the bytes after it, which may not have arrived yet.
pub(super) fn invalid(json: &[u8], syntax: SyntaxError) -> Error {
    if syntax.is_too_deep {
        return Error::input(format!("the JSON is nested more than {MAX_DEPTH} deep"));
    }
    // `serde_json` supplies the message, once Python's special numbers are replaced.
    let text = String::from_utf8_lossy(&json[..json.len().min(syntax.at + 1)]);
    let text = text.replace("NaN", "0").replace("Infinity", "0");
    let message = serde_json::from_str::<IgnoredAny>(&text).err().map(|error| error.to_string());
    let cause = message.as_ref().and_then(|message| message.rsplit_once(" at line "));
    Error::input(format!("invalid JSON: {}", cause.map_or("expected value", |(cause, _)| cause)))
}

/// Describes a syntax error in a whole line, and quotes the text at the error.
pub(super) fn invalid_line(line: &[u8], syntax: SyntaxError) -> Error {
    if !line.starts_with(b"{") {
        return not_an_object(line);
    }
    match line.get(syntax.at..).filter(|rest| !rest.is_empty() && !syntax.is_too_deep) {
        Some(rest) => {
            invalid(line, syntax).map_cause(|cause| format!("{cause} at {}", quote(rest)))
        }
        None => invalid(line, syntax),
    }
}

/// Whether an invalid line was meant as exactly one record, so that the next one begins at `after`.
pub(super) fn is_one_record(line: &[u8], after: Cursor) -> Result<bool, Halt> {
    if holds_several(line) {
        return Ok(false);
    }
    if is_closed(line) { Ok(true) } else { begins_record(after) }
}

/// Whether the line holds several objects: one follows the end of another, or the first key repeats.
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

/// Whether the line closes what it opens, and does not end where a value is expected. Quotes are
/// ignored, because they may be the damaged part.
fn is_closed(line: &[u8]) -> bool {
    let count = |byte| memchr::memchr_iter(byte, line).count();
    let inside = line.strip_suffix(b"}").unwrap_or(line).trim_ascii_end();
    count(b'{') == count(b'}')
        && count(b'[') == count(b']')
        && !matches!(inside, [.., b':' | b',' | b'['])
}

/// Whether the input goes on with a whole record on one line, or ends. Otherwise what follows may
/// be the rest of the invalid record.
fn begins_record(Cursor { rest, ended, .. }: Cursor) -> Result<bool, Halt> {
    let next = &rest[scan::after_space(rest, 0)..];
    let scanned = match next.first() {
        None if ended => return Ok(true),
        None => return Err(Halt::NeedMore),
        Some(b'{') => scan::members(next, 0, |_| {}),
        Some(byte) => return Ok(b"`~".contains(byte)),
    };
    let follower = scanned.map_or_else(|syntax| syntax.at, |end| scan::after_space(next, end));
    if follower >= next.len() && !ended {
        return Err(Halt::NeedMore);
    }
    let goes_on = matches!(next.get(follower), Some(b',' | b']' | b'}'));
    Ok(!goes_on && scanned.is_ok_and(|end| !next[..end].contains(&b'\n')))
}
