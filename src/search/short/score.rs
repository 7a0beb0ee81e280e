//! How far from solved a board looks to the beam. It is no bound, and is 0 only at the goal.

use crate::puzzle::{MAX_CELLS, Shape};
use crate::search::estimate::conflict_change;
use crate::search::grid::{Axis, Grid, Place};

const STEP: i32 = 16;
const CONFLICT: i32 = 32;

pub(super) struct Scorer {
    shape: Shape,
    /// By tile, then by cell.
    costs: Box<[[i16; MAX_CELLS]]>,
}

impl Scorer {
    pub fn new(grid: &Grid) -> Self {
        let mut costs = vec![[0; MAX_CELLS]; 256].into_boxed_slice();
        for tile in Place::all(grid.shape) {
            for (cost, place) in costs[tile.index()].iter_mut().zip(Place::all(grid.shape)) {
                let steps = tile.steps_to(place) as i32;
                *cost = (STEP * steps + steps * steps) as i16;
            }
        }
        Self { shape: grid.shape, costs }
    }

    pub fn score(&self, grid: &Grid) -> i32 {
        let costs = grid.placed().map(|(tile, place)| self.cost(tile, place));
        costs.sum::<i32>() + CONFLICT * grid.conflicts() as i32
    }

    /// How the score changes when `tile` slides along `axis`.
    #[inline]
    pub fn change(&self, tiles: &[Place], axis: Axis, [tile, from, to]: [Place; 3]) -> i32 {
        let conflicts = conflict_change(self.shape, tiles, axis, [tile, from, to]);
        self.cost(tile, to) - self.cost(tile, from) + CONFLICT * conflicts
    }

    #[inline]
    fn cost(&self, tile: Place, place: Place) -> i32 {
        self.costs[tile.index()][place.cell(self.shape)].into()
    }
}
