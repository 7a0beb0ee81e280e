//! The choice between a lookup and a search. Everything that needs a distance goes through it.

use super::{Routes, Search, Solution, Solver};
use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Order, Shape, Target};
use crate::search::Want;
use crate::table::Table;

/// What answers one question.
pub(crate) enum Engine<'a> {
    Lookup {
        table: &'a Table,
        start: &'a Board,
        goal: &'a Board,
    },
    /// The shape has no full table, or the goal is a partial one.
    Search(Search<'a>),
}

impl Solver {
    /// The full table for `shape`, if it can have one. The first call maps or builds it.
    #[inline]
    pub(crate) fn find_table(&self, shape: Shape) -> Result<Option<&Table>> {
        self.catalog.find(shape, self.metric)
    }

    #[inline]
    pub(crate) fn engine<'a>(&'a self, start: &'a Board, goal: &'a Target) -> Result<Engine<'a>> {
        let Target::Board(board) = goal else {
            self.catalog.check_fit(start.shape(), self.metric)?;
            return Search::new(self, start, goal).map(Engine::Search);
        };
        match self.find_table(start.shape())? {
            Some(table) => Ok(Engine::Lookup { table, start, goal: board }),
            None => Search::new(self, start, goal).map(Engine::Search),
        }
    }
}

impl Engine<'_> {
    #[inline]
    pub fn distance(&self) -> Result<Distance> {
        match self {
            Self::Lookup { table, start, goal } => Ok(table.distance(start, goal)?.into()),
            Self::Search(search) => Ok(search.find(Want::Distance)?.distance),
        }
    }

    pub fn solve(&self, order: Order) -> Result<Solution> {
        match self {
            Self::Lookup { table, start, goal } => {
                Ok(Solution::shortest(table.solve(start, goal, order)?))
            }
            Self::Search(search) => Ok(search.find(Want::one(order))?.into()),
        }
    }

    /// What [`solve`](Self::solve) gives, and the best moves if they are proved.
    pub fn best_moves(&self, order: Order) -> Result<(Solution, Option<Vec<Move>>)> {
        if let Self::Search(search) = self
            && search.can_ask_neighbours()
        {
            let (found, best_moves) = search.best_moves(order)?;
            return Ok((found.into(), best_moves));
        }
        let routes = self.routes(order)?;
        Ok((routes.first()?, routes.best_moves()?))
    }

    pub fn routes(&self, order: Order) -> Result<Routes> {
        match self {
            Self::Lookup { table, start, goal } => Routes::in_table(table, start, goal, order),
            Self::Search(search) => Ok(search.find(Want::All(order))?.into()),
        }
    }

    /// Like [`distance`](Self::distance), but too little effort gives a lower bound and no error.
    pub fn bounds(&self) -> Result<Distance> {
        match self {
            Self::Lookup { .. } => self.distance(),
            Self::Search(search) => search.bounds(None),
        }
    }
}
