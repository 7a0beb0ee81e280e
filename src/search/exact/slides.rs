//! The search under `stm`: IDA* (Korf 1985) on the Manhattan distance with linear conflicts.

use std::ops::ControlFlow::{self, Continue};

use crate::puzzle::Board;
use crate::search::estimate::{self, conflict_change, manhattan_change};
use crate::search::grid::{Axis, Grid, Place};
use crate::search::state::SearchState;

/// Returns the bound at which the search ended.
pub(super) fn search(start: &Board, goal: &Board, stop_at: u32, state: &mut SearchState) -> u32 {
    let mut grid = Grid::new(start, goal);
    let estimate = estimate::conflict(start, goal);
    // Every solution has the estimate's parity.
    let mut bound = estimate;
    while bound < stop_at {
        state.budget.report_bounds(bound, None);
        let _ =
            explore(&mut grid, Place::NOWHERE, estimate as i32, (bound - estimate) as i32, state);
        if state.is_over() {
            break;
        }
        bound += 2;
    }
    bound
}

/// Tries every path to the goal that is at most `slack` moves longer than `estimate`. `back` is the
/// blank's previous place.
fn explore(
    grid: &mut Grid,
    back: Place,
    estimate: i32,
    slack: i32,
    state: &mut SearchState,
) -> ControlFlow<()> {
    if estimate == 0 {
        return state.record_solution();
    }
    let (shape, to) = (grid.shape, grid.blank);
    for direction in state.order.directions {
        let Some(from) = to.step(shape, direction).filter(|&from| from != back) else { continue };
        state.count_board()?;
        let (tile, axis) = (grid.tile(from), Axis::of(direction));
        let conflicts = conflict_change(shape, grid.tiles(), axis, [tile, from, to]);
        let change = manhattan_change(axis, [tile, from, to]) + 2 * conflicts;
        if change >= slack {
            continue;
        }
        grid.slide(from);
        state.path.push(direction.into());
        explore(grid, to, estimate + change, slack - change - 1, state)?;
        state.path.pop();
        grid.slide(to);
    }
    Continue(())
}
