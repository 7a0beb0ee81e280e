//! The rigid motions of a board. Applied to both start and goal, they keep every distance.

use super::{Board, Direction, MAX_CELLS, Shape};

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

    /// For each cell of the image: the cell of a `shape` board that lands there.
    #[inline]
    pub fn origins(self, shape: Shape) -> &'static [u8; MAX_CELLS] {
        static ORIGINS: [[[[u8; MAX_CELLS]; 8]; 7]; 7] = {
            let (mut origins, mut at) = ([[[[0; MAX_CELLS]; 8]; 7]; 7], 0);
            while at < 5 * 5 * 8 * MAX_CELLS {
                let (rows, cols, bits, image) = (2 + at % 5, 2 + at / 5 % 5, at / 25 % 8, at / 200);
                let (height, width) = if bits & 4 > 0 { (cols, rows) } else { (rows, cols) };
                if image < rows * cols {
                    let row = if bits & 2 > 0 { height - 1 - image / width } else { image / width };
                    let col = if bits & 1 > 0 { width - 1 - image % width } else { image % width };
                    let origin = if bits & 4 > 0 { col * cols + row } else { row * cols + col };
                    origins[rows][cols][bits][image] = origin as u8;
                }
                at += 1;
            }
            origins
        };
        &ORIGINS[shape.rows()][shape.cols()][self.number()]
    }

    #[inline]
    pub fn board(self, board: &Board) -> Board {
        if self == Self::default() {
            return *board;
        }
        let (shape, origins) = (board.shape(), self.origins(board.shape()));
        Board::from_fn(self.shape(shape), |image| board.padded_cells()[usize::from(origins[image])])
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
