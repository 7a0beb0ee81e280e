//! The vector kernel of the search: it moves 32 nodes at once, and ranks their patterns.
//!
//! The nodes are transposed, so that each vector holds one byte of each of them. Ranking a pattern
//! from scratch in this way takes far fewer instructions than updating its rank node by node.

// The loops index several arrays at once and must unroll fully, so they use plain ranges.
#![allow(clippy::needless_range_loop)]

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, u8x16, u8x32, u16x16};

use super::lens::ByteMap;
use super::node::Node;
use super::rotations::MAX_TILES;
use super::views::View;
use super::width::{Wide, Width};
use crate::sys::simd::transpose;

pub(super) const LANES: usize = 32;

/// One byte of each node.
pub(super) type Column = [u8; LANES];

/// A column for each byte of a node.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Group<W> {
    columns: [Column; Node::<Wide>::LEN],
    /// The tile that has moved.
    tiles: Column,
    width: PhantomData<W>,
}

/// For each node, where the entry is of the pattern whose tile has moved.
pub(super) struct Indexes<'a> {
    pub patterns: &'a mut Column,
    pub cells: &'a mut [u32; LANES],
    pub blanks: &'a mut Column,
    pub ranks: &'a mut [u16; LANES],
}

impl<W: Width> Group<W> {
    pub const EMPTY: Self = Self { columns: [[0; _]; _], tiles: [0; _], width: PhantomData };

    #[inline(always)]
    fn get<S: Simd>(&self, simd: S, at: usize) -> u8x32<S> {
        u8x32::load_array_ref(simd, &self.columns[at])
    }

    #[inline(always)]
    fn set<S: Simd>(&mut self, at: usize, bytes: u8x32<S>) {
        self.columns[at] = bytes.into();
    }

    /// Turns the nodes into columns.
    #[inline(always)]
    pub fn load<S: Simd>(&mut self, simd: S, nodes: &[Node<W>; LANES]) {
        for first in (0..Node::<W>::LEN).step_by(16) {
            let columns = transpose(
                #[inline(always)]
                |lane| {
                    let [low, high] = [&nodes[lane], &nodes[lane + 16]];
                    u8x16::from_slice(simd, &low.bytes()[first..][..16])
                        .combine(u8x16::from_slice(simd, &high.bytes()[first..][..16]))
                },
            );
            for at in 0..16 {
                self.set(first + at, columns[at]);
            }
        }
    }

    #[inline(always)]
    pub fn store<S: Simd>(&self, simd: S, nodes: &mut [Node<W>; LANES]) {
        for first in (0..Node::<W>::LEN).step_by(16) {
            let rows = transpose(
                #[inline(always)]
                |at| self.get(simd, first + at),
            );
            for lane in 0..16 {
                let (low, high) = rows[lane].split();
                low.store_slice(&mut nodes[lane].bytes_mut()[first..][..16]);
                high.store_slice(&mut nodes[lane + 16].bytes_mut()[first..][..16]);
            }
        }
    }

    /// Does [`Node::slide`] in each lane, on a board with this many `cells`.
    #[inline(always)]
    pub fn slide<S: Simd>(&mut self, simd: S, cells: usize, arrivals: &Column) {
        let (arrivals, zero) = (u8x32::load_array_ref(simd, arrivals), u8x32::splat(simd, 0));
        let (left, entered) = (self.get(simd, 0), arrivals >> 2);
        let (mut tiles, mut tile) = (zero, zero);
        for at in 1..cells.min(W::CELLS) {
            let moves = self.get(simd, at).simd_eq(entered);
            tile += 1;
            tiles = moves.select(tile, tiles);
            self.set(at, moves.select(left, self.get(simd, at)));
        }
        self.tiles = tiles.into();
        self.set(0, entered);
        self.set(Node::<W>::ARRIVAL, arrivals);

        // By the move's place in its byte, and then by its direction.
        const SHIFTED: [u8; 16] = [0, 1, 2, 3, 0, 4, 8, 12, 0, 16, 32, 48, 0, 64, 128, 192];
        let moves = self.get(simd, Node::<W>::MOVES);
        let shifted = u8x32::block_splat(u8x16::load_array(simd, SHIFTED))
            .swizzle_dyn_within_blocks((moves & 3) << 2 | arrivals & 3);
        for at in Node::<W>::OPENING..Node::<W>::LEN {
            let is_here = (moves >> 2).simd_eq((at - Node::<W>::OPENING) as u8);
            self.set(at, self.get(simd, at) | is_here.select(shifted, zero));
        }
        self.set(Node::<W>::MOVES, moves + 1);
        self.set(Node::<W>::ESTIMATE, zero);
    }

    #[inline(always)]
    fn patterns<S: Simd>(&self, simd: S, view: &View) -> u8x32<S> {
        look_up::<S, W>(&view.patterns, u8x32::load_array_ref(simd, &self.tiles))
    }

