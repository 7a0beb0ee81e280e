//! The text of a reply: its line ends, its reasoning, its brackets and its decoration.

use std::borrow::Cow;

pub(super) use crate::notation::alphanumeric_words as words;
use crate::notation::look_alike;

const REASONING_TAGS: [&str; 3] = ["think", "thinking", "reasoning"];
/// Tokens that end a model's turn. So does any of the form `<|im_end|>`.
const END_TOKENS: [&str; 3] = ["</s>", "<eos>", "<end_of_turn>"];
/// LaTeX commands that only choose a font or add space.
const LATEX_LAYOUT: [&str; 9] =
    ["", "text", "textbf", "textit", "texttt", "mathrm", "mathbf", "mathtt", "quad"];
const LATEX_ARROWS: [&str; 3] = ["to", "rightarrow", "Rightarrow"];

/// The reply with LF as its only line end, and with ASCII in place of look-alikes.
pub(super) fn normalized(reply: &str) -> Cow<'_, str> {
    if reply.is_ascii() && !reply.contains('\r') {
        return reply.into();
    }
    let plain = reply.char_indices().filter_map(|(at, c)| match c {
        '\r' => (!reply[at..].starts_with("\r\n")).then_some('\n'),
        _ => Some(look_alike(c)),
    });
    plain.collect()
}

/// Removes the special tokens that a model's raw output ends with.
pub(super) fn without_end_tokens(mut reply: &str) -> &str {
    while let Some(start) = reply.rfind('<') {
        let token = reply[start..].trim_end();
        let has_bars = |bar| token[1..].starts_with(bar) && token.ends_with(&format!("{bar}>"));
        let is_special = (has_bars('|') || has_bars('｜')) && !token.contains(char::is_whitespace);
        if !is_special && !END_TOKENS.contains(&token) {
            break;
        }
        reply = &reply[..start];
    }
    reply
}

/// Removes the text in `<think>` tags, but keeps its line ends, so that lines keep their numbers.
/// Returns `None` if such a tag is never closed.
pub(super) fn without_reasoning(reply: &str) -> Option<Cow<'_, str>> {
    let mut reply = Cow::from(reply);
    for name in REASONING_TAGS {
        if !reply.contains('<') {
            break;
        }
        let (opening, closing) = (format!("<{name}>"), format!("</{name}>"));
        let (lower, mut kept, mut at) = (reply.to_ascii_lowercase(), String::new(), 0);
        for (end, _) in lower.match_indices(&closing) {
            // The opening tag is often a part of the prompt, and so missing from the reply.
            let start = at + lower[at..end].find(&opening).unwrap_or(0);
            kept += &reply[at..start];
            kept.extend(reply[start..end].matches('\n'));
            at = end + closing.len();
        }
        if lower[at..].contains(&opening) {
            return None;
        }
        if at > 0 {
            reply = (kept + &reply[at..]).into();
        }
    }
    Some(reply)
}

/// The length of the text before the bracket that closes one which has just been opened.
pub(super) fn len_to_closing(text: &str, [opening, closing]: [u8; 2]) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += i64::from(byte == opening) - i64::from(byte == closing);
        depth == 0
    })
}

/// The list in square brackets that `text` begins with, if it is closed.
pub(super) fn bracketed(text: &str) -> Option<&str> {
    let len = len_to_closing(text.strip_prefix('[')?, *b"[]")?;
    Some(&text[..len + 2])
}

/// The JSON value that `text` begins with: a string without its quotes, or a list or a number as it is
/// written. Python's single quotes count too. Returns `None` if it is never closed.
pub(super) fn json_value(text: &str) -> Option<Cow<'_, str>> {
    let text = text.trim_start();
    match text.bytes().next()? {
        quote @ (b'"' | b'\'') => {
            // An answer needs no other escapes, and one that has any is not understood.
            let (value, _) = text[1..].split_once(char::from(quote))?;
            Some(value.replace("\\n", "\n").into())
        }
        b'[' => bracketed(text).map(Cow::from),
        _ => text.split([',', '}', '\n']).next().map(Cow::from),
    }
}

/// Splits a line after its first sentence. An ellipsis does not end one.
pub(super) fn split_sentence(line: &str) -> (&str, &str) {
    let ends_sentence = |&at: &usize| {
        let rest = line[at + 1..].trim_start_matches(is_emphasis);
        !line[..at].ends_with('.') && rest.chars().next().is_none_or(char::is_whitespace)
    };
    let end = line.match_indices(['.', '!']).map(|(at, _)| at).find(ends_sentence);
    end.map_or((line, ""), |at| (&line[..at], &line[at + 1..]))
}

/// Whether `c` is Markdown's mark for emphasis or for code, or LaTeX's for a formula.
pub(super) fn is_emphasis(c: char) -> bool {
    matches!(c, '*' | '`' | '$')
}

/// The line without Markdown's emphasis, and without LaTeX's fonts and spaces.
pub(super) fn undecorated(line: &str) -> Cow<'_, str> {
    let is_markup = |c| is_emphasis(c) || matches!(c, '\\' | '{' | '}');
    if !line.contains(is_markup) {
        return line.into();
    }
    let (mut plain, mut rest) = (String::new(), line);
    while let Some(at) = rest.find(is_markup) {
        plain += &rest[..at];
        let is_command = rest[at..].starts_with('\\');
        rest = &rest[at + 1..];
        if !is_command {
            continue;
        }
        let len = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        if LATEX_ARROWS.contains(&&rest[..len]) {
            plain += "->";
        } else if LATEX_LAYOUT.contains(&&rest[..len]) {
            plain += " ";
        } else {
            plain += "\\";
            continue;
        }
        rest = match len {
            0 => rest.strip_prefix([',', ';', '(', ')', '[', ']']).unwrap_or(rest),
            _ => &rest[len..],
        };
    }
    (plain + rest).into()
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
