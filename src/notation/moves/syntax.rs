//! How moves are written: their letters, and what those mean.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, choose};
use crate::puzzle::{Direction, LetterSet, TileNames};

/// What is printed instead of moves when a start cannot reach its goal.
pub(crate) const UNSOLVABLE: &str = "unsolvable";

/// The directions' names, in the order of [`Direction::ALL`].
pub(super) const WORDS: [&[u8]; 4] = [b"up", b"down", b"left", b"right"];

/// Maps the bytes `UDLR` and `udlr` to their directions.
pub(super) const LETTERS: [Option<Direction>; 256] = {
    let (mut letters, mut at) = ([None; 256], 0);
    while at < 4 {
        letters[WORDS[at][0] as usize] = Some(Direction::ALL[at]);
        letters[WORDS[at][0].to_ascii_uppercase() as usize] = Some(Direction::ALL[at]);
        at += 1;
    }
    letters
};

/// How to interpret a written move. Tools differ in this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Convention {
    /// `U D L R` say where the blank goes.
    #[default]
    Blank,
    /// `U D L R` say where the tile goes.
    Tile,
    /// A move is the number or the letter on the tile that moves. A push names the tile farthest from the blank.
    Number,
}

const CONVENTIONS: [(&str, Convention); 3] =
    [("blank", Convention::Blank), ("tile", Convention::Tile), ("number", Convention::Number)];

impl Convention {
    /// Rejects a convention in which moves on tiles with these `names` cannot be written.
    pub(crate) fn check_fit(self, names: &TileNames) -> Result<()> {
        if self == Self::Number && names.has_repeats() {
            let error =
                Error::input("some tiles are equal, so a tile's name does not say which moves");
            return Err(
                error.hint("write directions, with {convention=blank} or {convention=tile}")
            );
        }
        Ok(())
    }

    /// The convention in which each letter means the opposite direction.
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Tile { Self::Blank } else { Self::Tile }
    }

    /// Converts a written direction to the blank's direction, or back: `Tile` reverses it.
    #[inline]
    pub(super) fn turn(self, direction: Direction) -> Direction {
        Direction::ALL[direction as usize ^ usize::from(self == Self::Tile)]
    }
}

impl FromStr for Convention {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("a convention", text, &CONVENTIONS)
    }
}

impl fmt::Display for Convention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(CONVENTIONS[*self as usize].0)
    }
}

/// How the moves of an answer are written.
#[derive(Clone, Copy)]
pub(crate) struct MoveSyntax {
    pub convention: Convention,
    /// A larger number is not a tile.
    max_tile: u16,
    /// The letters on the tiles, if they have letters in place of numbers.
    pub(super) letters: Option<LetterSet>,
}

impl MoveSyntax {
    /// For a question whose tiles have these `names`.
    #[inline]
    pub fn new(convention: Convention, names: &TileNames) -> Self {
        Self {
            convention,
            max_tile: names.largest().unwrap_or(0).max(99),
            letters: names.letters(),
        }
    }

    /// The name of the tile with this number, if there can be one.
    pub(super) fn tile(self, number: u32) -> Option<u16> {
        number.try_into().ok().filter(|&tile| tile <= self.max_tile && self.letters.is_none())
    }

    pub fn names_tiles(self) -> bool {
        self.convention == Convention::Number
    }
}

impl From<Convention> for MoveSyntax {
    #[inline]
    fn from(convention: Convention) -> Self {
        Self::new(convention, &TileNames::Usual)
    }
}
