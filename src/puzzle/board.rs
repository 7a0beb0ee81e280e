//! An arrangement of tiles.

use std::fmt;

use super::rank::Permutation;
use super::{Direction, MAX_CELLS, Move, Shape};
use crate::error::{Error, Result, counted};

/// Boards of up to this many cells are the most common, and have faster constructors.
const SMALL: usize = 16;

/// The tiles `1..n` and one blank, `0`, in reading order. Always valid.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C, align(8))]
pub struct Board {
    /// Padded with zeros after the shape's last cell.
    cells: [u8; MAX_CELLS],
    shape: Shape,
    // Two bytes, so that there is no padding.
    blank: u16,
}

impl Board {
    /// The board with these cells in reading order, `0` for the blank.
    #[inline]
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self> {
        Self::from_tiles(shape, cells.iter().copied())
            .ok_or_else(|| Error::input(explain_invalid(shape, cells)))
    }

    /// Builds a board from its cells in reading order, or returns `None` if they are invalid.
    #[inline(always)]
    pub(crate) fn from_tiles(
        shape: Shape,
        tiles: impl ExactSizeIterator<Item = u8>,
    ) -> Option<Self> {
        if tiles.len() != shape.cells() {
            return None;
        }
        if shape.cells() <= SMALL {
            // A fast path: the same steps as below, but with the cells held in registers.
            let (mut first, mut seen, mut blank) = (0u128, 0u32, 0);
            for (cell, tile) in (0..).zip(tiles) {
                first = first >> 8 | u128::from(tile) << 120;
                seen |= 1 << tile.min(31);
                blank = if tile == 0 { cell } else { blank };
            }
            let first = (first >> (8 * (SMALL - shape.cells()))).to_le_bytes();
            return (seen == (1 << shape.cells()) - 1)
                .then(|| Self::from_padded(shape, &first, blank));
        }
        let mut board = Self { cells: [0; MAX_CELLS], shape, blank: 0 };
        let mut seen = 0u128;
        for (cell, (own, tile)) in (0..).zip(board.cells.iter_mut().zip(tiles)) {
            *own = tile;
            seen |= 1 << tile.min(127);
            board.blank = if tile == 0 { cell } else { board.blank };
        }
        (seen == (1 << shape.cells()) - 1).then_some(board)
    }

    /// Builds a board without validation: `tile_at` must return each of `0..n` exactly once.
    #[inline]
    pub(crate) fn from_fn(shape: Shape, tile_at: impl Fn(usize) -> u8) -> Self {
        let mut board = Self { cells: [0; MAX_CELLS], shape, blank: 0 };
        for (cell, own) in board.cells[..shape.cells()].iter_mut().enumerate() {
            *own = tile_at(cell);
            board.blank = if *own == 0 { cell as u16 } else { board.blank };
        }
        board
    }

    /// Builds a board without validation: `first` must hold each of `0..n` once, then zeros.
    #[inline]
    pub(crate) fn from_padded(shape: Shape, first: &[u8; SMALL], blank: u8) -> Self {
        let mut cells = [0; MAX_CELLS];
        cells[..SMALL].copy_from_slice(first);
        Self { cells, shape, blank: blank.into() }
    }

    /// Builds a board from the reading order of its tiles, numbered from 0, and the blank's cell.
    pub(crate) fn from_order(shape: Shape, blank: usize, order: &Permutation) -> Self {
        Self::from_fn(shape, |cell| {
            if cell == blank { 0 } else { order[cell - usize::from(cell > blank)] + 1 }
        })
    }

