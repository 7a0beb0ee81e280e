//! From a question to its answer. A [`Solver`] holds the settings, its [`Catalog`] holds the tables,
//! and an [`Engine`] is the choice between looking an answer up and searching for it.

mod catalog;
mod effort;
mod engine;
#[cfg(not(target_family = "wasm"))]
mod files;
mod improve;
mod many;
mod partial;
mod routes;
mod search;

pub use catalog::Catalog;
pub(crate) use effort::SMALL_EFFORT;
pub(crate) use engine::Engine;
pub use routes::{Routes, Solution};
pub(crate) use search::Search;

use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{Board, Distance, Metric, Move, Order, Shape, Target};
use crate::search::Effort;
use crate::table::Table;

/// Answers questions about boards of every shape.
///
/// It looks an answer up where there is a full [`Table`], and searches elsewhere. An exact answer is
/// the same either way. A clone is cheap and shares the tables, so make one solver, and clone it
/// for other settings.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Solver {
    catalog: Catalog,
    pub(crate) metric: Metric,
    pub(crate) effort: Option<Effort>,
    max_effort: Option<Effort>,
    pub(crate) approx: bool,
    pub(crate) threads: usize,
    pub(crate) monitor: Monitor,
}

impl From<&Catalog> for Solver {
    /// A solver that takes its tables, and its metric, from `catalog`.
    fn from(catalog: &Catalog) -> Self {
        Self { metric: catalog.defaults().1, catalog: catalog.clone(), ..Self::default() }
    }
}

impl Solver {
    /// A solver that finds or builds each table on first use.
    pub fn new() -> Self {
        Self::default()
    }

    /// The fewest moves from `start` to `goal`.
    #[inline]
    pub fn distance(&self, start: &Board, goal: &(impl Clone + Into<Target>)) -> Result<Distance> {
        self.engine(start, &goal.into())?.distance()
    }

    /// A shortest solution. When several are shortest, it is the first in `order`.
    /// [`Order::ANY`] is faster where there is no full table.
    pub fn solve(
        &self,
        start: &Board,
        goal: &(impl Clone + Into<Target>),
        order: Order,
    ) -> Result<Solution> {
        self.engine(start, &goal.into())?.solve(order)
    }

    /// Every shortest solution in `order`, with their number and the best first moves.
    pub fn routes(
        &self,
        start: &Board,
        goal: &(impl Clone + Into<Target>),
        order: Order,
    ) -> Result<Routes> {
        self.engine(start, &goal.into())?.routes(order)
    }

    /// Every move that begins a shortest solution, in `order`. On 4x4, this is much faster than
    /// [`routes`](Self::routes). It is `None` only if the effort runs out under [`approx`](Self::approx).
    pub fn best_moves(
        &self,
        start: &Board,
        goal: &(impl Clone + Into<Target>),
        order: Order,
    ) -> Result<Option<Vec<Move>>> {
        let order = Order { is_required: false, ..order };
        Ok(self.engine(start, &goal.into())?.best_moves(order)?.1)
    }

    /// Sets what counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets the most boards that one question's search may look at. It is a count and not a time, so
    /// with the same limit and table files, answers are the same on every machine.
    ///
    /// By default there is no limit up to 12 cells and for 4x4. Elsewhere the default takes a few
    /// seconds, and `u64::MAX` lifts it.
    pub fn effort(self, boards: u64) -> Self {
        Self { effort: Some(boards.into()), ..self }
    }

    /// If the effort is too small to prove a shortest solution, returns the best one found and
    /// [bounds](Distance::Between) instead of [`ErrorKind::Limit`](crate::ErrorKind::Limit).
    pub fn approx(self, approx: bool) -> Self {
        Self { approx, ..self }
    }

    /// Sets the number of threads for searches, batches and tables. The default, 0, is one for each
    /// core. Distances do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Lets `monitor` watch and stop all of this solver's work.
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// The full table for `shape`, or an error that says why there is none.
    pub fn table(&self, shape: Shape) -> Result<&Table> {
        self.catalog.get(shape, self.metric)
    }

    /// A copy that loads each shape's table, or finds that its file is missing, only once.
    pub(crate) fn for_one_run(&self) -> Self {
        Self { catalog: self.catalog.remembering_missing_files(), ..self.clone() }
    }
}

/// For the front ends.
#[doc(hidden)]
impl Solver {
    /// Limits every search, whatever its [effort](Self::effort).
    pub fn max_effort(self, effort: Effort) -> Self {
        Self { max_effort: Some(effort), ..self }
    }

    /// Where its tables come from.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Whether the full table for `shape` is loaded, so that a question takes only a few lookups.
    /// Otherwise a question may take long, to build a table or to search.
    pub fn is_instant(&self, shape: Shape) -> bool {
        self.catalog.is_loaded(shape, self.metric)
    }

    /// The same for one question, whose goal may be a partial one.
    pub fn is_instant_for(&self, goal: &Target) -> bool {
        goal.board().is_some_and(|goal| self.is_instant(goal.shape()))
    }

    /// A solver for a run of questions about `shape`. Its full table, if it has one, is loaded now,
    /// so [`is_instant`](Self::is_instant) then tells whether they will be looked up or searched.
    ///
    /// A solver normally looks for a missing table file again at each question, in case it has been
    /// generated since. The one that this returns looks only once.
    pub fn prepare(&self, shape: Shape) -> Result<Self> {
        let solver = self.for_one_run();
        solver.find_table(shape)?;
        Ok(solver)
    }
}
