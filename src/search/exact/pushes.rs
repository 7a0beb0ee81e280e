//! Optimal search under `mtm`. Its heuristic is weak, so a bidirectional search pays off.
//!
//! For each bound, a backward search adds the boards within some radius of the goal to a Bloom
//! filter. The forward search from the start then enters that radius only through boards in the
//! filter. A false positive costs time, but never changes the answer.

use std::ops::ControlFlow::{self, Continue};

use super::filter::BloomFilter;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Move};
use crate::search::grid::{Axis, Grid, Place, hash_keys};
use crate::search::state::SearchState;

/// Returns the bound at which the search ended.
pub(super) fn search(
    start: &Board,
    goal: &Board,
    stop_at: u32,
    state: &mut SearchState,
) -> Result<u32> {
    let (mut forward, mut backward) = (PushSearch::new(start, goal), PushSearch::new(goal, start));
    let mut bound = forward.first_estimate();
    if bound == 0 {
        let _ = state.record_solution();
        return Ok(0);
    }
    // Roughly the maximum branching factor.
    let growth = start.shape().rows().max(start.shape().cols()) as u64;
    let (mut radius, mut marked) = (0, 0);
    while bound < stop_at {
        state.budget.report_bounds(bound, None);
        let mut near = BloomFilter::for_boards(marked * growth)?;
        marked = backward.run(bound, state, &mut |hash, left| {
            near.insert(hash, bound - left);
            bound - left < radius
        });
        if state.is_over() {
            break;
        }
        let tested = forward.run(bound, state, &mut |hash, left| {
            left > radius || left == 0 || near.may_contain(hash, left)
        });
        if state.is_over() {
            break;
        }
        // The radius stays below the bound, so only the forward search can complete a solution.
        radius += u32::from(marked <= tested && marked * growth <= BloomFilter::MAX_BOARDS);
        bound += 1;
    }
    Ok(bound)
}

pub(super) fn estimate(start: &Board, goal: &Board) -> u32 {
    PushSearch::new(start, goal).first_estimate()
}

/// A depth-first search in one direction: its current board, heuristic counts and hash.
struct PushSearch {
    grid: Grid,
    /// By direction, and by the boundary between two rows or columns: the number of tiles that must
    /// cross that boundary in that direction.
    crossings: [[u8; 16]; 4],
    hash: u64,
    tile_keys: [u64; 256],
    place_keys: [u64; 256],
}

impl PushSearch {
    fn new(start: &Board, goal: &Board) -> Self {
        // Key each tile by its number, not its goal cell, so that both directions get the same
        // hash.
        let keys = hash_keys(0);
        let mut tile_keys = [0; 256];
        for (home, &tile) in Place::all(goal.shape()).zip(goal.cells()) {
            tile_keys[home.index()] = keys[usize::from(tile)];
        }
        let grid = Grid::new(start, goal);
        let place_keys = hash_keys(1);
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

    fn first_estimate(&self) -> u32 {
        self.estimate(Axis::Vertical).min(self.estimate(Axis::Horizontal))
    }

    /// A lower bound on the moves left, if the next goes along `axis`. A push takes at most one
    /// tile across each boundary, and pushes alternate between the two axes.
    #[inline]
    fn estimate(&self, axis: Axis) -> u32 {
        let max = |way: Direction| self.crossings[way as usize].iter().fold(0, |a, &b| a.max(b));
        let pushes =
            |axis: Axis| axis.ways().into_iter().map(|way| u32::from(max(way))).sum::<u32>();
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

    /// Searches `bound` moves deep, and returns the number of calls to `should_enter`.
    fn run(
        &mut self,
        bound: u32,
        state: &mut SearchState,
        should_enter: &mut impl FnMut(u64, u32) -> bool,
    ) -> u64 {
        let mut calls = 0;
        let _ = self.explore(None, bound, state, &mut |hash, left| {
            calls += 1;
            should_enter(hash, left)
        });
        calls
    }

    /// Recurses into each child for which `should_enter(hash, moves_left)` returns true.
    fn explore(
        &mut self,
        last: Option<Axis>,
        left: u32,
        state: &mut SearchState,
        should_enter: &mut impl FnMut(u64, u32) -> bool,
    ) -> ControlFlow<()> {
        if left == 0 {
            return state.record_solution();
        }
        let (shape, crossings, hash) = (self.grid.shape, self.crossings, self.hash);
        for direction in
            state.order.directions.into_iter().filter(|&way| Some(Axis::of(way)) != last)
        {
            let axis = Axis::of(direction);
            let mut tiles = 0;
            while let Some(from) = self.grid.blank.step(shape, direction) {
                state.count_board()?;
                self.slide(from, direction);
                tiles += 1;
                if self.estimate(axis.other()) < left && should_enter(self.hash, left - 1) {
                    state.path.push(Move::new(direction, tiles));
                    self.explore(Some(axis), left - 1, state, should_enter)?;
                    state.path.pop();
                }
            }
            (0..tiles).for_each(|_| self.grid.play(&[direction.opposite()]));
            (self.crossings, self.hash) = (crossings, hash);
        }
        Continue(())
    }
}
