//! Answering for a partial goal.
//!
//! Most such goals are [labelled](labelled) searches. But where nearly every tile is named, those have
//! no good estimate. Few boards match then, and each of them is searched as an ordinary goal.

use std::cmp::min_by_key;

use super::Solver;
use super::search::Search;
use crate::error::Result;
use crate::puzzle::{Board, Metric, Move, Order, PartialGoal, Target};
use crate::search::labelled::{self, GoalTable};
use crate::search::short::repair::cut_loops;
use crate::search::short::{by_lines, by_tiles};
use crate::search::{Budget, Proof, Want};

/// The most matching boards that are searched one by one. Under `mtm`, estimates rule out few of them.
fn max_listed(metric: Metric) -> u64 {
    if metric == Metric::Stm { 10_000 } else { 200 }
}

impl Solver {
    /// Whether questions for `goal` are answered from one table, and so need no long search.
    pub(crate) fn has_table_for(&self, goal: &PartialGoal) -> bool {
        labelled::uses_one_table(goal, self.limit(goal.shape()))
    }

    /// That table.
    pub(crate) fn table_for(&self, goal: &PartialGoal) -> Result<GoalTable> {
        self.catalog.check_fit(goal.shape(), self.metric)?;
        self.catalog.label_tables().whole(goal, self.metric, &self.monitor)
    }
}

impl Search<'_> {
    pub(super) fn prove_partial(
        &self,
        goal: &PartialGoal,
        (want, stop_at): (Want, u32),
        budget: &mut Budget,
    ) -> Result<Proof> {
        let Self { solver, start, .. } = *self;
        if goal.match_count() <= max_listed(solver.metric) && !labelled::fits_one_table(goal) {
            return self.prove_nearest(goal.all_matches(), (want, stop_at), budget);
        }
        let tables = solver.catalog.label_tables();
        labelled::search((start, goal), solver.metric, (want, stop_at), tables, budget)
    }

    /// Searches for the nearest of some `boards`. It raises their bounds together, so that it never
    /// proves more about a far one than it must.
    fn prove_nearest(
        &self,
        mut boards: Vec<Board>,
        (want, stop_at): (Want, u32),
        budget: &mut Budget,
    ) -> Result<Proof> {
        boards.retain(|board| self.start.reaches(board));
        let estimate = |board: Board| (self.estimate_to(&board), board);
        let mut bounded = Vec::from_iter(boards.into_iter().map(estimate));
        // Those with a low estimate are the likeliest to be nearest.
        bounded.sort_unstable();
        loop {
            let bound =
                bounded.iter().map(|&(lower, _)| lower).min().expect("the start reaches one");
            if bound >= stop_at {
                return Ok(Proof::AtLeast(bound));
            }
            budget.report_bounds(bound, None);
            let mut solutions = Vec::new();
            for (lower, board) in bounded.iter_mut().filter(|(lower, _)| *lower == bound) {
                let prove = |own: &mut Budget| self.prove_board(board, (want, bound + 1), own);
                match budget.with_hidden_bounds(prove)? {
                    // Other boards may be as near. That matters only if solutions are wanted in order.
                    proof @ Proof::Shortest { .. }
                        if matches!(want, Want::Distance | Want::Any) =>
                    {
                        return Ok(proof);
                    }
                    Proof::Shortest { solutions: more, .. } => solutions.extend(more),
                    Proof::AtLeast(higher) if higher > bound => *lower = higher,
                    Proof::AtLeast(_) => return Ok(Proof::AtLeast(bound)),
                }
            }
            if !solutions.is_empty() {
                sort(&mut solutions, want.order().unwrap_or_default());
                if matches!(want, Want::First(_)) {
                    solutions.truncate(1);
                }
                return Ok(Proof::Shortest { distance: bound, solutions });
            }
        }
    }

    /// Solves the start to one board that matches, and stops at the first match on the way.
    pub(super) fn short_partial(
        &self,
        goal: &PartialGoal,
        enough: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Move>> {
        let (&Self { solver, start, .. }, (_, open)) = (self, goal.example());
        let (board, target) = (goal.near_match(start), Target::Partial(goal.clone()));
        let until_match = |moves: Vec<Move>| cut_loops(start, &target, &moves, solver.metric);
        let mut best = until_match(by_lines(start, &board, solver.metric));
        if open != 0 {
            let tiles = by_tiles(start, &board, open, solver.metric);
            if goal.matches(&start.after(&tiles)) {
                best = min_by_key(best, until_match(tiles), Vec::len);
            }
        }
        if best.len() > enough as usize && budget.left() > 0 {
            let beams = budget.with_hidden_bounds(|own| self.short_to(&board, enough, own))?;
            best = min_by_key(best, until_match(beams), Vec::len);
        }
        Ok(best)
    }
}

/// Puts the solutions for several boards in one `order`.
fn sort(solutions: &mut [Vec<Move>], order: Order) {
    let rank = |step: &Move| {
        (order.directions.iter().position(|&own| own == step.direction()), step.tiles())
    };
    solutions.sort_unstable_by(|a, b| a.iter().map(rank).cmp(b.iter().map(rank)));
}
