//! The search under `stm`: IDA* (Korf 1985) on the Manhattan distance with linear conflicts.

use std::ops::ControlFlow::{self, Continue};

use super::Trail;
use crate::puzzle::Board;
use crate::search::estimate::{self, conflict_change};
use crate::search::grid::{Axis, Grid, Place};

/// Gives the bound under which the search ended.
pub(super) fn search(start: &Board, goal: &Board, enough: u32, trail: &mut Trail) -> u32 {
    let (mut grid, estimate) = (Grid::new(start, goal), estimate::conflict(start, goal));
    // Every solution has the estimate's parity.
    let mut bound = estimate;
    while bound < enough {
        let _ =
            explore(&mut grid, Place::NOWHERE, estimate as i32, (bound - estimate) as i32, trail);
        if trail.is_over() {
            break;
        }
        bound += 2;
    }
    bound
}

/// Tries every way home that is at most `slack` longer than `estimate`. The blank came from `back`.
fn explore(
    grid: &mut Grid,
    back: Place,
    estimate: i32,
    slack: i32,
    trail: &mut Trail,
) -> ControlFlow<()> {
    if estimate == 0 {
        return trail.arrive();
    }
    let (shape, to) = (grid.shape, grid.blank);
    for direction in trail.order.0 {
        let Some(from) = to.step(shape, direction).filter(|&from| from != back) else { continue };
        trail.look()?;
        let (tile, axis) = (grid.tile(from), Axis::of(direction));
        let away = |place: Place| place.on(axis).abs_diff(tile.on(axis)) as i32;
        let conflicts = conflict_change(shape, grid.tiles(), axis, [tile, from, to]);
        let change = away(to) - away(from) + 2 * conflicts;
        if change >= slack {
            continue;
        }
        grid.slide(from);
        trail.path.push(direction.into());
        explore(grid, to, estimate + change, slack - change - 1, trail)?;
        trail.path.pop();
        grid.slide(to);
    }
    Continue(())
}
