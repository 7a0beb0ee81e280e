//! The vector kernel: from fixed-width records to table indexes, 32 or 64 pairs at a time.
//!
//! The records are transposed so that each vector holds one byte of each of them. Validating,
//! renaming and ranking are then compares and adds on whole vectors. The algorithm is written
//! once, and compiled for AVX-512, AVX2, SSE4.2, NEON and simd128.

mod index;
mod plain;
#[cfg(test)]
mod tests;
mod transpose;

use std::ops::Range;

use fearless_simd::{Simd, u8x32};

use super::Table;
use super::layout::{Layout, MAX_CELLS};
use crate::error::Result;
use crate::puzzle::{Shape, Symmetry};
use crate::sys::simd::{Kernel, Lanes, MAX_LANES, Vectorized};

/// The most pairs in one call: enough for lookups to overlap, few enough to stay in L1.
pub(crate) const CHUNK: usize = 8 * MAX_LANES;
/// The most bytes that a board may take, with its separators.
pub(crate) const MAX_WIDTH: usize = 64;
/// The distance in bytes between two records must be less than this.
pub(crate) const MAX_STRIDE: usize = 2 * MAX_WIDTH;
/// The number of bytes that one vector's records may span. Shorter input is first copied to a buffer,
/// because a fixed size avoids bounds checks.
pub(crate) const SPAN: usize = MAX_LANES * MAX_STRIDE;

/// How a board is laid out in a record.
#[derive(Clone, Debug)]
pub(crate) struct BoardFormat {
    /// Less than [`MAX_WIDTH`].
    width: usize,
    /// The offset of each cell in reading order, counting every tile as one byte.
    written: [u8; MAX_CELLS],
    /// The offsets of `written`, in the reading order of the tall shape that the table stores.
    cells: [usize; MAX_CELLS],
    /// The separators: each is an offset, and the byte that must be there.
    literals: Vec<(u8, u8)>,
    /// Tile `t` is the byte `zero + t`; the blank is `zero` or `blank`.
    zero: u8,
    blank: u8,
    /// A bit for each offset where a tile of two digits may stand.
    numbers_at: u64,
}

impl BoardFormat {
    /// Cells as plain numbers, side by side.
    pub fn numbers(shape: Shape) -> Self {
        let written = std::array::from_fn(|cell| cell as u8);
        let (width, cells) = (shape.cells(), tall_order(shape, written));
        Self { width, written, cells, literals: Vec::new(), zero: 0, blank: 0, numbers_at: 0 }
    }

    /// The format of the board in `example[span]`. `cells` gives the byte range of each cell, in
    /// reading order. Returns `None` if the text is too wide for the kernel.
    pub fn text(
        shape: Shape,
        example: &[u8],
        span: Range<usize>,
        cells: &[Range<usize>],
        blank: u8,
    ) -> Option<Self> {
        if span.len() >= MAX_WIDTH {
            return None;
        }
        // Offsets count `10` and `11` as one byte each, because the kernel joins them first.
        let (mut written, mut literals) = ([0; MAX_CELLS], Vec::new());
        let mut cell = 0;
        let mut at = span.start;
        let mut offset = 0;
        while at < span.end {
            if let Some(own) = cells.get(cell).filter(|own| own.start == at) {
                written[cell] = offset;
                (cell, at) = (cell + 1, own.end);
            } else {
                literals.push((offset, example[at]));
                at += 1;
            }
            offset += 1;
        }
        let numbers_at = if cell > 10 { written.iter().map(|at| 1 << at).sum() } else { 0 };
        let width = span.len();
        let cells = tall_order(shape, written);
        Some(Self { width, written, cells, literals, zero: b'0', blank, numbers_at })
    }

    pub fn width(&self) -> usize {
        self.width
    }
}

fn tall_order(shape: Shape, offsets: [u8; MAX_CELLS]) -> [usize; MAX_CELLS] {
    let turn = Symmetry { transpose: shape != shape.tall(), ..Symmetry::default() };
    let origins = turn.origins(shape);
    std::array::from_fn(|cell| offsets[usize::from(origins[cell])].into())
}

/// One board in every `stride` bytes. With a stride of 0 the same board serves every pair.
#[derive(Clone, Copy)]
pub(crate) struct BoardArray<'a> {
    pub bytes: &'a [u8],
    pub stride: usize,
    pub format: &'a BoardFormat,
}

impl BoardArray<'_> {
    pub fn skip(self, records: usize) -> Self {
        Self { bytes: &self.bytes[records * self.stride..], ..self }
    }

    /// Returns a function from cell to tile for a valid record whose tiles are one byte each. For
    /// the blank, it may return any number that is not a tile.
    #[inline]
    pub fn tiles(self, record: usize) -> impl Fn(usize) -> u8 {
        let (bytes, format) = (&self.bytes[record * self.stride..], self.format);
        move |cell| bytes[usize::from(format.written[cell])].wrapping_sub(format.zero)
    }
}

