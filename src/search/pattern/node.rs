//! A search node: a board, represented by the placement of each pattern.
//!
//! The patterns partition the tiles, and each counts only the moves of its own tiles, so their
//! values add up to a lower bound (Korf and Felner 2002). A board is looked up in two *views*, one
//! of them transposed, which gives two different partitions. The larger sum is the node's heuristic
//! *estimate*.

use std::hint::select_unpredictable;

use super::classes::CellSet;
use crate::puzzle::Direction;

/// How many of its first moves a node remembers.
const OPENING_MOVES: u8 = 16;

/// Where one pattern's tiles are: their cells in the low 16 bits, and their order's rank above.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement(u32);

impl Placement {
    #[inline(always)]
    pub fn new(cells: CellSet, rank: u16) -> Self {
        Self(u32::from(cells) | u32::from(rank) << 16)
    }

    #[inline(always)]
    pub fn cells(self) -> CellSet {
        self.0 as CellSet
    }

    #[inline(always)]
    pub fn rank(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

/// A view's values: a byte for each of up to three patterns, and their sum in the top byte.
#[derive(Clone, Copy, Default)]
pub(super) struct PatternValues(u32);

impl PatternValues {
    pub fn new(values: impl Iterator<Item = u8>) -> Self {
        let add = |packed: u32, (pattern, value)| {
            packed.wrapping_add(Self::unit(pattern).wrapping_mul(u32::from(value)))
        };
        Self(values.enumerate().fold(0, add))
    }

    /// The amount to add in order to raise `pattern`'s value, and the sum, by one.
    #[inline(always)]
    pub fn unit(pattern: usize) -> u32 {
        1 << (8 * pattern) | 1 << 24
    }

    #[inline(always)]
    pub fn sum(self) -> u32 {
        self.0 >> 24
    }

    /// The values after a move of the pattern with this `unit`. The lowest bit of `entry` is the
    /// pattern's new database entry, which tells whether its value went up or down.
    #[inline(always)]
    pub fn after(self, unit: u32, entry: u32) -> Self {
        let up = self.0.wrapping_add(unit);
        let is_down = (up >> 1 >> unit.trailing_zeros() ^ entry) & 1 == 1;
        Self(select_unpredictable(is_down, self.0.wrapping_sub(unit), up))
    }
}

/// The path to a node: the blank's [state](Self::state_of) in byte 0, the number of moves in byte
/// 1, and the first [`OPENING_MOVES`] moves in the top half, two bits each.
#[derive(Clone, Copy)]
pub(super) struct BlankPath(u64);

impl BlankPath {
    /// Packs the blank's cell and a bitmask of the directions that it may move into one byte.
    pub fn state_of(blank: usize, ways: u8) -> u8 {
        (blank as u8) << 4 | ways
    }

    pub fn new(state: u8) -> Self {
        Self(state.into())
    }

    #[inline(always)]
    pub fn state(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0 as u8 >> 4)
    }

    #[inline(always)]
    pub fn moves(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// Keeps the blank's state but forgets the moves, to start a new search from here.
    pub fn restarted(self) -> Self {
        Self::new(self.0 as u8)
    }

    /// The path after one more move, which leaves the blank in `state`.
    #[inline(always)]
    pub fn after(self, direction: usize, state: u8) -> Self {
        let recorded = (direction as u64) << 32 << (2 * self.moves().min(OPENING_MOVES));
        Self((self.0 | 0xFF) + 1 + u64::from(state) + recorded)
    }

    /// The first few moves that led here.
    pub fn opening(self) -> impl Iterator<Item = Direction> {
        let known = 0..self.moves().min(OPENING_MOVES);
        known.map(move |at| Direction::ALL[(self.0 >> 32 >> (2 * at) & 3) as usize])
    }
}

/// The blank's allowed moves along one axis. A *move number* is `4 * cell + direction`.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct AxisMoves {
    pub numbers: [u8; 2],
    pub count: u8,
}

/// For each blank [state](BlankPath::state_of): its vertical moves, and its horizontal moves.
pub(super) static AXIS_MOVES: [[AxisMoves; 2]; 256] = {
    let mut all = [[AxisMoves { numbers: [0; 2], count: 0 }; 2]; 256];
    let mut at = 0;
    while at < 4 * 256 {
        let (state, direction) = (at / 4, at % 4);
        let options = &mut all[state][direction / 2];
        options.numbers[options.count as usize] = (4 * (state >> 4) + direction) as u8;
        options.count += (state >> direction & 1) as u8;
        at += 1;
    }
    all
};

/// A board that a search has reached, with `P` patterns in each view.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node<const P: usize> {
    pub placements: [[Placement; P]; 2],
    pub values: [PatternValues; 2],
    pub path: BlankPath,
}

impl<const P: usize> Node<P> {
    #[inline(always)]
    pub fn estimate(&self) -> u8 {
        self.values[0].sum().max(self.values[1].sum()) as u8
    }

    #[inline(always)]
    pub fn moves(&self) -> u8 {
        self.path.moves()
    }

    /// The sum of both views' estimates. A node with a lower sum is likely to be nearer the goal.
    #[inline(always)]
    pub fn priority(&self) -> usize {
        (self.values[0].sum() + self.values[1].sum()) as usize
    }

    /// A key that uniquely identifies the board.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let placements = &self.placements[0];
        let two = u64::from(placements[0].0) | u64::from(placements[1].0) << 32;
        match placements.get(2) {
            None => two,
            // With three patterns the ranks are small, which leaves spare bits for the blank and
            // the last rank.
            Some(last) => two | (self.path.blank() as u64) << 26 | u64::from(last.rank()) << 58,
        }
    }
}
