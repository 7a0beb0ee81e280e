//! How many boards a solver's searches may look at.

use super::Solver;
use crate::puzzle::Shape;
use crate::search::pattern::{PatternTable, SmallTables};
use crate::search::{Budget, Effort};
use crate::store::generate_command;
use crate::table::Table;

/// The default limit: a few seconds of search.
const DEFAULT_EFFORT: u64 = 50_000_000;
/// The default limit for finding one board of a sample, on the shapes that have pattern tables.
const SAMPLE_EFFORT: u64 = 1_000_000_000;
/// Milliseconds of search, for work on the side such as the upper bound in an error message.
pub(crate) const SMALL_EFFORT: u64 = 200_000;

impl Solver {
    /// The most boards that a search on this shape may look at, if there is a limit.
    pub(crate) fn limit(&self, shape: Shape) -> Option<u64> {
        self.limit_with_default(self.has_default_limit(shape).then_some(DEFAULT_EFFORT))
    }

    /// The same for the searches that find one board of a sample. They always have a default limit,
    /// since they may never find one.
    pub(crate) fn sample_limit(&self, shape: Shape) -> Option<u64> {
        let default = match self.has_default_limit(shape) {
            true if SmallTables::support(shape, self.metric) => SAMPLE_EFFORT,
            true => DEFAULT_EFFORT,
            false => self.max_effort.map_or(SAMPLE_EFFORT, Effort::boards),
        };
        self.limit_with_default(Some(default))
    }

    fn limit_with_default(&self, default: Option<u64>) -> Option<u64> {
        let limits = [self.effort.or(default.map(Effort::from)), self.max_effort];
        let least = limits.into_iter().flatten().min();
        least.filter(|&effort| effort != Effort::UNLIMITED).map(Effort::boards)
    }

    /// Whether some searches of this shape would take too long to let them run to their end.
    pub(crate) fn has_default_limit(&self, shape: Shape) -> bool {
        shape.cells() > Table::MAX_CELLS && shape != Shape::FIFTEEN
    }

    /// Whether a user could ask for more effort than `limit`.
    pub(crate) fn can_raise(&self, limit: u64) -> bool {
        self.max_effort != Some(limit.into())
    }

    /// The words for `limit` at the beginning of an error message.
    pub(crate) fn describe_limit(&self, limit: u64) -> String {
        let effort = Effort::from(limit);
        if self.can_raise(limit) {
            format!("an effort of {effort}")
        } else {
            format!("the greatest effort allowed, {effort},")
        }
    }

    /// Extends the hint of an effort error, if a file that has not been generated would help.
    pub(crate) fn with_file_hint(&self, shape: Shape, hint: &str) -> String {
        let is_missing = cfg!(not(target_family = "wasm"))
            && PatternTable::supports(shape, self.metric)
            && matches!(self.catalog.pattern_table(shape, self.metric), Ok(None));
        if is_missing {
            let command = generate_command(shape, self.metric);
            format!("{hint}; the same effort proves more after `{command}`")
        } else {
            hint.into()
        }
    }

    pub(crate) fn budget(&self, limit: Option<u64>) -> Budget<'_> {
        let mut budget = Budget::new(limit, &self.monitor);
        budget.threads = self.threads;
        budget
    }
}
