//! What a move does to the Cantor rank of a pattern's tiles.
//!
//! One tile changes its place in the reading order, and those that it passes shift by one. That
//! changes only the rank's digits in this *window*, by an amount that depends on them alone.

use crate::puzzle::rank::{self, FACTORIAL};

/// The maximum number of tiles in a pattern, so that a rank fits in 16 bits.
pub(super) const MAX_TILES: usize = 8;
/// Room for the changes of all windows: eight tiles in four columns have 7,896.
const MAX_CHANGES: usize = 1 << 13;

pub(crate) struct Rotations {
    /// By the tile's place before and after the move.
    windows: [[Window; MAX_TILES]; MAX_TILES],
    /// What to add to a rank, wrapping. The first is 0.
    changes: [u16; MAX_CHANGES],
}

#[derive(Clone, Copy, Default)]
struct Window {
    /// Multiplying a rank by this, with wrapping, drops the digits before the window and leaves the
    /// rest as a fraction of 2^32. This avoids a division.
    scale: u32,
    /// The number of combinations of the window's digits.
    values: u16,
    first_change: u16,
}

impl Rotations {
    pub fn new(tiles: usize, cols: usize) -> Self {
        let mut all = Self { windows: Default::default(), changes: [0; MAX_CHANGES] };
        let mut first_change = 1;
        for (from, to) in (0..tiles).flat_map(|from| (0..tiles).map(move |to| (from, to))) {
            if from == to || from.abs_diff(to) >= cols {
                continue;
            }
            let (len, width) = (tiles - from.min(to), from.abs_diff(to) + 1);
            let (group, run) = (FACTORIAL[len], FACTORIAL[len - width]);
            all.windows[from][to] = Window {
                scale: (1u64 << 32).div_ceil(group as u64) as u32,
                values: (group / run) as u16,
                first_change: first_change as u16,
            };
            for before in (0..group).step_by(run) {
                let mut order = rank::unrank(before, len);
                if from < to {
                    order[..width].rotate_left(1);
                } else {
                    order[..width].rotate_right(1);
                }
                all.changes[first_change] = rank::rank(&order[..len]).wrapping_sub(before) as u16;
                first_change += 1;
            }
        }
        all
    }

    /// The rank after a tile goes from one place to another.
    #[inline(always)]
    pub fn apply(&self, rank: u16, (from, to): (usize, usize)) -> u16 {
        let window = self.windows[from % MAX_TILES][to % MAX_TILES];
        let fraction = u32::from(rank).wrapping_mul(window.scale);
        let value = ((u64::from(fraction) * u64::from(window.values)) >> 32) as usize;
        rank.wrapping_add(self.changes[(usize::from(window.first_change) + value) % MAX_CHANGES])
    }
}
