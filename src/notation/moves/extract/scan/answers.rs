//! Answers given all at once: on their own, after a label, inside a sentence, or as a statement
//! that there is no solution. The methods that return `bool` return whether they handled the text.

use super::super::choice::Rank;
use super::super::phrase::Phrase;
use super::super::sense::{self, Label};
use super::super::tokens::{Token, TokenKind, has};
use super::super::vocabulary::Cue;
use super::{ReplyScanner, Run, not_moves};
use crate::notation::moves::Convention;
use crate::puzzle::Claim;

/// How many tokens of a label are examined. The limit keeps the running time linear.
const MAX_LABEL_TOKENS: usize = 16;

impl ReplyScanner<'_> {
    /// Handles a sentence that is only moves, or only a number.
    pub(super) fn bare(&mut self, body: &[Token]) -> bool {
        let is_bullet = body[0].kind == TokenKind::Dash;
        let Some(phrase) = Phrase::read(body, self.convention) else {
            let is_answer = self.is_announced || self.is_last_line || self.fence == Some(false);
            return is_answer && self.claim(Rank::Count, body);
        };
        if phrase.is_command || is_bullet {
            return false;
        }
        if !(phrase.is_all() || self.is_announced && phrase.has_clean_ending()) {
            if self.is_announced && phrase.tokens[0].is_notation() {
                self.reject(body);
            }
            return false;
        }
        if self.list.as_ref().is_some_and(|list| list.awaits_move) {
            self.step(&phrase, false);
            return true;
        }
        self.add_to_run(&phrase)
    }

    /// Appends unlabelled moves to those just before them, or starts a new candidate.
    fn add_to_run(&mut self, phrase: &Phrase) -> bool {
        let (text, is_single) = (self.text(phrase.tokens), phrase.plays.len() == 1);
        let is_interjection = phrase.may_be_prose() && text.len() < self.line.text.len();
        // Single moves may have empty lines and boards between them.
        let goes_on = |run: &Run| self.number <= run.line + 1 || is_single && run.ends_single;
        match self.run.filter(goes_on) {
            Some(run) => self.choice.extend(run.candidate, &phrase.plays, text),
            None if is_interjection && phrase.rest.is_empty() && !self.is_announced => {
                return false;
            }
            None => self.offer_moves(self.rank(self.is_announced), phrase),
        }
        self.run = self.run.map(|run| Run { line: self.number, ends_single: is_single, ..run });
        self.is_announced = false;
        true
    }

    /// Handles a claimed distance, or `-1`.
    fn claim(&mut self, rank: Rank, tokens: &[Token]) -> bool {
        let claim = match sense::count(tokens) {
            _ if self.rejected_line.is_some_and(|line| line < self.number) => return false,
            _ if matches!(tokens, [only] if only.word == "-1") => Claim::Unsolvable,
            Some(moves) if self.convention != Convention::Number => Claim::Distance(moves),
            _ => return false,
        };
        self.offer(rank, claim, &tokens[..1]);
        true
    }

    /// Handles the text after each label in a sentence.
    pub(super) fn labelled(&mut self, body: &[Token]) -> bool {
        if sense::is_only_label(body) {
            return self.label(Label::of(body), true, &[]);
        }
        let (mut from, mut is_answer) = (0, false);
        for (at, token) in body.iter().enumerate() {
            let is_colon = token.kind == TokenKind::Colon;
            let is_link = token.is(Cue::Link)
                && body.get(at + 1).is_none_or(|next| next.kind != TokenKind::Colon);
            if is_colon || is_link {
                let head = &body[from.max(at.saturating_sub(MAX_LABEL_TOKENS))..at];
                is_answer |= self.label(Label::of(head), is_colon, &body[at + 1..]);
            }
            if is_colon || token.kind == TokenKind::Comma {
                from = at + 1;
            }
        }
        is_answer
    }

    /// Handles the `content` after a colon or after `is`.
    fn label(&mut self, label: Label, is_colon: bool, content: &[Token]) -> bool {
        let is_number = sense::count(content).is_some();
        if label == Label::Final && (is_colon || is_number) {
            self.reject(content);
        }
        self.is_announced = label.is_mark() && content.is_empty();
        // Skip a leading count: in `4 moves (D R D R)`, the 4 is not a tile.
        let has_count = content.get(..2).and_then(sense::count).is_some();
        let moves = if has_count { &content[2..] } else { content };
        match Phrase::read(moves, self.convention) {
            Some(phrase) if !(is_number && label == Label::Count) => {
                self.labelled_moves(label, is_colon, &phrase, content)
            }
            _ => label.is_mark() && label != Label::Moves && self.claim(Rank::Count, content),
        }
    }

    fn labelled_moves(
        &mut self,
        label: Label,
        is_colon: bool,
        phrase: &Phrase,
        content: &[Token],
    ) -> bool {
        let is_prose = phrase.may_be_prose() && (!is_colon || label == Label::Neutral);
        if is_prose || label == Label::Aside || label != Label::Final && phrase.is_legend() {
            return false;
        }
        if !phrase.has_clean_ending() {
            let is_garbled = label.is_mark() && !phrase.may_be_prose();
            if is_garbled {
                self.reject(content);
            }
            return is_garbled;
        }
        let is_notation = phrase.tokens[0].is_notation() || is_colon && phrase.plays.len() > 1;
        if label == Label::Step || phrase.is_command && (label.is_mark() || is_colon) {
            self.step(phrase, label.is_mark());
        } else if label.is_mark() {
            self.offer_moves(Rank::Marked, phrase);
        } else if is_notation && !self.has_listed_moves() {
            self.offer_moves(Rank::Unmarked, phrase);
        } else {
            return false;
        }
        true
    }

    /// Discards all candidates so far. Unless another follows, `content` is reported as unreadable.
    fn reject(&mut self, content: &[Token]) {
        self.rejected_line = (!content.is_empty()).then_some(self.number);
        let text = self.text(&content[..content.len().min(MAX_LABEL_TOKENS)]);
        self.discard_all(not_moves(text, self.number));
    }

    /// Handles a statement that the puzzle is solvable, or that it is not.
    pub(super) fn statement(&mut self, is_solvable: bool, body: &[Token]) {
        let (line, best) =
            (self.number, self.choice.best().map(|(rank, best)| (*rank, best.claim)));
        let is_denied = matches!(best, Some((_, Claim::Unsolvable)));
        if is_solvable && is_denied || !is_solvable && best == Some((Rank::Marked, Claim::Moves)) {
            self.discard_all(format!("line {line} contradicts the answer before it"));
        } else if !is_solvable && !is_denied {
            let claim = body.rsplit(|token| token.kind == TokenKind::Colon).next();
            let claim = claim.filter(|claim| sense::solvability(claim).is_some()).unwrap_or(body);
            self.discard_all(String::new());
            self.offer(Rank::Unmarked, Claim::Unsolvable, claim);
        }
    }

    /// Handles moves inside a sentence, if they are clearly notation: `so play D -> R`.
    pub(super) fn inline(&mut self, body: &[Token]) {
        let doubts = [Cue::Hedge, Cue::Aside, Cue::Choice, Cue::Not];
        let is_chain = |pair: &[Token]| {
            pair[0].direction().is_some() && pair[1].kind == TokenKind::Arrow && pair[1].word != "-"
        };
        let begins =
            |at: &usize| body[*at].is_notation() || body.get(*at..*at + 2).is_some_and(is_chain);
        let phrase =
            (0..body.len()).find(begins).and_then(|at| Phrase::read(&body[at..], self.convention));
        if let Some(phrase) = phrase
            && (phrase.plays.len() > 1 || phrase.tokens[0].is_set_off)
            && phrase.has_clean_ending()
            && !phrase.is_legend()
            && !doubts.iter().any(|&cue| has(body, cue))
            && !self.has_listed_moves()
        {
            self.offer_moves(Rank::Unmarked, &phrase);
        }
    }
}
