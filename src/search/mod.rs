//! Searches, for shapes that have no full table.

mod astar;
mod budget;
mod effort;
pub(crate) mod estimate;
pub(crate) mod exact;
mod grid;
mod heuristic;
pub(crate) mod labelled;
pub(crate) mod pattern;
pub(crate) mod short;
mod state;
#[cfg(test)]
mod tests;

pub use astar::astar;
pub(crate) use astar::{AstarCounts, counting_astar};
pub(crate) use budget::Budget;
pub use effort::Effort;
pub use heuristic::Heuristic;

use crate::puzzle::{Move, Order};

/// What the caller wants from an exact search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Want {
    Distance,
    /// Whichever shortest solution is found first.
    Any,
    /// The first shortest solution in this order.
    First(Order),
    /// Every shortest solution, in this order.
    All(Order),
}

impl Want {
    /// One solution: the first in `order`, if that is required.
    pub fn one(order: Order) -> Self {
        if order.is_required { Self::First(order) } else { Self::Any }
    }

    /// The order in which solutions are wanted, if any are.
    pub fn order(self) -> Option<Order> {
        match self {
            Self::Distance => None,
            Self::Any => Some(Order::default()),
            Self::First(order) | Self::All(order) => Some(order),
        }
    }
}

/// What an exact search proved about a solvable pair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Proof {
    /// The distance, with just the solutions that were wanted.
    Shortest { distance: u32, solutions: Vec<Vec<Move>> },
    /// The budget ran out first. No solution is shorter than this.
    AtLeast(u32),
}
