//! A board as the tables see it.
//!
//! The patterns split a goal's tiles, and each counts only its own moves, so their values add up to
//! a lower bound (Korf and Felner 2002). A board is seen in two *views*, one of them transposed, so
//! that the same tables split it in two ways. The greater sum is its *estimate*.

use std::hint::select_unpredictable;

use super::classes::Cells;
use crate::puzzle::Direction;

/// How many of its first moves a node remembers.
const OPENING_MOVES: u8 = 16;

/// Where one pattern's tiles are: their cells, and above those their rank.
#[derive(Clone, Copy, Default)]
pub(super) struct Part(u32);

impl Part {
    #[inline(always)]
    pub fn new(cells: Cells, rank: u16) -> Self {
        Self(u32::from(cells) | u32::from(rank) << 16)
    }

    #[inline(always)]
    pub fn cells(self) -> Cells {
        self.0 as Cells
    }

    #[inline(always)]
    pub fn rank(self) -> u16 {
        (self.0 >> 16) as u16
    }
}

/// A view's values: a byte for each of up to three patterns, and their sum in the top byte.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally(u32);

impl Tally {
    pub fn new(values: impl Iterator<Item = u8>) -> Self {
        let add = |tally: u32, (pattern, value)| {
            tally.wrapping_add(Self::unit(pattern).wrapping_mul(u32::from(value)))
        };
        Self(values.enumerate().fold(0, add))
    }

    /// One more for a pattern, and so for the sum.
    #[inline(always)]
    pub fn unit(pattern: usize) -> u32 {
        1 << (8 * pattern) | 1 << 24
    }

    #[inline(always)]
    pub fn sum(self) -> u32 {
        self.0 >> 24
    }

    /// After a move of the pattern with this `unit`, whose new entry holds the lowest bit of `entry`.
    #[inline(always)]
    pub fn after(self, unit: u32, entry: u32) -> Self {
        let up = self.0.wrapping_add(unit);
        let is_down = (up >> 1 >> unit.trailing_zeros() ^ entry) & 1 == 1;
        Self(select_unpredictable(is_down, self.0.wrapping_sub(unit), up))
    }
}

/// Where a node's blank is, and how it got there.
#[derive(Clone, Copy)]
pub(super) struct Trail(u64);

impl Trail {
    /// The blank's cell, and a bit for each direction that it may go.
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

    /// The same place, as the start of a search of its own.
    pub fn restarted(self) -> Self {
        Self::new(self.0 as u8)
    }

    /// After one more move. The first few are noted in the top half, two bits each.
    #[inline(always)]
    pub fn after(self, direction: usize, state: u8) -> Self {
        let noted = (direction as u64) << 32 << (2 * self.moves().min(OPENING_MOVES));
        Self((self.0 | 0xFF) + 1 + u64::from(state) + noted)
    }

    /// The first few moves that led here.
    pub fn opening(self) -> impl Iterator<Item = Direction> {
        let known = 0..self.moves().min(OPENING_MOVES);
        known.map(move |at| Direction::ALL[(self.0 >> 32 >> (2 * at) & 3) as usize])
    }
}

/// The moves of a blank along one axis, each by its *number*: 4 times the cell, plus the direction.
#[derive(Clone, Copy)]
#[repr(align(4))]
pub(super) struct Options {
    pub numbers: [u8; 2],
    pub count: u8,
}

/// By a [state](Trail::state_of): the vertical moves, and the horizontal ones.
pub(super) static OPTIONS: [[Options; 2]; 256] = {
    let (mut all, mut at) = ([[Options { numbers: [0; 2], count: 0 }; 2]; 256], 0);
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
    pub parts: [[Part; P]; 2],
    pub tallies: [Tally; 2],
    pub trail: Trail,
}

impl<const P: usize> Node<P> {
    #[inline(always)]
    pub fn estimate(&self) -> u8 {
        self.tallies[0].sum().max(self.tallies[1].sum()) as u8
    }

    #[inline(always)]
    pub fn moves(&self) -> u8 {
        self.trail.moves()
    }

    /// The less, the likelier it is to lead to the goal soon.
    #[inline(always)]
    pub fn promise(&self) -> usize {
        (self.tallies[0].sum() + self.tallies[1].sum()) as usize
    }

    /// A number that no other board has.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let parts = &self.parts[0];
        let two = u64::from(parts[0].0) | u64::from(parts[1].0) << 32;
        match parts.get(2) {
            None => two,
            // Three patterns are small: their ranks leave room for the blank and the last rank.
            Some(last) => two | (self.trail.blank() as u64) << 26 | u64::from(last.rank()) << 58,
        }
    }
}
