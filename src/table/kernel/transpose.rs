//! Turning records into vectors that each hold one of their bytes.

use fearless_simd::prelude::*;

use super::{BoardArray, MAX_STRIDE, MAX_WIDTH};
use crate::sys::simd::{Lanes, MAX_LANES, transpose};

/// `columns[k][i]` is byte `k` of record `i`.
#[repr(align(64))]
pub(super) struct Columns(pub [[u8; MAX_LANES]; MAX_WIDTH]);

impl Columns {
    #[inline(always)]
    pub fn get<S: Simd, V: Lanes<S>>(&self, simd: S, at: usize) -> V {
        V::from_slice(simd, &self.0[at % MAX_WIDTH][..V::LEN])
    }
}

/// Transposes one record for each lane. If there are fewer, the remaining lanes hold garbage.
#[inline(always)]
pub(super) fn records<S: Simd, V: Lanes<S>>(
    simd: S,
    records: BoardArray,
    spare: &mut Vec<u8>,
    columns: &mut Columns,
) {
    let (stride, span) = (records.stride % MAX_STRIDE, V::LEN * MAX_STRIDE);
    let windows = records.format.width.div_ceil(16);
    let bytes =
        if records.bytes.len() >= span { records.bytes } else { pad(records, V::LEN, spare) };
    let bytes = &bytes[..span];
    // Most boards fit in 12 bytes, which needs fewer shuffles and no loop.
    if records.format.width <= 12 {
        return window::<S, V>(simd, bytes, stride, &mut columns.0[..12]);
    }
    for (at, columns) in columns.0.as_chunks_mut::<16>().0.iter_mut().enumerate().take(windows) {
        window::<S, V>(simd, &bytes[16 * at..], stride, columns);
    }
}

/// Transposes up to 16 bytes of each record.
#[inline(always)]
fn window<S: Simd, V: Lanes<S>>(
    simd: S,
    bytes: &[u8],
    stride: usize,
    columns: &mut [[u8; MAX_LANES]],
) {
    let transposed = transpose(
        #[inline(always)]
        |row| V::load_blocks(simd, &bytes[row * stride..], 16 * stride),
    );
    for (at, column) in columns.iter_mut().enumerate() {
        transposed[at].store_slice(&mut column[..V::LEN]);
    }
}

fn pad<'a>(records: BoardArray, lanes: usize, spare: &'a mut Vec<u8>) -> &'a [u8] {
    let len = records.bytes.len().min((lanes - 1) * records.stride + records.format.width);
    spare.resize(lanes * MAX_STRIDE, 0);
    spare[..len].copy_from_slice(&records.bytes[..len]);
    spare
}
