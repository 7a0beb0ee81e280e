//! Answering by search: which one, with how much effort, and what to say when that is not enough.

use super::{Distance, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Metric, Move, Shape};
use crate::search::{Budget, Effort, Proof, Want, exact, short};
use crate::table::Table;

/// A few seconds' worth.
const DEFAULT_EFFORT: u64 = 50_000_000;
/// A moment's worth: for the upper bound in an error, and to put a shortest solution in order.
pub(super) const LITTLE_EFFORT: u64 = 200_000;

/// What a search gives.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub distance: Distance,
    pub solutions: Vec<Vec<Move>>,
    /// Whether these are all the solutions that were wanted.
    pub is_whole: bool,
}

impl Found {
    fn whole(distance: Distance, solutions: Vec<Vec<Move>>) -> Self {
        Self { distance, solutions, is_whole: true }
    }

    fn just(moves: Vec<Move>, lower: u32) -> Self {
        let distance = Distance::between(lower, moves.len() as u32);
        Self { distance, solutions: vec![moves], is_whole: false }
    }
}

impl Solver {
    /// What the effort proves of the distance. Too little effort is no error here.
    pub(crate) fn bound(&self, start: &Board, goal: &Board) -> Result<Distance> {
        self.bound_below(start, goal, u32::MAX)
    }

    /// The same, where a solution of `known` moves is at hand.
    pub(crate) fn bound_below(&self, start: &Board, goal: &Board, known: u32) -> Result<Distance> {
        if let Some(table) = self.full_table(start.shape())? {
            return Ok(table.distance(start, goal)?.into());
        }
        let Some(pair) = self.solvable(start, goal)? else { return Ok(Distance::Unsolvable) };
        let budget = &mut self.budget(self.limit(start.shape()));
        Ok(match pair.prove_below(Want::Distance, known, budget)? {
            Proof::Shortest { distance, .. } => Distance::Exact(distance),
            Proof::AtLeast(lower) if known == u32::MAX => Distance::AtLeast(lower),
            Proof::AtLeast(lower) => Distance::between(lower, known),
        })
    }

    /// The boards that a search looks at to find the distance, up to the effort. A lookup looks at
    /// none.
    pub fn effort_needed(&self, start: &Board, goal: &Board) -> Result<Effort> {
        let mut budget = self.budget(self.limit(start.shape()));
        if self.full_table(start.shape())?.is_none()
            && let Some(pair) = self.solvable(start, goal)?
        {
            pair.prove_below(Want::Distance, u32::MAX, &mut budget)?;
        }
        Ok(budget.spent.min(budget.limit.unwrap_or(u64::MAX)).into())
    }

    pub(super) fn search(&self, start: &Board, goal: &Board, want: Want) -> Result<Found> {
        if self.lenient {
            return Ok(Found::whole(self.bound(start, goal)?, Vec::new()));
        }
        let Some(pair) = self.solvable(start, goal)? else {
            return Ok(Found::whole(Distance::Unsolvable, Vec::new()));
        };
        let limit = self.limit(start.shape());
        match (pair.prove(want, limit)?, limit.unwrap_or(u64::MAX)) {
            (Proof::Shortest { distance, solutions }, _) => {
                Ok(Found::whole(Distance::Exact(distance), solutions))
            }
            (Proof::AtLeast(lower), limit) if self.approx => pair.approximate(want, lower, limit),
            (Proof::AtLeast(lower), limit) => Err(pair.shortfall(want, lower, limit)?),
        }
    }

    /// Searches from `start`, which must reach `goal`.
    pub(super) fn prove_distance(
        &self,
        start: &Board,
        goal: &Board,
        budget: &mut Budget,
    ) -> Result<Proof> {
        Pair { solver: self, start, goal }.prove_below(Want::Distance, u32::MAX, budget)
    }

