//! Turning 32 records into vectors that each hold one of their bytes.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use super::{LANES, MAX_WIDTH, Records};

/// `columns[k][i]` is byte `k` of record `i`.
pub(super) type Columns = [[u8; LANES]; MAX_WIDTH];

/// Transposes the first 32 records. Where the bytes run out, zeros stand in.
#[inline(always)]
pub(super) fn records<S: Simd>(simd: S, records: Records, columns: &mut Columns) {
    let (stride, windows) = (records.stride, records.pattern.width.div_ceil(16));
    let reach = (LANES - 1) * stride + 16 * windows;
    let padded;
    let bytes = if records.bytes.len() >= reach {
        records.bytes
    } else {
        padded = pad(records.bytes, reach);
        &padded
    };
    for (window, columns) in columns.as_chunks_mut::<16>().0.iter_mut().enumerate().take(windows) {
        let bytes = &bytes[16 * window..];
        let mut rows = [u8x32::splat(simd, 0); 16];
        for (record, row) in rows.iter_mut().enumerate() {
            let low = u8x16::from_slice(simd, &bytes[record * stride..][..16]);
            let high = u8x16::from_slice(simd, &bytes[(record + 16) * stride..][..16]);
            *row = low.combine(high);
        }
        // Four perfect shuffles transpose a 16x16 matrix: here two, one in each half.
        let rows = shuffle(simd, shuffle(simd, shuffle(simd, shuffle(simd, rows))));
        for (row, column) in rows.into_iter().zip(columns) {
            row.store_array(column);
        }
    }
}

#[cold]
fn pad(bytes: &[u8], len: usize) -> Vec<u8> {
    let mut padded = vec![0; len];
    padded[..bytes.len()].copy_from_slice(bytes);
    padded
}

#[inline(always)]
fn shuffle<S: Simd>(simd: S, rows: [u8x32<S>; 16]) -> [u8x32<S>; 16] {
    let mut mixed = rows;
    for row in 0..8 {
        (mixed[2 * row], mixed[2 * row + 1]) = interleave_halves(simd, rows[row], rows[row + 8]);
    }
    mixed
}

/// Interleaves bytes within each 16-byte half.
#[inline(always)]
fn interleave_halves<S: Simd>(simd: S, a: u8x32<S>, b: u8x32<S>) -> (u8x32<S>, u8x32<S>) {
    // AVX2 does just this in one instruction, which the portable interface does not name.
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
