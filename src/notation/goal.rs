//! Goals, by name or written out.

use std::str::FromStr;

use super::board::shape_with;
use super::{Cells, Written, read_value};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Direction, MAX_CELLS, Shape};

/// A goal whose shape may not be known yet: a name, or a board in any notation.
///
/// On 3x3, `last` is `12345678.`, `first` is `.12345678`, and `spiral` or `snail` is `1238.4765`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal(Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Kind {
    Shaped(Written),
    Shapeless(Box<Cells>),
}

impl Goal {
    /// The goal's shape, where its own rows tell it.
    pub fn shape(&self) -> Option<Shape> {
        match &self.0 {
            Kind::Shaped(goal) => Some(goal.board.shape()),
            Kind::Shapeless(_) => None,
        }
    }

    /// The goal as a board of this shape. Letters as tiles are numbered in alphabetical order.
    pub fn board(&self, shape: Shape) -> Result<Board> {
        self.written(shape).map(|goal| goal.board)
    }

    pub(crate) fn written(&self, shape: Shape) -> Result<Written> {
        match &self.0 {
            Kind::Shapeless(cells) => cells.goal(shape),
            Kind::Shaped(goal) if goal.board.shape() == shape => Ok(*goal),
            Kind::Shaped(goal) => Err(Error::input(format!(
                "the goal is {}, but the shape here is {shape}",
                goal.board.shape()
            ))),
        }
    }
}

impl From<Board> for Goal {
    fn from(board: Board) -> Self {
        Self(Kind::Shaped(board.into()))
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let cells = read_value(text.as_bytes());
        if let Some(stray) = cells.stray.clone().filter(|_| !cells.are_boards()) {
            return Err(stray
                .map_cause(|cause| format!("{cause}: a goal is a board, last, first or spiral")));
        }
        if let Some(shape) = cells.own_shape(1)? {
            return Ok(Self(Kind::Shaped(cells.written(shape)?)));
        }
        cells.square(1)?;
        let usual = Shape::default();
        let is_tiles = !cells.lost_its_blank(usual) && cells.name.is_none();
        match shape_with(cells.len()).filter(|&shape| is_tiles && shape != usual) {
            Some(_) if cells.stray.is_some() => {}
            Some(shape) => _ = Board::new(shape, cells.values())?,
            None => _ = cells.goal(usual)?,
        }
        Ok(Self(Kind::Shapeless(Box::new(cells))))
    }
}

impl Cells {
    /// All the cells as a goal: a board, or a name.
    #[inline]
    pub fn goal(&self, shape: Shape) -> Result<Written> {
        match self.name {
            Some(name) if self.len() == 0 => Ok(name.board(shape).into()),
            _ => self.written(shape),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Named {
    Last,
    First,
    Spiral,
}

impl Named {
    /// The name that is all of `text`, but for closing quotes and brackets.
    pub(super) fn ending(text: &[u8]) -> Option<Self> {
        let names = [
            ("last", Self::Last),
            ("first", Self::First),
            ("spiral", Self::Spiral),
            ("snail", Self::Spiral),
        ];
        names.into_iter().find_map(|(name, named)| {
            let (word, rest) = text.split_at_checked(name.len())?;
            let closes = || rest.len() < 8 && rest.iter().all(|byte| b"\"')] ".contains(byte));
            (word.eq_ignore_ascii_case(name.as_bytes()) && closes()).then_some(named)
        })
    }

    pub fn board(self, shape: Shape) -> Board {
        match self {
            Self::Last => Board::ordered(shape, shape.cells() - 1),
            Self::First => Board::ordered(shape, 0),
            Self::Spiral => spiral(shape),
        }
    }
}

/// The tiles clockwise from the top left corner inwards, and the blank where they end.
fn spiral(shape: Shape) -> Board {
    let (mut cells, mut cell, mut turns) = ([0; MAX_CELLS], 0, 0);
    let clockwise = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    for tile in 1..shape.cells() as u8 {
        cells[cell] = tile;
        cell = loop {
            match shape.neighbour(cell, clockwise[turns % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turns += 1,
            }
        };
    }
    Board::from_fn(shape, |cell| cells[cell])
}
