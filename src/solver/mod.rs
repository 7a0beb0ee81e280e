//! The one way from a question to its answer, whichever engine that takes.

mod audit;
mod catalog;
mod distance;
mod grade;
mod many;
mod routes;
mod sample;
mod searching;

pub use audit::{Audit, AuditLevel, Auditor, Counterexample, Estimates, Heuristic, Valued};
pub use catalog::Catalog;
pub use distance::Distance;
pub use grade::{Assessment, Attempt, Grade, Requirement, Verdict};
pub(crate) use grade::{Claim, Memo, Play, Replay, Wanted};
pub use routes::{Routes, Solution};
pub use sample::{Difficulty, Sample, Samples};

use crate::error::Result;
use crate::puzzle::{Board, Metric, Order, Shape};
use crate::search::{Cancel, Effort, Want};
use crate::table::Table;

/// Answers questions about boards of every shape.
///
/// It looks an answer up where there is a full [`Table`], and searches elsewhere. Which it did never
/// shows in an exact answer. A clone is cheap and shares the tables, so make one solver, and clone
/// it for other settings.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    catalog: Catalog,
    pub(crate) metric: Metric,
    effort: Option<Effort>,
    max_effort: Option<Effort>,
    pub(crate) approx: bool,
    /// Whether a distance that the effort does not prove is [`Distance::AtLeast`], and no error.
    lenient: bool,
    pub(crate) threads: usize,
    pub(crate) cancel: Cancel,
}

impl From<Catalog> for Solver {
    /// A solver that takes its tables, and its metric, from `catalog`.
    fn from(catalog: Catalog) -> Self {
        Self { metric: catalog.default_metric(), catalog, ..Self::default() }
    }
}

impl Solver {
    /// A solver that finds or builds each table on first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// What counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// The most boards that one question's search may look at. By default there is no limit up to
    /// 12 cells and for 4x4 under `stm`, and elsewhere a few seconds' worth.
    pub fn effort(self, effort: impl Into<Effort>) -> Self {
        Self { effort: Some(effort.into()), ..self }
    }

    /// A limit on every search, whatever its [effort](Self::effort).
    pub fn max_effort(self, effort: impl Into<Effort>) -> Self {
        Self { max_effort: Some(effort.into()), ..self }
    }

    /// Where the effort proves no shortest solution, gives the best one found and
    /// [bounds](Distance::Between) instead of [`ErrorKind::Limit`](crate::ErrorKind::Limit).
    pub fn approx(self, approx: bool) -> Self {
        Self { approx, ..self }
    }

    /// The threads for searches; the default, 0, is one for each core. Answers do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The switch that stops this solver's long work.
    pub fn cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Where its tables come from.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Whether the table for `shape` is at hand, so that a question takes only a few lookups.
    /// Otherwise it may take long: to build a table, or to search.
    pub fn is_instant(&self, shape: Shape) -> bool {
        self.catalog.is_loaded(shape, self.metric)
    }

    /// The full table for `shape`, or an error that says why there is none.
    pub fn table(&self, shape: Shape) -> Result<&Table> {
        self.catalog.get(shape, self.metric)
    }

    /// The full table for `shape`, or `None` if its questions take a search.
    #[inline]
    pub(crate) fn full_table(&self, shape: Shape) -> Result<Option<&Table>> {
        self.catalog.find(shape, self.metric)
    }

    /// The fewest moves from `start` to `goal`.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Distance> {
        match self.full_table(start.shape())? {
            Some(table) => Ok(table.distance(start, goal)?.into()),
            None => Ok(self.search(start, goal, Want::Distance)?.distance),
        }
    }

    /// The first shortest solution in `order`.
    pub fn solve(&self, start: &Board, goal: &Board, order: Order) -> Result<Solution> {
        match self.full_table(start.shape())? {
            Some(table) => Ok(Solution::shortest(table.solve(start, goal, order)?)),
            None => Ok(self.search(start, goal, Want::First(order))?.into()),
        }
    }

    /// Every shortest solution in `order`, with their number and the best first moves.
    pub fn routes(&self, start: &Board, goal: &Board, order: Order) -> Result<Routes> {
        match self.full_table(start.shape())? {
            Some(table) => Routes::in_table(table, start, goal, order),
            None => Ok(self.search(start, goal, Want::All(order))?.into()),
        }
    }
}
