//! An arrangement of tiles.

use std::fmt;

use super::rank::{self, Permutation};
use super::{Direction, MAX_CELLS, Move, Shape};
use crate::error::{Error, Result, counted};

/// The tiles `1..n` and one blank, `0`, in reading order. Always valid.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(C, align(8))]
pub struct Board {
    cells: [u8; MAX_CELLS],
    shape: Shape,
    // Two bytes, so that there is no padding and a copy is one move.
    blank: u16,
}

impl Board {
    /// The board with these cells in reading order, `0` for the blank.
    #[inline]
    pub fn new(shape: Shape, cells: &[u8]) -> Result<Self> {
        let board = Self::from_nibbles(shape, cells.iter().map(|&tile| tile.min(15)));
        board.ok_or_else(|| Error::input(fault(shape, cells)))
    }

    /// The board with these cells, each below 16, if they make one.
    #[inline]
    pub(crate) fn from_nibbles(
        shape: Shape,
        cells: impl DoubleEndedIterator<Item = u8> + ExactSizeIterator,
    ) -> Option<Self> {
        if cells.len() != shape.cells() {
            return None;
        }
        let add = |(packed, seen), tile: u8| (packed << 8 | u128::from(tile), seen | 1u32 << tile);
        let (packed, seen) = cells.rfold((0, 0), add);
        (seen == (1 << shape.cells()) - 1).then(|| Self::from_packed(shape, packed))
    }

    /// Boards are put together in a register: one stored byte by byte stalls its first copy.
    #[inline]
    fn from_packed(shape: Shape, packed: u128) -> Self {
        const ONES: u128 = u128::MAX / 255;
        // Only from the first zero byte on does taking one from each borrow.
        let blank = (packed.wrapping_sub(ONES) & ONES << 7).trailing_zeros() as u16 / 8;
        let bytes = packed.to_le_bytes();
        Self { cells: std::array::from_fn(|cell| bytes[cell]), shape, blank }
    }

    /// For callers that yield each of `0..n` once.
    #[inline]
    pub(crate) fn from_fn(shape: Shape, tile_at: impl Fn(usize) -> u8) -> Self {
        let cells = (0..shape.cells()).rev();
        Self::from_packed(
            shape,
            cells.fold(0, |packed, cell| packed << 8 | u128::from(tile_at(cell))),
        )
    }

    /// The board whose tiles, less one, read `order` around the blank.
    pub(crate) fn from_order(shape: Shape, blank: usize, order: &Permutation) -> Self {
        Self::from_fn(shape, |cell| match cell == blank {
            true => 0,
            false => order[cell - usize::from(cell > blank)] + 1,
        })
    }

    /// The tiles in ascending order around the blank.
    pub(crate) fn ordered(shape: Shape, blank: usize) -> Self {
        Self::from_order(shape, blank, &std::array::from_fn(|place| place as u8))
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

    /// Its cells, then zeros.
    #[inline]
    pub(crate) fn padded_cells(&self) -> &[u8; MAX_CELLS] {
        &self.cells
    }

    /// The index of the blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, or `None` if the blank would leave it.
    #[inline]
    pub fn play(&self, step: impl Into<Move>) -> Option<Self> {
        let step = step.into();
        let (end, slid) = self.slide(std::iter::repeat_n(step.direction(), step.tiles()));
        (slid == step.tiles()).then_some(end)
    }

    /// Moves the blank cell by cell until it would leave the board, and counts the cells.
    #[inline]
    pub(crate) fn slide(&self, directions: impl IntoIterator<Item = Direction>) -> (Self, usize) {
        let mut bytes = [0; 16];
        bytes[..MAX_CELLS].copy_from_slice(&self.cells);
        // With the cells from 8 on in the high halves of its bytes, one register holds them all.
        let wide = u128::from_le_bytes(bytes);
        let mut cells = wide as u64 | ((wide >> 64) as u64) << 4;
        let shift = |cell: usize| 8 * (cell % 8) + 4 * (cell / 8);
        let (mut blank, mut count) = (self.blank(), 0);
        for direction in directions {
            let Some(next) = self.shape.neighbour(blank, direction) else { break };
            let tile = cells >> shift(next) & 15;
            cells ^= tile << shift(next) | tile << shift(blank);
            (blank, count) = (next, count + 1);
        }
        const LOW: u64 = u64::MAX / 17;
        (
            Self::from_packed(
                self.shape,
                u128::from(cells & LOW) | u128::from(cells >> 4 & LOW) << 64,
            ),
            count,
        )
    }

    /// The push whose farthest tile is `tile`, if that is in line with the blank.
    pub(crate) fn push_of(&self, tile: u8) -> Option<Move> {
        Direction::ALL.into_iter().find_map(|direction| {
            let next = |&cell: &usize| self.shape.neighbour(cell, direction);
            let mut line = std::iter::successors(next(&self.blank()), next);
            let before = line.position(|cell| self.cells[cell] == tile)?;
            Some(Move::new(direction, before as u8 + 1))
        })
    }

    /// For each of this board's tiles in reading order, its place among the goal's tiles.
    ///
    /// This is the renaming that lets one search serve every goal with the same blank cell.
    #[inline]
    pub(crate) fn order_towards(&self, goal: &Self) -> Permutation {
        let mut place_of = [0; 16];
        for (cell, &tile) in goal.cells().iter().enumerate() {
            place_of[usize::from(tile & 15)] = (cell - usize::from(cell > goal.blank())) as u8;
        }
        let mut order = Permutation::default();
        for (place, renamed) in order.iter_mut().enumerate().take(self.shape.cells() - 1) {
            let tile = self.cells[place + usize::from(place >= self.blank())];
            *renamed = place_of[usize::from(tile & 15)];
        }
        order
    }

    /// Whether any moves lead to `goal`. Inversion parity decides that, with no table.
    pub fn reaches(&self, goal: &Self) -> bool {
        self.shape == goal.shape && {
            let digits = rank::Digits::of(&self.order_towards(goal)[..self.shape.cells() - 1]);
            digits.is_odd() == self.shape.is_odd_journey(self.blank(), goal.blank())
        }
    }

    /// Refuses a goal of another shape.
    #[inline]
    pub(crate) fn match_shape(&self, goal: &Self) -> Result<()> {
        if self.shape == goal.shape {
            return Ok(());
        }
        Err(Error::input(format!("the start is {} but the goal is {}", self.shape, goal.shape)))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({}, {:?})", self.shape, self.cells())
    }
}

/// Why `cells` are not a board.
#[cold]
fn fault(shape: Shape, cells: &[u8]) -> String {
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
    let missing: Vec<_> = (0..size).filter(|&tile| times(tile) == 0).map(name).collect();
    let verb = if missing.len() == 1 { "is" } else { "are" };
    format!("{surplus} and {} {verb} missing", missing.join(", "))
}
