//! Writing many rows at once, each with its distance.

use super::scan::SLACK;
use crate::records::write::stencil::{BoardStencil, ENDING_LEN, RowEndings, STENCIL_LEN};
use crate::table::kernel::BoardArray;

/// Appends each row of `text`, without some bytes `before` and `after` its fields, and its distance.
pub(super) fn copy_rows(
    text: &[u8],
    bounds: &[u32],
    (before, after): (usize, usize),
    (distances, endings): (&[u8], &RowEndings),
    out: &mut Vec<u8>,
) {
    let (mut at, len) = (out.len(), (bounds[distances.len()] - bounds[0]) as usize);
    out.resize(at + len + distances.len() * endings.longest + SLACK + ENDING_LEN, 0);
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
    stencil: &BoardStencil,
    pairs: [BoardArray; 2],
    (distances, endings): (&[u8], &RowEndings),
    out: &mut Vec<u8>,
) {
    let mut at = out.len();
    out.resize(
        at + distances.len() * (stencil.len + endings.longest) + STENCIL_LEN + ENDING_LEN,
        0,
    );
    let all = &mut out[..];
    for (row, &distance) in distances.iter().enumerate() {
        let room = all[at..].first_chunk_mut().expect("there is room for every row");
        stencil.copy_text(room);
        stencil.fill(0, pairs[0].tiles(row), room);
        stencil.fill(1, pairs[1].tiles(row), room);
        at += stencil.len;
        at += endings.write(distance, &mut all[at..]);
    }
    out.truncate(at);
}
