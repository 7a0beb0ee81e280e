//! Answering by search: which search to run, and what to do when its effort runs out.

use super::{SMALL_EFFORT, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Distance, Metric, Move, Order, Packed, Target};
use crate::search::pattern::Patterns;
use crate::search::short::{Aim, Shortener};
use crate::search::{Budget, Proof, Want, estimate, exact};

/// One question that no full table answers.
pub(crate) struct Search<'a> {
    pub(super) solver: &'a Solver,
    pub(super) start: &'a Board,
    pub(super) goal: &'a Target,
}

/// The result of a search.
#[derive(Clone, Debug)]
pub(super) struct Found {
    pub distance: Distance,
    pub solutions: Vec<Vec<Move>>,
    /// Whether these are all the solutions that were wanted.
    pub is_complete: bool,
}

impl Found {
    /// One solution, where the effort proved only that none is shorter than `lower`.
    fn best_so_far(moves: Vec<Move>, lower: u32) -> Self {
        let distance = Distance::between(lower, moves.len() as u32);
        Self { distance, solutions: vec![moves], is_complete: false }
    }
}

impl<'a> Search<'a> {
    pub fn new(solver: &'a Solver, start: &'a Board, goal: &'a Target) -> Result<Self> {
        start.shape().check_goal(goal.shape())?;
        Ok(Self { solver, start, goal })
    }

    /// Finds what is wanted. If the effort runs out, this is an error, unless the solver is set to
    /// `approx`.
    pub(super) fn find(&self, want: Want) -> Result<Found> {
        self.find_within(want, &mut self.budget())
    }

