//! The vector kernel: from fixed-width records to table indexes, 32 pairs at a time.
//!
//! The records are transposed so that each vector holds one byte of 32 of them. Validating,
//! renaming and ranking are then compares and adds on whole vectors. The algorithm is written
//! once, and compiled for AVX2, NEON, simd128 and as portable code.

mod index;
#[cfg(test)]
mod tests;
mod transpose;

use std::sync::OnceLock;

use fearless_simd::{Fallback, Simd};

use super::layout::{Layout, MAX_CELLS};
use crate::error::Result;
use crate::puzzle::{Shape, Symmetry};

const LANES: usize = 32;
/// The most pairs in one call: enough for lookups to overlap, few enough to stay in L1.
pub(crate) const CHUNK: usize = 16 * LANES;
/// The most bytes that a board may take, with its separators.
const MAX_WIDTH: usize = 64;
/// Records are fewer bytes apart than this.
pub(crate) const MAX_STRIDE: usize = 2 * MAX_WIDTH;

/// How a board is laid out in a record.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// Less than [`MAX_WIDTH`].
    width: usize,
    /// The offset of each cell, in the order of the tall shape.
    cells: [u8; MAX_CELLS],
    /// Offsets that must hold just these bytes.
    literals: Vec<(u8, u8)>,
    /// Tile `t` is the byte `zero + t`; the blank is `zero` or `blank`.
    zero: u8,
    blank: u8,
    /// A bit for each offset where a tile of two digits may stand.
    numbers_at: u64,
}

impl Pattern {
    /// Cells as plain numbers, side by side.
    pub fn numbers(shape: Shape) -> Self {
        let cells = tall_order(shape, |cell| cell as u8);
        Self { width: shape.cells(), cells, literals: Vec::new(), zero: 0, blank: 0, numbers_at: 0 }
    }

    /// Text like `example`, which has one byte for each of `cells`, in reading order. In the text
    /// itself the tiles 10 and 11 take two.
    pub fn text(shape: Shape, example: &[u8], cells: &[u8], blank: u8) -> Option<Self> {
        let is_literal = |(at, _): &(u8, u8)| !cells.contains(at);
        let width = example.len() + shape.cells().saturating_sub(10);
        (width < MAX_WIDTH).then(|| Self {
            width,
            cells: tall_order(shape, |cell| cells[cell]),
            literals: (0..).zip(example.iter().copied()).filter(is_literal).collect(),
            zero: b'0',
            blank,
            numbers_at: if shape.cells() > 10 { cells.iter().map(|at| 1 << at).sum() } else { 0 },
        })
    }
}

fn tall_order(shape: Shape, offset_of: impl Fn(usize) -> u8) -> [u8; MAX_CELLS] {
    let turn = Symmetry { transpose: shape != shape.tall(), ..Symmetry::default() };
    std::array::from_fn(|cell| offset_of(turn.origins(shape)[cell].into()))
}

/// One board in every `stride` bytes. With a stride of 0 the same board serves every pair.
#[derive(Clone, Copy)]
pub(crate) struct Records<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub pattern: &'a Pattern,
}

impl Records<'_> {
    pub fn skip(self, records: usize) -> Self {
        Self { bytes: &self.bytes[records * self.stride..], ..self }
    }
}

/// One call's work.
struct Chunk<'a> {
    /// The starts and the goals.
    pairs: [Records<'a>; 2],
    count: usize,
    out: &'a mut Lookups,
}

/// The kernel's results for one chunk, and the memory that it works in.
struct Lookups {
    /// Always within the table: 0 for a pair that is invalid or unreachable.
    indexes: [u32; CHUNK],
    /// All ones for an unreachable pair, else zero.
    unreachable: [u8; CHUNK],
    /// Room for the last records, which the kernel reads past.
    spare: Vec<u8>,
    columns: [transpose::Columns; 2],
}

impl Default for Lookups {
    fn default() -> Self {
        let columns = [(); 2].map(|()| transpose::Columns([[0; LANES]; MAX_WIDTH]));
        Self { indexes: [0; CHUNK], unreachable: [0; CHUNK], spare: Vec::new(), columns }
    }
}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(fearless_simd::WasmSimd128),
    Portable,
}

