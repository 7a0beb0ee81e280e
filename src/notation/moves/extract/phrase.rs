//! Moves in words: `D -> R`, `down, then right`, `slide 5 up`, `swap the blank with 8`.

use super::tokens::{Kind, Token, has};
use super::vocabulary::Role;
use crate::notation::moves::Convention;
use crate::notation::moves::plain::read_word;
use crate::puzzle::Play;

/// The moves that some tokens begin with.
pub(super) struct Phrase<'a, 'b> {
    pub plays: Vec<Play>,
    /// From the first move to the last.
    pub tokens: &'b [Token<'a>],
    pub rest: &'b [Token<'a>],
    /// Whether it says what to move, as prose does not by chance.
    pub is_order: bool,
}

/// What a direction speaks of.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Unnamed,
    Blank,
    SomeTile,
    Tile(u8),
}

/// Tokens that are taken from the front.
#[derive(Clone, Copy)]
struct Cursor<'a, 'b>(&'b [Token<'a>]);

impl<'a> Cursor<'a, '_> {
    fn take(&mut self, fits: impl Fn(&Token) -> bool) -> Option<Token<'a>> {
        let (first, rest) = self.0.split_first().filter(|(first, _)| fits(first))?;
        self.0 = rest;
        Some(*first)
    }

    fn skip(&mut self, fits: impl Fn(&Token) -> bool) -> bool {
        std::iter::from_fn(|| self.take(&fits)).count() > 0
    }

    fn subject(&mut self) -> Subject {
        let mut next = *self;
        next.skip(|token| token.word == "the");
        let is_tile = next.take(|token| token.word == "tile").is_some();
        let subject = match next.0.first().map(|token| (token, token.kind)) {
            Some((token, kind)) if token.is(Role::Blank) || kind == Kind::Number(0) => {
                Subject::Blank
            }
            Some((_, Kind::Number(tile @ 1..100))) => Subject::Tile(tile as u8),
            _ if is_tile => {
                *self = next;
                return Subject::SomeTile;
            }
            _ => return Subject::Unnamed,
        };
        next.0 = &next.0[1..];
        next.skip(|token| token.is(Role::Thing));
        if subject == Subject::Blank {
            next.comment();
        }
        *self = next;
        subject
    }

    /// Takes a remark in parentheses, unless it would change the moves.
    fn comment(&mut self) -> bool {
        let [Token { kind: Kind::Open, .. }, rest @ ..] = self.0 else { return false };
        let mut depth = 1;
        let len = rest.iter().take(LONGEST_REMARK).position(|token| {
            depth += i32::from(token.kind == Kind::Open) - i32::from(token.kind == Kind::Close);
            depth == 0
        });
        let Some(inside) = len.map(|len| &rest[..len]) else { return false };
        let is_count = matches!(inside, [Token { kind: Kind::Number(2..), .. }]);
        let changes = is_count
            || has(inside, Role::Repeat)
            || inside.first().is_some_and(|first| first.is(Role::Hedge) || first.word == "then");
        if !changes {
            self.0 = &rest[inside.len() + 1..];
        }
        !changes
    }
}

/// The most tokens of a remark that are looked at, which keeps the time linear.
const LONGEST_REMARK: usize = 64;

