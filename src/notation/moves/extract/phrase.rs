//! Moves in words: `D -> R`, `down, then right`, `slide 5 up`, `swap the blank with 8`.

use super::tokens::{Token, TokenKind, has};
use super::vocabulary::Cue;
use crate::notation::moves::Convention;
use crate::notation::moves::plain::read_word;
use crate::puzzle::Play;

/// The moves parsed from the start of a token slice.
pub(super) struct Phrase<'a, 'b> {
    pub plays: Vec<Play>,
    /// From the first move to the last.
    pub tokens: &'b [Token<'a>],
    pub rest: &'b [Token<'a>],
    /// Whether it is a command with a verb, such as `slide 5 up`, which is unlikely to be
    /// accidental.
    pub is_command: bool,
}

/// What is said to move: the blank in `move the blank up`, tile 5 in `slide 5 up`.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Unnamed,
    Blank,
    SomeTile,
    Tile(u8),
}

/// The tokens that have not been consumed yet.
#[derive(Clone, Copy)]
struct TokenCursor<'a, 'b>(&'b [Token<'a>]);

impl<'a> TokenCursor<'a, '_> {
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
            Some((token, kind)) if token.is(Cue::Blank) || kind == TokenKind::Number(0) => {
                Subject::Blank
            }
            Some((_, TokenKind::Number(tile @ 1..100))) => Subject::Tile(tile as u8),
            _ if is_tile => {
                *self = next;
                return Subject::SomeTile;
            }
            _ => return Subject::Unnamed,
        };
        next.0 = &next.0[1..];
        next.skip(|token| token.is(Cue::Thing));
        if subject == Subject::Blank {
            next.skip_remark();
        }
        *self = next;
        subject
    }

    /// Skips a remark in parentheses, unless it changes the moves, as `(twice)` does.
    fn skip_remark(&mut self) -> bool {
        let [Token { kind: TokenKind::Open, .. }, rest @ ..] = self.0 else { return false };
        let mut depth = 1;
        let len = rest.iter().take(MAX_REMARK_TOKENS).position(|token| {
            depth += i32::from(token.kind == TokenKind::Open)
                - i32::from(token.kind == TokenKind::Close);
            depth == 0
        });
        let Some(inside) = len.map(|len| &rest[..len]) else { return false };
        let is_count = matches!(inside, [Token { kind: TokenKind::Number(2..), .. }]);
        let changes = is_count
            || has(inside, Cue::Repeat)
            || inside.first().is_some_and(|first| first.is(Cue::Hedge) || first.word == "then");
        if !changes {
            self.0 = &rest[inside.len() + 1..];
        }
        !changes
    }
}

/// How many tokens of a remark are examined. The limit keeps the running time linear.
const MAX_REMARK_TOKENS: usize = 64;

impl<'a, 'b> Phrase<'a, 'b> {
    /// Reads moves for as long as there are any. `None` if `tokens` begin with something else.
    pub fn read(tokens: &'b [Token<'a>], convention: Convention) -> Option<Self> {
        let mut cursor = TokenCursor(tokens);
        cursor.skip(|token| {
            token.is(Cue::Lead) || matches!(token.kind, TokenKind::Comma | TokenKind::Dash)
        });
        let is_wrapped = cursor.take(|token| token.kind == TokenKind::Open).is_some();
        let first = cursor.0;
        let mut phrase = Self { plays: Vec::new(), tokens: &[], rest: first, is_command: false };
        let (mut subject, mut is_explained) = (Subject::Unnamed, false);
        // A command after a dash only explains the previous move: `D - slide 5 up`.
        while !(is_explained && begins_command(cursor)) {
            let count = phrase.plays.len();
            if phrase.step(&mut cursor, &mut subject, convention).is_none() {
                phrase.plays.truncate(count);
                break;
            }
            phrase.tokens = &first[..first.len() - cursor.0.len()];
            cursor.skip_remark();
            cursor.take(|token| is_wrapped && token.kind == TokenKind::Close);
            phrase.rest = cursor.0;
            is_explained = cursor.skip(|token| token.kind == TokenKind::Dash);
            cursor.skip(|token| {
                token.is(Cue::Lead) || matches!(token.kind, TokenKind::Comma | TokenKind::Arrow)
            });
        }
        (!phrase.plays.is_empty()).then_some(phrase)
    }

    /// Parses one step. Its subject carries over to the next: `move the blank down, then right`.
    fn step(
        &mut self,
        cursor: &mut TokenCursor,
        subject: &mut Subject,
        convention: Convention,
    ) -> Option<()> {
        let verb = cursor.take(|token| token.is(Cue::Verb));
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
            self.is_command = true;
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
                    self.is_command |= verb.is_some();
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
                let word = cursor.take(|token| token.kind == TokenKind::Word)?.word;
                read_word(word.as_bytes(), convention, &mut self.plays).then_some(())?;
            }
        }
        self.is_command |= verb.is_some();
        Some(())
    }

    /// Whether it is a single word that could be ordinary English, such as `right`.
    pub fn may_be_prose(&self) -> bool {
        matches!(self.tokens, [only] if only.kind == TokenKind::Word && !only.is_notation() && !only.is_set_off)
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
        self.rest.iter().all(|token| token.kind == TokenKind::Comma)
    }

    /// Whether it is followed by nothing, or by a remark with no further move and no hedging.
    pub fn has_clean_ending(&self) -> bool {
        let rest = &self.rest[..self.rest.len().min(MAX_REMARK_TOKENS)];
        let is_pause = |token: &Token| {
            matches!(token.kind, TokenKind::Comma | TokenKind::Arrow) || token.word == "and"
        };
        let words = &rest[rest.iter().take_while(|token| is_pause(token)).count()..];
        match words {
            [] => self.is_all(),
            // The next key of an object.
            [key, Token { kind: TokenKind::Colon, .. }, ..] if key.is_set_off => true,
            [first, more @ ..] if matches!(first.kind, TokenKind::Colon | TokenKind::Dash) => {
                more.first().is_none_or(|next| !next.is(Cue::Hedge) && !next.is(Cue::Repeat))
            }
            [first, ..] => {
                let is_board =
                    matches!(first.kind, TokenKind::Number(_)) && rest[0].kind == TokenKind::Arrow;
                let is_count = words.get(1).is_some_and(|noun| noun.is(Cue::Moves));
                let is_idiom = self.may_be_prose() && words.len() == rest.len();
                (is_board || is_count || first.is(Cue::Remark) && !is_idiom) && is_harmless(words)
            }
        }
    }
}

fn begins_command(mut cursor: TokenCursor) -> bool {
    cursor.take(|token| token.is(Cue::Verb)).is_some() || cursor.subject() != Subject::Unnamed
}

fn is_harmless(remark: &[Token]) -> bool {
    let is_place = |before: &Token| {
        matches!(before.word, "the" | "top" | "bottom" | "upper" | "lower")
            || before.kind == TokenKind::Arrow
    };
    let is_move = |pair: &[Token]| {
        pair[1].is_notation() || pair[1].direction().is_some() && !is_place(&pair[0])
    };
    let remark = remark.split(|token| token.kind == TokenKind::Open).next().unwrap_or_default();
    let qualifies = remark.iter().any(|token| matches!(token.word, "twice" | "times" | "but"));
    !(qualifies
        || remark.windows(2).any(is_move)
        || has(remark, Cue::Hedge)
        || has(remark, Cue::Not))
}
