//! What one line in a file of answers is: an answer, its number, its length, or a title.

use crate::notation::{AnswerKind, Convention, MoveSyntax, is_among, is_comment, is_fence};
use crate::puzzle::{Attempt, Claim, TileNames};

/// A line that begins with one of these says whose file this is.
const TITLE_WORDS: &str = "name student author id date email";
/// These may stand before an answer's number, as in `Case 2:`.
const NUMBER_WORDS: &str =
    "case puzzle board problem question q level test task exercise answer solution";

/// How the answers in a file are written.
#[derive(Clone)]
pub(crate) struct AnswerForm {
    pub expect: AnswerKind,
    /// Whether each answer is part of a longer text.
    pub is_prose: bool,
    /// Whether text above the first answer is skipped.
    pub allows_title: bool,
    pub convention: Convention,
    pub names: TileNames,
}

impl AnswerForm {
    fn parse(&self, text: &[u8]) -> Attempt {
        Attempt::of_text(text, MoveSyntax::new(self.convention, &self.names))
    }

    /// Whether `line` is a whole answer of the expected kind. A bare label, such as `Moves:`, is none.
    pub(super) fn is_answer(&self, line: &[u8]) -> bool {
        let attempt = self.parse(line);
        match attempt.claim {
            Claim::Moves => self.expect == AnswerKind::Moves && !attempt.plays.is_empty(),
            Claim::Distance(_) => self.expect == AnswerKind::Distance,
            claim => claim == Claim::Unsolvable,
        }
    }

    /// Whether `line` was meant as an answer, even if it has a typo or is of the other kind.
    pub(super) fn is_meant_as_answer(&self, line: &[u8]) -> bool {
        let letters = line.iter().filter(|byte| b"UDLRudlr".contains(byte)).count();
        let attempt = self.parse(line);
        let is_label = attempt.claim == Claim::Moves && attempt.plays.is_empty();
        attempt.claim != Claim::Unreadable && !is_label
            || 4 * letters >= 3 * line.trim_ascii().len()
    }

    pub(super) fn denies_solution(&self, line: &[u8]) -> bool {
        self.parse(line).claim == Claim::Unsolvable
    }

    pub(super) fn is_one_move(&self, line: &[u8]) -> bool {
        self.parse(line).has_length(1)
    }

    /// Whether moves may come after their number. Where moves are numbers too, that cannot be told.
    pub(super) fn allows_lengths(&self) -> bool {
        self.expect == AnswerKind::Moves && self.convention != Convention::Number
    }

    /// If `text` is a number and then so many moves, returns the number and the moves.
    pub(super) fn split_length<'a>(&self, text: &'a [u8]) -> Option<(usize, &'a [u8])> {
        let (length, moves) = split_digits(text).filter(|_| self.allows_lengths())?;
        let attempt = self.parse(moves);
        (attempt.claim == Claim::Moves && attempt.has_length(length)).then_some((length, moves))
    }
}

/// A comment or a Markdown fence.
pub(super) fn is_remark(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    is_fence(line) || line.starts_with(b"#") && is_comment(line) && split_number(line).is_none()
}

/// Whether `line` is surely no answer, if it stands above the first one.
pub(super) fn is_title(line: &[u8]) -> bool {
    is_remark(line) || strip_word(line.trim_ascii(), TITLE_WORDS).is_some()
}

/// Whether `line` says whose file this is, as `Name: ...` does.
pub(super) fn is_name(line: &[u8]) -> bool {
    strip_word(line.trim_ascii(), TITLE_WORDS).is_some_and(|rest| rest.starts_with(b":"))
}

pub(super) fn is_lone_number(line: &[u8]) -> bool {
    split_digits(line).is_some_and(|(_, rest)| rest.trim_ascii().is_empty())
}

/// Splits off a number that is marked as that of a question: `2.`, `2)`, `2:`, `#2` or `Case 2`.
/// It may be a heading in Markdown.
pub(super) fn split_number(line: &[u8]) -> Option<(usize, &[u8])> {
    let line = line.trim_ascii_start();
    let heading = line.strip_prefix(b"**").unwrap_or(strip_all(line, b'#')).trim_ascii_start();
    let after_word = strip_word(heading, NUMBER_WORDS).unwrap_or(heading).trim_ascii_start();
    let digits = after_word.strip_prefix(b"#").unwrap_or(after_word);
    // After `# `, a number with no mark begins a comment.
    let has_prefix =
        digits.len() < heading.len() || line.len() == digits.len() + 1 && line[0] == b'#';
    let (number, rest) = split_digits(digits)?;
    let rest = match strip_all(rest, b'*').trim_ascii_start() {
        [b'.', b'0'..=b'9', ..] => return None,
        [b'.' | b')' | b':', rest @ ..] | [b'-', b' ', rest @ ..] => rest,
        rest if has_prefix || rest.is_empty() && heading.len() < line.len() => rest,
        _ => return None,
    };
    Some((number, strip_all(rest, b'*')))
}

/// Splits off a letter that stands for a question's number, as `b)` does for 2.
pub(super) fn split_letter(line: &[u8]) -> Option<(usize, &[u8])> {
    match strip_all(line.trim_ascii_start(), b'(') {
        [letter, b')', rest @ ..] | [letter @ b'a'..=b'z', b'.', b' ', rest @ ..]
            if letter.is_ascii_alphabetic() =>
        {
            Some((usize::from(letter.to_ascii_lowercase() - b'a') + 1, rest))
        }
        _ => None,
    }
}

pub(super) fn without_bullet(line: &[u8]) -> &[u8] {
    let strip = |bullet: &str| line.trim_ascii_start().strip_prefix(bullet.as_bytes());
    ["- ", "* ", "• "].into_iter().find_map(strip).unwrap_or(line)
}

fn strip_all(text: &[u8], prefix: u8) -> &[u8] {
    &text[text.iter().take_while(|&&byte| byte == prefix).count()..]
}

/// Splits off a number that only a space or a field's delimiter sets apart: `2 DR` or `2,DR`.
pub(super) fn split_bare_number(line: &[u8]) -> Option<(usize, &[u8])> {
    match split_digits(line)? {
        (number, [b' ' | b'\t' | b',' | b';', rest @ ..]) => Some((number, rest)),
        _ => None,
    }
}

pub(super) fn split_digits(text: &[u8]) -> Option<(usize, &[u8])> {
    let text = text.trim_ascii_start();
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    Some((str::from_utf8(digits).ok()?.parse().ok()?, rest))
}

/// The rest of `text`, if its first word is one of `words`.
fn strip_word<'a>(text: &'a [u8], words: &str) -> Option<&'a [u8]> {
    let (word, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    is_among(word, words).then_some(rest)
}