impl<'a, 'b> Phrase<'a, 'b> {
    /// Reads moves for as long as there are any. `None` if `tokens` begin with something else.
    pub fn read(tokens: &'b [Token<'a>], convention: Convention) -> Option<Self> {
        let mut cursor = Cursor(tokens);
        cursor.skip(|token| token.is(Role::Lead) || matches!(token.kind, Kind::Comma | Kind::Dash));
        let is_wrapped = cursor.take(|token| token.kind == Kind::Open).is_some();
        let first = cursor.0;
        let mut phrase = Self { plays: Vec::new(), tokens: &[], rest: first, is_order: false };
        let (mut subject, mut is_explained) = (Subject::Unnamed, false);
        // After a dash, an order just explains the move before it.
        while !(is_explained && begins_order(cursor)) {
            let count = phrase.plays.len();
            if phrase.step(&mut cursor, &mut subject, convention).is_none() {
                phrase.plays.truncate(count);
                break;
            }
            phrase.tokens = &first[..first.len() - cursor.0.len()];
            cursor.comment();
            cursor.take(|token| is_wrapped && token.kind == Kind::Close);
            phrase.rest = cursor.0;
            is_explained = cursor.skip(|token| token.kind == Kind::Dash);
            cursor.skip(|token| {
                token.is(Role::Lead) || matches!(token.kind, Kind::Comma | Kind::Arrow)
            });
        }
        (!phrase.plays.is_empty()).then_some(phrase)
    }

    /// Reads one step. Its subject holds for the next, as in `move the blank down, then right`.
    fn step(
        &mut self,
        cursor: &mut Cursor,
        subject: &mut Subject,
        convention: Convention,
    ) -> Option<()> {
        let verb = cursor.take(|token| token.is(Role::Verb));
        let named = cursor.subject();
        if verb.is_some_and(|verb| verb.word == "swap")
            && cursor.skip(|token| matches!(token.word, "with" | "and"))
        {
            let ((Subject::Tile(tile), Subject::Blank)
            | (Subject::Blank | Subject::Unnamed, Subject::Tile(tile))) = (named, cursor.subject())
            else {
                return None;
            };
            self.plays.push(Play::Tile(tile));
            self.is_order = true;
            return Some(());
        }
        if named != Subject::Unnamed {
            *subject = named;
        }
        let mut next = *cursor;
        next.skip(|token| matches!(token.word, "to" | "the" | "moves" | "slides" | "goes"));
        let way = next.take(|token| token.direction().is_some());
        let way = way.inspect(|_| *cursor = next).and_then(|token| token.direction());
        let convention = match (*subject, way) {
            (Subject::Tile(tile), _) => {
                let is_move = way.is_some() || verb.is_some() || convention == Convention::Number;
                let play = way.map_or(Play::Tile(tile), |way| Play::Slide(tile, way));
                return (is_move && named == *subject).then(|| {
                    self.plays.push(play);
                    self.is_order |= verb.is_some();
                });
            }
            (Subject::Blank, _) => Convention::Blank,
            (Subject::SomeTile, _) => Convention::Tile,
            (Subject::Unnamed, _) if convention == Convention::Number => return None,
            (Subject::Unnamed, _) => convention,
        };
        match way {
            Some(way) => self.plays.push(Play::Push(convention.turn(way).into())),
            None => {
                let word = cursor.take(|token| token.kind == Kind::Word)?.word;
                read_word(word.as_bytes(), convention, &mut self.plays).then_some(())?;
            }
        }
        self.is_order |= verb.is_some();
        Some(())
    }

    /// Whether it is one word that prose has too, such as `right`.
    pub fn may_be_prose(&self) -> bool {
        matches!(self.tokens, [only] if only.kind == Kind::Word && !only.is_notation() && !only.is_set_off)
    }

    /// Whether it just names the four directions: up, down, left, right.
    pub fn is_legend(&self) -> bool {
        let way = |play: &Play| match play {
            Play::Push(step) => step.direction() as usize,
            _ => usize::MAX,
        };
        let [a, b, c, d] = &self.plays[..] else { return false };
        way(a) ^ way(b) == 1 && way(c) ^ way(d) == 1 && way(a) ^ way(c) > 1 && self.tokens.len() > 1
    }

    /// Whether nothing follows it.
    pub fn is_all(&self) -> bool {
        self.rest.iter().all(|token| token.kind == Kind::Comma)
    }

    /// Whether what follows it is at most a remark, which holds no further move and no doubt.
    pub fn ends_well(&self) -> bool {
        let rest = &self.rest[..self.rest.len().min(LONGEST_REMARK)];
        let is_pause =
            |token: &Token| matches!(token.kind, Kind::Comma | Kind::Arrow) || token.word == "and";
        let words = &rest[rest.iter().take_while(|token| is_pause(token)).count()..];
        match words {
            [] => self.is_all(),
            // The next key of an object.
            [key, Token { kind: Kind::Colon, .. }, ..] if key.is_set_off => true,
            [first, more @ ..] if matches!(first.kind, Kind::Colon | Kind::Dash) => {
                more.first().is_none_or(|next| !next.is(Role::Hedge) && !next.is(Role::Repeat))
            }
            [first, ..] => {
                let is_board = matches!(first.kind, Kind::Number(_)) && rest[0].kind == Kind::Arrow;
                let is_count = words.get(1).is_some_and(|noun| noun.is(Role::Moves));
                let is_idiom = self.may_be_prose() && words.len() == rest.len();
                (is_board || is_count || first.is(Role::Remark) && !is_idiom) && is_harmless(words)
            }
        }
    }
}

fn begins_order(mut cursor: Cursor) -> bool {
    cursor.take(|token| token.is(Role::Verb)).is_some() || cursor.subject() != Subject::Unnamed
}

fn is_harmless(remark: &[Token]) -> bool {
    let is_place = |before: &Token| {
        matches!(before.word, "the" | "top" | "bottom" | "upper" | "lower")
            || before.kind == Kind::Arrow
    };
    let is_move = |pair: &[Token]| {
        pair[1].is_notation() || pair[1].direction().is_some() && !is_place(&pair[0])
    };
    let remark = remark.split(|token| token.kind == Kind::Open).next().unwrap_or_default();
    let qualifies = remark.iter().any(|token| matches!(token.word, "twice" | "times" | "but"));
    !(qualifies
        || remark.windows(2).any(is_move)
        || has(remark, Role::Hedge)
        || has(remark, Role::Not))
}
