//! Converting parsed cells to boards, with error messages that explain what is wrong.

use std::ops::Range;

use super::cells::{ANY, Cells, Gap, INVALID, LETTER, LETTER_X, MAYBE_BLANK};
use super::scan::MISPLACED_WILDCARD;
use super::tiles::number_tiles;
use crate::error::{Error, Result, counted};
use crate::puzzle::{Board, MAX_SIDE, Shape, SmallBoard};

pub(super) const REPEATS_HINT: &str =
    "; tiles may repeat only if both a start and its goal show that";
const STARS_HINT: &str = "; several `*` stand for any tiles only in a goal to solve for";

/// The cells that are equal to an earlier one.
pub(super) fn repeats_in(cells: &[u8]) -> impl Iterator<Item = u8> {
    (0..cells.len()).filter(|&at| cells[..at].contains(&cells[at])).map(|at| cells[at])
}

impl Cells {
    /// The shape given by explicit row separators, such as 2x3 for `123/450`, if there are any.
    /// `boards` is how many boards the cells hold.
    pub fn explicit_shape(&self, boards: usize) -> Result<Option<Shape>> {
        let len = self.len() / boards;
        let rows =
            (0..boards).filter_map(|board| self.rows(board * len..(board + 1) * len).ok()?);
        let mut explicit = rows.filter(|rows| rows.gap == Gap::Row);
        let shape = explicit.next().map(|rows| Shape::new(rows.count, rows.cols)).transpose();
        shape.or_else(|error| if self.stray.is_some() { Ok(None) } else { Err(error) })
    }

    /// The square shape implied by the number of cells, such as 4x4 for 16 cells per board. Squares
    /// below 4x4 are not inferred: four cells could be part of a 3x3 board.
    pub fn square(&self, boards: usize) -> Result<Option<Shape>> {
        let side = (self.len() / boards).isqrt();
        let is_square = side >= 4 && boards * side * side == self.len();
        let is_prose = side > MAX_SIDE && self.stray.is_some();
        (is_square && !is_prose).then(|| Shape::new(side, side)).transpose()
    }

    /// The square shape, 4x4 or larger, that was probably meant: the cell count is within two of a
    /// board or a pair, and some tile belongs to that shape's last row.
    pub fn nearest_square(&self) -> Option<Shape> {
        let is_near = |&side: &usize| {
            let last_row = side * side - side..side * side;
            [1, 2].iter().any(|boards| self.len().abs_diff(boards * side * side) <= 2)
                && self.values().iter().any(|&tile| last_row.contains(&tile.into()))
        };
        (4..=MAX_SIDE).find(is_near).and_then(|side| Shape::new(side, side).ok())
    }

    /// Converts the cells to exactly one board. Its tiles must be the usual numbers.
    #[inline]
    pub fn board(&self, shape: Shape) -> Result<Board> {
        self.parse_board(shape)?.numbered()
    }

    /// Converts the cells to exactly one board, whose tiles may be letters or any numbers.
    #[inline]
    pub fn parse_board(&self, shape: Shape) -> Result<SmallBoard> {
        if self.len() != shape.cells() || self.name.is_some() {
            return Err(self.not_a_board(shape));
        }
        self.parse_board_at(0, shape)
    }

    /// Whether the cell count fits a start followed by a goal or a goal's name.
    #[inline]
    pub fn is_pair(&self, shape: Shape) -> bool {
        self.len() == if self.name.is_some() { shape.cells() } else { 2 * shape.cells() }
    }

    /// Whether the cell count fits exactly one row of a grid.
    #[inline]
    pub fn is_row(&self, shape: Shape) -> bool {
        self.len() == shape.cols() && self.name.is_none()
    }

    /// Whether the cells are one valid board with explicit rows, and without [other
    /// numbers](SmallBoard::has_other_numbers).
    pub fn is_grid(&self) -> bool {
        let board = self.explicit_shape(1).ok().flatten().map(|shape| self.parse_board(shape));
        matches!(board, Some(Ok(board)) if !board.has_other_numbers())
    }

    /// Whether the cells are one or two valid boards of any shape.
    pub fn are_boards(&self) -> bool {
        let len = self.len() / self.board_count();
        shape_with(len).is_some_and(|shape| {
            self.values().chunks(len).all(|cells| number_tiles(shape, cells).is_some())
        })
    }

    /// The board that begins at cell `first`.
    #[inline]
    pub(super) fn parse_board_at(&self, first: usize, shape: Shape) -> Result<SmallBoard> {
        let range = first..first + shape.cells();
        let rows = self.check_rows(range.clone(), shape);
        let cells = &self.values()[range.clone()];
        let usual = match &self.stray {
            _ if !self.written.are_usual() => None,
            None => Board::from_tiles(shape, cells.iter().copied()).map(SmallBoard::from),
            Some(_) => SmallBoard::of_cells(shape, cells, self.capitals),
        };
        match usual.or_else(|| SmallBoard::of_any_numbers(shape, cells, &self.written)) {
            Some(board) => rows.map(|()| board),
            None if self.has_wildcards_in(range) && !cells.contains(&ANY) => {
                rows.and(Err(self.invalid_tiles(shape, cells).add_hint(STARS_HINT)))
            }
            None if self.stray.is_none() => rows.and(Err(self.invalid_tiles(shape, cells))),
            None => Err(self.invalid_tiles(shape, cells)),
        }
    }

