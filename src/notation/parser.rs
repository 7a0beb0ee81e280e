//! Reading single boards and pairs, and settling their shape.

use std::str::FromStr;

use super::{Cells, read_value};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};

/// Reads boards in any notation: `123.46758`, `1 2 3/0 4 6/7 5 8`, nested lists, or a grid over
/// several lines.
///
/// By default a board's own rows tell its shape, and one without rows is 3x3. For just that,
/// use [`str::parse`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parser {
    pub(crate) shape: Option<Shape>,
    pub(crate) fallback: Shape,
}

impl Parser {
    /// Demands this shape, if there is one: a board whose rows say otherwise is an error.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// Assumes this shape for boards without rows of their own.
    pub fn fallback(self, fallback: Shape) -> Self {
        Self { fallback, ..self }
    }

    /// Reads one board.
    pub fn board(&self, text: &str) -> Result<Board> {
        let cells = read_value(text.as_bytes());
        cells.board(self.shape_of(&cells, 1)?)
    }

    /// Reads one board, or a goal's name: `last`, `first`, `spiral` or `snail`.
    pub fn goal(&self, text: &str) -> Result<Board> {
        let cells = read_value(text.as_bytes());
        cells.goal(self.shape_of(&cells, 1)?)
    }

    /// Reads a start and a goal. The rows of either tell the shape of both.
    pub fn pair(&self, start: &str, goal: &str) -> Result<(Board, Board)> {
        self.pair_of(&read_value(start.as_bytes()), &read_value(goal.as_bytes()))
    }

    #[inline]
    pub(crate) fn pair_of(&self, start: &Cells, goal: &Cells) -> Result<(Board, Board)> {
        let fallback = || self.fallback(goal.own_shape(1).ok().flatten().unwrap_or(self.fallback));
        let shape = self.shape.map_or_else(|| fallback().shape_of(start, 1), Ok);
        let start =
            shape.and_then(|shape| start.board(shape)).map_err(|error| error.about("start"))?;
        let goal = goal.goal(start.shape()).map_err(|error| {
            let alone = self.shape_of(goal, 1).and_then(|shape| goal.board(shape));
            alone
                .ok()
                .and_then(|alone| start.match_shape(&alone).err())
                .unwrap_or(error.about("goal"))
        })?;
        Ok((start, goal))
    }

    /// The shape for a line that holds this many boards.
    #[inline]
    pub(crate) fn shape_of(&self, cells: &Cells, boards: usize) -> Result<Shape> {
        match self.shape {
            Some(shape) => Ok(shape),
            None => Ok(cells.own_shape(boards)?.unwrap_or(self.fallback)),
        }
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::default().board(text)
    }
}
