//! Turning 32 records into vectors that each hold one of their bytes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::{BoardArray, LANES, MAX_STRIDE, MAX_WIDTH, SPAN};

/// `columns[k][i]` is byte `k` of record `i`.
#[repr(align(32))]
pub(super) struct Columns(pub [[u8; LANES]; MAX_WIDTH]);

impl Columns {
    #[inline(always)]
    pub fn get<S: Simd>(&self, simd: S, at: usize) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.0[at % MAX_WIDTH])
    }
}

/// Transposes the first 32 records. If there are fewer, the remaining lanes hold garbage.
#[inline(always)]
pub(super) fn records<S: Simd>(
    simd: S,
    records: BoardArray,
    spare: &mut Vec<u8>,
    columns: &mut Columns,
) {
    let stride = records.stride % MAX_STRIDE;
    let windows = records.format.width.div_ceil(16);
    let bytes = records.bytes.first_chunk::<SPAN>().unwrap_or_else(|| pad(records, spare));
    // Most boards fit in 12 bytes, which needs fewer shuffles and no loop.
    if records.format.width <= 12 {
        return window(simd, bytes, 0, stride, &mut columns.0[..12]);
    }
    for (at, columns) in columns.0.as_chunks_mut::<16>().0.iter_mut().enumerate().take(windows) {
        window(simd, bytes, 16 * at, stride, columns);
    }
}

/// Transposes up to 16 bytes of each record, from its byte `first` on.
#[inline(always)]
fn window<S: Simd>(
    simd: S,
    bytes: &[u8; SPAN],
    first: usize,
    stride: usize,
    columns: &mut [[u8; LANES]],
) {
    // Four perfect shuffles transpose a 16x16 matrix: here two, one in each half. Even and odd
    // rows meet only in the last, and keeping them apart until then saves registers.
    let even = three_shuffles(simd, bytes, first, stride);
    let odd = three_shuffles(simd, bytes, first + stride, stride);
    for (row, [left, right]) in columns.as_chunks_mut().0.iter_mut().enumerate() {
        let (first, second) = interleave_halves(simd, even[row], odd[row]);
        first.store_array(left);
        second.store_array(right);
    }
}

fn pad<'a>(records: BoardArray, spare: &'a mut Vec<u8>) -> &'a [u8; SPAN] {
    let len = records.bytes.len().min((LANES - 1) * records.stride + records.format.width);
    spare.resize(SPAN, 0);
    spare[..len].copy_from_slice(&records.bytes[..len]);
    spare.first_chunk().expect("resized just above")
}

/// Loads every other record from `first` on, and shuffles these eight rows three times.
#[inline(always)]
fn three_shuffles<S: Simd>(
    simd: S,
    bytes: &[u8; SPAN],
    first: usize,
    stride: usize,
) -> [u8x32<S>; 8] {
    let mut rows = [u8x32::splat(simd, 0); 8];
    for (row, vector) in rows.iter_mut().enumerate() {
        let low = u8x16::from_slice(simd, &bytes[first + 2 * row * stride..][..16]);
        let high = u8x16::from_slice(simd, &bytes[first + (2 * row + 16) * stride..][..16]);
        *vector = low.combine(high);
    }
    for _ in 0..3 {
        let before = rows;
        for row in 0..4 {
            (rows[2 * row], rows[2 * row + 1]) =
                interleave_halves(simd, before[row], before[row + 4]);
        }
    }
    rows
}

/// Interleaves bytes within each 16-byte half.
#[inline(always)]
fn interleave_halves<S: Simd>(simd: S, a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    // AVX2 does exactly this in one instruction, which `fearless_simd` does not expose.
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        let (low, high) = unpack(avx2, a.into(), b.into());
        return (low.simd_into(simd), high.simd_into(simd));
    }
    let ((a0, a1), (b0, b1)) = (simd.split_u8x32(a), simd.split_u8x32(b));
    (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
}

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{__m256i, _mm256_unpackhi_epi8, _mm256_unpacklo_epi8};

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
        (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b))
    }
);
