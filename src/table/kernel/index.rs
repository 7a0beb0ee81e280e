//! Validates, renames and ranks one pair in each lane: the SIMD version of `Layout::locate`.

// The loops index several arrays at once and must unroll fully, so they use plain ranges.
#![allow(clippy::needless_range_loop)]

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::BoardFormat;
use super::transpose::Columns;
use crate::sys::simd::Lanes;
use crate::table::layout::stored_corner;

/// A set of tiles in each lane, as a bitmask split over two bytes. Boards of up to 9 cells use only
/// the first byte, and the compiler removes the work on the second.
type TileSets<V> = [V; 2];

#[inline(always)]
fn union<S: Simd, V: Lanes<S>>(a: TileSets<V>, b: TileSets<V>) -> TileSets<V> {
    [a[0] | b[0], a[1] | b[1]]
}

#[inline(always)]
fn is_empty<S: Simd, V: Lanes<S>>(tiles: TileSets<V>) -> V::Mask {
    (tiles[0] | tiles[1]).simd_eq(0)
}

#[inline(always)]
fn select<S: Simd, V: Lanes<S>>(mask: V::Mask, a: TileSets<V>, b: TileSets<V>) -> TileSets<V> {
    [mask.select(a[0], b[0]), mask.select(a[1], b[1])]
}

/// One board in each lane. Each cell is a set that holds its tile, or is empty for the blank.
#[derive(Clone, Copy)]
pub(super) struct BoardLanes<S: Simd, V: Lanes<S>, const CELLS: usize> {
    cells: [TileSets<V>; CELLS],
    valid: V::Mask,
}

impl<S: Simd, V: Lanes<S>, const CELLS: usize> BoardLanes<S, V, CELLS> {
    #[inline(always)]
    pub fn read(simd: S, format: &BoardFormat, columns: &mut Columns) -> Self {
        const BITS: [[u8; 16]; 2] = [
            [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0],
            [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 0, 0, 0, 0],
        ];
        let zero = V::splat(simd, 0);
        let mut mismatch = zero;
        if CELLS > 10 && format.numbers_at != 0 {
            mismatch = ones::<S, V>(!join_digits::<S, V>(simd, format, columns));
        }
        for &(at, byte) in &format.literals {
            mismatch |= columns.get::<S, V>(simd, at.into()) ^ byte;
        }
        // The cells are valid if they hold all n - 1 tiles and the remaining cell is a blank. Its
        // value is the sum of all cells minus the sum of the tiles.
        let (mut cells, mut held, mut left) = ([[zero; 2]; CELLS], [zero; 2], zero);
        for cell in 0..CELLS {
            let tile = columns.get::<S, V>(simd, format.cells[cell]) - format.zero;
            left += tile;
            for half in 0..(CELLS - 1).div_ceil(8) {
                let bits = V::block_splat(u8x16::load_array(simd, BITS[half]));
                cells[cell][half] = bits.swizzle_dyn_within_blocks(tile.min(15));
            }
            held = union(held, cells[cell]);
        }
        let all = ((1u16 << (CELLS - 1)) - 1).to_le_bytes();
        let has_tiles = is_empty([mismatch | (held[0] ^ all[0]), held[1] ^ all[1]]);
        left -= (CELLS * (CELLS - 1) / 2) as u8;
        let has_blank = left.simd_eq(0) | left.simd_eq(format.blank.wrapping_sub(format.zero));
        Self { cells, valid: has_tiles & has_blank }
    }
}

