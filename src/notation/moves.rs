//! Moves, from and to text.

use std::str::FromStr;

use super::unicode::to_ascii;
use crate::error::{Error, Result, choose, quote};
use crate::puzzle::{Board, Direction, Move, Order};
use crate::solver::{Attempt, Claim, Play};

/// The solution of a start that cannot reach its goal.
pub(super) const UNSOLVABLE: &str = "unsolvable";

/// In the order of [`Direction::ALL`].
const WORDS: [&[u8]; 4] = [b"up", b"down", b"left", b"right"];

const LETTERS: [Option<Direction>; 256] = {
    let (mut letters, mut at) = ([None; 256], 0);
    while at < 4 {
        letters[WORDS[at][0] as usize] = Some(Direction::ALL[at]);
        letters[WORDS[at][0].to_ascii_uppercase() as usize] = Some(Direction::ALL[at]);
        at += 1;
    }
    letters
};

/// What a written move names. Other tools disagree about this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// `U D L R` say where the blank goes.
    #[default]
    Blank,
    /// `U D L R` say where the tile goes.
    Tile,
    /// The number of the tile that moves; of a push, the farthest.
    Number,
}

impl Convention {
    /// From a letter's direction to the blank's, or back.
    #[inline]
    fn turn(self, direction: Direction) -> Direction {
        Direction::ALL[direction as usize ^ usize::from(self == Self::Tile)]
    }
}

impl FromStr for Convention {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose(
            "a convention",
            text,
            &[("blank", Self::Blank), ("tile", Self::Tile), ("number", Self::Number)],
        )
    }
}

/// How to write moves, and so which solution is the first. The default is `blank` and `DLRU`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveStyle {
    convention: Convention,
    order: Order,
    /// By the blank's direction.
    letters: [u8; 4],
}

impl Default for MoveStyle {
    fn default() -> Self {
        Self { convention: Convention::Blank, order: Order::default(), letters: *b"UDLR" }
    }
}

impl MoveStyle {
    /// `order`, such as `DLRU` or `udlr`, ranks the printed letters and sets their case.
    /// Under [`Convention::Number`] it ranks the blank's directions.
    pub fn new(convention: Convention, order: &str) -> Result<Self> {
        let refusal = || {
            Error::input(format!("{} is not an order: write U, D, L and R once each", quote(order)))
        };
        let written = <[u8; 4]>::try_from(order.as_bytes()).map_err(|_| refusal())?;
        let (mut directions, mut letters) = (Direction::ALL, [0; 4]);
        for (direction, letter) in directions.iter_mut().zip(written) {
            *direction = convention.turn(LETTERS[usize::from(letter)].ok_or_else(refusal)?);
            letters[*direction as usize] = letter;
        }
        Ok(Self { convention, order: Order::new(directions).map_err(|_| refusal())?, letters })
    }

    /// The order to ask a table for, so that solutions come in the order of their letters.
    pub fn order(&self) -> Order {
        self.order
    }

    /// `moves`, played from `start`, as text.
    pub fn format(&self, start: &Board, moves: &[Move]) -> String {
        let mut text = Vec::new();
        self.write(start, moves, &mut text);
        text.into_iter().map(char::from).collect()
    }

    /// `moves` as text, or the word for there being no way.
    pub(crate) fn format_solution(&self, start: &Board, moves: Option<&[Move]>) -> String {
        moves.map_or_else(|| UNSOLVABLE.into(), |moves| self.format(start, moves))
    }

    /// Whether moves are written without a look at the board.
    pub(crate) fn is_letters(&self) -> bool {
        self.convention != Convention::Number
    }

    /// Writes `moves`, or the word for there being no way.
    #[inline]
    pub(crate) fn write_solution(&self, start: &Board, moves: Option<&[Move]>, out: &mut Vec<u8>) {
        match moves {
            Some(moves) => self.write(start, moves, out),
            None => out.extend_from_slice(UNSOLVABLE.as_bytes()),
        }
    }

