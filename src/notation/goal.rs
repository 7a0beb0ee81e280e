//! Goals, by name or written out.

use std::str::FromStr;

use super::board::shape_with;
use super::{Cells, Half, read_value};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};

/// A goal whose shape may not be known yet: a name, or a board in any notation.
///
/// On 3x3, `last` is `12345678.`, `first` is `.12345678`, and `spiral` or `snail` is `1238.4765`.
/// It may also be a [partial goal](crate::Target).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal(ParsedGoal);

#[derive(Clone, Debug, PartialEq, Eq)]
enum ParsedGoal {
    Shaped(Half),
    Shapeless(Box<Cells>),
}

impl Goal {
    /// The goal's shape, if it was written with rows or made from a [`Board`].
    pub(crate) fn shape(&self) -> Option<Shape> {
        match &self.0 {
            ParsedGoal::Shaped(goal) => Some(goal.shape()),
            ParsedGoal::Shapeless(_) => None,
        }
    }

    /// Whether it names some tile more than once, as its starts then may.
    pub(crate) fn has_repeats(&self) -> bool {
        match &self.0 {
            ParsedGoal::Shaped(goal) => goal.has_repeats(),
            ParsedGoal::Shapeless(cells) => {
                in_any_shape(cells).is_some_and(|goal| goal.has_repeats())
            }
        }
    }

    /// The goal in this shape, whatever its tiles are.
    pub(crate) fn parse(&self, shape: Shape) -> Result<Half> {
        match &self.0 {
            ParsedGoal::Shapeless(cells) => cells.parse_goal(shape),
            ParsedGoal::Shaped(goal) if goal.shape() == shape => Ok(goal.clone()),
            ParsedGoal::Shaped(goal) => Err(Error::input(format!(
                "the goal is {}, but the shape here is {shape}",
                goal.shape()
            ))),
        }
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self(ParsedGoal::Shaped(board.into()))
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cells = read_value(text.as_bytes());
        if let Some(stray) =
            cells.flaw().cloned().filter(|_| !cells.are_boards() && in_any_shape(&cells).is_none())
        {
            return Err(stray
                .map_cause(|cause| format!("{cause}: a goal is a board, last, first or spiral")));
        }
        if let Some(shape) = cells.explicit_shape(1)? {
            return Ok(Self(ParsedGoal::Shaped(cells.parse_half(shape)?)));
        }
        check_shapeless(&cells)?;
        Ok(Self(ParsedGoal::Shapeless(Box::new(cells))))
    }
}

/// The cells as one board of some shape, whatever its tiles are.
fn in_any_shape(cells: &Cells) -> Option<Half> {
    cells.without_rows().parse_half(shape_with(cells.len())?).ok()
}

/// Rejects a goal without rows that is invalid whatever its shape turns out to be.
fn check_shapeless(cells: &Cells) -> Result<()> {
    cells.square(1)?; // Fails for a square above the maximum size.
    let default = Shape::default();
    let is_tiles = !cells.lost_its_blank(default) && cells.name.is_none();
    match shape_with(cells.len()).filter(|&shape| is_tiles && shape != default) {
        // The caller has already checked cells that are not all numbers.
        Some(_) if cells.flaw().is_some() => Ok(()),
        Some(shape) => cells.without_rows().parse_half(shape).map(drop),
        None => cells.parse_goal(default).map(drop),
    }
}
