//! Writing distances as lines of text, 32 at a time.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u8x32};

use crate::sys::simd::{Kernel, Vectorized};
use crate::table::UNREACHABLE;

/// The most bytes in a line.
const MAX_LINE_LEN: usize = 4;

/// Each distance as a line: its bytes, with the length in the last byte.
static LINES: [[u8; 8]; 256] = {
    let (mut lines, mut byte) = ([[0; 8]; 256], 0);
    while byte < 256 {
        let digits =
            [b'0' + (byte / 100) as u8, b'0' + (byte / 10 % 10) as u8, b'0' + (byte % 10) as u8];
        lines[byte] = match byte as u8 {
            UNREACHABLE => [b'-', b'1', b'\n', 0, 0, 0, 0, 3],
            0..10 => [digits[2], b'\n', 0, 0, 0, 0, 0, 2],
            10..100 => [digits[1], digits[2], b'\n', 0, 0, 0, 0, 3],
            _ => [digits[0], digits[1], digits[2], b'\n', 0, 0, 0, 4],
        };
        byte += 1;
    }
    lines
};

/// Sixteen lines of three bytes fill three vectors. For each byte of those: its line and its column.
const PLACES: [[[u8; 16]; 2]; 3] = {
    let (mut places, mut at) = ([[[0; 16]; 2]; 3], 0);
    while at < 48 {
        places[at / 16][0][at % 16] = at as u8 / 3;
        places[at / 16][1][at % 16] = at as u8 % 3;
        at += 1;
    }
    places
};

/// Appends one line for each distance.
pub(super) fn write_distances(distances: &[u8], out: &mut Vec<u8>) {
    let before = out.len();
    out.resize(before + MAX_LINE_LEN * distances.len(), 0);
    let len = Kernel::chosen().run(LinesJob { distances, room: &mut out[before..] });
    out.truncate(before + len);
}

struct LinesJob<'a> {
    distances: &'a [u8],
    room: &'a mut [u8],
}

impl Vectorized for LinesJob<'_> {
    type Output = usize;

    fn run<S: Simd>(self, simd: S) -> usize {
        let ((groups, last), room) = (self.distances.as_chunks::<32>(), self.room);
        simd.vectorize(
            #[inline(always)]
            || {
                let mut at = 0;
                for group in groups {
                    let distances = u8x32::load_array_ref(simd, group);
                    // Nearly all lines have two characters, and so their places are known.
                    at += match ((distances - 10).simd_lt(90) | distances.simd_eq(UNREACHABLE))
                        .all_true()
                    {
                        true => of_two_characters(simd, distances, &mut room[at..][..3 * 32]),
                        false => one_by_one(group, &mut room[at..]),
                    };
                }
                at + one_by_one(last, &mut room[at..])
            },
        )
    }

    fn run_scalar(self) -> usize {
        one_by_one(self.distances, self.room)
    }
}

fn one_by_one(distances: &[u8], room: &mut [u8]) -> usize {
    distances.iter().fold(0, |at, &distance| {
        let line = &LINES[usize::from(distance)];
        room[at..][..MAX_LINE_LEN].copy_from_slice(&line[..MAX_LINE_LEN]);
        at + usize::from(line[7])
    })
}

#[inline(always)]
fn of_two_characters<S: Simd>(simd: S, distances: u8x32<S>, room: &mut [u8]) -> usize {
    // The digits of each multiple of 16. The last entries turn 240 + 15 into `-1`.
    const TENS: [u8; 16] = *b"0134689........-";
    const ONES: [u8; 16] = [0, 6, 2, 8, 4, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, 1u8.wrapping_sub(15)];
    let sixteens = distances >> 4;
    let mut tens = twice(simd, TENS).swizzle_dyn_within_blocks(sixteens);
    let mut ones = twice(simd, ONES).swizzle_dyn_within_blocks(sixteens) + (distances & 15);
    for _ in 0..2 {
        let carries = ones.simd_gt(9);
        (tens, ones) = (carries.select(tens + 1, tens), carries.select(ones - 10, ones));
    }
    // Each half of the vector makes three pieces of 16 bytes.
    for piece in 0..3 {
        let (lines, columns) = (twice(simd, PLACES[piece][0]), twice(simd, PLACES[piece][1]));
        let digits = columns.simd_eq(0).select(
            tens.swizzle_dyn_within_blocks(lines),
            (ones + b'0').swizzle_dyn_within_blocks(lines),
        );
        let text = columns.simd_eq(2).select(u8x32::splat(simd, b'\n'), digits);
        let (first, second) = simd.split_u8x32(text);
        first.store_slice(&mut room[16 * piece..][..16]);
        second.store_slice(&mut room[48 + 16 * piece..][..16]);
    }
    room.len()
}

#[inline(always)]
fn twice<S: Simd>(simd: S, bytes: [u8; 16]) -> u8x32<S> {
    u8x32::block_splat(u8x16::load_array(simd, bytes))
}

#[test]
fn every_entry_is_written_as_its_number_in_every_place() {
    for (entry, place) in (0..=u8::MAX).flat_map(|entry| (0..40).map(move |place| (entry, place))) {
        let (mut distances, mut written) = ([22; 40], Vec::new());
        distances[place] = entry;
        write_distances(&distances, &mut written);
        let line = |entry| if entry == UNREACHABLE { "-1\n".into() } else { format!("{entry}\n") };
        assert_eq!(written, distances.map(line).concat().as_bytes());
    }
}
