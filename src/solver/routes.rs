//! Solutions: the first one, or all that are shortest.

use super::search::Found;
use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Order};
use crate::table::Table;

/// A way from a start to a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// If this is [exact](Distance::Exact), the moves are a shortest solution.
    pub distance: Distance,
    /// The moves, or `None` if there is no way.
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
/// Under [`approx`](super::Solver::approx) the effort may not have found them all. Then it holds
/// the best solution found, and neither a count nor best moves.
#[derive(Clone, Debug)]
pub struct Routes {
    distance: Distance,
    source: Source,
}

#[derive(Clone, Debug)]
enum Source {
    /// They are walked when asked for.
    Table {
        table: Table,
        pair: Box<(Board, Board)>,
        order: Order,
    },
    Search(Found),
}

impl From<Found> for Routes {
    fn from(found: Found) -> Self {
        Self { distance: found.distance, source: Source::Search(found) }
    }
}

impl Routes {
    pub(super) fn in_table(
        table: &Table,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Self> {
        let source = Source::Table { table: table.clone(), pair: Box::new((*start, *goal)), order };
        Ok(Self { distance: table.distance(start, goal)?.into(), source })
    }

    /// What is proved of the distance.
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// The number of shortest solutions, if it is known: 1 at the goal, 0 if there is no way.
    pub fn count(&self) -> Result<Option<u128>> {
        match &self.source {
            Source::Table { table, pair, .. } => table.solution_count(&pair.0, &pair.1).map(Some),
            Source::Search(found) => Ok(found.is_complete.then_some(found.solutions.len() as u128)),
        }
    }

    /// Every move that begins a shortest solution, in order, if they are known.
    pub fn best_moves(&self) -> Result<Option<Vec<Move>>> {
        match &self.source {
            Source::Table { table, pair, order } => {
                table.best_moves(&pair.0, &pair.1, *order).map(Some)
            }
            Source::Search(found) => {
                let firsts = found.solutions.iter().filter_map(|moves| moves.first().copied());
                let mut firsts: Vec<_> = firsts.collect();
                firsts.dedup();
                Ok(found.is_complete.then_some(firsts))
            }
        }
    }

    /// The solutions, in order.
    pub fn iter(&self) -> impl Iterator<Item = Result<Vec<Move>>> + Send + '_ {
        let solutions: Box<dyn Iterator<Item = _> + Send> = match &self.source {
            Source::Table { table, pair, order } => match table.solutions(&pair.0, &pair.1, *order)
            {
                Ok(solutions) => Box::new(solutions),
                Err(error) => Box::new(std::iter::once(Err(error))),
            },
            Source::Search(found) => Box::new(found.solutions.iter().cloned().map(Ok)),
        };
        solutions
    }
}