    fn solvable<'a>(&'a self, start: &'a Board, goal: &'a Board) -> Result<Option<Pair<'a>>> {
        start.match_shape(goal)?;
        Ok(start.reaches(goal).then_some(Pair { solver: self, start, goal }))
    }

    /// The most boards that a search on this shape may look at.
    pub(super) fn limit(&self, shape: Shape) -> Option<u64> {
        let default = (!self.has_no_default_limit(shape)).then_some(DEFAULT_EFFORT.into());
        self.effort.or(default).into_iter().chain(self.max_effort).min().map(Effort::boards)
    }

    pub(super) fn has_no_default_limit(&self, shape: Shape) -> bool {
        self.is_fifteen(shape) || shape.cells() <= Table::MAX_CELLS
    }

    pub(super) fn is_fifteen(&self, shape: Shape) -> bool {
        (shape.rows(), shape.cols(), self.metric) == (4, 4, Metric::Stm)
    }

    /// Names the effort that a search ran out of, and says whether more may be had.
    pub(super) fn name_effort(&self, limit: u64) -> (String, bool) {
        let effort = Effort::from(limit);
        match self.max_effort == Some(effort) {
            true => (format!("the greatest effort allowed, {effort},"), false),
            false => (format!("an effort of {effort}"), true),
        }
    }

    pub(super) fn budget(&self, limit: Option<u64>) -> Budget<'_> {
        Budget { spent: 0, limit, cancel: &self.cancel, threads: self.threads }
    }
}

/// A start that reaches its goal.
struct Pair<'a> {
    solver: &'a Solver,
    start: &'a Board,
    goal: &'a Board,
}

impl Pair<'_> {
    fn prove(&self, want: Want, limit: Option<u64>) -> Result<Proof> {
        self.prove_below(want, u32::MAX, &mut self.solver.budget(limit))
    }

    /// It may end once it has proved that no solution is shorter than `enough`.
    fn prove_below(&self, want: Want, enough: u32, budget: &mut Budget) -> Result<Proof> {
        let Self { solver, start, goal } = self;
        // No effort is worth no pattern tables.
        if budget.left() > 0
            && let Some(patterns) = solver.catalog.patterns(start.shape(), solver.metric)?
        {
            return patterns.search(start, goal, want, budget);
        }
        exact::search(start, goal, solver.metric, want, enough, budget)
    }

    fn shorten(&self, lower: u32, limit: u64) -> Result<Vec<Move>> {
        let budget = &mut self.solver.budget(Some(limit));
        short::search(self.start, self.goal, self.solver.metric, lower, budget)
    }

    /// The shortest solution that `limit` finds, where it has proved only `lower`.
    fn approximate(&self, want: Want, lower: u32, limit: u64) -> Result<Found> {
        let moves = self.shorten(lower, limit)?;
        let (order, limit) = match want {
            _ if moves.len() as u32 > lower => return Ok(Found::just(moves, lower)),
            Want::Distance => return Ok(Found::just(moves, lower)),
            // The whole effort has failed at this already.
            Want::First(order) => (order, LITTLE_EFFORT),
            Want::All(order) => (order, limit.max(LITTLE_EFFORT)),
        };
        // These moves are shortest, but an exact answer has the first such solution. Where that is
        // not found, the answer claims less.
        Ok(match self.prove(Want::First(order), Some(limit))? {
            Proof::Shortest { mut solutions, .. } => Found::just(solutions.swap_remove(0), lower),
            Proof::AtLeast(_) => Found::just(moves, lower - 1),
        })
    }

    /// The error for a proof that ran out of effort.
    fn shortfall(&self, want: Want, lower: u32, limit: u64) -> Result<Error> {
        let upper = self.shorten(lower, LITTLE_EFFORT)?.len() as u32;
        let (effort, may_rise) = self.solver.name_effort(limit);
        let task = match want {
            Want::Distance => "prove the distance",
            Want::First(_) => "prove a shortest solution",
            Want::All(_) => "find every shortest solution",
        };
        let bounds = match lower < upper {
            true => Distance::Between { lower, upper },
            false => Distance::AtLeast(lower),
        };
        let cause = format!("{effort} does not {task} (the bounds so far are {bounds})");
        Ok(Error::new(ErrorKind::Limit, cause).cure(match may_rise {
            true => "raise {effort}, or take the best solution found with {approx}",
            false => "{effort} can go no higher, but {approx} takes the best solution found",
        }))
    }
}
