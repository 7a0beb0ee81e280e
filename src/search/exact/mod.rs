//! Optimal search for any shape, by iterative deepening.
//!
//! Moves are tried in the requested order, so solutions are found in that order.

mod filter;
mod pushes;
mod slides;

use super::state::SearchState;
use super::{Budget, Proof, Want};
use crate::error::Result;
use crate::puzzle::{Board, Metric};

/// Searches from `start`, which must be able to reach `goal`. It stops early once it has proved
/// that no solution is shorter than `stop_at`.
pub(crate) fn search(
    start: &Board,
    goal: &Board,
    metric: Metric,
    want: Want,
    stop_at: u32,
    budget: &mut Budget,
) -> Result<Proof> {
    let mut state = SearchState::new(want, budget);
    let bound = match metric {
        Metric::Stm => slides::search(start, goal, stop_at, &mut state),
        Metric::Mtm => pushes::search(start, goal, stop_at, &mut state)?,
    };
    state.into_proof(bound)
}

/// The lower bound at which [`search`] begins. It is 0 only at the goal.
pub(crate) fn estimate(start: &Board, goal: &Board, metric: Metric) -> u32 {
    match metric {
        Metric::Stm => super::estimate::conflict(start, goal),
        Metric::Mtm => pushes::estimate(start, goal),
    }
}
