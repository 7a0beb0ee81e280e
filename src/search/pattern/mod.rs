//! Pattern tables, and the exact search over them: for shapes of up to 16 cells, under `stm`.
//!
//! | Files | Job |
//! |---|---|
//! | `classes`, `rotations`, `table` | What an entry is, and how a move leads from one to the next |
//! | `generate`, `proof` | Making a table, and proving it |
//! | `file`, `small` | The large tables of 4x4, and small ones for any shape |
//! | `node`, `seen`, `pass`, `fringe`, `solutions` | The search, from the inside out |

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

pub use file::PatternTable;
use fringe::{Fringe, Outcome};
use node::Views;
pub(crate) use small::SmallTables;
use solutions::Walk;
use table::Table;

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
    let views = Views::new(goal, &tables)?;
    let root = views.root(start)?;
    let back_views = Views::new(start, &tables)?;
    let mut ends = [Fringe::new(&views, root), Fringe::new(&back_views, back_views.root(goal)?)];
    let mut chosen = None;
    let (end, found) = loop {
        // Race both ends while that is cheap.
        let end = chosen.unwrap_or_else(|| {
            usize::from((ends[1].bound, ends[1].len()) < (ends[0].bound, ends[0].len()))
        });
        if chosen.is_none()
            && ends[0].bound == ends[1].bound
            && (ends[0].len() + ends[1].len()) as u64 >= pass::tune(2)
        {
            chosen = Some(end);
        }
        match ends[end].deepen(budget)? {
            Outcome::Goal(node) => break (end, node),
            Outcome::Farther => {}
            Outcome::OutOfBudget => {
                return Ok(Proof::AtLeast(ends[0].bound.max(ends[1].bound).into()));
            }
        }
    };
    drop(ends);
    let distance = found.moves.into();
    let (Want::First(order) | Want::All(order)) = want else {
        return Ok(Proof::Shortest { distance, solutions: Vec::new() });
    };
    let mut walk = Walk::new(&views, budget, order, matches!(want, Want::All(_)));
    if end == 0 {
        walk.vouch(root, found)?;
    }
    Ok(match walk.list(&root, found.moves)? {
        true => Proof::Shortest { distance, solutions: walk.solutions },
        false => Proof::AtLeast(distance),
    })
}
