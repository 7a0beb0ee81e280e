//! What the depth-first searches share.

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Budget, Proof, Want};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Move, Order};

/// The memory limit for the solutions of one question.
const MAX_SOLUTION_BYTES: usize = 128 << 20;

/// The reason that a search stopped before exhausting its bound.
enum StopReason {
    Found,
    OutOfBudget,
    TooManySolutions,
}

/// The current path, the solutions so far, and the budget.
pub(super) struct SearchState<'a, 'b> {
    pub order: Order,
    pub path: Vec<Move>,
    want: Want,
    pub solutions: Vec<Vec<Move>>,
    pub budget: &'a mut Budget<'b>,
    stop: Option<StopReason>,
}

impl<'a, 'b> SearchState<'a, 'b> {
    pub fn new(want: Want, budget: &'a mut Budget<'b>) -> Self {
        let order = want.order().unwrap_or_default();
        Self { order, path: Vec::new(), want, solutions: Vec::new(), budget, stop: None }
    }

    /// Charges one board to the budget, and breaks if the budget has run out.
    #[inline]
    pub fn count_board(&mut self) -> ControlFlow<()> {
        match self.budget.spend(1) {
            Ok(true) => Continue(()),
            _ => self.stop(StopReason::OutOfBudget),
        }
    }

    /// Records the current path as a solution, and breaks unless more are wanted and fit in memory.
    pub fn record_solution(&mut self) -> ControlFlow<()> {
        // 64 bytes stand for the `Vec` and allocator overhead, so every platform has the same
        // limit.
        let bytes_each = 64 + size_of_val(&*self.path);
        self.solutions.push(self.path.clone());
        match self.want {
            Want::All(_) if self.solutions.len() * bytes_each < MAX_SOLUTION_BYTES => Continue(()),
            Want::All(_) => self.stop(StopReason::TooManySolutions),
            _ => self.stop(StopReason::Found),
        }
    }

    #[cold]
    fn stop(&mut self, why: StopReason) -> ControlFlow<()> {
        self.stop = Some(why);
        Break(())
    }

    /// Whether the search is finished, so that no higher bound is needed.
    pub fn is_over(&self) -> bool {
        self.stop.is_some() || !self.solutions.is_empty()
    }

    pub fn into_proof(mut self, bound: u32) -> Result<Proof> {
        self.budget.monitor.check()?;
        let is_solved = !self.solutions.is_empty();
        if self.want == Want::Distance {
            self.solutions.clear();
        }
        match self.stop {
            None | Some(StopReason::Found) if is_solved => {
                Ok(Proof::Shortest { distance: bound, solutions: self.solutions })
            }
            Some(StopReason::TooManySolutions) => {
                let (count, fields) = (self.solutions.len(), "distance,solution");
                let cause = format!("{count} or more shortest solutions are too many to hold");
                let hint = format!("ask for the first, with {{fields={fields}}} and no {{all}}");
                Err(Error::new(ErrorKind::Limit, cause).hint(hint))
            }
            _ => Ok(Proof::AtLeast(bound)),
        }
    }
}
