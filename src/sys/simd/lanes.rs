//! The widths of vector that a kernel can be compiled for.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32, u8x64};

pub(crate) const MAX_LANES: usize = 64;

/// A vector with one byte, or *lane*, for each record that a kernel handles at once. It is made of
/// *blocks* of 16 bytes.
pub(crate) trait Lanes<S: Simd>:
    SimdIntWiden<
        S,
        Element = u8,
        ByteVector = Self,
        Block = u8x16<S>,
        Unsigned = Self,
        Mask: SimdMask<S, Ints = <Self as SimdInt<S>>::Signed> + Select<Self>,
        Widened: SimdIntWiden<
            S,
            Element = u16,
            ByteVector = Self,
            Widened: SimdInt<S, Element = u32>,
        >,
    >
{
    /// Loads each block from `bytes`, `step` bytes after the one before.
    fn load_blocks(simd: S, bytes: &[u8], step: usize) -> Self;

    /// Interleaves the bytes of two vectors within each block. x86 does exactly this in one
    /// instruction, which `fearless_simd` does not expose.
    fn interleave_blocks(self, other: Self) -> (Self, Self);
}

impl<S: Simd> Lanes<S> for u8x32<S> {
    #[inline(always)]
    fn load_blocks(simd: S, bytes: &[u8], step: usize) -> Self {
        u8x16::from_slice(simd, &bytes[..16]).combine(u8x16::from_slice(simd, &bytes[step..][..16]))
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.simd.level().as_avx2() {
            let (low, high) = unpack_256(avx2, self.into(), other.into());
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        let ((a0, a1), (b0, b1)) = (self.split(), other.split());
        (a0.zip_low(b0).combine(a1.zip_low(b1)), a0.zip_high(b0).combine(a1.zip_high(b1)))
    }
}

impl<S: Simd> Lanes<S> for u8x64<S> {
    #[inline(always)]
    fn load_blocks(simd: S, bytes: &[u8], step: usize) -> Self {
        let second_half = u8x32::load_blocks(simd, &bytes[2 * step..], step);
        u8x32::load_blocks(simd, bytes, step).combine(second_half)
    }

    #[inline(always)]
    fn interleave_blocks(self, other: Self) -> (Self, Self) {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx512) = self.simd.level().as_avx512() {
            let (low, high) = unpack_512(avx512, self.into(), other.into());
            return (low.simd_into(self.simd), high.simd_into(self.simd));
        }
        let ((a0, a1), (b0, b1)) = (self.split(), other.split());
        let (first, second) = (a0.interleave_blocks(b0), a1.interleave_blocks(b1));
        (first.0.combine(second.0), first.1.combine(second.1))
    }
}

/// Transposes a matrix of 16 by 16 bytes in each block. `row` gives its rows, and the result gives
/// its columns. The compiler drops the work for columns that are not used.
#[inline(always)]
pub(crate) fn transpose<S: Simd, V: Lanes<S>>(row: impl Fn(usize) -> V) -> [V; 16] {
    // It takes four perfect shuffles. Even and odd rows meet only in the last, and keeping them apart
    // until then saves registers.
    let (even, odd) = (three_shuffles(&row, 0), three_shuffles(&row, 1));
    let mut columns = [even[0]; 16];
    for at in 0..8 {
        (columns[2 * at], columns[2 * at + 1]) = even[at].interleave_blocks(odd[at]);
    }
    columns
}

/// Loads every other row from `first` on, and shuffles these eight three times.
#[inline(always)]
fn three_shuffles<S: Simd, V: Lanes<S>>(row: &impl Fn(usize) -> V, first: usize) -> [V; 8] {
    let mut rows = [row(first); 8];
    for (at, vector) in rows.iter_mut().enumerate() {
        *vector = row(first + 2 * at);
    }
    for _ in 0..3 {
        let before = rows;
        for at in 0..4 {
            (rows[2 * at], rows[2 * at + 1]) = before[at].interleave_blocks(before[at + 4]);
        }
    }
    rows
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack_256(avx2: Avx2, a: __m256i, b: __m256i) -> (__m256i, __m256i) {
        (_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b))
    }
);

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn unpack_512(avx512: Avx512, a: __m512i, b: __m512i) -> (__m512i, __m512i) {
        (_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b))
    }
);
