//! Moves, from and to text.

mod extract;
mod plain;
mod style;

use std::str::FromStr;

pub use style::MoveStyle;

use crate::error::{Error, Result, choose};
use crate::puzzle::Direction;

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
    /// The one under which each letter means the other way.
    pub(crate) fn opposite(self) -> Self {
        if self == Self::Tile { Self::Blank } else { Self::Tile }
    }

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