    /// The tiles in ascending order around the blank.
    pub(crate) fn ordered(shape: Shape, blank: usize) -> Self {
        Self::from_fn(shape, |cell| {
            if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u8 }
        })
    }

    /// Its rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its cells in reading order, `0` for the blank.
    #[inline]
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.shape.cells()]
    }

    /// The first `N` cells, padded with zeros if the board has fewer.
    #[inline]
    pub(crate) fn padded_cells<const N: usize>(&self) -> &[u8; N] {
        self.cells.first_chunk().expect("a board has room for the largest shape")
    }

    /// The index of the blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, or `None` if the move would take the blank off the board.
    #[inline]
    pub fn play(&self, step: impl Into<Move>) -> Option<Self> {
        let step = step.into();
        let (end, slid) = self.slide(std::iter::repeat_n(step.direction(), step.tiles()));
        (slid == step.tiles()).then_some(end)
    }

    /// The board after `moves`, which must be legal.
    pub(crate) fn after(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |board, &step| board.play(step).expect("these moves are legal"))
    }

    /// This board, and the board after each of `moves`, which must be legal.
    pub(crate) fn along<'a>(&self, moves: &'a [Move]) -> impl Iterator<Item = Self> + use<'a> {
        let mut moves = moves.chunks(1);
        std::iter::successors(Some(*self), move |board| Some(board.after(moves.next()?)))
    }

    /// Moves the blank one cell for each direction, stopping at the first that would leave the
    /// board. Returns the new board and the number of steps taken.
    #[inline]
    pub(crate) fn slide(&self, directions: impl IntoIterator<Item = Direction>) -> (Self, usize) {
        let (mut board, mut blank, mut count) = (*self, self.blank(), 0);
        for direction in directions {
            let Some(next) = self.shape.neighbour(blank, direction) else { break };
            board.cells[blank] = board.cells[next];
            (blank, count) = (next, count + 1);
        }
        board.cells[blank] = 0;
        board.blank = blank as u16;
        (board, count)
    }

    /// The move that pushes `tile` and every tile between it and the blank, or `None` if `tile` is
    /// not in the blank's row or column.
    pub(crate) fn push_of(&self, tile: u8) -> Option<Move> {
        Direction::ALL.into_iter().find_map(|direction| {
            let next = |&cell: &usize| self.shape.neighbour(cell, direction);
            let mut line = std::iter::successors(next(&self.blank()), next);
            let before = line.position(|cell| self.cells[cell] == tile)?;
            Some(Move::new(direction, before as u8 + 1))
        })
    }

    /// For each tile, the cell that it is in.
    pub(crate) fn places(&self) -> [u8; MAX_CELLS] {
        let mut places = [0; MAX_CELLS];
        (0..).zip(self.cells()).for_each(|(cell, &tile)| places[usize::from(tile)] = cell);
        places
    }

    /// Whether `goal` can be reached from this board. This is a parity check, and needs no table.
    pub fn reaches(&self, goal: &Self) -> bool {
        if self.shape != goal.shape {
            return false;
        }
        // Each move swaps two cells, and takes the blank to the other colour of a chequerboard.
        let (homes, mut cells, mut swaps) = (goal.places(), self.cells, 0);
        for cell in 0..self.shape.cells() {
            while let home = usize::from(homes[usize::from(cells[cell])])
                && home != cell
            {
                cells.swap(cell, home);
                swaps += 1;
            }
        }
        (swaps + self.shape.steps_between(self.blank(), goal.blank())).is_multiple_of(2)
    }

    /// Rejects a goal whose shape differs from this board's.
    #[inline]
    pub(crate) fn check_same_shape(&self, goal: &Self) -> Result<()> {
        self.shape.check_goal(goal.shape)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({}, {:?})", self.shape, self.cells())
    }
}

/// Explains why `cells` are not a valid board.
#[cold]
fn explain_invalid(shape: Shape, cells: &[u8]) -> String {
    const MAX_NAMED: usize = 12;
    let size = shape.cells() as u8;
    if cells.len() != shape.cells() {
        return format!("found {}, but a {shape} board has {size}", counted(cells.len(), "cell"));
    }
    let times = |tile| cells.iter().filter(|&&cell| cell == tile).count();
    if (1..=size).all(|tile| times(tile) == 1) {
        return format!(
            "the tiles run from 1 to {size} and there is no blank: if {size} is the blank, write it as 0"
        );
    }
    let name = |tile| if tile == 0 { "the blank".into() } else { format!("tile {tile}") };
    let surplus = match cells.iter().find(|&&tile| tile >= size || times(tile) > 1) {
        Some(&tile) if tile >= size => format!("a {shape} board has no tile {tile}"),
        Some(&tile) if times(tile) == 2 => format!("{} appears twice", name(tile)),
        Some(&tile) => format!("{} appears {} times", name(tile), times(tile)),
        None => unreachable!("n different cells below n make a board"),
    };
    let mut missing: Vec<_> = (0..size).filter(|&tile| times(tile) == 0).map(name).collect();
    let verb = if missing.len() == 1 { "is" } else { "are" };
    if missing.len() > MAX_NAMED {
        let more = format!("and {} more", missing.len() - MAX_NAMED);
        missing.splice(MAX_NAMED.., [more]);
    }
    format!("{surplus} and {} {verb} missing", missing.join(", "))
}
