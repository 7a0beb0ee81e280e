//! Searches, for the boards that no full table holds.

mod astar;
mod budget;
pub(crate) mod estimate;
pub(crate) mod exact;
mod grid;
pub(crate) mod pattern;
pub(crate) mod short;
#[cfg(test)]
mod tests;

pub use astar::astar;
pub(crate) use budget::Budget;
pub use budget::{Cancel, Effort};

use crate::puzzle::{Move, Order};

/// What an exact search is to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Distance,
    /// The first shortest solution in this order.
    First(Order),
    /// Every shortest solution, in this order.
    All(Order),
}

/// What an exact search proved of a solvable pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// The distance, with just the solutions that were wanted.
    Shortest { distance: u32, solutions: Vec<Vec<Move>> },
    /// The budget ran out first. No solution is shorter than this.
    AtLeast(u32),
}