impl Kernel {
    /// The fastest one, unless `SLIDEBASE_KERNEL=portable`.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Kernel> = OnceLock::new();
        *CHOSEN.get_or_init(|| match std::env::var_os("SLIDEBASE_KERNEL") {
            Some(name) if name == "portable" => Self::Portable,
            _ => Self::fastest(),
        })
    }

    fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = fearless_simd::Level::new().as_avx2() {
            return Self::Avx2(avx2);
        }
        #[cfg(target_arch = "aarch64")]
        if let Some(neon) = fearless_simd::Level::new().as_neon() {
            return Self::Neon(neon);
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        if let Some(simd128) = fearless_simd::Level::new().as_wasm_simd128() {
            return Self::Simd128(simd128);
        }
        Self::Portable
    }

    /// Hands `found` the [`Lookups`] of up to `count` pairs, chunk by chunk. It stops before the
    /// first pair that does not fit its patterns, and returns how many did.
    pub fn each_chunk(
        self,
        layout: Layout,
        pairs: [Records; 2],
        count: usize,
        mut found: impl FnMut(&[u32], &mut [u8]) -> Result<()>,
    ) -> Result<usize> {
        let mut out = Lookups::default();
        for first in (0..count).step_by(CHUNK) {
            let (pairs, asked) = (pairs.map(|side| side.skip(first)), CHUNK.min(count - first));
            let valid = self.index(layout, Chunk { pairs, count: asked, out: &mut out });
            found(&out.indexes[..valid], &mut out.unreachable[..valid])?;
            if valid < asked {
                return Ok(first + valid);
            }
        }
        Ok(count)
    }

    /// Indexes the first pairs, at most [`CHUNK`], and returns how many come before the first one
    /// that is not exactly two valid boards in their patterns.
    fn index(self, layout: Layout, chunk: Chunk) -> usize {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => by_shape(simd, layout, chunk),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(simd) => by_shape(simd, layout, chunk),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(simd) => by_shape(simd, layout, chunk),
            Self::Portable => by_shape(Fallback::new(), layout, chunk),
        }
    }
}

/// Each shape gets its own copy of the kernel, with every loop unrolled.
fn by_shape<S: Simd>(simd: S, layout: Layout, chunk: Chunk) -> usize {
    let run = match (layout.shape.cells(), layout.shape.cols()) {
        (4, _) => run::<S, 4, 2>,
        (6, _) => run::<S, 6, 2>,
        (8, _) => run::<S, 8, 2>,
        (9, _) => run::<S, 9, 3>,
        (10, _) => run::<S, 10, 2>,
        (12, 2) => run::<S, 12, 2>,
        (12, 3) => run::<S, 12, 3>,
        _ => unreachable!("no table is as large as {}", layout.shape),
    };
    run(simd, chunk)
}

fn run<S: Simd, const CELLS: usize, const COLS: usize>(simd: S, chunk: Chunk) -> usize {
    let Chunk { pairs: [starts, goals], count, out } = chunk;
    simd.vectorize(
        #[inline(always)]
        || {
            let [columns, goal_columns] = &mut out.columns;
            let indexes = out.indexes.as_chunks_mut().0.iter_mut();
            let outs = indexes.zip(out.unreachable.as_chunks_mut().0);
            for (first, (indexes, unreachable)) in (0..count).step_by(LANES).zip(outs) {
                if first == 0 || goals.stride > 0 {
                    transpose::records(simd, goals.skip(first), &mut out.spare, goal_columns);
                }
                transpose::records(simd, starts.skip(first), &mut out.spare, columns);
                let goal = index::Boards::read(simd, goals.pattern, goal_columns);
                let start = index::Boards::read(simd, starts.pattern, columns);
                let valid =
                    index::pairs::<S, CELLS, COLS>(simd, [&start, &goal], indexes, unreachable);
                if valid < LANES {
                    return count.min(first + valid);
                }
            }
            count
        },
    )
}
