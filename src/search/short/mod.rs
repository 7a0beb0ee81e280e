//! Finds a short, but not always shortest, solution for any solvable board.
//!
//! It runs beam searches of doubling width, and keeps the best result. The effort only decides when
//! to stop, so more effort never gives a longer solution.

mod beam;
mod history;
mod lines;
mod score;

use super::Budget;
use super::grid::Grid;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move};

/// Searches from `start`, which must be able to reach `goal`. It stops when the budget runs out, or
/// when it has a solution of `lower` moves, the known lower bound.
pub(crate) fn search(
    start: &Board,
    goal: &Board,
    metric: Metric,
    lower: u32,
    budget: &mut Budget,
) -> Result<Vec<Move>> {
    let mut grid = Grid::new(start, goal);
    let mut steps = Vec::new();
    while !grid.is_solved() {
        grid = lines::finish_one(grid, &mut steps);
    }
    let mut best = moves(&steps, metric);
    let (mut width, mut cost) = (8, 0);
    while best.len() as u32 > lower
        && width <= beam::max_width(start.shape(), metric)
        && budget.left() >= 2 * cost
    {
        let spent = budget.spent;
        let Some(steps) = attempt(Grid::new(start, goal), metric, width, budget)? else { break };
        best = std::cmp::min_by_key(best, moves(&steps, metric), Vec::len);
        (width, cost) = (2 * width, budget.spent - spent);
    }
    Ok(best)
}

/// Runs a beam search. Whenever it stalls, solves one line and runs a new beam on the rest.
fn attempt(
    mut grid: Grid,
    metric: Metric,
    width: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>> {
    let mut steps = Vec::new();
    while !grid.is_solved() {
        let Some(more) = beam::search(&grid, metric, width, budget)? else { return Ok(None) };
        grid.play(&more);
        steps.extend(more);
        grid = lines::finish_one(grid, &mut steps);
    }
    Ok(Some(steps))
}

/// Converts the blank's steps to moves, dropping steps that cancel out.
fn moves(steps: &[Direction], metric: Metric) -> Vec<Move> {
    let mut kept: Vec<Direction> = Vec::new();
    for &step in steps {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    let pushes = kept.chunk_by(|a, b| metric == Metric::Mtm && a == b);
    pushes.map(|push| Move::new(push[0], push.len() as u8)).collect()
}
