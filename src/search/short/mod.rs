//! The search for a short solution, which ends with one on every solvable board.
//!
//! It makes ever wider attempts in a fixed sequence, and keeps the best. The effort only says where
//! the sequence ends, so more of it never gives a longer solution.

mod beam;
mod history;
mod lines;
mod score;

use super::Budget;
use super::grid::Grid;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move};

/// Searches from `start`, which must reach `goal`, until the budget ends or `lower` moves do.
pub(crate) fn search(
    start: &Board,
    goal: &Board,
    metric: Metric,
    lower: u32,
    budget: &mut Budget,
) -> Result<Vec<Move>> {
    let (mut grid, mut steps) = (Grid::new(start, goal), Vec::new());
    while !grid.is_solved() {
        grid = lines::finish_one(grid, &mut steps);
    }
    let mut best = moves(&steps, metric);
    let (mut width, mut cost) = (8, 0);
    while best.len() as u32 > lower
        && width <= beam::most_width(start.shape(), metric)
        && budget.left() >= 2 * cost
    {
        let spent = budget.spent;
        let Some(steps) = attempt(Grid::new(start, goal), metric, width, budget)? else { break };
        best = std::cmp::min_by_key(best, moves(&steps, metric), Vec::len);
        (width, cost) = (2 * width, budget.spent - spent);
    }
    Ok(best)
}

/// A beam, and each time that it stalls, a line finished and a beam on the rest.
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

/// The blank's steps as moves, without those that undo each other.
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