    /// Does [`Lens::locate`](super::lens::Lens::locate) in each lane, for the pattern of `view` whose
    /// tile has moved.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, view: &View, out: Indexes) {
        // A smaller pattern is padded with tiles in cell 0 that come before its own. They add nothing
        // to its rank, and `padding` takes them out of its set.
        let (patterns, zero) = (self.patterns(simd, view), u8x32::splat(simd, 0));
        let (mut cells, mut blanks, mut padding) = ([zero; MAX_TILES], zero, zero);
        for (pattern, lens) in (0u8..).zip(&view.lenses) {
            let has_moved = patterns.simd_eq(pattern);
            let first = usize::from(lens.first) - (MAX_TILES - W::TILES);
            for at in 0..W::TILES {
                if at >= first {
                    let tile = lens.tiles[MAX_TILES - W::TILES + at];
                    let images =
                        look_up::<S, W>(&lens.images, self.get(simd, usize::from(tile) % 32));
                    cells[at] = has_moved.select(images, cells[at]);
                }
            }
            blanks = has_moved.select(look_up::<S, W>(&lens.images, self.get(simd, 0)), blanks);
            padding = has_moved.select(u8x32::splat(simd, first as u8), padding);
        }
        (*out.patterns, *out.blanks) = (patterns.into(), blanks.into());
        store_sets::<S, W>(&cells, padding, out.cells);
        store_ranks::<S, W>(cells, out.ranks);
    }

    /// Updates the values of `view`, given each lane's entry in its lowest bit. Returns a bit for
    /// each lane whose estimate is still within `bound`.
    #[inline(always)]
    pub fn update<S: Simd>(&mut self, simd: S, view: &View, entries: &Column, bound: u8) -> u32 {
        let (patterns, entries) = (self.patterns(simd, view), u8x32::load_array_ref(simd, entries));
        let mut sum = u8x32::splat(simd, 0);
        for pattern in 0..view.lenses.len() {
            let (before, at) = (self.get(simd, view.values + pattern), view.values + pattern);
            let beside = before + 1 - (((before + 1) ^ (entries + entries)) & 2);
            let value = patterns.simd_eq(pattern as u8).select(beside, before);
            self.set(at, value);
            sum += value;
        }
        let estimate = sum.max(self.get(simd, Node::<W>::ESTIMATE));
        self.set(Node::<W>::ESTIMATE, estimate);
        let left = u8x32::splat(simd, bound) - self.get(simd, Node::<W>::MOVES);
        estimate.simd_le(left).to_bitmask() as u32
    }
}

#[inline(always)]
fn look_up<S: Simd, W: Width>(map: &ByteMap, indexes: u8x32<S>) -> u8x32<S> {
    if W::IS_WIDE {
        return u8x32::load_array_ref(indexes.simd, map).swizzle_dyn(indexes);
    }
    u8x32::block_splat(u8x16::from_slice(indexes.simd, &map[..16]))
        .swizzle_dyn_within_blocks(indexes)
}

/// Stores the set of each lane's `cells`, without the `padding` in cell 0.
#[inline(always)]
fn store_sets<S: Simd, W: Width>(
    cells: &[u8x32<S>; MAX_TILES],
    padding: u8x32<S>,
    out: &mut [u32; LANES],
) {
    /// For each byte of a set, and each cell: the cell's bit in that byte.
    const BITS: [ByteMap; 4] = {
        let (mut bits, mut cell) = ([[0; _]; _], 0);
        while cell < 32 {
            bits[cell / 8][cell] = 1 << (cell % 8);
            cell += 1;
        }
        bits
    };
    let mut bytes = [u8x32::splat(padding.simd, 0); 4];
    bytes[0] -= padding;
    for at in 0..W::TILES {
        for byte in 0..W::CELLS.div_ceil(8) {
            bytes[byte] += look_up::<S, W>(&BITS[byte], cells[at]);
        }
    }
    let [low, high]: [[u16x16<S>; 2]; 2] = [
        [bytes[0].zip_low(bytes[1]).bitcast(), bytes[0].zip_high(bytes[1]).bitcast()],
        [bytes[2].zip_low(bytes[3]).bitcast(), bytes[2].zip_high(bytes[3]).bitcast()],
    ];
    let out: &mut [u16] = bytemuck::cast_slice_mut(out);
    for half in 0..2 {
        low[half].zip_low(high[half]).store_slice(&mut out[32 * half..][..16]);
        low[half].zip_high(high[half]).store_slice(&mut out[32 * half + 16..][..16]);
    }
}

/// Stores the rank of the order in which each lane's tiles stand in their `cells`.
#[inline(always)]
fn store_ranks<S: Simd, W: Width>(mut cells: [u8x32<S>; MAX_TILES], out: &mut [u16; LANES]) {
    // Each tile's number goes below its cell, and an insertion sort brings them into reading order.
    let simd = cells[0].simd;
    for at in 0..W::TILES {
        cells[at] = (cells[at].bitcast::<u16x16<S>>() << 3).bitcast::<u8x32<S>>() | at as u8;
        for after in (1..W::TILES).rev() {
            if after <= at {
                let (first, second) = (cells[after - 1], cells[after]);
                (cells[after - 1], cells[after]) = (first.min(second), first.max(second));
            }
        }
    }
    let mut digits = [i8x32::splat(simd, 0); MAX_TILES];
    for at in 0..W::TILES {
        for later in 0..W::TILES {
            if later > at {
                let [own, other]: [i8x32<S>; 2] =
                    [(cells[at] & 7).bitcast(), (cells[later] & 7).bitcast()];
                digits[at] -= other.simd_lt(own).to_vector();
            }
        }
    }
    // Two digits fit in a byte, so a multiplication of 16 bits can do two lanes.
    let mut ranks = [u16x16::splat(simd, 0); 2];
    for pair in 0..W::TILES / 2 {
        let radix = (W::TILES - 2 * pair) as u16;
        let both = digits[2 * pair].bitcast::<u16x16<S>>() * (radix - 1)
            + digits[2 * pair + 1].bitcast::<u16x16<S>>();
        let halves: [u16x16<S>; 2] = both.bitcast::<u8x32<S>>().widen().into();
        for half in 0..2 {
            ranks[half] = ranks[half] * (radix * (radix - 1)) + halves[half];
        }
    }
    ranks[0].store_slice(&mut out[..16]);
    ranks[1].store_slice(&mut out[16..]);
}
