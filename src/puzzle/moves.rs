//! Moves, and the two ways to count them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, choose};

/// Where the **blank** goes. The tile that it trades places with goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
}

impl Direction {
    /// Up, down, left, right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The direction that undoes this one.
    #[inline]
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}

/// A move: the blank goes one or more cells in a [`Direction`], and the tiles that it passes each
/// shift one cell the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    direction: Direction,
    tiles: u8,
}

impl Move {
    #[inline]
    pub(crate) const fn new(direction: Direction, tiles: u8) -> Self {
        Self { direction, tiles }
    }

    /// Where the blank goes.
    #[inline]
    pub fn direction(self) -> Direction {
        self.direction
    }

    /// How many tiles are pushed: always 1 under [`Metric::Stm`].
    #[inline]
    pub fn tiles(self) -> usize {
        self.tiles.into()
    }

    /// The move that undoes this one.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }
}

impl From<Direction> for Move {
    /// The move of one tile.
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::new(direction, 1)
    }
}

/// Breaks ties between equally good moves, by the blank's direction.
///
/// Of two pushes in one direction the shorter comes first. The default is down, left, right, up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub(crate) directions: [Direction; 4],
    /// Whether a search must find the first solution in this order.
    pub(crate) is_required: bool,
}

impl Order {
    /// Takes whichever shortest solution is found first, which makes a search several times as fast.
    /// With several threads and no limit on the effort, that may vary from run to run. Lists of moves
    /// and of solutions are still in the default order.
    pub const ANY: Self = Self {
        directions: [Direction::Down, Direction::Left, Direction::Right, Direction::Up],
        is_required: false,
    };

    /// Prefers the directions in the given order. Each must appear exactly once.
    pub fn new(directions: [Direction; 4]) -> Result<Self> {
        if Direction::ALL.iter().all(|direction| directions.contains(direction)) {
            return Ok(Self { directions, is_required: true });
        }
        Err(Error::input("an order has each of the four directions once, as in DLRU"))
    }

    /// The directions, from first to last.
    pub fn directions(self) -> [Direction; 4] {
        self.directions
    }
}

impl Default for Order {
    fn default() -> Self {
        Self { is_required: true, ..Self::ANY }
    }
}

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The single-tile metric: one tile a move.
    #[default]
    Stm,
    /// The multi-tile metric: a straight push of any number of tiles is one move.
    Mtm,
}

impl fmt::Display for Metric {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Stm => "stm",
            Self::Mtm => "mtm",
        })
    }
}

impl FromStr for Metric {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("a metric", text, &[("stm", Self::Stm), ("mtm", Self::Mtm)])
    }
}
