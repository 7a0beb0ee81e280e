//! The answers to many pairs, looked up together so that their cache misses overlap. Files, data
//! frames and arrays all get theirs here.

use super::Table;
use super::tally::Tallies;
use super::walk::Paths;
use crate::error::Result;
use crate::puzzle::{Distance, Move, Order, Packed};

/// How much has to be found for a pair. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Distance,
    /// The first shortest solution.
    Solution,
    BestMoves,
    /// The number of shortest solutions.
    Count,
}

/// What was looked up for each pair, by its index.
pub(crate) enum LookedUp {
    /// The table's entries, as [`Table::scan`] finds them.
    Distances(Vec<u8>),
    Solutions(Paths, Tallies),
}

impl Table {
    /// The pairs must have one shape, which this table is for.
    #[inline]
    pub(crate) fn look_up(
        &self,
        pairs: impl Iterator<Item = [Packed; 2]>,
        need: Need,
        order: Order,
    ) -> Result<LookedUp> {
        if need == Need::Distance {
            let (mut entries, mut pairs) =
                (Vec::with_capacity(pairs.size_hint().0), pairs.peekable());
            let shape = pairs.peek().map_or(self.shape(), |[start, _]| start.shape);
            let cells = pairs.map(|[start, goal]| [start.bytes(), goal.bytes()]);
            self.scan_boards(shape, cells, |_, found| entries.extend_from_slice(found))?;
            return Ok(LookedUp::Distances(entries));
        }
        let pairs = &Vec::from_iter(pairs);
        let located = self.locate_each(pairs)?;
        let paths = self.solve_each(pairs, &located, order)?;
        let tallies = match need {
            Need::Solution => Tallies::default(),
            _ => self.tally_each(pairs, &located, order, need == Need::Count)?,
        };
        Ok(LookedUp::Solutions(paths, tallies))
    }
}

impl LookedUp {
    #[inline]
    pub fn distance(&self, at: usize) -> Distance {
        match self {
            Self::Distances(entries) => Distance::from_entry(entries[at]),
            Self::Solutions(paths, _) => paths.get(at).map(|moves| moves.len() as u8).into(),
        }
    }

    /// The first solution, if there is one and it was needed.
    #[inline]
    pub fn moves(&self, at: usize) -> Option<&[Move]> {
        match self {
            Self::Distances(_) => None,
            Self::Solutions(paths, _) => paths.get(at),
        }
    }

    /// The number of shortest solutions and the best moves, if they were needed.
    #[inline]
    pub fn tally(&self, at: usize) -> (Option<u128>, Option<&[Move]>) {
        match self {
            Self::Distances(_) => (None, None),
            Self::Solutions(_, tallies) => (tallies.count(at), tallies.best_moves(at)),
        }
    }
}