/// Replaces the numbers `10` and `11` by one byte each, and shifts the later bytes to close the
/// gaps. Returns a mask of the records in which two numbers were replaced.
#[inline(always)]
fn join_digits<S: Simd, V: Lanes<S>>(
    simd: S,
    format: &BoardFormat,
    columns: &mut Columns,
) -> V::Mask {
    let [mut one_joined, mut two_joined] = [V::Mask::splat(simd, false); 2];
    for at in 0..format.width - 2 {
        let mut ahead = [V::splat(simd, 0); 3];
        for step in 0..3 {
            ahead[step] = columns.get(simd, at + step);
        }
        let mut byte = two_joined.select(ahead[2], one_joined.select(ahead[1], ahead[0]));
        if format.numbers_at >> at & 1 == 1 {
            let next = one_joined.select(ahead[2], ahead[1]);
            let joins = byte.simd_eq(b'1') & (next | 1).simd_eq(b'1') & !two_joined;
            byte = joins.select(next + 10, byte);
            two_joined |= one_joined & joins;
            one_joined |= joins;
        }
        byte.store_slice(&mut columns.0[at][..V::LEN]);
    }
    two_joined
}

#[inline(always)]
fn ones<S: Simd, V: Lanes<S>>(mask: V::Mask) -> V {
    mask.to_vector().bitcast()
}

/// Writes each pair's index, and returns the number of pairs before the first invalid one.
#[inline(always)]
pub(super) fn pairs<S: Simd, V: Lanes<S>, const CELLS: usize, const COLS: usize>(
    simd: S,
    [starts, goals]: [&BoardLanes<S, V, CELLS>; 2],
    indexes: &mut [u32],
    unreachable: &mut [u8],
) -> usize {
    let zero = V::Signed::splat(simd, 0);
    let tiles = CELLS - 1;
    let (mut start, mut goal) = (starts.cells, goals.cells);
    let section = mirror::<S, V, CELLS, COLS>(simd, &mut start, &mut goal);
    let (start_blank, goal_blank) = (drop_blank(simd, &mut start), drop_blank(simd, &mut goal));

    // Rename each tile of the start to its place in the goal, one bit at a time: a bit is set if
    // the tile is among the goal's tiles whose place has that bit. The results are all off by the
    // same constant, which does not affect the comparisons below.
    let mut order = [zero; CELLS];
    let bits = (tiles - 1).ilog2() as usize + 1;
    for bit in 0..bits {
        let mut with_bit = [V::splat(simd, 0); 2];
        for place in 0..tiles {
            if place >> (bits - 1 - bit) & 1 == 1 {
                with_bit = union(with_bit, goal[place]);
            }
        }
        for at in 0..tiles {
            let lacks_bit = is_empty([start[at][0] & with_bit[0], start[at][1] & with_bit[1]]);
            order[at] = order[at] + order[at] + lacks_bit.to_vector();
        }
    }
    let mut digits = [zero; CELLS];
    let mut inversions = zero;
    for at in 0..tiles {
        for later in 0..tiles {
            if later > at {
                digits[at] -= order[later].simd_lt(order[at]).to_vector();
            }
        }
        inversions += digits[at];
    }
    // With two columns, each row between the two blanks is worth one inversion.
    let parity = match COLS {
        2 => (inversions & 1).simd_eq(0) ^ ((start_blank ^ goal_blank) & 2).simd_ne(0),
        _ => (inversions & 1).simd_eq(0),
    };
    let valid = starts.valid & goals.valid;
    ones::<S, V>(!parity).store_slice(&mut unreachable[..V::LEN]);

    // The index is a mixed-radix number: the plane, then all digits but the last two, which
    // halving drops. Join them two by two into bytes, those into 16 bits, and those into 32.
    let keep = (valid & parity).to_vector();
    let mut bytes = [(zero, 1); 6];
    bytes[0].0 = times::<S, V>(section, CELLS) + start_blank;
    for pair in 0..(tiles - 1) / 2 {
        bytes[pair + 1] = match (2 * pair, tiles - 2 * pair) {
            (at, 3) => (digits[at], 3),
            (at, radix) => {
                (times::<S, V>(digits[at], radix - 1) + digits[at + 1], radix * (radix - 1))
            }
        };
    }
    let mut index = [<V::Widened as SimdWiden<S>>::Widened::splat(simd, 0); 4];
    for part in 0..tiles.div_ceil(2).div_ceil(2) {
        let ((high, high_radix), (low, low_radix)) = (bytes[2 * part], bytes[2 * part + 1]);
        let (high, low) = (widen::<S, V>(high & keep), widen::<S, V>(low & keep));
        for half in 0..2 {
            let (first, second) = (high[half] * low_radix as u16 + low[half]).widen();
            let radix = (high_radix * low_radix) as u32;
            index[2 * half] = index[2 * half] * radix + first;
            index[2 * half + 1] = index[2 * half + 1] * radix + second;
        }
    }
    for quarter in 0..4 {
        index[quarter].store_slice(&mut indexes[quarter * V::LEN / 4..][..V::LEN / 4]);
    }
    valid.to_bitmask().trailing_ones() as usize
}

