//! The rigid motions of a board. Applied to both start and goal, they keep every distance.

use super::{Board, Direction, Shape};

/// A transposition, then a mirroring of the rows' order, then one of the columns'; each optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry {
    pub transpose: bool,
    pub flip_rows: bool,
    pub flip_cols: bool,
}

impl Symmetry {
    /// In the order of their [numbers](Self::number).
    pub fn all() -> [Self; 8] {
        std::array::from_fn(|bits| Self {
            transpose: bits & 4 > 0,
            flip_rows: bits & 2 > 0,
            flip_cols: bits & 1 > 0,
        })
    }

    #[inline]
    pub fn number(self) -> usize {
        4 * usize::from(self.transpose)
            + 2 * usize::from(self.flip_rows)
            + usize::from(self.flip_cols)
    }

    fn shape(self, shape: Shape) -> Shape {
        if self.transpose { shape.transposed() } else { shape }
    }

    /// The cell of a `shape` board that lands in cell `image`.
    pub fn origin(self, shape: Shape, image: usize) -> usize {
        let turned = self.shape(shape);
        let (row, col) = (image / turned.cols(), image % turned.cols());
        let row = if self.flip_rows { turned.rows() - 1 - row } else { row };
        let col = if self.flip_cols { turned.cols() - 1 - col } else { col };
        if self.transpose { col * shape.cols() + row } else { row * shape.cols() + col }
    }

    #[inline]
    pub fn board(self, board: &Board) -> Board {
        if self == Self::default() {
            return *board;
        }
        let shape = board.shape();
        Board::from_fn(self.shape(shape), |image| board.cells()[self.origin(shape, image)])
    }

    #[inline]
    pub fn direction(self, direction: Direction) -> Direction {
        let turned = Direction::ALL[direction as usize ^ (2 * usize::from(self.transpose))];
        let flip = match turned {
            Direction::Up | Direction::Down => self.flip_rows,
            Direction::Left | Direction::Right => self.flip_cols,
        };
        if flip { turned.opposite() } else { turned }
    }

    pub fn inverse(self) -> Self {
        match self.transpose {
            true => Self { transpose: true, flip_rows: self.flip_cols, flip_cols: self.flip_rows },
            false => self,
        }
    }
}
