//! The scalar version of the kernel, which handles one pair at a time.

use super::{BoardArray, BoardFormat, LookupJob, MAX_WIDTH};
use crate::puzzle::{Packed, Shape, Tile, Tiles};
use crate::table::layout::{Layout, MAX_CELLS};

pub(super) fn run(job: LookupJob) -> usize {
    match job.layout.shape {
        // With the shape as a constant, the loops are unrolled.
        Shape::EIGHT => locate_all(LookupJob { layout: Layout { shape: Shape::EIGHT }, ..job }),
        _ => locate_all(job),
    }
}

#[inline(always)]
fn locate_all(LookupJob { layout, pairs, count, out, .. }: LookupJob) -> usize {
    let tiles = [tile_table(pairs[0].format), tile_table(pairs[1].format)];
    for at in 0..count {
        let start = board(pairs[0].skip(at), layout.shape, &tiles[0]);
        let Some((start, goal)) = start.zip(board(pairs[1].skip(at), layout.shape, &tiles[1]))
        else {
            (out.indexes[at], out.unreachable[at]) = (0, 0);
            return at;
        };
        let location = layout.locate_packed(start, goal);
        (out.indexes[at], out.unreachable[at]) =
            location.map_or((0, u8::MAX), |(location, _)| (location.index, 0));
    }
    count
}

/// The tile that each byte stands for.
type TileTable = [Tile; 256];

fn tile_table(format: &BoardFormat) -> TileTable {
    let mut tiles = [Tile::NONE; 256];
    for tile in 0..MAX_CELLS as u8 {
        tiles[usize::from(format.zero + tile)] = Tile::new(tile);
    }
    tiles[usize::from(format.blank)] = Tile::new(0);
    tiles
}

/// Reads the first record as a board of the tall `shape`, or returns `None` if it is invalid.
#[inline(always)]
fn board(
    BoardArray { bytes, format, .. }: BoardArray,
    shape: Shape,
    tiles: &TileTable,
) -> Option<Packed> {
    let mut bytes = &bytes[..format.width];
    let joined;
    if format.numbers_at != 0 {
        joined = join_digits(bytes, format.numbers_at);
        bytes = &joined.0[..joined.1];
    }
    let fits = bytes.len() == shape.cells() + format.literals.len()
        && format.literals.iter().all(|&(at, literal)| bytes[usize::from(at)] == literal);
    if !fits {
        return None;
    }
    let mut found = Tiles::default();
    for cell in 0..shape.cells() {
        found.push(tiles[usize::from(bytes[format.cells[cell]])]);
    }
    Some(Packed::new(shape, found.cells(shape)?))
}

/// Replaces `10` and `11` in `text` by one byte each. Returns the bytes and their length.
fn join_digits(mut text: &[u8], numbers_at: u64) -> ([u8; MAX_WIDTH], usize) {
    let (mut joined, mut len) = ([0; MAX_WIDTH], 0);
    while !text.is_empty() {
        (joined[len], text) = match text {
            [b'1', ones @ (b'0' | b'1'), rest @ ..] if numbers_at >> len & 1 == 1 => {
                (ones + 10, rest)
            }
            _ => (text[0], &text[1..]),
        };
        len += 1;
    }
    (joined, len)
}
