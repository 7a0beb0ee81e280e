//! The search under `mtm`, whose estimates are so weak that it pays to meet in the middle.
//!
//! Under each bound, a first search marks the boards within some radius of the goal. The second,
//! from the start, goes into that radius only through marked boards. A wrong mark costs time, and
//! never an answer.

use std::ops::ControlFlow::{self, Continue};

use super::Trail;
use super::filter::Filter;
use crate::puzzle::{Board, Direction, Move};
use crate::search::grid::{Axis, Grid, Place, hash_keys};

/// Gives the bound under which the search ended.
pub(super) fn search(start: &Board, goal: &Board, enough: u32, trail: &mut Trail) -> u32 {
    let (mut forward, mut backward) = (Walker::new(start, goal), Walker::new(goal, start));
    let mut bound = Axis::BOTH.map(|axis| forward.estimate(axis)).into_iter().min().unwrap_or(0);
    if bound == 0 {
        let _ = trail.arrive();
        return 0;
    }
    // One more move multiplies the boards by at most about this.
    let growth = start.shape().rows().max(start.shape().cols()) as u64;
    let (mut radius, mut marked) = (0, 0);
    while bound < enough {
        let mut near = Filter::for_boards(marked * growth);
        marked = backward.run(bound, trail, &mut |hash, left| {
            near.insert(hash, bound - left);
            bound - left < radius
        });
        if trail.is_over() {
            break;
        }
        let tested = forward.run(bound, trail, &mut |hash, left| {
            left > radius || left == 0 || near.may_hold(hash, left)
        });
        if trail.is_over() {
            break;
        }
        // The radius stays short of the start, so that only the second search arrives.
        radius += u32::from(marked <= tested && marked * growth <= Filter::MOST_BOARDS);
        bound += 1;
    }
    bound
}

/// A board on its way to another, with what it takes to estimate and to hash it.
struct Walker {
    grid: Grid,
    /// By the way that they must go, and by the line between two rows or columns: the tiles that
    /// must cross it.
    crossings: [[u8; 16]; 4],
    hash: u64,
    tile_keys: [u64; 256],
    place_keys: [u64; 256],
}

impl Walker {
    fn new(start: &Board, goal: &Board) -> Self {
        // A tile's key goes by its number, so that a board has one hash whatever the goal.
        let (keys, mut tile_keys) = (hash_keys(0), [0; 256]);
        for (home, &tile) in Place::all(goal.shape()).zip(goal.cells()) {
            tile_keys[home.index()] = keys[usize::from(tile)];
        }
        let (grid, place_keys) = (Grid::new(start, goal), hash_keys(1));
        let (mut crossings, mut hash) = ([[0; 16]; 4], 0u64);
        for (tile, place) in grid.placed() {
            hash =
                hash.wrapping_add(tile_keys[tile.index()].wrapping_mul(place_keys[place.index()]));
            for axis in Axis::BOTH {
                let (from, to) = (place.on(axis), tile.on(axis));
                let counts = &mut crossings[axis.ways()[usize::from(from < to)] as usize];
                counts[from.min(to)..from.max(to)].iter_mut().for_each(|count| *count += 1);
            }
        }
        Self { grid, crossings, hash, tile_keys, place_keys }
    }

    /// A lower bound on the moves left, if the next goes along `axis`. A push takes at most one tile
    /// over each line, and pushes take turns along the two axes.
    #[inline]
    fn estimate(&self, axis: Axis) -> u32 {
        let most = |way: Direction| self.crossings[way as usize].iter().fold(0, |a, &b| a.max(b));
        let pushes =
            |axis: Axis| axis.ways().into_iter().map(|way| u32::from(most(way))).sum::<u32>();
        (2 * pushes(axis)).saturating_sub(1).max(2 * pushes(axis.other()))
    }

    /// Slides the tile at `from` into the blank, which goes in `direction`.
    #[inline]
    fn slide(&mut self, from: Place, direction: Direction) {
        let (tile, to, axis) = (self.grid.tile(from), self.grid.blank, Axis::of(direction));
        let line = from.on(axis).min(to.on(axis));
        let goes_home = (tile.on(axis) > line) == (to.on(axis) > line);
        let (way, change) = if goes_home { (direction.opposite(), -1) } else { (direction, 1) };
        let count = &mut self.crossings[way as usize][line];
        *count = count.wrapping_add_signed(change);
        let shift = self.place_keys[to.index()].wrapping_sub(self.place_keys[from.index()]);
        self.hash = self.hash.wrapping_add(self.tile_keys[tile.index()].wrapping_mul(shift));
        self.grid.slide(from);
    }

    /// Tries the ways of `bound` moves, and counts the boards that `enters` was asked about.
    fn run(
        &mut self,
        bound: u32,
        trail: &mut Trail,
        enters: &mut impl FnMut(u64, u32) -> bool,
    ) -> u64 {
        let mut asked = 0;
        let _ = self.explore(None, bound, trail, &mut |hash, left| {
            asked += 1;
            enters(hash, left)
        });
        asked
    }

    /// Goes on from each board that `enters`, given its hash and the moves left.
    fn explore(
        &mut self,
        last: Option<Axis>,
        left: u32,
        trail: &mut Trail,
        enters: &mut impl FnMut(u64, u32) -> bool,
    ) -> ControlFlow<()> {
        if left == 0 {
            return trail.arrive();
        }
        let (shape, crossings, hash) = (self.grid.shape, self.crossings, self.hash);
        for direction in trail.order.0.into_iter().filter(|&way| Some(Axis::of(way)) != last) {
            let (axis, mut tiles) = (Axis::of(direction), 0);
            while let Some(from) = self.grid.blank.step(shape, direction) {
                trail.look()?;
                self.slide(from, direction);
                tiles += 1;
                if self.estimate(axis.other()) < left && enters(self.hash, left - 1) {
                    trail.path.push(Move::new(direction, tiles));
                    self.explore(Some(axis), left - 1, trail, enters)?;
                    trail.path.pop();
                }
            }
            (0..tiles).for_each(|_| self.grid.play(&[direction.opposite()]));
            (self.crossings, self.hash) = (crossings, hash);
        }
        Continue(())
    }
}
