//! Answers that come whole: bare, after a label, within a sentence, or as a statement.

use super::super::choice::Rank;
use super::super::phrase::Phrase;
use super::super::sense::{self, Label};
use super::super::tokens::{Kind, Token, has};
use super::super::vocabulary::Role;
use super::Scan;
use crate::notation::moves::Convention;
use crate::solver::Claim;

/// The most tokens of a label that are looked at, which keeps the time linear.
const LONGEST_LABEL: usize = 16;

impl Scan<'_> {
    /// Takes a sentence that is only moves, or only a number.
    pub(super) fn bare(&mut self, body: &[Token]) -> bool {
        let is_bullet = body[0].kind == Kind::Dash;
        let phrase = Phrase::read(body, self.convention).filter(|phrase| !phrase.is_order);
        let Some(phrase) = phrase.filter(Phrase::is_all).filter(|_| !is_bullet) else {
            let is_answer = self.is_announced || self.is_last_line || self.fence == Some(false);
            return is_answer && self.claim(Rank::Count, body);
        };
        if self.list.as_ref().is_some_and(|list| list.awaits_move) {
            return self.step(&phrase, false);
        }
        // Single moves may have empty lines and boards between them.
        let (text, is_single) = (self.text(phrase.tokens), phrase.plays.len() == 1);
        let is_alone = self.line.text.len() == text.len();
        match self.run {
            Some((candidate, last)) if last.map_or(is_single, |last| self.number <= last + 1) => {
                self.choice.extend(candidate, &phrase.plays, text);
            }
            _ if phrase.may_be_prose()
                && !is_alone
                && !self.is_announced
                && phrase.rest.is_empty() =>
            {
                return false;
            }
            _ => self.offer_moves(self.rank(self.is_announced), &phrase),
        }
        if let Some((_, last)) = &mut self.run {
            *last = (!is_single).then_some(self.number);
        }
        self.is_announced = false;
        true
    }

    /// Takes a claimed distance, or `-1`.
    pub(super) fn claim(&mut self, rank: Rank, tokens: &[Token]) -> bool {
        let claim = match sense::count(tokens) {
            _ if matches!(tokens, [only] if only.word == "-1") => Claim::Unsolvable,
            Some(moves) if self.convention != Convention::Number => Claim::Distance(moves),
            _ => return false,
        };
        self.offer(rank, claim, &tokens[..1]);
        true
    }

    /// Takes what follows each label of a sentence, and says whether that was an answer.
    pub(super) fn labelled(&mut self, body: &[Token]) -> bool {
        if sense::is_only_label(body) {
            return self.label(Label::of(body), true, &[]);
        }
        let (mut from, mut is_answer) = (0, false);
        for (at, token) in body.iter().enumerate() {
            let is_colon = token.kind == Kind::Colon;
            let is_link = token.is(Role::Link)
                && body.get(at + 1).is_none_or(|next| next.kind != Kind::Colon);
            if is_colon || is_link {
                let head = &body[from.max(at.saturating_sub(LONGEST_LABEL))..at];
                is_answer |= self.label(Label::of(head), is_colon, &body[at + 1..]);
            }
            if is_colon || token.kind == Kind::Comma {
                from = at + 1;
            }
        }
        is_answer
    }

    pub(super) fn label(&mut self, label: Label, is_colon: bool, content: &[Token]) -> bool {
        let is_marked = matches!(label, Label::Final | Label::Moves | Label::Either | Label::Count);
        if label == Label::Final && (is_colon || sense::count(content).is_some()) {
            self.expect(self.text(&content[..content.len().min(LONGEST_LABEL)]), self.number);
        }
        self.is_announced = is_marked && content.is_empty();
        // `4 moves (D R D R)` is the moves.
        let moves = match content {
            [_, _, more @ ..] if sense::count(&content[..2]).is_some() && !more.is_empty() => more,
            _ => content,
        };
        let is_count =
            sense::count(content).is_some() && (label == Label::Count || content.len() == 2);
        let Some(phrase) = Phrase::read(moves, self.convention).filter(|_| !is_count) else {
            return matches!(label, Label::Final | Label::Either)
                && self.claim(Rank::Count, content);
        };
        let is_prose = phrase.may_be_prose() && !(is_colon && label != Label::Neutral);
        let is_notation = phrase.tokens[0].is_notation() || is_colon && phrase.plays.len() > 1;
        match label {
            _ if is_prose || label != Label::Final && phrase.is_legend() => return false,
            Label::Aside => return false,
            _ if !phrase.ends_well() && is_marked && !phrase.may_be_prose() => {
                self.expect(self.text(&content[..content.len().min(LONGEST_LABEL)]), self.number);
                self.is_announced = false;
            }
            _ if !phrase.ends_well() => return false,
            Label::Step => _ = self.step(&phrase, false),
            _ if phrase.is_order && (is_marked || is_colon) => _ = self.step(&phrase, is_marked),
            _ if is_marked => self.offer_moves(Rank::Marked, &phrase),
            _ if is_notation && self.list.as_ref().is_none_or(|list| !list.has_moves()) => {
                self.offer_moves(Rank::Unmarked, &phrase);
            }
            _ => return false,
        }
        true
    }

    /// Takes a statement that there is a solution, or that there is none.
    pub(super) fn statement(&mut self, is_solvable: bool, body: &[Token]) {
        let (line, best) =
            (self.number, self.choice.best().map(|(rank, best)| (*rank, best.claim)));
        let is_denied = matches!(best, Some((_, Claim::Unsolvable)));
        if is_solvable && is_denied || !is_solvable && best == Some((Rank::Marked, Claim::Moves)) {
            self.void(format!("line {line} contradicts the answer before it"));
        } else if !is_solvable && !is_denied {
            let claim = body.rsplit(|token| token.kind == Kind::Colon).next();
            let claim = claim.filter(|claim| sense::solvability(claim).is_some()).unwrap_or(body);
            self.void(String::new());
            self.offer(Rank::Unmarked, Claim::Unsolvable, claim);
        }
    }

    /// Takes moves from within a sentence, if they are plainly notation: `so play D -> R`.
    pub(super) fn inline(&mut self, body: &[Token]) {
        let doubts = [Role::Hedge, Role::Aside, Role::Choice, Role::Not];
        let is_chain = |pair: &[Token]| {
            pair[0].direction().is_some() && pair[1].kind == Kind::Arrow && pair[1].word != "-"
        };
        let begins =
            |at: &usize| body[*at].is_notation() || body.get(*at..*at + 2).is_some_and(is_chain);
        let phrase =
            (0..body.len()).find(begins).and_then(|at| Phrase::read(&body[at..], self.convention));
        if let Some(phrase) = phrase
            && (phrase.plays.len() > 1 || phrase.tokens[0].is_set_off)
            && phrase.ends_well()
            && !phrase.is_legend()
            && !doubts.iter().any(|&role| has(body, role))
            && self.list.as_ref().is_none_or(|list| !list.has_moves())
        {
            self.offer_moves(Rank::Unmarked, &phrase);
        }
    }
}
