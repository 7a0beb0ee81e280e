//! Shortening a solution that is known already, such as a player's.

use std::collections::HashMap;

use super::moves;
use crate::error::Result;
use crate::puzzle::{Board, Metric, Move, Target};
use crate::search::{Budget, Proof, Want, exact};

/// Under `stm`, nothing shorter than seven moves can be improved once its loops are cut.
const FIRST_WINDOW_LEN: usize = 8;

/// A `solution` without the moves between two visits to one board, or after its first to the goal.
pub(crate) fn cut_loops(
    start: &Board,
    goal: &Target,
    solution: &[Move],
    metric: Metric,
) -> Vec<Move> {
    let boards = Vec::from_iter(start.along(solution).take_while(|board| !goal.matches(board)));
    let last_visits: HashMap<_, _> = boards.iter().zip(0..).collect();
    let (mut at, mut steps) = (0, Vec::new());
    while at < boards.len() {
        at = last_visits[&boards[at]];
        steps.extend(std::iter::repeat_n(solution[at].direction(), solution[at].tiles()));
        at += 1;
    }
    moves(&steps, metric)
}

/// Replaces runs of moves in `solution` by shortest ways between their two ends. It tries longer and
/// longer runs, until the budget is spent or at most `enough` moves are left.
pub(crate) fn solve_windows(
    start: &Board,
    solution: &mut Vec<Move>,
    enough: usize,
    metric: Metric,
    budget: &mut Budget,
) -> Result<()> {
    let mut window_len = FIRST_WINDOW_LEN;
    while window_len < 2 * solution.len() && solution.len() > enough && budget.left() > 0 {
        let (stride, mut at, mut from) = (window_len / 4, 0, *start);
        while at + stride < solution.len() && solution.len() > enough && budget.left() > 0 {
            let window = at..solution.len().min(at + window_len);
            let (to, len) = (from.after(&solution[window.clone()]), window.len() as u32);
            budget.spend(len.into())?;
            // One hard window must not take the effort of those after it.
            let share = budget.left() / ((solution.len() - at) / stride) as u64;
            let search = |own: &mut Budget| exact::search(&from, &to, metric, Want::Any, len, own);
            match budget.with_share(share, search)? {
                Proof::Shortest { distance, mut solutions } if distance < len => {
                    solution.splice(window, solutions.swap_remove(0));
                }
                _ => (from, at) = (from.after(&solution[at..at + stride]), at + stride),
            }
        }
        window_len += window_len / 2;
    }
    Ok(())
}
