//! The two sizes that the search is compiled for. Smaller nodes are faster to copy and to rank.

use bytemuck::Pod;

use super::classes::{MAX_CELLS, NARROW_CELLS};
use crate::search::pattern::deepening::{Key, LongSlot, ShortSlot, Slot};

pub(super) trait Width: Copy + Send + Sync + 'static {
    /// The most cells of a board.
    const CELLS: usize;
    const IS_WIDE: bool = Self::CELLS > NARROW_CELLS;
    /// The most tiles in a pattern. It is even.
    const TILES: usize;
    /// The most patterns in all views together.
    const PATTERNS: usize;
    /// The bytes of a [node](super::node), in rows of 16.
    type Rows: Pod + Send + Sync;
    /// What remembers one visited board.
    type Slot: Slot;

    /// A key that no other board has, from the cells at the front of a node.
    fn key(rows: &Self::Rows) -> Key;
}

#[derive(Clone, Copy)]
pub(super) enum Narrow {}

impl Width for Narrow {
    const CELLS: usize = NARROW_CELLS;
    const TILES: usize = 8;
    const PATTERNS: usize = 6;
    type Rows = [[u64; 2]; 2];
    type Slot = ShortSlot;

    #[inline(always)]
    fn key(&[[first, second], _]: &Self::Rows) -> Key {
        (first | second << 4).into()
    }
}

#[derive(Clone, Copy)]
pub(super) enum Wide {}

impl Width for Wide {
    const CELLS: usize = MAX_CELLS;
    const TILES: usize = 6;
    const PATTERNS: usize = 16;
    type Rows = [[u64; 2]; 3];
    type Slot = LongSlot;

    /// A cell's number has five bits, so the third word fits in the gaps of the other two. The last
    /// tile is in the cell that is left.
    #[inline(always)]
    fn key(&[[first, second], [third, _], _]: &Self::Rows) -> Key {
        const GAPS: u64 = u64::from_ne_bytes([0b1110_0000; 8]);
        Key::from(first | third << 5 & GAPS) | Key::from(second | third << 3 & GAPS) << 64
    }
}
