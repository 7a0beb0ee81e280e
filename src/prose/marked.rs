//! Reading the answer that a mark points to.

use super::lines::{Kind, Line, begins_like_moves, lines};
use super::list::List;
use super::marks::{Mark, Place};
use super::reader::Reader;
use super::text::{bracketed, is_emphasis, json_value, split_sentence, words};
use crate::error::Result;
use crate::notation::{MoveSyntax, is_among, is_fence};
use crate::puzzle::{Attempt, Claim};

pub(super) fn read(reader: &Reader, Mark { start, place }: Mark) -> Result<Attempt> {
    let reply = reader.reply;
    let unclear = |flaw| {
        let line = reader.line_number(&reply[start..]);
        Attempt::unreadable(format!("the last marked answer, on line {line}, {flaw}"))
    };
    let attempt = match place {
        Place::Unclear(flaw) => return Ok(unclear(flaw)),
        Place::Inside(range) => read_whole(reader, &reply[range])?,
        Place::Value(from) => match json_value(&reply[from..]) {
            // The value is a reply of its own, because its escapes have been decoded.
            Some(value) => {
                let first_line = reader.line_number(&reply[from..]);
                read_whole(&Reader { reply: &value, first_line, ..*reader }, &value)?
            }
            None => return Ok(unclear("is never closed")),
        },
        Place::After(from) => match after_label(&reply[from..]) {
            "" => return Ok(unclear("is missing")),
            text => read_front(reader, text)?,
        },
    };
    // `"solvable": false, "moves": []` does not mean that no move is needed.
    let is_empty = attempt.claim == Claim::Moves && attempt.is_empty();
    if is_empty && words(reply).any(|word| is_among(word, "solvable unsolvable impossible")) {
        return Ok(unclear("is empty, which may mean that there is no solution"));
    }
    Ok(attempt)
}

/// The text after a label, from its first word to the end of any tag that the label is in.
fn after_label(text: &str) -> &str {
    let end = ["</", "[/", "<|"].iter().filter_map(|closing| text.find(closing)).min();
    let mut text = &text[..end.unwrap_or(text.len())];
    // The label's own emphasis may close after its colon, and a block of code may follow it.
    text = text.trim_start_matches(is_emphasis).trim_start();
    if let Some((_, code)) = text.split_once('\n').filter(|(line, _)| is_fence(line.as_bytes())) {
        text = code.trim_start();
    }
    text
}

/// Reads a `text` that must be one answer and nothing else.
fn read_whole(reader: &Reader, text: &str) -> Result<Attempt> {
    if text.chars().all(|c| c.is_whitespace() || c == '[' || c == ']') {
        return Ok(Attempt { extracted: Some(text.trim().into()), ..Attempt::default() });
    }
    let mut list = List::default();
    for line in lines(text, reader.syntax) {
        reader.monitor.check()?;
        match line.kind {
            Kind::Gap | Kind::Row(_) => list.skip(),
            _ if list.takes(&line) => list.add(line),
            _ => return Ok(reader.not_understood(line.text)),
        }
    }
    if list.has_moves() {
        return Ok(reader.attempt(list));
    }
    Ok(reader.boards(text)?.unwrap_or_else(|| reader.not_understood(text)))
}

/// Reads the list that `text` begins with. It ends with its bracket, its sentence or its lines.
fn read_front(reader: &Reader, text: &str) -> Result<Attempt> {
    let first_line = text.split('\n').next().unwrap_or_default();
    let first = lines(text, reader.syntax).next().expect("the text is not empty");
    if !matches!(first.kind, Kind::Row(_))
        && let Some((list, rest)) = split_bracketed(text)
    {
        if goes_on(rest, reader.syntax) {
            return Ok(reader.not_understood(first_line));
        }
        return read_whole(reader, list);
    }
    match first.kind {
        Kind::Text { .. } if !matches!(first.number, Some(0 | 1)) => {
            let (sentence, rest) = split_sentence(first_line);
            let is_whole = !rest.trim().is_empty() && !begins_like_moves(rest, reader.syntax);
            match Line::new(sentence, reader.syntax).kind {
                Kind::Moves(_) if is_whole => read_whole(reader, sentence),
                _ => Ok(reader.not_understood(first_line)),
            }
        }
        _ => match reader.first_list(text)? {
            Some(list) => Ok(reader.attempt(list)),
            None => Ok(reader.boards(text)?.unwrap_or_else(|| reader.not_understood(first_line))),
        },
    }
}

/// Whether the `rest` of a text, after a list in brackets, adds moves or another choice to that list.
fn goes_on(rest: &str, syntax: MoveSyntax) -> bool {
    let (line, below) = rest.split_once('\n').unwrap_or((rest, ""));
    let (sentence, _) = split_sentence(line);
    sentence.contains(['[', '?'])
        || words(sentence).next().is_some_and(|word| is_among(word, "and or"))
        || begins_like_moves(sentence, syntax)
        || lines(below, syntax).next().is_some_and(|line| line.holds_moves())
}

/// Splits `text` after the list in square brackets that it begins with. A name may be attached to
/// the front of the list, as in `/moves/[5, 8]`.
fn split_bracketed(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(is_emphasis);
    let name = text.strip_prefix('/').and_then(|text| text.split_once('/'));
    let text = name.filter(|(name, _)| !name.contains(char::is_whitespace)).map_or(text, |it| it.1);
    bracketed(text).map(|list| text.split_at(list.len()))
}
