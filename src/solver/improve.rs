//! Improving on a solution that is known already, for reviews and games.

use super::Search;
use crate::error::Result;
use crate::puzzle::{Board, Move, Order, Target};
use crate::search::short::repair::{cut_loops, solve_windows};
use crate::search::{Proof, Want, exact, labelled};

/// A longer solution is not worth its memory: solving line by line takes a few thousand moves at most.
const MAX_REPAIRED_LEN: usize = 50_000;
/// The effort, divided by this, is spent on windows of the known solution.
const WINDOW_SHARE: u64 = 4;

/// None of these fails for lack of effort. The start must be able to reach the goal.
impl Search<'_> {
    /// A lower bound that needs no search.
    pub fn estimate(&self) -> u32 {
        match self.goal {
            Target::Board(goal) => self.estimate_to(goal),
            Target::Partial(goal) => labelled::estimate(self.start, goal, self.solver.metric),
        }
    }

    pub(super) fn estimate_to(&self, goal: &Board) -> u32 {
        exact::estimate(self.start, goal, self.solver.metric)
    }

    /// Any solution, with no search.
    pub fn first_solution(&self) -> Result<Vec<Move>> {
        self.short_solution(0, &mut self.solver.budget(Some(0)))
    }

    /// Tries to prove a shortest solution, and otherwise shortens the `known` one. Returns a lower
    /// bound, which is at least `lower`, and the best solution.
    pub fn improve(&self, known: &[Move], lower: u32) -> Result<(u32, Vec<Move>)> {
        let known = self.without_loops(known)?;
        let upper = known.len() as u32;
        if lower == upper {
            return Ok((lower, known));
        }
        Ok(match self.prove(Want::Any, Some(upper), &mut self.budget())? {
            Proof::Shortest { distance, mut solutions } if distance < upper => {
                (distance, solutions.swap_remove(0))
            }
            Proof::AtLeast(proved) if proved < upper => {
                (lower.max(proved), self.shorten(Some(&known), lower.max(proved))?)
            }
            _ => (upper, known),
        })
    }

    /// A shortest solution, if the effort finds one. It is the first in `order`, if the effort allows.
    pub fn shortest(&self, order: Order) -> Result<Option<Vec<Move>>> {
        for want in order.is_required.then_some(Want::First(order)).into_iter().chain([Want::Any]) {
            if let Proof::Shortest { mut solutions, .. } =
                self.prove(want, None, &mut self.budget())?
            {
                return Ok(solutions.pop());
            }
        }
        Ok(None)
    }

    /// The best that the effort finds by repairing the `known` solution and by a fresh quick search.
    /// It stops at a solution of `enough` moves.
    pub fn shorten(&self, known: Option<&[Move]>, enough: u32) -> Result<Vec<Move>> {
        let mut budget = self.budget().hiding_bounds();
        let Some(known) = known else { return self.short_solution(enough, &mut budget) };
        let mut repaired = self.without_loops(known)?;
        let share = &mut self.solver.budget(Some(budget.left() / WINDOW_SHARE)).hiding_bounds();
        solve_windows(self.start, &mut repaired, enough as usize, self.solver.metric, share)?;
        if repaired.len() <= enough as usize {
            return Ok(repaired);
        }
        let fresh = self.short_solution(enough, &mut budget)?;
        Ok(if fresh.len() < repaired.len() { fresh } else { repaired })
    }

    fn without_loops(&self, known: &[Move]) -> Result<Vec<Move>> {
        if known.len() > MAX_REPAIRED_LEN {
            return self.first_solution();
        }
        Ok(cut_loops(self.start, self.goal, known, self.solver.metric))
    }
}
