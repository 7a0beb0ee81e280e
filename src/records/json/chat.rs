//! A language model's reply in the form of a chat: a list of messages, or just one.
//!
//! A chat also holds the words of the user and of tools, and those must never earn the model's grade.

use super::object::{member, unescape};
use super::scan;
use crate::notation::is_among;
use crate::records::{FieldSpan, RawFields};

/// What the model is called in the messages of various libraries.
const MODEL_ROLES: &str = "assistant model ai gpt";
/// The keys that may say whose message it is.
const ROLE_KEYS: [&str; 3] = ["role", "from", "type"];
/// The kinds of part that hold what the model said, as opposed to its reasoning or a call of a tool.
const TEXT_TYPES: &str = "text output_text";

/// Whether `json` is a message, such as `{"role": "assistant", "content": "DR"}`, or a list of
/// objects, which can only be a chat.
#[inline]
pub(in crate::records) fn is_chat(json: &[u8]) -> bool {
    match json {
        [b'[', rest @ ..] => rest.trim_ascii_start().starts_with(b"{"),
        [b'{', ..] => field(json, "role").is_some(),
        _ => false,
    }
}

/// The text of the assistant's last message in `chat`, which is JSON. The error says why there is none.
///
/// If no message names its role, the last one counts. Its content is a string or a list of parts, and
/// the texts of those are joined by line ends.
pub(crate) fn assistant_text(chat: &[u8]) -> Result<Vec<u8>, &'static str> {
    let messages = items(chat);
    let has_roles = messages.iter().any(|message| role(message).is_some());
    let is_assistants = |message: &&[u8]| {
        role(message).map_or(!has_roles, |role| is_among(unescape(role), MODEL_ROLES))
    };
    let message = messages.into_iter().rfind(is_assistants);
    let message = message.ok_or("the chat has no message from the assistant")?;
    let parts = field(message, "content").map(items).unwrap_or_default();
    let texts: Vec<_> = parts.into_iter().filter_map(string_of_part).map(unescape).collect();
    if texts.is_empty() {
        return Err("the assistant's last message has no text");
    }
    Ok(texts.join(&b'\n'))
}

fn string_of_part(part: &[u8]) -> Option<&[u8]> {
    let is_text = field(part, "type").is_none_or(|kind| is_among(unescape(kind), TEXT_TYPES));
    Some(field(part, "text").unwrap_or(part)).filter(|text| is_text && text.starts_with(b"\""))
}

fn role(message: &[u8]) -> Option<&[u8]> {
    ROLE_KEYS.iter().find_map(|key| field(message, key))
}

/// The items of a list. Any other value is its own only item.
fn items(json: &[u8]) -> Vec<&[u8]> {
    if !json.starts_with(b"[") {
        return vec![json];
    }
    spans(json).into_iter().map(|span| &json[span.value]).collect()
}

/// The value of `key`, if `json` is an object in which that is not null.
fn field<'a>(json: &'a [u8], key: &str) -> Option<&'a [u8]> {
    json.strip_prefix(b"{")?;
    let span = member(RawFields { raw: json, spans: &spans(json) }, key)?;
    Some(&json[span]).filter(|value| value != b"null")
}

/// The members of a list or an object. Invalid JSON has none.
fn spans(json: &[u8]) -> Vec<FieldSpan> {
    let mut spans = Vec::new();
    let scanned = scan::members(json, 0, |span| spans.push(span));
    if scanned.is_ok() { spans } else { Vec::new() }
}
