//! The choice between a lookup and a search. Everything that needs a distance goes through it.

use super::{Routes, Search, Solution, Solver};
use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Order, Shape};
use crate::search::Want;
use crate::table::Table;

/// What answers the questions of one shape.
#[derive(Clone, Copy)]
pub(crate) enum Engine<'a> {
    Lookup(&'a Table),
    /// There is no full table, so each question is searched with this solver's settings.
    Search(&'a Solver),
}

impl Solver {
    /// The engine for `shape`. The first call maps or builds its full table, if it can have one.
    #[inline]
    pub(crate) fn engine(&self, shape: Shape) -> Result<Engine<'_>> {
        let table = self.catalog.find(shape, self.metric)?;
        Ok(table.map_or(Engine::Search(self), Engine::Lookup))
    }
}

impl<'a> Engine<'a> {
    #[inline]
    pub fn distance(self, start: &Board, goal: &Board) -> Result<Distance> {
        match self {
            Self::Lookup(table) => Ok(table.distance(start, goal)?.into()),
            Self::Search(solver) => {
                Ok(Search::new(solver, start, goal)?.find(Want::Distance)?.distance)
            }
        }
    }

    pub fn solve(self, start: &Board, goal: &Board, order: Order) -> Result<Solution> {
        match self {
            Self::Lookup(table) => Ok(Solution::shortest(table.solve(start, goal, order)?)),
            Self::Search(solver) => {
                Ok(Search::new(solver, start, goal)?.find(Want::one(order))?.into())
            }
        }
    }

    /// What [`solve`](Self::solve) gives, and the best moves if they are proved.
    pub fn best_moves(
        self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<(Solution, Option<Vec<Move>>)> {
        // Where each neighbour would need a plain search, listing every solution is cheaper.
        if let Self::Search(solver) = self
            && let search = Search::new(solver, start, goal)?
            && search.uses_patterns_at_once()
        {
            let (found, best_moves) = search.best_moves(order)?;
            return Ok((found.into(), best_moves));
        }
        let routes = self.routes(start, goal, order)?;
        Ok((routes.first()?, routes.best_moves()?))
    }

    pub fn routes(self, start: &Board, goal: &Board, order: Order) -> Result<Routes> {
        match self {
            Self::Lookup(table) => Routes::in_table(table, start, goal, order),
            Self::Search(solver) => {
                Ok(Search::new(solver, start, goal)?.find(Want::All(order))?.into())
            }
        }
    }

    /// Like [`distance`](Self::distance), but too little effort gives a lower bound and no error.
    pub fn bounds(self, start: &Board, goal: &Board) -> Result<Distance> {
        match self {
            Self::Lookup(_) => self.distance(start, goal),
            Self::Search(solver) => Search::new(solver, start, goal)?.bounds(None),
        }
    }

    /// The table, for work that looks up many questions at once.
    pub fn table(self) -> Option<&'a Table> {
        match self {
            Self::Lookup(table) => Some(table),
            Self::Search(_) => None,
        }
    }
}
