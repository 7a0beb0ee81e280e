//! The answer after a marker that the user names.

use std::borrow::Cow;

use super::text::{json_value, len_to_closing, without_end_tokens};
use crate::error::quote;
use crate::notation::MoveSyntax;
use crate::puzzle::{Attempt, Claim};

/// Reads what follows the last `marker` in `reply` as a plain answer. If the marker opens a tag or a
/// brace, the answer ends where that is closed. If it is a JSON key, the answer is its value.
pub(crate) fn after_marker(reply: &str, marker: &str, syntax: MoveSyntax) -> Attempt {
    let Some((before, rest)) = split_after_last(reply, marker) else {
        return Attempt::unreadable(format!("the reply has no {}", quote(marker)));
    };
    let Some(answer) = enclosed(before, without_end_tokens(rest), marker) else {
        return Attempt::unreadable(format!("the last {} is never closed", quote(marker)));
    };
    // Markdown's emphasis is no part of the answer, as in `**Answer:** DR`.
    let is_trim = |c: char| c.is_whitespace() || matches!(c, '*' | '`');
    let answer = answer.trim_matches(is_trim);
    let answer = answer.strip_suffix('.').map_or(answer, |rest| rest.trim_end_matches(is_trim));
    let mut attempt = Attempt::of_text(answer.as_bytes(), syntax);
    if attempt.claim == Claim::Unreadable {
        attempt.flaw.insert_str(0, "only a plain answer may follow the marker, but ");
    } else {
        attempt.extracted = Some(answer.into());
    }
    attempt
}

/// Splits `reply` at the end of its last `marker`. Emphasis or a quote may stand before a final
/// colon, so `Answer:` also matches in `**Answer**:` and in `"Answer":`.
fn split_after_last<'a>(reply: &'a str, marker: &str) -> Option<(&'a str, &'a str)> {
    let Some(name) = marker.strip_suffix(':').filter(|name| !name.is_empty()) else {
        let end = reply.rfind(marker)? + marker.len();
        let is_key = marker.ends_with('"') && reply[end..].starts_with(':');
        return Some(reply.split_at(end + usize::from(is_key)));
    };
    let follows_name = |&colon: &usize| {
        let before = &reply[..colon];
        before.ends_with(name) || before.trim_end_matches(['*', '`', '"', '\'']).ends_with(name)
    };
    let colon = reply.rmatch_indices(':').map(|(at, _)| at).find(follows_name)?;
    Some(reply.split_at(colon + 1))
}

/// The part of `rest` that belongs to the marker at the end of `before`, unless it is never closed.
fn enclosed<'a>(before: &str, rest: &'a str, marker: &str) -> Option<Cow<'a, str>> {
    if before.ends_with("\":") || before.ends_with("':") {
        return json_value(rest);
    }
    let len = match closing_tag(marker) {
        Some(closing) => rest.find(&closing).unwrap_or(rest.len()),
        None if marker.ends_with('{') => len_to_closing(rest, *b"{}")?,
        None => rest.len(),
    };
    Some(rest[..len].into())
}

/// The tag that closes `marker`, if that is an opening one such as `<answer>` or `[answer]`.
pub(super) fn closing_tag(marker: &str) -> Option<String> {
    if marker == "<|begin_of_box|>" {
        return Some("<|end_of_box|>".into());
    }
    let is_tag = matches!(marker.as_bytes(), [b'<', .., b'>'] | [b'[', .., b']']);
    is_tag.then(|| format!("{}/{}", &marker[..1], &marker[1..]))
}
