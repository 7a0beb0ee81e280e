//! What one line of a reply is: moves, a part of a board, a gap or other text.

use super::boards::cells;
use super::phrases::{self, is_move_word};
use super::text::{is_emphasis, is_number, undecorated, words};
use crate::notation::{MoveSyntax, is_among, is_fence};
use crate::puzzle::{Attempt, Claim};

/// A longer line is not read as moves. This bounds the memory for one line's words.
const MAX_LINE_LEN: usize = 1 << 20;

pub(super) struct Line<'a> {
    /// The line as it was written.
    pub text: &'a str,
    pub has_bullet: bool,
    /// Its number in a list: the 2 of `2.`, `2)` or `Step 2:`.
    pub number: Option<u32>,
    /// Whether it is only a list in square brackets, taken from a line of other text.
    pub is_bracketed: bool,
    pub kind: Kind,
}

pub(super) enum Kind {
    /// An empty line, a border, or the fence of a block of code.
    Gap,
    /// The cells of a board, or of some of its rows.
    Row(Vec<u16>),
    /// Nothing but its number, such as `### Step 2`.
    Heading,
    Moves(Moves),
    Text {
        /// Whether it [begins like moves](begins_like_moves) that are not understood.
        is_like_moves: bool,
    },
}

/// A line that holds nothing but an answer. That may also be a distance, or `unsolvable`.
pub(super) struct Moves {
    pub attempt: Attempt,
    /// The further items of a numbered list on the same line, as in `1. Down 2. Right`.
    pub more_items: u32,
}

/// The lines of `text`.
pub(super) fn lines(text: &str, syntax: MoveSyntax) -> impl Iterator<Item = Line<'_>> {
    let mut lines = text.split('\n').map(|text| (text, cells(text))).peekable();
    let mut len_above = None;
    std::iter::from_fn(move || {
        let (text, cells) = lines.next()?;
        let len_below = lines.peek().and_then(|(_, cells)| cells.as_ref()).map(Vec::len);
        // Numbers without a blank may be tiles to move, unless a row of that width is beside them.
        // That row is one cell short if its blank is only a gap.
        let is_row = |cells: &Vec<u16>| {
            let is_as_wide = |len: usize| len.abs_diff(cells.len()) <= 1;
            let has_neighbour =
                len_above.is_some_and(is_as_wide) || len_below.is_some_and(is_as_wide);
            cells.contains(&0) || has_neighbour || text.contains('|')
        };
        let row = cells.filter(is_row);
        len_above = row.as_ref().map(Vec::len);
        Some(match row {
            Some(cells) => Line::unnumbered(text, Kind::Row(cells)),
            None => Line::new(text, syntax),
        })
    })
}

impl<'a> Line<'a> {
    fn unnumbered(text: &'a str, kind: Kind) -> Self {
        Self { text, has_bullet: false, number: None, is_bracketed: false, kind }
    }

    /// Classifies a line that is no part of a board.
    pub fn new(text: &'a str, syntax: MoveSyntax) -> Self {
        let mut line = Self::unnumbered(text, Kind::Gap);
        let rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == '#' || c == '>');
        let after_bullet = ["- ", "* ", "+ ", "• "].iter().find_map(|it| rest.strip_prefix(it));
        let rest = undecorated(after_bullet.unwrap_or(rest));
        let is_border = |c: char| c.is_whitespace() || "-=+|[],".contains(c);
        if is_fence(text.as_bytes()) || rest.chars().all(is_border) {
            return line;
        }
        let (number, rest) = split_number(rest.trim());
        (line.has_bullet, line.number) = (after_bullet.is_some(), number);
        line.kind = match rest {
            "" if number.is_some() => Kind::Heading,
            _ if rest.len() > MAX_LINE_LEN => Kind::Text { is_like_moves: true },
            _ => match read_items(rest, number, syntax) {
                Some(moves) => Kind::Moves(moves),
                None => Kind::Text { is_like_moves: begins_like_moves(rest, syntax) },
            },
        };
        line
    }

    /// Whether it holds moves, or looks as if it should.
    pub fn holds_moves(&self) -> bool {
        match &self.kind {
            Kind::Moves(moves) => moves.attempt.claim == Claim::Moves,
            kind => matches!(kind, Kind::Text { is_like_moves: true }),
        }
    }

    /// Whether it holds exactly one move.
    pub fn is_one_move(&self) -> bool {
        matches!(&self.kind, Kind::Moves(moves) if moves.attempt.plays.len() == 1)
    }

    /// Whether it could be a part of some list.
    pub fn is_item(&self) -> bool {
        let is_other_text = matches!(self.kind, Kind::Text { is_like_moves: false });
        self.has_bullet || self.number.is_some() || !is_other_text
    }
}

/// Splits off what numbers an item: `2.`, `2)`, `Step 2:`, or `Move:` without a number.
fn split_number(line: &str) -> (Option<u32>, &str) {
    let (name, rest) = line.split_at(line.bytes().take_while(u8::is_ascii_alphabetic).count());
    let rest = rest.trim_start();
    let (digits, rest) = rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
    let is_named = is_among(name, "step move action");
    let after_mark = rest.strip_prefix(['.', ')', ':']).filter(|rest| match rest.chars().next() {
        Some(next) => !next.is_ascii_digit() && next != '.',
        None => is_named,
    });
    match (digits.parse().ok(), after_mark) {
        (Some(number), Some(rest)) if is_named || name.is_empty() => (Some(number), rest.trim()),
        (Some(number), None) if is_named && rest.is_empty() => (Some(number), rest),
        (None, Some(rest)) if is_named && digits.is_empty() => (None, rest.trim()),
        _ => (None, line),
    }
}

/// Reads the moves of an item that has this `number`, and of any further items on its line.
fn read_items(text: &str, number: Option<u32>, syntax: MoveSyntax) -> Option<Moves> {
    let Some(number) = number else {
        return Some(Moves { attempt: phrases::read(text, syntax)?, more_items: 0 });
    };
    let (mut words, mut more_items) = (text.split_whitespace().peekable(), 0);
    let mut moves = Vec::new();
    while let Some(word) = words.next() {
        let own = word.strip_suffix(['.', ')']).and_then(|digits| digits.parse().ok());
        if own == Some(number.saturating_add(more_items + 1)) && words.peek().is_some() {
            more_items += 1;
        } else {
            moves.push(word);
        }
    }
    Some(Moves { attempt: phrases::read(&moves.join(" "), syntax)?, more_items })
}

/// Whether `text` begins as one more move would: `Then ...`, `Slide ...` or `Down ...`. If it is not
/// understood, the list beside it may not be whole.
pub(super) fn begins_like_moves(text: &str, syntax: MoveSyntax) -> bool {
    let is_label = text.trim_end_matches(is_emphasis).ends_with(':');
    let mut words = words(text).skip_while(|word| is_number(word) && !syntax.names_tiles());
    !is_label && words.next().is_some_and(|word| is_move_word(word, syntax))
}
