//! The answers of `solve` for many pairs, looked up together so that their cache misses overlap.

use super::{Answer, Field, Need, Plan, Solved};
use crate::error::Result;
use crate::puzzle::{Move, Packed};
use crate::table::{Paths, Table, Tallies};

pub(crate) struct ManySolved {
    paths: Paths,
    tallies: Tallies,
}

impl ManySolved {
    /// The pairs must have a shape that `table` is for.
    pub fn new(plan: &Plan, table: &Table, pairs: &[[Packed; 2]]) -> Result<Self> {
        let (order, located) = (plan.style.order(), table.locate_each(pairs)?);
        let paths = table.solve_each(pairs, &located, order)?;
        let tallies = match plan.need {
            Need::Routes => {
                table.tally_each(pairs, &located, order, plan.has(Field::SolutionCount))?
            }
            _ => Tallies::default(),
        };
        Ok(Self { paths, tallies })
    }

    /// The solution of the pair with this index, or `None` if it is unsolvable.
    #[inline]
    pub fn moves(&self, at: usize) -> Option<&[Move]> {
        self.paths.get(at)
    }

    /// The answer for the pair with this index.
    #[inline]
    pub fn get(&self, at: usize) -> Answer<'_> {
        let moves = self.moves(at);
        Answer::Solved(Solved {
            distance: moves.map(|moves| moves.len() as u8).into(),
            moves: moves.map(Into::into),
            count: self.tallies.count(at),
            best_moves: self.tallies.best_moves(at).map(Into::into),
            routes: None,
        })
    }
}
