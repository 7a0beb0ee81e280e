//! Moves that come one at a time: as a list's items, or as sentences.

use super::super::choice::{Choice, Rank};
use super::super::phrase::Phrase;
use super::super::sense::Label;
use super::super::tokens::{Kind, Token, has};
use super::super::vocabulary::Role;
use super::Scan;
use crate::error::quote;
use crate::puzzle::{Attempt, Play};

pub(super) struct List {
    rank: Rank,
    /// Its place among the candidates, once it has a move.
    candidate: Option<usize>,
    /// The number of its last item, if it has numbers.
    pub number: Option<u32>,
    /// Whether that item has only its heading so far.
    pub awaits_move: bool,
    /// Why it cannot be read, should it turn out to be moves.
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
            self.spoil(flaw, choice);
        }
    }

    /// Notes a part that is no move. Skipping it could make the rest another answer.
    pub fn spoil(&mut self, flaw: String, choice: &mut Choice) {
        match self.candidate.map(|candidate| choice.renew(candidate)) {
            Some(attempt) if attempt.extracted.is_some() => *attempt = Attempt::unreadable(flaw),
            Some(_) => {}
            None => _ = self.flaw.get_or_insert(flaw),
        }
    }
}

impl Scan<'_> {
    /// Takes a numbered item of a list.
    pub(super) fn item(&mut self, number: u32, body: &[Token], is_hedged: bool) {
        let line = self.number;
        let follows =
            |list: &List| list.number.is_some_and(|last| last.checked_add(1) == Some(number));
        let mut list = self.list.take().filter(follows).unwrap_or_else(|| {
            let mut list = List::new(self.rank(self.is_announced));
            if number > 1 {
                let flaw = format!("the list on line {line} has no item before number {number}");
                list.spoil(flaw, &mut self.choice);
            }
            list
        });
        if list.awaits_move {
            list.spoil(format!("the item before line {line} has no move"), &mut self.choice);
        }
        list.number = Some(number);
        let body = match body {
            [_, colon, rest @ ..]
                if colon.kind == Kind::Colon && Label::of(&body[..1]) == Label::Step =>
            {
                rest
            }
            _ => body,
        };
        match Phrase::read(body, self.convention).filter(Phrase::ends_well).filter(|_| !is_hedged) {
            Some(phrase) => list.add(&phrase.plays, self.text(phrase.tokens), &mut self.choice),
            None if !body.iter().any(|token| token.kind == Kind::Word) => {
                list.awaits_move = number > 0
            }
            None if is_frame(body, list.has_moves()) => {}
            None => list.spoil(self.not_a_move(body), &mut self.choice),
        }
        self.list = Some(list);
    }

    fn not_a_move(&self, body: &[Token]) -> String {
        format!("{} on line {} is not a move", quote(self.text(body)), self.number)
    }

    /// Takes a sentence such as `Slide 5 up` or `After that, slide 8 left`, or a bullet with a move.
    pub(super) fn order(&mut self, body: &[Token], is_announced: bool) -> bool {
        let is_bullet = body[0].kind == Kind::Dash;
        let read = |tokens| Phrase::read(tokens, self.convention);
        let mut phrase = read(body).filter(|phrase| phrase.is_order || is_bullet);
        let mut is_imperative = true;
        if let (None, Some(verb)) = (&phrase, body.iter().position(|token| token.is(Role::Verb))) {
            let before = &body[..verb];
            let is_doubted =
                [Role::Hedge, Role::General, Role::Not].iter().any(|&role| has(before, role));
            // Without a direction it may be `move 2 tiles`.
            let has_way = |phrase: &Phrase| !matches!(phrase.plays[0], Play::Tile(_));
            phrase = read(&body[verb..]).filter(|phrase| !is_doubted && has_way(phrase));
            let last = before.iter().rfind(|token| !token.is(Role::Lead));
            is_imperative = last.is_some_and(|last| last.kind == Kind::Comma);
        }
        match phrase {
            Some(phrase) if is_imperative && phrase.ends_well() => self.step(&phrase, is_announced),
            // It may be one of the moves, or only speak of one.
            Some(phrase) if phrase.is_order => {
                let flaw = self.not_a_move(body);
                let list = self.list.get_or_insert_with(|| List::new(Rank::Unmarked));
                if list.number.is_none() {
                    list.spoil(flaw, &mut self.choice);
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

/// Whether an item just shows where play begins, or that it has ended.
fn is_frame(body: &[Token], has_moves: bool) -> bool {
    let is_end = |token: &Token| token.is(Role::Goal) && token.word != "to";
    let moves = body.iter().any(|token| token.direction().is_some() || token.is(Role::Verb));
    !moves && if has_moves { body.iter().any(is_end) } else { has(body, Role::Start) }
}
