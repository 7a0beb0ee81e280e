//! Packing a board and checking it in the same pass, one table lookup for each cell.

use super::Shape;

/// A tile's number in the lowest four bits, and above them one bit that only this tile has.
#[derive(Clone, Copy)]
pub(crate) struct Tile(u32);

impl Tile {
    /// Stands for a byte that is no tile. It has no bits, so its board lacks a tile.
    pub const NONE: Self = Self(0);

    pub const fn new(number: u8) -> Self {
        Self(16 << number | number as u32)
    }
}

/// The tiles that have been read so far.
#[derive(Default)]
pub(crate) struct Tiles {
    cells: u64,
    seen: u32,
    len: u32,
}

impl Tiles {
    #[inline(always)]
    pub fn push(&mut self, tile: Tile) {
        self.cells |= u64::from(tile.0 & 15) << (4 * self.len);
        self.seen |= tile.0;
        self.len += 1;
    }

    /// The cells of a [`Packed`](super::Packed), if each tile of the shape was seen.
    #[inline(always)]
    pub fn cells(&self, shape: Shape) -> Option<u64> {
        (self.seen >> 4 == (1 << shape.cells()) - 1).then_some(self.cells)
    }
}