/// Computes the table indexes of up to [`CHUNK`] pairs. Running it returns the number of pairs
/// before the first that is invalid or does not match its format.
struct LookupJob<'a> {
    layout: Layout,
    /// The starts and the goals.
    pairs: [BoardArray<'a>; 2],
    count: usize,
    out: &'a mut Lookups,
}

/// The kernel's results for one chunk, and the memory that it works in.
struct Lookups {
    /// Always within the table: 0 for a pair that is invalid or unreachable.
    indexes: [u32; CHUNK],
    /// All ones for an unreachable pair, else zero.
    unreachable: [u8; CHUNK],
    /// A padded copy of the last records, because the kernel reads past their end.
    spare: Vec<u8>,
    columns: [transpose::Columns; 2],
}

impl Default for Lookups {
    fn default() -> Self {
        let columns = [(); 2].map(|()| transpose::Columns([[0; MAX_LANES]; MAX_WIDTH]));
        Self { indexes: [0; CHUNK], unreachable: [0; CHUNK], spare: Vec::new(), columns }
    }
}

impl Table {
    /// Calls `found` with the indexes and the distances of up to `count` pairs, one chunk at a time.
    /// Stops before the first pair that does not match its format, and returns the number of pairs
    /// done. If a block is damaged, all earlier distances are delivered before the error is returned.
    pub(crate) fn scan(
        &self,
        kernel: Kernel,
        pairs: [BoardArray; 2],
        count: usize,
        mut found: impl FnMut(&[u32], &[u8]),
    ) -> Result<usize> {
        let (layout, mut out) = (self.layout(), Lookups::default());
        for first in (0..count).step_by(CHUNK) {
            let pairs = pairs.map(|side| side.skip(first));
            let asked = CHUNK.min(count - first);
            let valid = kernel.run(LookupJob { layout, pairs, count: asked, out: &mut out });
            let (indexes, distances) = (&out.indexes[..valid], &mut out.unreachable[..valid]);
            let (sound, outcome) = self.entries().gather(indexes, distances);
            found(&indexes[..sound], &distances[..sound]);
            outcome?;
            if valid < asked {
                return Ok(first + valid);
            }
        }
        Ok(count)
    }
}

impl Vectorized for LookupJob<'_> {
    type Output = usize;

    fn run<S: Simd>(self, simd: S) -> usize {
        self.run_with::<S, u8x32<S>>(simd)
    }

    #[cfg(target_arch = "x86_64")]
    fn run_wide<S: Simd>(self, simd: S) -> usize {
        self.run_with::<S, fearless_simd::u8x64<S>>(simd)
    }

    fn run_scalar(self) -> usize {
        plain::run(self)
    }
}

impl LookupJob<'_> {
    /// Each shape gets its own copy of the kernel, with every loop unrolled.
    fn run_with<S: Simd, V: Lanes<S>>(self, simd: S) -> usize {
        let shape = self.layout.shape;
        let run = match (shape.cells(), shape.cols()) {
            (4, _) => run::<S, V, 4, 2>,
            (6, _) => run::<S, V, 6, 2>,
            (8, _) => run::<S, V, 8, 2>,
            (9, _) => run::<S, V, 9, 3>,
            (10, _) => run::<S, V, 10, 2>,
            // This arm keeps two copies of the kernel out of the WebAssembly module.
            (12, _) if cfg!(target_family = "wasm") => unreachable!("WebAssembly opens no file"),
            (12, 2) => run::<S, V, 12, 2>,
            (12, 3) => run::<S, V, 12, 3>,
            _ => unreachable!("no table is as large as {shape}"),
        };
        run(simd, self)
    }
}

fn run<S: Simd, V: Lanes<S>, const CELLS: usize, const COLS: usize>(
    simd: S,
    chunk: LookupJob,
) -> usize {
    let LookupJob { pairs: [starts, goals], count, out, .. } = chunk;
    simd.vectorize(
        #[inline(always)]
        || {
            let [columns, goal_columns] = &mut out.columns;
            let indexes = out.indexes.chunks_exact_mut(V::LEN);
            let outs = indexes.zip(out.unreachable.chunks_exact_mut(V::LEN));
            for (first, (indexes, unreachable)) in (0..count).step_by(V::LEN).zip(outs) {
                if first == 0 || goals.stride > 0 {
                    transpose::records::<S, V>(
                        simd,
                        goals.skip(first),
                        &mut out.spare,
                        goal_columns,
                    );
                }
                transpose::records::<S, V>(simd, starts.skip(first), &mut out.spare, columns);
                let goal = index::BoardLanes::read(simd, goals.format, goal_columns);
                let start = index::BoardLanes::read(simd, starts.format, columns);
                let valid =
                    index::pairs::<S, V, CELLS, COLS>(simd, [&start, &goal], indexes, unreachable);
                if valid < V::LEN {
                    return count.min(first + valid);
                }
            }
            count
        },
    )
}