    pub(super) fn budget(&self) -> Budget<'a> {
        self.solver.budget(self.solver.limit(self.start.shape()))
    }

    fn find_within(&self, want: Want, budget: &mut Budget) -> Result<Found> {
        let complete = |distance, solutions| Ok(Found { distance, solutions, is_complete: true });
        if !self.goal.is_reachable_from(self.start) {
            return complete(Distance::Unsolvable, Vec::new());
        }
        let lower = match self.prove(want, None, budget)? {
            Proof::Shortest { distance, solutions } => {
                return complete(Distance::Exact(distance), solutions);
            }
            Proof::AtLeast(lower) => lower,
        };
        let limit = budget.limit.unwrap_or(u64::MAX);
        if self.solver.approx {
            self.approximate(want, lower, limit)
        } else {
            let task = match want {
                Want::Distance => "prove the distance",
                Want::Any | Want::First(_) => "prove a shortest solution",
                Want::All(_) => "find every shortest solution",
            };
            let budget = &mut self.solver.budget(Some(SMALL_EFFORT));
            let upper = self.short_solution(lower, budget)?.len() as u32;
            Err(self.out_of_effort(task, (lower, upper), limit))
        }
    }

    /// Whether [`best_moves`](Self::best_moves) is cheaper than listing every solution. It is not where
    /// each neighbour would need a plain search.
    pub(super) fn can_ask_neighbours(&self) -> bool {
        self.uses_patterns_at_once()
            || self.goal.board().is_none() && self.solver.metric == Metric::Stm
    }

    /// Whether the search has pattern tables, and no [plain search](Self::effort_before) before them.
    fn uses_patterns_at_once(&self) -> bool {
        self.start.shape().cells() <= Packed::MAX_CELLS && self.solver.metric == Metric::Stm
    }

    /// Finds one solution under `stm`, and then the moves that begin any shortest solution, by
    /// asking whether each neighbour is nearer.
    pub(super) fn best_moves(&self, order: Order) -> Result<(Found, Option<Vec<Move>>)> {
        let budget = &mut self.budget();
        let found = self.find_within(Want::one(order), budget)?;
        if !found.is_complete {
            return Ok((found, None));
        }
        let Some(moves @ [known, ..]) = found.solutions.first().map(Vec::as_slice) else {
            return Ok((found, Some(Vec::new())));
        };
        let (distance, mut best_moves) = (moves.len() as u32, Vec::new());
        budget.report_distance(distance);
        // No move before that of the first solution is as good.
        let is_ruled_out = |step: &Move| order.is_required && step != known;
        for step in order.directions.into_iter().map(Move::from).skip_while(is_ruled_out) {
            let Some(next) = self.start.play(step) else { continue };
            if step == *known {
                best_moves.push(step);
                continue;
            }
            let neighbour = Search { start: &next, ..*self };
            match neighbour.prove(Want::Distance, Some(distance), budget)? {
                Proof::Shortest { distance: own, .. } if own < distance => best_moves.push(step),
                Proof::AtLeast(lower) if lower < distance => {
                    if self.solver.approx {
                        return Ok((found, None));
                    }
                    let (task, limit) = ("find every best move", budget.limit.unwrap_or(u64::MAX));
                    return Err(self.out_of_effort(task, (distance, distance), limit));
                }
                _ => {}
            }
        }
        Ok((found, Some(best_moves)))
    }

    /// What the effort proves about the distance. `known` is the length of a known solution.
    pub fn bounds(&self, known: Option<u32>) -> Result<Distance> {
        if !self.goal.is_reachable_from(self.start) {
            return Ok(Distance::Unsolvable);
        }
        Ok(match (self.prove(Want::Distance, known, &mut self.budget())?, known) {
            (Proof::Shortest { distance, .. }, _) => Distance::Exact(distance),
            (Proof::AtLeast(lower), Some(upper)) => Distance::between(lower, upper),
            (Proof::AtLeast(lower), None) => Distance::AtLeast(lower),
        })
    }

    /// Runs an exact search. The start must reach the goal. If a solution of `known` moves exists,
    /// the search may stop once it has proved that none is shorter.
    pub fn prove(&self, want: Want, known: Option<u32>, budget: &mut Budget) -> Result<Proof> {
        let task = (want, known.unwrap_or(u32::MAX));
        match self.goal {
            Target::Board(goal) => self.prove_board(goal, task, budget),
            Target::Partial(goal) => self.prove_partial(goal, task, budget),
        }
    }

    pub(super) fn prove_board(
        &self,
        goal: &Board,
        (want, stop_at): (Want, u32),
        budget: &mut Budget,
    ) -> Result<Proof> {
        let Self { solver, start, .. } = self;
        let plain =
            |budget: &mut Budget| exact::search(start, goal, solver.metric, want, stop_at, budget);
        let Some(patterns) = self.patterns(budget)? else { return plain(budget) };
        let mut lower = 0;
        if let Some(boards) = self.effort_before(patterns, goal) {
            match budget.with_share(boards, plain)? {
                Proof::AtLeast(bound) if bound < stop_at && budget.left() > 0 => lower = bound,
                proof => return Ok(proof),
            }
        }
        Ok(match patterns.search(start, goal, want, stop_at, budget)? {
            Proof::AtLeast(bound) => Proof::AtLeast(bound.max(lower)),
            shortest => shortest,
        })
    }

    /// The pattern tables, if the shape has any. With a zero budget, it skips building them.
    fn patterns(&self, budget: &Budget) -> Result<Option<Patterns<'a>>> {
        if budget.left() == 0 {
            return Ok(None);
        }
        self.solver.catalog.patterns(self.start.shape(), self.solver.metric)
    }

    /// The effort for a plain search before `patterns` are used, so that a shallow board does not
    /// wait for large tables. It must not depend on whether they are ready: answers would vary.
    fn effort_before(&self, patterns: Patterns, goal: &Board) -> Option<u64> {
        /// Above this estimate, a plain search rarely ends soon.
        const SHALLOW: u32 = 40;
        /// Each takes a small part of the time that it may save.
        const BEFORE_FILE: u64 = 1000;
        const BEFORE_BUILDING: u64 = 100_000;
        let is_stm = self.solver.metric == Metric::Stm;
        match patterns {
            _ if self.uses_patterns_at_once() => None,
            Patterns::File(_) => Some(BEFORE_FILE),
            _ if is_stm && estimate::conflict(self.start, goal) > SHALLOW => {
                Some(BEFORE_BUILDING / 10)
            }
            _ => Some(BEFORE_BUILDING),
        }
    }

    /// A real solution, as short as the budget can make it. It stops at one of `enough` moves.
    pub(super) fn short_solution(&self, enough: u32, budget: &mut Budget) -> Result<Vec<Move>> {
        match self.goal {
            Target::Board(goal) => self.short_to(goal, enough, budget),
            Target::Partial(goal) => self.short_partial(goal, enough, budget),
        }
    }

    pub(super) fn short_to(
        &self,
        goal: &Board,
        enough: u32,
        budget: &mut Budget,
    ) -> Result<Vec<Move>> {
        let mut shortener = Shortener::new(self.start, goal, self.solver.metric);
        let aim = Aim { moves: enough, boards: budget.left() };
        match self.patterns(budget)? {
            Some(patterns) => patterns.shorten(&mut shortener, aim, budget)?,
            None => shortener.improve(aim, None, budget)?,
        }
        Ok(shortener.best)
    }

    /// The answer under `approx`, after the exact search has proved only `lower`.
    fn approximate(&self, want: Want, lower: u32, limit: u64) -> Result<Found> {
        let moves = self.short_solution(lower, &mut self.solver.budget(Some(limit)))?;
        let (order, limit) = match want {
            _ if moves.len() as u32 > lower => return Ok(Found::best_so_far(moves, lower)),
            Want::Distance | Want::Any => return Ok(Found::best_so_far(moves, lower)),
            // The full effort has already failed at this, so try only briefly.
            Want::First(order) => (order, SMALL_EFFORT),
            Want::All(order) => (order, limit.max(SMALL_EFFORT)),
        };
        // These moves are shortest, but may not be the first in `order`, as an exact answer promises.
        // If the first is not found, lower the bound by one, so that the answer is not called exact.
        Ok(match self.prove(Want::First(order), None, &mut self.solver.budget(Some(limit)))? {
            Proof::Shortest { mut solutions, .. } => {
                Found::best_so_far(solutions.swap_remove(0), lower)
            }
            Proof::AtLeast(_) => Found::best_so_far(moves, lower - 1),
        })
    }

    /// The error for a `task` that the effort `limit` was too small for.
    fn out_of_effort(&self, task: &str, (lower, upper): (u32, u32), limit: u64) -> Error {
        let bounds = if lower < upper {
            Distance::Between { lower, upper }
        } else {
            Distance::AtLeast(lower)
        };
        let effort = self.solver.describe_limit(limit);
        let cause = format!("{effort} does not {task} (the bounds so far are {bounds})");
        let hint = if self.solver.can_raise(limit) {
            "raise {effort}, or take the best solution found with {approx}"
        } else {
            "{effort} can go no higher, but {approx} takes the best solution found"
        };
        let hint = match self.goal {
            Target::Board(_) => self.solver.with_file_hint(self.start.shape(), hint),
            Target::Partial(_) => hint.into(),
        };
        Error::new(ErrorKind::Limit, cause).hint(hint)
    }
}
