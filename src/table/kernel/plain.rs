//! The kernel's work without vectors, one pair at a time.

use super::{Chunk, MAX_WIDTH, Records};
use crate::puzzle::{Board, Shape};

pub(super) fn run(Chunk { layout, pairs, count, out }: Chunk) -> usize {
    for at in 0..count {
        let [Some(start), Some(goal)] = pairs.map(|side| board(side.skip(at), layout.shape)) else {
            (out.indexes[at], out.unreachable[at]) = (0, 0);
            return at;
        };
        let spot = layout.locate(&start, &goal);
        (out.indexes[at], out.unreachable[at]) =
            spot.map_or((0, u8::MAX), |(spot, _)| (spot.index, 0));
    }
    count
}

/// The first record's board in the tall `shape`, if it fits its pattern.
fn board(Records { bytes, pattern, .. }: Records, shape: Shape) -> Option<Board> {
    // One byte for each cell.
    let (mut joined, mut len, mut rest) = ([0; MAX_WIDTH], 0, &bytes[..pattern.width]);
    while !rest.is_empty() {
        (joined[len], rest) = match rest {
            [b'1', ones @ (b'0' | b'1'), rest @ ..] if pattern.numbers_at >> len & 1 == 1 => {
                (ones + 10, rest)
            }
            _ => (rest[0], &rest[1..]),
        };
        len += 1;
    }
    let fits = len == shape.cells() + pattern.literals.len()
        && pattern.literals.iter().all(|&(at, literal)| joined[usize::from(at)] == literal);
    if !fits {
        return None;
    }
    let tile = |&at: &usize| {
        if joined[at] == pattern.blank { 0 } else { joined[at].wrapping_sub(pattern.zero) }
    };
    Board::from_tiles(shape, pattern.cells[..shape.cells()].iter().map(tile))
}