/// Mirrors each pair whose goal has its blank outside the top left quadrant, and returns its section.
/// 3x3 stores the other sections too, but a batch is faster with four, which fit in the L2 cache.
#[inline(always)]
fn mirror<S: Simd, V: Lanes<S>, const CELLS: usize, const COLS: usize>(
    simd: S,
    start: &mut [TileSets<V>; CELLS],
    goal: &mut [TileSets<V>; CELLS],
) -> V::Signed {
    let rows = CELLS / COLS;
    let (corner, (_, stored_cols)) =
        ((rows.div_ceil(2), COLS.div_ceil(2)), stored_corner(rows, COLS));
    let mut section = V::Signed::splat(simd, 0);
    let mut flips = [V::Mask::splat(simd, false); 2];
    for cell in 0..CELLS {
        let (row, col, is_blank) = (cell / COLS, cell % COLS, is_empty(goal[cell]));
        let (flip_rows, flip_cols) = (row >= corner.0, col >= corner.1);
        let row = if flip_rows { rows - 1 - row } else { row };
        let col = if flip_cols { COLS - 1 - col } else { col };
        section |= is_blank.to_vector() & (row * stored_cols + col) as i8;
        flips[0] |= is_blank & V::Mask::splat(simd, flip_rows);
        flips[1] |= is_blank & V::Mask::splat(simd, flip_cols);
    }
    flip::<S, V, CELLS, COLS>(start, flips);
    flip::<S, V, CELLS, COLS>(goal, flips);
    section
}

#[inline(always)]
fn flip<S: Simd, V: Lanes<S>, const CELLS: usize, const COLS: usize>(
    board: &mut [TileSets<V>; CELLS],
    [flip_rows, flip_cols]: [V::Mask; 2],
) {
    let before = *board;
    for cell in 0..CELLS {
        let image = CELLS - COLS - cell / COLS * COLS + cell % COLS;
        board[cell] = select(flip_rows, before[image], before[cell]);
    }
    let before = *board;
    for cell in 0..CELLS {
        let image = cell / COLS * COLS + COLS - 1 - cell % COLS;
        board[cell] = select(flip_cols, before[image], before[cell]);
    }
}

/// Closes the gap that the blank leaves among the tiles, and returns the blank's cell.
#[inline(always)]
fn drop_blank<S: Simd, V: Lanes<S>, const CELLS: usize>(
    simd: S,
    board: &mut [TileSets<V>; CELLS],
) -> V::Signed {
    let mut blank = V::Signed::splat(simd, CELLS as i8 - 1);
    let mut passed = V::Mask::splat(simd, false);
    for cell in 0..CELLS - 1 {
        passed |= is_empty(board[cell]);
        blank += passed.to_vector();
        board[cell] = select(passed, board[cell + 1], board[cell]);
    }
    blank
}

/// Multiplies bytes two at a time, which is exact because no product overflows its byte.
#[inline(always)]
fn times<S: Simd, V: Lanes<S>>(bytes: V::Signed, factor: usize) -> V::Signed {
    (bytes.bitcast::<V::Widened>() * factor as u16).bitcast()
}

#[inline(always)]
fn widen<S: Simd, V: Lanes<S>>(bytes: V::Signed) -> [V::Widened; 2] {
    bytes.bitcast::<V>().widen().into()
}
