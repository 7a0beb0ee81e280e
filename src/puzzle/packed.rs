//! A small board in one register, for hot paths.

use super::rank::Permutation;
use super::{Board, Shape};

/// A board of at most [`Packed::MAX_CELLS`] cells, four bits each, with cell 0 in the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Packed {
    pub cells: u64,
    pub shape: Shape,
    pub blank: u8,
}

impl Packed {
    pub const MAX_CELLS: usize = 16;

    /// `board` must have at most [`Packed::MAX_CELLS`] cells.
    #[inline]
    pub fn of(board: &Board) -> Self {
        assert!(board.shape().cells() <= Self::MAX_CELLS);
        let half = |bytes: [u8; 8]| {
            let bytes = u64::from_le_bytes(bytes);
            let twos = (bytes | bytes >> 4) & 0x00FF_00FF_00FF_00FF;
            let fours = (twos | twos >> 8) & 0x0000_FFFF_0000_FFFF;
            (fours | fours >> 16) & 0xFFFF_FFFF
        };
        let halves = board.padded_cells::<16>().as_chunks().0;
        let cells = half(halves[0]) | half(halves[1]) << 32;
        Self { cells, shape: board.shape(), blank: board.blank() as u8 }
    }

    /// Builds a board without validation: `cells` must hold each of `0..n` once, then zeros.
    #[inline]
    pub fn new(shape: Shape, cells: u64) -> Self {
        const ONES: u64 = u64::MAX / 15;
        // Find the first zero cell: subtracting 1 from every cell first borrows there.
        let blank = (cells.wrapping_sub(ONES) & !cells & ONES << 3).trailing_zeros() / 4;
        Self { cells, shape, blank: blank as u8 }
    }

    /// Returns `None` unless `cells`, one for each of the shape's, hold each of `0..n` once.
    #[inline]
    pub fn checked(shape: Shape, cells: &[u8]) -> Option<Self> {
        let seen = cells.iter().fold(0u32, |seen, &tile| seen | 1 << tile.min(31));
        (seen == (1 << shape.cells()) - 1).then(|| Self::from_fn(shape, |cell| cells[cell]))
    }

    /// Builds a board without validation: `tile_at` must return each of `0..n` exactly once.
    #[inline]
    pub fn from_fn(shape: Shape, tile_at: impl Fn(usize) -> u8) -> Self {
        let add = |cells, cell| cells << 4 | u64::from(tile_at(cell));
        Self::new(shape, (0..shape.cells()).rfold(0, add))
    }

    /// One byte for each cell, padded with zeros.
    #[inline]
    pub fn bytes(self) -> [u8; Self::MAX_CELLS] {
        let half = |cells: u64| {
            let fours = (cells | cells << 16) & 0x0000_FFFF_0000_FFFF;
            let twos = (fours | fours << 8) & 0x00FF_00FF_00FF_00FF;
            u128::from((twos | twos << 4) & 0x0F0F_0F0F_0F0F_0F0F)
        };
        (half(self.cells & 0xFFFF_FFFF) | half(self.cells >> 32) << 64).to_le_bytes()
    }

    #[inline]
    pub fn tile(self, cell: usize) -> u8 {
        (self.cells >> (4 * cell) & 15) as u8
    }

    #[inline]
    pub fn blank(self) -> usize {
        self.blank.into()
    }

    /// The tiles in reading order, four bits each.
    #[inline]
    fn without_blank(self) -> u64 {
        let before = (1 << (4 * self.blank)) - 1;
        self.cells & before | self.cells >> 4 & !before
    }

    /// For each of this board's tiles in reading order, its place among the goal's tiles.
    ///
    /// This is the renaming that lets one search serve every goal with the same blank cell.
    #[inline(always)]
    pub fn order_towards(self, goal: Self) -> Permutation {
        let (own, wanted, tiles) =
            (self.without_blank(), goal.without_blank(), self.shape.cells() - 1);
        let tile = |tiles: u64, place: usize| (tiles >> (4 * place) & 15) as usize;
        let mut place_of = [0; Self::MAX_CELLS];
        for place in 0..tiles {
            place_of[tile(wanted, place)] = place as u8;
        }
        let mut order = Permutation::default();
        for (place, renamed) in order.iter_mut().enumerate().take(tiles) {
            *renamed = place_of[tile(own, place)];
        }
        order
    }
}

impl From<Packed> for Board {
    #[inline]
    fn from(packed: Packed) -> Self {
        Self::from_padded(packed.shape, &packed.bytes(), packed.blank)
    }
}
