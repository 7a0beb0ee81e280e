//! The size of a board.

use std::fmt;
use std::str::FromStr;

use super::{Direction, Metric, Order};
use crate::error::{Error, Result, quote};

pub(crate) const MAX_SIDE: usize = 10;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// Rows by columns: each from 2 to 10. The default is 3x3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    pub(super) rows: u8,
    pub(super) cols: u8,
}

impl Shape {
    pub(crate) const EIGHT: Self = Self { rows: 3, cols: 3 };
    pub(crate) const FIFTEEN: Self = Self { rows: 4, cols: 4 };
    pub(crate) const TWENTY_FOUR: Self = Self { rows: 5, cols: 5 };

    /// The shape with this many rows and columns, if it is within the limits.
    pub fn new(rows: usize, cols: usize) -> Result<Self> {
        if rows < 2 || cols < 2 {
            Err(Error::input(format!("a {rows}x{cols} board needs at least 2 rows and 2 columns")))
        } else if rows.max(cols) > MAX_SIDE {
            Err(Error::input(format!(
                "a {rows}x{cols} board is over the limit of 10 rows and 10 columns"
            )))
        } else {
            Ok(Self { rows: rows as u8, cols: cols as u8 })
        }
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    #[inline]
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    #[inline]
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Rejects a goal whose shape differs from this one, which is its start's.
    #[inline]
    pub(crate) fn check_goal(self, goal: Self) -> Result<()> {
        if self == goal {
            return Ok(());
        }
        Err(Error::input(format!("the start is {self} but the goal is {goal}")))
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// This shape or its transpose, whichever has no more columns than rows.
    pub(crate) fn tall(self) -> Self {
        if self.cols > self.rows { self.transposed() } else { self }
    }

    /// The cell one step from `cell`, unless that is off the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        // A table, because a branch on each move's direction would be unpredictable.
        static NEIGHBOURS: [[[u8; 4]; MAX_CELLS]; MAX_SIDE + 1] = {
            let mut neighbours = [[[u8::MAX; 4]; MAX_CELLS]; MAX_SIDE + 1];
            let mut at = 0;
            while at < (MAX_SIDE - 1) * MAX_CELLS {
                let (cols, cell) = ((2 + at / MAX_CELLS) as u8, (at % MAX_CELLS) as u8);
                let left = if cell % cols > 0 { cell - 1 } else { u8::MAX };
                let right = if (cell + 1) % cols > 0 { cell + 1 } else { u8::MAX };
                neighbours[cols as usize][cell as usize] =
                    [cell.wrapping_sub(cols), cell + cols, left, right];
                at += 1;
            }
            neighbours
        };
        Some(NEIGHBOURS[self.cols()][cell][direction as usize].into())
            .filter(|&next| next < self.cells())
    }

    /// The fewest steps from one cell to another.
    #[inline]
    pub(crate) fn steps_between(self, from: usize, to: usize) -> usize {
        let cols = self.cols();
        (from / cols).abs_diff(to / cols) + (from % cols).abs_diff(to % cols)
    }

    /// Whether moving the blank between two cells changes the parity of the tiles' reading order.
    ///
    /// A vertical move carries one tile past `cols - 1` others; a horizontal one past none.
    #[inline]
    pub(crate) fn flips_parity(self, from: usize, to: usize) -> bool {
        self.cols.is_multiple_of(2) && (from / self.cols() + to / self.cols()) % 2 == 1
    }
}

impl Metric {
    /// The maximum number of tiles that one move may push, on any shape.
    pub(crate) fn max_push(self) -> usize {
        match self {
            Self::Stm => 1,
            Self::Mtm => MAX_SIDE - 1,
        }
    }
}

impl Order {
    /// The order to solve a board of this shape in. Above 16 cells, finding the first solution in an
    /// order takes several times as long as finding any, so that is done only if it is required.
    pub(crate) fn for_shape(self, shape: Shape) -> Self {
        Self { is_required: self.is_required || shape.cells() <= Shape::FIFTEEN.cells(), ..self }
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::EIGHT
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl FromStr for Shape {
    type Err = Error;

    /// Reads `RxC`, such as `3x4`.
    fn from_str(text: &str) -> Result<Self> {
        let sides = text.split_once(['x', 'X', '×']);
        match sides.map(|(rows, cols)| (rows.parse(), cols.parse())) {
            Some((Ok(rows), Ok(cols))) => Self::new(rows, cols),
            _ => Err(Error::input(format!(
                "{} is not a shape: write rows x columns, such as 3x4",
                quote(text)
            ))),
        }
    }
}