    /// Explains why `cells`, which are as many as the shape has, are no board.
    #[cold]
    fn invalid_tiles(&self, shape: Shape, cells: &[u8]) -> Error {
        let times = |value| cells.iter().filter(|&&cell| cell == value).count();
        let are_letters = times(0) == 1 && cells.iter().all(|&cell| cell == 0 || cell >= LETTER);
        let repeated_letter = (b'a'..=b'z').find(|letter| times(LETTER + (letter - b'a')) > 1);
        let is_usual = |&cell: &u8| usize::from(cell) < cells.len();
        let has_other_numbers =
            2 * cells.iter().filter(|cell| is_usual(cell)).count() < cells.len();
        let repeated = cells.iter().find(|&&cell| cell > 0 && times(cell) > 1);
        let lacks_blank = !cells.iter().any(|&cell| matches!(cell, 0 | LETTER_X | MAYBE_BLANK..));
        let repeats = repeats_in(cells).count();
        match (&self.stray, repeated_letter.map(char::from)) {
            _ if times(ANY) > 0 && times(INVALID) == 0 => {
                Error::input("this board has a `?`").hint(MISPLACED_WILDCARD)
            }
            _ if lacks_blank && 3 * repeats > cells.len() => Error::input("the board has no blank"),
            (_, Some(letter)) if are_letters => {
                Error::input(format!("the letter `{letter}` is on more than one tile"))
                    .hint(REPEATS_HINT)
            }
            _ if times(MAYBE_BLANK) == 2 && self.strays() == 2 && times(0) == 0 => {
                Error::input("the blank appears twice")
            }
            (Some(stray), _)
                if cells.iter().any(|&cell| cell >= LETTER) || !self.looks_partial() =>
            {
                stray.clone()
            }
            _ if self.has_null && times(0) > 1 && cells.iter().all(is_usual) => {
                Error::input("a cell is null or empty, and another one is the blank")
            }
            _ => match repeated.filter(|_| has_other_numbers) {
                Some(tile) => Error::input(format!("{tile} appears more than once")),
                None => Board::new(shape, cells).expect_err("they are no board"),
            },
        }
    }

    #[inline]
    pub(super) fn check_rows(&self, range: Range<usize>, shape: Shape) -> Result<()> {
        if let Some(size) = self.size.filter(|size| size.tall() != shape.tall()) {
            return Err(Error::input(format!(
                "the size says {size}, but the shape here is {shape}"
            )));
        }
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

    /// Whether these are a board's digits with only the blank missing, such as `12345678`.
    pub fn lost_its_blank(&self, shape: Shape) -> bool {
        let with_blank = || [&[0], self.values()].concat();
        self.is_one_word()
            && self.len() + 1 == shape.cells()
            && Board::new(shape, &with_blank()).is_ok()
    }

    /// A shape in which these cells would be a valid board, ignoring their rows.
    pub fn other_shape(&self) -> Option<Shape> {
        shape_with(self.len()).filter(|&shape| number_tiles(shape, self.values()).is_some())
    }

    /// Builds the error that explains why the cells are not one board of this shape.
    #[cold]
    pub fn not_a_board(&self, shape: Shape) -> Error {
        let (len, size, other) = (self.len(), shape.cells(), self.other_shape());
        let rows = || self.explicit_shape(1).ok().flatten().filter(|own| own.cells() == len);
        let is_board =
            || other.is_some() || rows().is_some_and(|own| self.parse_half_at(0, own).is_ok());
        if let Some(stray) = self.flaw().filter(|_| !is_board()) {
            return stray.clone();
        }
        if let Some(error) = self.common_mistake(shape) {
            return error;
        }
        let is_long = len > size + size / 2;
        let may_be_pair = is_long && !is_board();
        if !may_be_pair && let Err(error) = self.check_rows(0..len, shape) {
            return error;
        }
        let found = format!("found {}, but a {shape} board has {size}", counted(len, "cell"));
        match other {
            Some(other) => Error::input(found).hint(format!(
                "if no tile is missing, give the board's rows and columns, such as {{shape={other}}}"
            )),
            None if is_long => Error::input(found).hint(format!(" and a pair {}", 2 * size)),
            None => Error::input(found),
        }
    }

    fn common_mistake(&self, shape: Shape) -> Option<Error> {
        let len = self.len();
        Some(match self.values() {
            _ if self.name.is_some() && (len == 0 || len == shape.cells()) => {
                Error::input("expected a start board, but found a goal's name")
            }
            [] => Error::input("there is no board here: the value is empty or null"),
            [0] if self.has_null => Error::input("there is no board here: the value is null"),
            _ if self.lost_its_blank(shape) => {
                Error::input(format!("there are {len} digits, but no blank")).hint(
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

/// The shape closest to a square with this many cells, such as 3x4 for 12. It is enough for
/// validating cells, since validity depends only on their number and values.
pub(super) fn shape_with(cells: usize) -> Option<Shape> {
    let rows = (2..=cells.isqrt().min(MAX_SIDE)).rev().find(|&rows| cells.is_multiple_of(rows))?;
    Shape::new(rows, cells / rows).ok()
}
