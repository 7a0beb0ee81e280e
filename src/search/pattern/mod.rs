//! Pattern tables, and the exact search over them: for shapes of up to 16 cells, under `stm`.
//!
//! | Files | Job |
//! |---|---|
//! | `classes`, `rotations`, `table` | What an entry is, and how a move leads from one to the next |
//! | `generate`, `bitmaps`, `proof` | Making a table, and proving it |
//! | `file`, `small` | The large tables of 4x4, and small ones for any shape |
//! | `node`, `views`, `seen`, `pass`, `fringe`, `solutions` | The search, from the inside out |

mod bitmaps;
mod classes;
mod file;
mod fringe;
mod generate;
mod node;
mod pass;
mod proof;
mod rotations;
mod seen;
mod small;
mod solutions;
mod table;
#[cfg(test)]
mod tests;
mod views;

pub use file::PatternTable;
use fringe::{Fringe, Outcome};
use node::Node;
pub(crate) use small::SmallTables;
use solutions::Walk;
use table::Table;
use views::Views;

use super::{Budget, Proof, Want};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Board, Shape};

/// The tables that a search is to use.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patterns<'a> {
    File(&'a PatternTable),
    Small(&'a SmallTables),
}

impl Patterns<'_> {
    /// Searches from `start`, which must reach `goal`.
    pub fn search(
        self,
        start: &Board,
        goal: &Board,
        want: Want,
        budget: &mut Budget,
    ) -> Result<Proof> {
        match self {
            // Saying so spares that module a second copy of the search.
            Self::File(_) if cfg!(target_family = "wasm") => {
                unreachable!("WebAssembly opens no file")
            }
            Self::File(file) => {
                search(|_, blank| Ok(file.tables(blank)), start, goal, want, budget).map_err(
                    |error| {
                        if error.kind() == ErrorKind::BadTable { file.blame(error) } else { error }
                    },
                )
            }
            Self::Small(small) => {
                let (threads, cancel) = (budget.threads, budget.cancel);
                search(
                    |shape, blank| {
                        cancel.check().and_then(|()| small.tables(shape, blank, threads))
                    },
                    start,
                    goal,
                    want,
                    budget,
                )
            }
        }
    }
}

fn search<'a, const P: usize>(
    tables: impl Fn(Shape, usize) -> Result<[Table<'a>; P]>,
    start: &Board,
    goal: &Board,
    want: Want,
    budget: &mut Budget,
) -> Result<Proof> {
    let views = [Views::new(goal, &tables)?, Views::new(start, &tables)?];
    let roots = [views[0].root(start)?, views[1].root(goal)?];
    let (end, found) = match race([0, 1].map(|end| Fringe::new(&views[end], roots[end])), budget)? {
        Ok(reached) => reached,
        Err(bound) => return Ok(Proof::AtLeast(bound.into())),
    };
    let distance = found.moves().into();
    let (Want::First(order) | Want::All(order)) = want else {
        return Ok(Proof::Shortest { distance, solutions: Vec::new() });
    };
    let mut walk = Walk::new(&views[0], budget, order, matches!(want, Want::All(_)));
    if end == 0 {
        walk.vouch(roots[0], found)?;
    }
    Ok(match walk.list(&roots[0], found.moves())? {
        true => Proof::Shortest { distance, solutions: walk.solutions },
        false => Proof::AtLeast(distance),
    })
}

/// Searches from both the start and the goal while that is cheap, and then from the end whose fringe
/// is smaller. Gives that end and the node that reached the other; or, out of budget, a lower bound.
fn race<const P: usize>(
    mut ends: [Fringe<P>; 2],
    budget: &mut Budget,
) -> Result<Result<(usize, Node<P>), u8>> {
    /// With this many nodes in both fringes, their sizes tell enough.
    const TELLING: usize = 30;
    let (mut end, mut is_decided) = (0, false);
    loop {
        if !is_decided {
            let [first, second] = ends.each_ref().map(|end| (end.bound, end.len()));
            end = usize::from(second < first);
            is_decided = first.0 == second.0 && first.1 + second.1 >= TELLING;
        }
        match ends[end].deepen(budget)? {
            Outcome::Goal(node) => return Ok(Ok((end, node))),
            Outcome::Farther => {}
            Outcome::OutOfBudget => return Ok(Err(ends[0].bound.max(ends[1].bound))),
        }
    }
}