    fn write(&self, start: &Board, moves: &[Move], out: &mut Vec<u8>) {
        let letter = |step: &Move| self.letters[step.direction() as usize];
        if self.convention == Convention::Number {
            let boards = moves.iter().scan(*start, |board, &step| {
                let next = board.play(step)?;
                Some(std::mem::replace(board, next).cells()[next.blank()])
            });
            for (at, tile) in boards.enumerate() {
                out.extend((at > 0).then_some(b' '));
                out.extend((tile >= 10).then_some(b'0' + tile / 10));
                out.push(b'0' + tile % 10);
            }
        } else {
            let (first, mut has_push) = (out.len(), false);
            out.extend(moves.iter().map(|step| {
                has_push |= step.tiles() > 1;
                letter(step)
            }));
            if !has_push {
                return;
            }
            out.truncate(first);
            for step in moves {
                out.push(letter(step));
                out.extend((step.tiles() > 1).then(|| b'0' + step.tiles() as u8));
            }
        }
    }
}

impl Attempt {
    /// Reads an answer: letters in either case (`RDL`), counts (`R2`) or words (`up, left`), or
    /// tile numbers; as a string or a list; after an optional label (`Moves:`). `unsolvable` and
    /// `-1` claim that there is no way.
    ///
    /// Nothing is ever skipped: if any part is not understood, the whole attempt is unreadable.
    pub fn parse(text: &str, convention: Convention) -> Self {
        let mut attempt = Self::default();
        attempt.read(text.as_bytes(), convention);
        attempt
    }

    /// [`Attempt::parse`] into memory that is reused.
    pub(crate) fn read(&mut self, text: &[u8], convention: Convention) {
        self.clear();
        let mut only_letters = convention != Convention::Number;
        self.plays.extend(text.iter().map(|&byte| {
            let letter = LETTERS[usize::from(byte)];
            only_letters &= letter.is_some();
            Play::Push(convention.turn(letter.unwrap_or(Direction::Up)).into())
        }));
        if only_letters {
            return;
        }
        self.plays.clear();
        let text = to_ascii(text);
        let mut tokens = tokens(without_label(&text)).peekable();
        let claim =
            |token: &&[u8]| token.eq_ignore_ascii_case(UNSOLVABLE.as_bytes()) || *token == b"-1";
        if tokens.next_if(claim).is_some() {
            self.claim =
                if tokens.next().is_none() { Claim::Unsolvable } else { Claim::Unreadable };
        } else if !tokens.all(|token| read_token(token, convention, &mut self.plays).is_some()) {
            self.plays.clear();
            self.claim = Claim::Unreadable;
        }
    }
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| b" \t\r\n,;[]()\"'".contains(byte)).filter(|token| !token.is_empty())
}

/// Only known words make a label: any others, as in `No solution:`, may change what is meant.
fn without_label(text: &[u8]) -> &[u8] {
    const LABELS: &str = "action actions answer best directions final move moves my optimal output \
                          path plan result route sequence shortest solution steps the tiles";
    let Some(colon) = memchr::memchr(b':', text) else { return text };
    let is_known =
        |word: &[u8]| LABELS.split(' ').any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let mut words = tokens(&text[..colon]).peekable();
    if words.peek().is_some() && words.all(is_known) { &text[colon + 1..] } else { text }
}

fn read_token(mut token: &[u8], convention: Convention, plays: &mut Vec<Play>) -> Option<()> {
    if convention == Convention::Number {
        let (tile, rest) = number(token);
        return (rest.is_empty() && token.len() <= 2).then(|| plays.extend(tile.map(Play::Tile)));
    }
    while let Some(&first) = token.first() {
        let direction = LETTERS[usize::from(first)]?;
        let word = WORDS[direction as usize];
        let is_word = token.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word));
        let (count, rest) = number(&token[if is_word { word.len() } else { 1 }..]);
        let tiles = Some(count.unwrap_or(1)).filter(|&tiles| tiles > 0)?;
        plays.push(Play::Push(Move::new(convention.turn(direction), tiles)));
        token = rest;
    }
    Some(())
}

/// The number that `text` begins with, at most 255, and what follows it.
fn number(text: &[u8]) -> (Option<u8>, &[u8]) {
    let (digits, rest) =
        text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let value = digits
        .iter()
        .fold(0u8, |value, digit| value.saturating_mul(10).saturating_add(digit - b'0'));
    ((!digits.is_empty()).then_some(value), rest)
}
