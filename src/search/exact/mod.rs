//! The exact search for any shape: depth first, under a bound that rises until a solution fits.
//!
//! Moves are tried in the order asked for, so solutions turn up in that order.

mod filter;
mod pushes;
mod slides;

use std::ops::ControlFlow::{self, Break, Continue};

use super::{Budget, Proof, Want};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Metric, Move, Order};

/// The memory for the solutions of one question.
const MOST_SOLUTION_BYTES: usize = 128 << 20;

/// Searches from `start`, which must reach `goal`. It ends as soon as it has proved that no solution
/// is shorter than `enough`.
pub(crate) fn search(
    start: &Board,
    goal: &Board,
    metric: Metric,
    want: Want,
    enough: u32,
    budget: &mut Budget,
) -> Result<Proof> {
    let mut trail = Trail::new(want, budget);
    let bound = match metric {
        Metric::Stm => slides::search(start, goal, enough, &mut trail),
        Metric::Mtm => pushes::search(start, goal, enough, &mut trail),
    };
    trail.into_proof(bound)
}

/// Why a search ends before it has tried all that fits its bound.
enum Stop {
    Found,
    Spent,
    TooManySolutions,
}

/// What a search has on its way: the moves so far, the solutions so far, and its budget.
struct Trail<'a, 'b> {
    order: Order,
    path: Vec<Move>,
    want: Want,
    solutions: Vec<Vec<Move>>,
    budget: &'a mut Budget<'b>,
    stop: Option<Stop>,
}

impl<'a, 'b> Trail<'a, 'b> {
    fn new(want: Want, budget: &'a mut Budget<'b>) -> Self {
        let order = match want {
            Want::First(order) | Want::All(order) => order,
            Want::Distance => Order::default(),
        };
        Self { order, path: Vec::new(), want, solutions: Vec::new(), budget, stop: None }
    }

    /// Counts one board.
    #[inline]
    fn look(&mut self) -> ControlFlow<()> {
        match self.budget.spend(1) {
            Ok(true) => Continue(()),
            _ => self.stop(Stop::Spent),
        }
    }

    /// Takes the path for a solution.
    fn arrive(&mut self) -> ControlFlow<()> {
        // With its vector and what an allocator adds, the same on every platform.
        let bytes_each = 64 + size_of_val(&*self.path);
        self.solutions.push(self.path.clone());
        match self.want {
            Want::All(_) if self.solutions.len() * bytes_each < MOST_SOLUTION_BYTES => Continue(()),
            Want::All(_) => self.stop(Stop::TooManySolutions),
            _ => self.stop(Stop::Found),
        }
    }

    #[cold]
    fn stop(&mut self, why: Stop) -> ControlFlow<()> {
        self.stop = Some(why);
        Break(())
    }

    /// Whether there is no call for a higher bound.
    fn is_over(&self) -> bool {
        self.stop.is_some() || !self.solutions.is_empty()
    }

    fn into_proof(mut self, bound: u32) -> Result<Proof> {
        self.budget.cancel.check()?;
        let is_solved = !self.solutions.is_empty();
        if self.want == Want::Distance {
            self.solutions.clear();
        }
        match self.stop {
            None | Some(Stop::Found) if is_solved => {
                Ok(Proof::Shortest { distance: bound, solutions: self.solutions })
            }
            Some(Stop::TooManySolutions) => {
                let (count, fields) = (self.solutions.len(), "distance,solution");
                let cause = format!("{count} or more shortest solutions are too many to hold");
                let hint = format!("ask for the first, with {{fields={fields}}} and no {{all}}");
                Err(Error::new(ErrorKind::Limit, cause).hint(hint))
            }
            _ => Ok(Proof::AtLeast(bound)),
        }
    }
}
