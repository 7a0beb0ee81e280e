//! Answering by search: which one, with how much effort, and what to say when that is not enough.

use super::{Distance, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Metric, Move, Shape};
use crate::search::{Budget, Effort, Proof, Want, exact};
use crate::table::Table;

const DEFAULT_EFFORT: u64 = 20_000_000;

/// What a search gives.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub distance: Distance,
    pub solutions: Vec<Vec<Move>>,
    /// Whether these are all the solutions that were wanted.
    pub is_whole: bool,
}

impl Solver {
    /// What the effort proves of the distance. Too little effort is no error here.
    pub(crate) fn bound(&self, start: &Board, goal: &Board) -> Result<Distance> {
        if let Some(table) = self.full_table(start.shape())? {
            return Ok(table.distance(start, goal)?.into());
        }
        if !self.is_solvable(start, goal)? {
            return Ok(Distance::Unsolvable);
        }
        Ok(match self.prove(start, goal, Want::Distance, &mut self.budget(start.shape()))? {
            Proof::Shortest { distance, .. } => Distance::Exact(distance),
            Proof::AtLeast(lower) => Distance::AtLeast(lower),
        })
    }

    /// The boards that a search looks at to find the distance, up to the effort. A lookup looks at
    /// none.
    pub fn effort_needed(&self, start: &Board, goal: &Board) -> Result<Effort> {
        let mut budget = self.budget(start.shape());
        if self.full_table(start.shape())?.is_none() && self.is_solvable(start, goal)? {
            self.prove(start, goal, Want::Distance, &mut budget)?;
        }
        Ok(budget.spent.into())
    }

    pub(super) fn search(&self, start: &Board, goal: &Board, want: Want) -> Result<Found> {
        if !self.is_solvable(start, goal)? {
            return Ok(Found {
                distance: Distance::Unsolvable,
                solutions: Vec::new(),
                is_whole: true,
            });
        }
        match self.prove(start, goal, want, &mut self.budget(start.shape()))? {
            Proof::Shortest { distance, solutions } => Ok(Found {
                distance: Distance::between(distance, distance),
                solutions,
                is_whole: true,
            }),
            Proof::AtLeast(lower) => {
                let cause = format!("the effort proves only that it takes at least {lower} moves");
                Err(Error::new(ErrorKind::Limit, cause)
                    .cure("raise {effort}, or take the best solution found with {approx}"))
            }
        }
    }

    fn is_solvable(&self, start: &Board, goal: &Board) -> Result<bool> {
        start.match_shape(goal)?;
        Ok(start.reaches(goal))
    }

    fn budget(&self, shape: Shape) -> Budget<'_> {
        let is_fifteen = (shape.rows(), shape.cols(), self.metric) == (4, 4, Metric::Stm);
        let is_unlimited = is_fifteen || shape.cells() <= Table::MAX_CELLS;
        let effort = self.effort.or((!is_unlimited).then_some(DEFAULT_EFFORT.into()));
        let limit = effort.into_iter().chain(self.max_effort).min().map(Effort::boards);
        Budget { spent: 0, limit, cancel: &self.cancel, threads: self.threads }
    }

    fn prove(&self, start: &Board, goal: &Board, want: Want, budget: &mut Budget) -> Result<Proof> {
        match self.catalog.patterns(start.shape(), self.metric)? {
            Some(patterns) => patterns.search(start, goal, want, budget),
            None => exact::search(start, goal, self.metric, want, budget),
        }
    }
}
