//! Moves that come one at a time: as a list's items, or as sentences.

use super::super::choice::{Choice, Rank};
use super::super::phrase::Phrase;
use super::super::sense::Label;
use super::super::tokens::{Token, TokenKind, has};
use super::super::vocabulary::Cue;
use super::ReplyScanner;
use crate::error::quote;
use crate::puzzle::{Attempt, Play};

pub(super) struct List {
    rank: Rank,
    /// Its index among the candidates, once it has a move.
    candidate: Option<usize>,
    /// The number of its last item, if it has numbers.
    pub number: Option<u32>,
    /// Whether that item has only its heading so far.
    pub awaits_move: bool,
    /// The reason to report if the list later turns out to contain moves.
    flaw: Option<String>,
}

impl List {
    pub fn new(rank: Rank) -> Self {
        Self { rank, candidate: None, number: None, awaits_move: false, flaw: None }
    }

    pub fn has_moves(&self) -> bool {
        self.candidate.is_some()
    }

    pub fn add(&mut self, plays: &[Play], text: &str, choice: &mut Choice) {
        let candidate = *self.candidate.get_or_insert_with(|| {
            choice
                .offer(self.rank, Attempt { extracted: Some(String::new()), ..Attempt::default() })
        });
        choice.extend(candidate, plays, text);
        self.awaits_move = false;
        if let Some(flaw) = self.flaw.take() {
            self.invalidate(flaw, choice);
        }
    }

    /// Makes the list unreadable. Skipping an invalid item could change the answer.
    pub fn invalidate(&mut self, flaw: String, choice: &mut Choice) {
        match self.candidate.map(|candidate| choice.touch(candidate)) {
            Some(attempt) if attempt.extracted.is_some() => *attempt = Attempt::unreadable(flaw),
            Some(_) => {}
            None => _ = self.flaw.get_or_insert(flaw),
        }
    }
}

impl ReplyScanner<'_> {
    /// Handles a numbered list item.
    pub(super) fn item(&mut self, number: u32, body: &[Token], is_hedged: bool) {
        let line = self.number;
        let follows =
            |list: &List| list.number.is_some_and(|last| last.checked_add(1) == Some(number));
        let mut list = self.list.take().filter(follows).unwrap_or_else(|| {
            let mut list = List::new(self.rank(self.is_announced));
            if number > 1 {
                let flaw = format!("the list on line {line} has no item before number {number}");
                list.invalidate(flaw, &mut self.choice);
            }
            list
        });
        if list.awaits_move {
            list.invalidate(format!("the item before line {line} has no move"), &mut self.choice);
        }
        list.number = Some(number);
        let body = match body {
            [_, colon, rest @ ..]
                if colon.kind == TokenKind::Colon && Label::of(&body[..1]) == Label::Step =>
            {
                rest
            }
            _ => body,
        };
        match Phrase::read(body, self.convention)
            .filter(Phrase::has_clean_ending)
            .filter(|_| !is_hedged)
        {
            Some(phrase) => list.add(&phrase.plays, self.text(phrase.tokens), &mut self.choice),
            None if !body.iter().any(|token| token.kind == TokenKind::Word) => {
                list.awaits_move = number > 0
            }
            None if is_start_or_end(body, list.has_moves()) => {}
            None => list.invalidate(self.not_a_move(body), &mut self.choice),
        }
        self.list = Some(list);
    }

    fn not_a_move(&self, body: &[Token]) -> String {
        format!("{} on line {} is not a move", quote(self.text(body)), self.number)
    }

    /// Handles a command (`Slide 5 up`, `After that, slide 8 left`), or a bullet with a move.
    pub(super) fn command(&mut self, body: &[Token], is_announced: bool) -> bool {
        let is_bullet = body[0].kind == TokenKind::Dash;
        let read = |tokens| Phrase::read(tokens, self.convention);
        let mut phrase = read(body).filter(|phrase| phrase.is_command || is_bullet);
        let mut is_imperative = true;
        if let (None, Some(verb)) = (&phrase, body.iter().position(|token| token.is(Cue::Verb))) {
            let before = &body[..verb];
            let is_doubted =
                [Cue::Hedge, Cue::General, Cue::Not].iter().any(|&cue| has(before, cue));
            // Without a direction it may be `move 2 tiles`.
            let has_way = |phrase: &Phrase| !matches!(phrase.plays[0], Play::Tile(_));
            phrase = read(&body[verb..]).filter(|phrase| !is_doubted && has_way(phrase));
            let last = before.iter().rfind(|token| !token.is(Cue::Lead));
            is_imperative = last.is_some_and(|last| last.kind == TokenKind::Comma);
        }
        match phrase {
            Some(phrase) if is_imperative && phrase.has_clean_ending() => {
                self.step(&phrase, is_announced)
            }
            // It is unclear whether this is one of the moves or only mentions one.
            Some(phrase) if phrase.is_command => {
                let flaw = self.not_a_move(body);
                let list = self.list.get_or_insert_with(|| List::new(Rank::Unmarked));
                if list.number.is_none() {
                    list.invalidate(flaw, &mut self.choice);
                }
                return is_imperative;
            }
            _ => return false,
        }
        true
    }

    /// Adds a move that has no number to the list.
    pub(super) fn step(&mut self, phrase: &Phrase, is_announced: bool) {
        let (rank, text) = (self.rank(is_announced), self.text(phrase.tokens));
        match &self.list {
            Some(list) if list.awaits_move || list.number.is_none() && !is_announced => {}
            // It explains the item before it.
            Some(list) if list.has_moves() && !is_announced => return,
            _ => self.list = None,
        }
        self.list.get_or_insert_with(|| List::new(rank)).add(&phrase.plays, text, &mut self.choice);
    }
}

/// Whether an item only presents the start board, or says that the goal is reached.
fn is_start_or_end(body: &[Token], has_moves: bool) -> bool {
    let is_end = |token: &Token| token.is(Cue::Goal) && token.word != "to";
    let moves = body.iter().any(|token| token.direction().is_some() || token.is(Cue::Verb));
    !moves && if has_moves { body.iter().any(is_end) } else { has(body, Cue::Start) }
}
