//! The results of solving: one solution, or all the shortest ones.

use super::search::Found;
use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Order};
use crate::table::Table;

/// A sequence of moves from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// If this is [exact](Distance::Exact), the moves are a shortest solution.
    pub distance: Distance,
    /// The moves, or `None` if the start cannot reach the goal.
    pub moves: Option<Vec<Move>>,
}

impl Solution {
    pub(super) fn shortest(moves: Option<Vec<Move>>) -> Self {
        let length = |moves: &Vec<Move>| Distance::Exact(moves.len() as u32);
        Self { distance: moves.as_ref().map_or(Distance::Unsolvable, length), moves }
    }
}

impl From<Found> for Solution {
    fn from(found: Found) -> Self {
        Self { distance: found.distance, moves: found.solutions.into_iter().next() }
    }
}

/// The shortest solutions of a start and a goal.
///
/// With [`approx`](super::Solver::approx), the effort may run out before all are found. Then this
/// holds only the best solution found, and the count and the best moves are `None`.
#[derive(Clone, Debug)]
pub struct Routes {
    distance: Distance,
    source: RouteSource,
}

#[derive(Clone, Debug)]
enum RouteSource {
    /// The solutions are read from the table on demand.
    Table {
        table: Table,
        pair: Box<(Board, Board)>,
        order: Order,
    },
    Search(Found),
}

impl From<Found> for Routes {
    fn from(found: Found) -> Self {
        Self { distance: found.distance, source: RouteSource::Search(found) }
    }
}

impl Routes {
    pub(super) fn in_table(
        table: &Table,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Self> {
        let source =
            RouteSource::Table { table: table.clone(), pair: Box::new((*start, *goal)), order };
        Ok(Self { distance: table.distance(start, goal)?.into(), source })
    }

    /// The distance, or the bounds proved for it.
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// The number of shortest solutions, if it is known: 1 at the goal, 0 if unsolvable.
    pub fn count(&self) -> Result<Option<u128>> {
        match &self.source {
            RouteSource::Table { table, pair, .. } => {
                table.solution_count(&pair.0, &pair.1).map(Some)
            }
            RouteSource::Search(found) => {
                Ok(found.is_complete.then_some(found.solutions.len() as u128))
            }
        }
    }

    /// Every move that begins a shortest solution, in order, if they are known.
    pub fn best_moves(&self) -> Result<Option<Vec<Move>>> {
        match &self.source {
            RouteSource::Table { table, pair, order } => {
                table.best_moves(&pair.0, &pair.1, *order).map(Some)
            }
            RouteSource::Search(found) => {
                let firsts = found.solutions.iter().filter_map(|moves| moves.first().copied());
                let mut firsts: Vec<_> = firsts.collect();
                firsts.dedup();
                Ok(found.is_complete.then_some(firsts))
            }
        }
    }

    pub(crate) fn first(&self) -> Result<Solution> {
        Ok(Solution { distance: self.distance, moves: self.iter().next().transpose()? })
    }

    /// The solutions, in order.
    pub fn iter(&self) -> impl Iterator<Item = Result<Vec<Move>>> + Send + '_ {
        let solutions: Box<dyn Iterator<Item = _> + Send> = match &self.source {
            RouteSource::Table { table, pair, order } => {
                match table.solutions(&pair.0, &pair.1, *order) {
                    Ok(solutions) => Box::new(solutions),
                    Err(error) => Box::new(std::iter::once(Err(error))),
                }
            }
            RouteSource::Search(found) => Box::new(found.solutions.iter().cloned().map(Ok)),
        };
        solutions
    }
}
