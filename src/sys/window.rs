//! Searching short text, 16 bytes at a time.
//!
//! `memchr` chooses its instructions at run time, and for a field of ten bytes that call costs more
//! than the search. This uses only the instructions that every CPU of the target has, so it is inlined.

use std::num::NonZeroU64;

use baseline::{Baseline, token};
use fearless_simd::{prelude::*, u8x16, u64x2};

#[cfg(target_feature = "sse2")]
mod baseline {
    pub type Baseline = fearless_simd::Sse2;

    #[inline(always)]
    pub fn token() -> Baseline {
        fearless_simd::Level::baseline().as_sse2().expect("the target has SSE2")
    }
}

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod baseline {
    pub type Baseline = fearless_simd::Neon;

    #[inline(always)]
    pub fn token() -> Baseline {
        fearless_simd::Level::baseline().as_neon().expect("the target has NEON")
    }
}

#[cfg(target_feature = "simd128")]
mod baseline {
    pub type Baseline = fearless_simd::WasmSimd128;

    #[inline(always)]
    pub fn token() -> Baseline {
        fearless_simd::Level::baseline().as_wasm_simd128().expect("the target has simd128")
    }
}

#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    target_feature = "simd128"
)))]
mod baseline {
    pub type Baseline = fearless_simd::Fallback;

    pub fn token() -> Baseline {
        Baseline::new()
    }
}

/// The first bytes of a text, padded with zeros. Its tests return a bit for each byte.
#[derive(Clone, Copy)]
pub(crate) struct TextWindow(u8x16<Baseline>);

impl TextWindow {
    pub const LEN: usize = 16;

    #[inline(always)]
    pub fn of(text: &[u8]) -> Self {
        if let Some(bytes) = text.first_chunk() {
            return Self(u8x16::load_array_ref(token(), bytes));
        }
        let halves = match text.len() {
            8.. => [front::<8>(text), back::<8>(text)],
            4.. => [front::<4>(text) | back::<4>(text) << 32, 0],
            _ => [text.iter().rfold(0, |bytes, &byte| bytes << 8 | u64::from(byte)), 0],
        };
        Self(u64x2::load_array_ref(token(), &[halves[0].to_le(), halves[1].to_le()]).bitcast())
    }

    #[inline(always)]
    pub fn bytes(self) -> [u8; Self::LEN] {
        self.0.into()
    }

    #[inline(always)]
    pub fn any_of<const N: usize>(self, bytes: [u8; N]) -> u64 {
        let mut found = self.0.simd_eq(bytes[0]);
        for &byte in &bytes[1..] {
            found |= self.0.simd_eq(byte);
        }
        found.to_bitmask()
    }

    /// The bytes below a space.
    #[inline(always)]
    pub fn controls(self) -> u64 {
        self.0.simd_lt(b' ').to_bitmask()
    }

    #[inline(always)]
    pub fn non_ascii(self) -> u64 {
        self.0.simd_gt(0x7F).to_bitmask()
    }
}

/// The first `N` bytes of `text`, as a number.
#[inline(always)]
fn front<const N: usize>(text: &[u8]) -> u64 {
    let mut bytes = [0; 8];
    bytes[..N].copy_from_slice(&text[..N]);
    u64::from_le_bytes(bytes)
}

/// The bytes after the first `N`, of which there are at most `N`. Loading the last `N` and dropping
/// the overlap is much faster than copying to a padded buffer.
#[inline(always)]
fn back<const N: usize>(text: &[u8]) -> u64 {
    let overlap = 2 * N - text.len();
    front::<N>(&text[text.len() - N..]).unbounded_shr(8 * overlap as u32)
}

/// Calls `visit` with windows that cover `text`, and with their offsets, until it returns something.
/// The last window may overlap the one before it.
#[inline(always)]
pub(crate) fn scan<T>(
    text: &[u8],
    mut visit: impl FnMut(usize, TextWindow) -> Option<T>,
) -> Option<T> {
    let last = text.len().saturating_sub(TextWindow::LEN);
    let mut at = 0;
    while at < last {
        if let Some(found) = visit(at, TextWindow::of(&text[at..at + TextWindow::LEN])) {
            return Some(found);
        }
        at += TextWindow::LEN;
    }
    visit(last, TextWindow::of(&text[last..]))
}

/// The offset of the first byte that passes `test`, or else the length of `text`.
#[inline(always)]
pub(crate) fn find(text: &[u8], test: impl Fn(TextWindow) -> u64) -> usize {
    let first = scan(
        text,
        #[inline(always)]
        |at, window| {
            NonZeroU64::new(test(window)).map(|found| at + found.trailing_zeros() as usize)
        },
    );
    first.map_or(text.len(), |at| at.min(text.len()))
}

/// The offset of the first of `bytes`, or else the length of `text`.
#[inline(always)]
pub(crate) fn find_any<const N: usize>(text: &[u8], bytes: [u8; N]) -> usize {
    find(
        text,
        #[inline(always)]
        |window| window.any_of(bytes),
    )
}

#[inline(always)]
pub(crate) fn has_any<const N: usize>(text: &[u8], bytes: [u8; N]) -> bool {
    find_any(text, bytes) < text.len()
}

/// Appends `text` unless one of its bytes passes `test`, and returns whether it did. A short text is
/// loaded only once, and needs no call to `memcpy`.
#[inline(always)]
pub(crate) fn append_unless(
    text: &[u8],
    test: impl Fn(TextWindow) -> u64,
    out: &mut Vec<u8>,
) -> bool {
    if text.len() > 2 * TextWindow::LEN {
        let is_clear = find(text, test) == text.len();
        out.extend_from_slice(if is_clear { text } else { &[] });
        return is_clear;
    }
    if let Some(overhang @ 1..) = text.len().checked_sub(TextWindow::LEN) {
        let (front, back) = (TextWindow::of(text), TextWindow::of(&text[overhang..]));
        let is_clear = test(front) | test(back) == 0;
        if is_clear {
            append(&front.bytes(), overhang, out);
            append(&back.bytes(), TextWindow::LEN, out);
        }
        return is_clear;
    }
    let window = TextWindow::of(text);
    let is_clear = test(window).trailing_zeros() as usize >= text.len();
    if is_clear {
        append(&window.bytes(), text.len(), out);
    }
    is_clear
}

/// Appends the first `len` bytes. Copying a fixed number is faster than copying just those.
#[inline(always)]
pub(crate) fn append(bytes: &[u8; TextWindow::LEN], len: usize, out: &mut Vec<u8>) {
    let end = out.len() + len;
    out.extend_from_slice(bytes);
    out.truncate(end);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_each_kind_of_byte_at_every_offset() {
        for (len, byte) in (0..40).flat_map(|len| (0..=255).map(move |byte| (len, byte))) {
            for at in 0..=len {
                let text: Vec<_> =
                    (0..len).map(|own| if own == at { byte } else { b'a' }).collect();
                let expected = |is_found: bool| if is_found { at } else { len };
                let mut copy = Vec::new();
                let is_clear = append_unless(&text, TextWindow::controls, &mut copy);
                assert_eq!(is_clear, expected(byte < b' ') == len);
                assert_eq!(copy, if is_clear { &text[..] } else { &[] });
                assert_eq!(find_any(&text, [0, b',']), expected(byte == 0 || byte == b','));
                assert_eq!(find(&text, TextWindow::controls), expected(byte < b' '));
                assert_eq!(find(&text, TextWindow::non_ascii), expected(!byte.is_ascii()));
            }
        }
    }
}
