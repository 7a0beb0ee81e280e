//! Finding the entries from which many solutions begin.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::Table;
use super::many::PaddedPair;
use crate::error::Result;
use crate::puzzle::{Packed, Symmetry};
use crate::sys::simd::{Kernel, Vectorized};

/// A pair's entry in the table.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub index: u32,
    /// [`UNREACHABLE`](super::UNREACHABLE) if the pair is unsolvable.
    pub distance: u8,
    /// What turns the pair to the table's orientation.
    pub symmetry: Symmetry,
}

impl Table {
    /// The pairs must have one shape, which this table is for.
    pub(super) fn locate_each(&self, pairs: &[[Packed; 2]]) -> Result<Vec<Located>> {
        let (layout, mut located) = (self.layout(), Vec::with_capacity(pairs.len()));
        let Some([Packed { shape, .. }, _]) = pairs.first() else { return Ok(located) };
        let symmetries = &layout.folding_symmetries(*shape);
        let turned = Kernel::chosen().run(TurnJob { pairs, symmetries });
        self.scan_boards(layout.shape, turned.into_iter(), |indexes, distances| {
            let found = indexes.iter().zip(distances).zip(&pairs[located.len()..]);
            located.extend(found.map(|((&index, &distance), [_, goal])| Located {
                index,
                distance,
                symmetry: symmetries[goal.blank()],
            }));
        })?;
        Ok(located)
    }
}

/// Turns each pair by the symmetry for its goal's blank.
struct TurnJob<'a> {
    pairs: &'a [[Packed; 2]],
    symmetries: &'a [Symmetry],
}

impl Vectorized for TurnJob<'_> {
    type Output = Vec<PaddedPair>;

    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let mut turned = vec![PaddedPair::default(); self.pairs.len()];
        simd.vectorize(
            #[inline(always)]
            || {
                for (turned, [start, goal]) in turned.iter_mut().zip(self.pairs) {
                    let origins = self.symmetries[goal.blank()].origins(goal.shape);
                    let origins = u8x16::load_array_ref(simd, origins);
                    let both: u8x16<S> =
                        u64x2::load_array(simd, [start.cells, goal.cells]).bitcast();
                    let (even, odd) = (both & 15, both >> 4);
                    turned[0] = even.zip_low(odd).swizzle_dyn(origins).into();
                    turned[1] = even.zip_high(odd).swizzle_dyn(origins).into();
                }
            },
        );
        turned
    }

    fn run_scalar(self) -> Self::Output {
        let turn = |pair: &[Packed; 2]| {
            pair.map(|board| self.symmetries[pair[1].blank()].packed(board).bytes())
        };
        self.pairs.iter().map(turn).collect()
    }
}
