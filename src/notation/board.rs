//! Making boards of cells, or saying in the user's terms why they are none.

use std::ops::Range;

use super::cells::{Cells, Gap};
use super::tiles::Written;
use crate::error::{Error, Result, counted};
use crate::puzzle::{Board, MAX_SIDE, Shape};

impl Cells {
    /// The shape that the cells' own rows give, if they are this many boards.
    pub fn own_shape(&self, boards: usize) -> Result<Option<Shape>> {
        let len = self.len() / boards;
        let rows =
            (0..boards).filter_map(|board| self.rows(board * len..(board + 1) * len).ok()?);
        let mut explicit = rows.filter(|rows| rows.gap == Gap::Row);
        let shape = explicit.next().map(|rows| Shape::new(rows.count, rows.cols)).transpose();
        shape.or_else(|error| if self.stray.is_some() { Ok(None) } else { Err(error) })
    }

    /// The square that their number gives, if they are this many boards of 4x4 or more. Fewer
    /// cells are too like a piece of a 3x3 board.
    pub fn square(&self, boards: usize) -> Result<Option<Shape>> {
        let side = (self.len() / boards).isqrt();
        let is_square = side >= 4 && boards * side * side == self.len();
        let is_prose = side > MAX_SIDE && self.stray.is_some();
        (is_square && !is_prose).then(|| Shape::new(side, side)).transpose()
    }

    /// The square of which these are a board or a pair but for a slip, by their number and tiles.
    pub fn nearest_square(&self) -> Option<Shape> {
        let is_near = |&side: &usize| {
            let last_row = side * side - side..side * side;
            [1, 2].iter().any(|boards| self.len().abs_diff(boards * side * side) <= 2)
                && self.values().iter().any(|&tile| last_row.contains(&tile.into()))
        };
        (4..=MAX_SIDE).find(is_near).and_then(|side| Shape::new(side, side).ok())
    }

    /// All the cells as one board of numbers.
    #[inline]
    pub fn board(&self, shape: Shape) -> Result<Board> {
        self.written(shape)?.numbered()
    }

    /// All the cells as one board.
    #[inline]
    pub fn written(&self, shape: Shape) -> Result<Written> {
        if self.len() != shape.cells() || self.name.is_some() {
            return Err(self.misfit(shape));
        }
        self.written_at(0, shape)
    }

    /// Whether there are just the cells for a start and a goal.
    #[inline]
    pub fn is_pair(&self, shape: Shape) -> bool {
        self.len() == if self.name.is_some() { shape.cells() } else { 2 * shape.cells() }
    }

    /// The start and the goal of cells that [are a pair](Self::is_pair).
    #[inline]
    pub fn pair(&self, shape: Shape) -> Result<(Board, Board)> {
        let start = self.written_at(0, shape).map_err(|error| error.about("start"))?;
        start.towards(match self.name {
            Some(name) => name.board(shape).into(),
            None => self.written_at(shape.cells(), shape).map_err(|error| error.about("goal"))?,
        })
    }

    /// Whether there are just the cells for one row of a grid.
    #[inline]
    pub fn is_row(&self, shape: Shape) -> bool {
        self.len() == shape.cols() && self.name.is_none()
    }

    /// Whether the cells are one board, in the rows of its shape.
    pub fn is_grid(&self) -> bool {
        matches!(self.own_shape(1), Ok(Some(shape)) if self.written(shape).is_ok())
    }

    /// Whether the cells are one board or two, in some shape.
    pub fn are_boards(&self) -> bool {
        let len = self.len() / self.board_count();
        shape_with(len).is_some_and(|shape| {
            self.values().chunks(len).all(|cells| Written::new(shape, cells).is_some())
        })
    }

    /// The board that begins at cell `first`.
    #[inline]
    fn written_at(&self, first: usize, shape: Shape) -> Result<Written> {
        let range = first..first + shape.cells();
        let (rows, cells) = (self.match_rows(range.clone(), shape), &self.values()[range]);
        match &self.stray {
            None => rows.and_then(|()| Board::new(shape, cells)).map(Written::from),
            Some(stray) => match Written::new(shape, cells) {
                Some(written) => rows.map(|()| written),
                None => Err(stray.clone()),
            },
        }
    }

    #[inline]
    fn match_rows(&self, range: Range<usize>, shape: Shape) -> Result<()> {
        match self.rows(range) {
            Ok(None) => Ok(()),
            Ok(Some(rows)) if (rows.count, rows.cols) == (shape.rows(), shape.cols()) => Ok(()),
            Ok(Some(rows)) => Shape::new(rows.count, rows.cols).and_then(|own| {
                Err(Error::input(format!("this board is {own}, but the shape here is {shape}")))
            }),
            Err(lengths) => {
                let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
                Err(Error::input(format!(
                    "the rows differ in length: they have {} cells",
                    lengths.join(", ")
                )))
            }
        }
    }

    /// Whether these are the digits of a board, less the blank.
    pub fn lost_its_blank(&self, shape: Shape) -> bool {
        let with_blank = || [&[0], self.values()].concat();
        self.is_one_word()
            && self.len() + 1 == shape.cells()
            && Board::new(shape, &with_blank()).is_ok()
    }

    /// A shape in which these cells would be a board.
    pub fn other_shape(&self) -> Option<Shape> {
        shape_with(self.len()).filter(|&shape| Written::new(shape, self.values()).is_some())
    }

    /// Why the cells are not one board.
    #[cold]
    pub fn misfit(&self, shape: Shape) -> Error {
        let (len, size, other) = (self.len(), shape.cells(), self.other_shape());
        if let Some(stray) = self.stray.as_ref().filter(|_| other.is_none()) {
            return stray.clone();
        }
        if let Some(error) = self.known_mishap(shape) {
            return error;
        }
        let is_long = len > size + size / 2;
        if let (false, Err(error)) = (is_long && other.is_none(), self.match_rows(0..len, shape)) {
            return error;
        }
        let found = format!("found {}, but a {shape} board has {size}", counted(len, "cell"));
        match other {
            Some(other) => Error::input(found)
                .hint(format!("if none is amiss, give its shape, such as {{shape={other}}}")),
            None if is_long => Error::input(found).hint(format!(" and a pair {}", 2 * size)),
            None => Error::input(found),
        }
    }

    fn known_mishap(&self, shape: Shape) -> Option<Error> {
        let len = self.len();
        Some(match self.values() {
            _ if self.name.is_some() => Error::input("a goal's name stands where a start should"),
            [] => Error::input("there is no board here"),
            _ if self.lost_its_blank(shape) => {
                Error::input(format!("{len} digits and no blank are ambiguous")).hint(
                    "a spreadsheet may have dropped a leading `0` or a final `.`; format the \
                     column as text",
                )
            }
            [0, 0, ..] if self.is_one_word() && len == shape.cells() + 1 => {
                Error::input("the blank appears twice").hint(
                    "a spreadsheet seems to have put a `0` before the leading `.`: format the \
                     column as text",
                )
            }
            _ => return None,
        })
    }
}

/// The squarest shape with this many cells. Cells that make a board make one in each such shape.
pub(super) fn shape_with(cells: usize) -> Option<Shape> {
    let rows = (2..=cells.isqrt().min(MAX_SIDE)).rev().find(|&rows| cells.is_multiple_of(rows))?;
    Shape::new(rows, cells / rows).ok()
}
