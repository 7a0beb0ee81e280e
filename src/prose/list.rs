//! Joining lines into a list of moves.
//!
//! A part of a list would be graded as a wrong answer. So a list also takes the lines beside it that
//! look like more of its items, and it is unreadable unless all of them are understood.

use super::lines::{Kind, Line};
use crate::notation::AnswerKind;
use crate::puzzle::{Attempt, Claim};

/// A run of lines that belong together.
#[derive(Default)]
pub(super) struct List<'a> {
    pub attempt: Attempt,
    pub flaw: Option<Flaw<'a>>,
    /// Empty until a line has been added.
    pub last_line: &'a str,
    /// Whether any line holds an answer, or looks as if it should.
    has_moves: bool,
    has_bullets: bool,
    /// Whether no line is numbered, and each has one move.
    pub is_stepwise: bool,
    /// The number that the next item must have, if the list is numbered.
    pub next_number: Option<u32>,
    /// Whether the last item is numbered, but has no moves of its own. They may stand below it.
    awaits_moves: bool,
    /// Whether it cannot go on in another line.
    is_closed: bool,
    has_gap_after: bool,
    pub has_text_after: bool,
}

/// Why a list is unreadable, and the line that shows it.
#[derive(Clone, Copy)]
pub(super) enum Flaw<'a> {
    NotUnderstood(&'a str),
    Partial(&'a str),
}

impl<'a> List<'a> {
    pub fn has_moves(&self) -> bool {
        self.has_moves
    }

    pub fn is_one_move(&self) -> bool {
        self.attempt.plays.len() == 1
    }

    pub fn is_of_kind(&self, kind: AnswerKind) -> bool {
        self.has_moves && !kind.excludes(self.attempt.claim)
    }

    /// Notes an empty line or a board.
    pub fn skip(&mut self) {
        self.has_gap_after = !self.last_line.is_empty();
    }

    /// Whether `line` is a further part of this list.
    pub fn takes(&self, line: &Line) -> bool {
        let is_claim = matches!(&line.kind, Kind::Moves(own) if own.attempt.claim != Claim::Moves);
        match (self.next_number, line.number) {
            _ if self.last_line.is_empty() => true,
            // A list that begins again is another one. But in Markdown, every item may have the 1.
            (Some(next), Some(number)) => number >= next || next == 2 && !self.has_text_after,
            (Some(_), None) if self.awaits_moves && !self.has_text_after => {
                line.holds_moves() && (line.has_bullet || self.flaw.is_none())
            }
            (Some(_), None) | (None, Some(_)) => false,
            (None, None) if self.is_closed || line.is_bracketed || is_claim => false,
            (None, None) if self.has_bullets => line.has_bullet,
            (None, None) => line.holds_moves() && !line.has_bullet,
        }
    }

    pub fn add(&mut self, line: Line<'a>) {
        let is_first = self.last_line.is_empty();
        let is_step = line.number.is_none() && line.is_one_move();
        self.is_stepwise = is_step && (is_first || self.is_stepwise);
        // Longer lines with a gap or a full stop between them may be two answers.
        let has_break = self.has_gap_after || self.last_line.trim_end().ends_with('.');
        let is_apart = has_break && !self.is_stepwise && self.next_number.is_none();
        let is_misnumbered = line.number.is_some_and(|number| match self.next_number {
            Some(next) => number != next,
            None => number > 1,
        });
        if is_apart || is_misnumbered || self.has_text_after {
            self.flaw.get_or_insert(Flaw::Partial(line.text));
        }
        self.next_number = line.number.map(|number| number.saturating_add(1)).or(self.next_number);
        self.awaits_moves = !matches!(line.kind, Kind::Moves(_)) && self.next_number.is_some();
        self.has_moves |= line.holds_moves();
        self.has_bullets |= line.has_bullet;
        self.is_closed = line.is_bracketed || !line.is_item();
        (self.last_line, self.has_gap_after, self.has_text_after) = (line.text, false, false);
        match line.kind {
            Kind::Moves(moves) if is_first || moves.attempt.claim == Claim::Moves => {
                self.next_number = self.next_number.map(|it| it.saturating_add(moves.more_items));
                self.append(moves.attempt);
            }
            Kind::Heading => {}
            _ => _ = self.flaw.get_or_insert(Flaw::NotUnderstood(line.text)),
        }
    }

    fn append(&mut self, more: Attempt) {
        self.has_moves = true;
        self.is_closed |= more.claim != Claim::Moves;
        let Some(text) = &mut self.attempt.extracted else { return self.attempt = more };
        text.extend([", ", more.extracted().unwrap_or_default()]);
        self.attempt.plays.extend(more.plays);
    }
}
