//! Writing many distances at once: as lines, or each at the end of its row.

use super::walk::SLACK;
use crate::batch::write::stencil::{ENDING, Endings, ROOM, Stencil};
use crate::table::UNREACHABLE;
use crate::table::kernel::Records;

/// Each distance as a line: its bytes, with their number in the last.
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

/// Appends one line for each distance.
#[inline]
pub(in crate::batch) fn write_distances(distances: &[u8], out: &mut Vec<u8>) {
    for few in distances.chunks(32) {
        let mut text = [0; 4 * 32];
        let mut put = |at: usize, distance: u8| {
            let line = &LINES[usize::from(distance)];
            text[at..][..4].copy_from_slice(&line[..4]);
            at + usize::from(line[7])
        };
        match <&[u8; 32]>::try_from(few) {
            // Nearly all lines have three bytes, and then none need wait for the one before it.
            Ok(few)
                if few
                    .iter()
                    .fold(true, |all, &byte| all & matches!(byte, 10..100 | UNREACHABLE)) =>
            {
                few.iter().enumerate().for_each(|(at, &distance)| _ = put(3 * at, distance));
                out.extend_from_slice(&text[..3 * 32]);
            }
            _ => {
                let len = few.iter().fold(0, |at, &distance| put(at, distance));
                out.extend_from_slice(&text[..len]);
            }
        }
    }
}

/// Appends each row of `text`, less some bytes `before` and `after` its fields, and its distance.
pub(super) fn copy_rows(
    text: &[u8],
    bounds: &[u32],
    (before, after): (usize, usize),
    (distances, endings): (&[u8], &Endings),
    out: &mut Vec<u8>,
) {
    let (mut at, len) = (out.len(), (bounds[distances.len()] - bounds[0]) as usize);
    out.resize(at + len + distances.len() * endings.longest + SLACK + ENDING, 0);
    let room = &mut out[..];
    for (bounds, &distance) in bounds.windows(2).zip(distances) {
        let (mut from, to) = (bounds[0] as usize + before, bounds[1] as usize - after);
        let end = at + to - from;
        // Copies of one size need no call and no branch. What they write too far is overwritten.
        while from < to {
            room[at..at + SLACK].copy_from_slice(&text[from..from + SLACK]);
            (at, from) = (at + SLACK, from + SLACK);
        }
        at = end + endings.write(distance, &mut room[end..]);
    }
    out.truncate(at);
}

/// Appends the fields of each pair, and its distance.
pub(super) fn write_pairs(
    stencil: &Stencil,
    pairs: [Records; 2],
    (distances, endings): (&[u8], &Endings),
    out: &mut Vec<u8>,
) {
    let mut at = out.len();
    out.resize(at + distances.len() * (stencil.len + endings.longest) + ROOM + ENDING, 0);
    let all = &mut out[..];
    for (row, &distance) in distances.iter().enumerate() {
        let room = all[at..].first_chunk_mut().expect("there is room for every row");
        stencil.lay(room);
        stencil.fill(0, pairs[0].tiles(row), room);
        stencil.fill(1, pairs[1].tiles(row), room);
        at += stencil.len;
        at += endings.write(distance, &mut all[at..]);
    }
    out.truncate(at);
}
