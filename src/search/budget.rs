//! The effort that a search may spend, and what it has spent.

use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::Distance;

/// Tracks the effort spent on one question against its limit.
#[derive(Debug)]
pub(crate) struct Budget<'a> {
    /// The number of boards examined so far.
    pub spent: u64,
    /// How many of those the monitor has been told of.
    reported: u64,
    pub limit: Option<u64>,
    pub monitor: &'a Monitor,
    /// Only a search with no limit may use several threads, because `spent` then depends on timing.
    pub threads: usize,
    /// Whether any further bounds are not those of the question, and so are not reported.
    hides_bounds: bool,
}

/// A monitor hears of boards in groups of about this many.
const BOARDS_PER_REPORT: u64 = 1 << 16;

impl<'a> Budget<'a> {
    /// A budget for one thread.
    pub fn new(limit: Option<u64>, monitor: &'a Monitor) -> Self {
        Self { spent: 0, reported: 0, limit, monitor, threads: 1, hides_bounds: false }
    }

    /// The number of boards that may still be examined.
    pub fn left(&self) -> u64 {
        self.limit.map_or(u64::MAX, |limit| limit.saturating_sub(self.spent))
    }

    /// Adds `boards` to the count. Returns whether the search is still within its limit.
    #[inline]
    pub fn spend(&mut self, boards: u64) -> Result<bool> {
        self.monitor.check()?;
        self.spent += boards;
        if self.spent - self.reported >= BOARDS_PER_REPORT {
            self.report_boards();
        }
        Ok(self.limit.is_none_or(|limit| self.spent <= limit))
    }

    /// A copy for one of several threads. Give what it has spent to [`add_part`](Self::add_part).
    pub fn for_part(&self) -> Self {
        Self { reported: self.spent, ..*self }
    }

    /// Counts the boards that a part has spent, and has told the monitor of.
    pub fn add_part(&mut self, boards: u64) {
        (self.spent, self.reported) = (self.spent + boards, self.reported + boards);
    }

    fn report_boards(&mut self) {
        self.monitor.add_boards(self.spent - self.reported);
        self.reported = self.spent;
    }

    /// Runs `job` with a part of this budget: at most `boards` more.
    pub fn with_share<T>(&mut self, boards: u64, job: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.spent.saturating_add(boards.min(self.left()));
        let whole = self.limit.replace(limit);
        let result = job(self);
        self.limit = whole;
        result
    }

    /// Tells the monitor that the distance is at least `lower`, and at most `upper`.
    pub fn report_bounds(&self, lower: u32, upper: Option<u32>) {
        let between = |upper| Distance::between(lower, upper);
        if !self.hides_bounds {
            self.monitor.set_bounds(upper.map_or(Distance::AtLeast(lower), between));
        }
    }

    /// Tells the monitor the distance. It hears of no bounds after that.
    pub fn report_distance(&mut self, distance: u32) {
        self.report_bounds(distance, Some(distance));
        self.hides_bounds = true;
    }

    /// Runs `job`, whose bounds are those of another question.
    pub fn with_hidden_bounds<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let hides_bounds = std::mem::replace(&mut self.hides_bounds, true);
        let result = job(self);
        self.hides_bounds = hides_bounds;
        result
    }

    /// This budget, for work on the side, of whose bounds the monitor must not hear.
    pub fn hiding_bounds(mut self) -> Self {
        self.hides_bounds = true;
        self
    }
}

impl Drop for Budget<'_> {
    fn drop(&mut self) {
        self.report_boards();
    }
}
