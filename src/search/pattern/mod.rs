//! Optimal search with additive pattern databases, for up to 16 cells under `stm`.
//!
//! A *pattern* is a subset of the tiles. For every placement of those tiles, its database gives the
//! fewest moves of those tiles that bring them to their goal cells, their *home*. The sum over
//! disjoint patterns is an admissible heuristic, which guides an iterative-deepening search.
//!
//! | Files | Job |
//! |---|---|
//! | `classes`, `rotations`, `database` | What an entry is, and how a move leads to the next one |
//! | `generate`, `bitmaps`, `proof` | Generating a database, and verifying it |
//! | `file`, `small` | The large tables of 4x4, and small ones for any shape |
//! | `node`, `views`, `visited`, `pass`, `frontier`, `solutions` | The search, bottom up |

mod bitmaps;
mod classes;
mod database;
mod file;
mod frontier;
mod generate;
mod node;
mod pass;
mod proof;
mod rotations;
mod small;
mod solutions;
#[cfg(test)]
mod tests;
mod views;
mod visited;

use database::PatternDb;
pub use file::PatternTable;
use frontier::{DeepenResult, Frontier};
use node::Node;
pub(crate) use small::SmallTables;
use solutions::SolutionLister;
use views::Views;

use super::{Budget, Proof, Want};
use crate::error::{ErrorKind, Result};
use crate::puzzle::{Board, Shape};

/// The pattern databases that a search uses.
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
            // This arm keeps a second copy of the search out of the WebAssembly module.
            Self::File(_) if cfg!(target_family = "wasm") => {
                unreachable!("WebAssembly opens no file")
            }
            Self::File(file) => {
                let tables = |_, blank| Ok(file.tables(blank));
                search(tables, start, goal, want, budget).map_err(|error| {
                    if error.kind() == ErrorKind::BadTable { file.with_path(error) } else { error }
                })
            }
            Self::Small(small) => {
                let (threads, cancel) = (budget.threads, budget.cancel);
                let tables = |shape, blank| {
                    cancel.check()?;
                    small.tables(shape, blank, threads)
                };
                search(tables, start, goal, want, budget)
            }
        }
    }
}

fn search<'a, const P: usize>(
    tables: impl Fn(Shape, usize) -> Result<[PatternDb<'a>; P]>,
    start: &Board,
    goal: &Board,
    want: Want,
    budget: &mut Budget,
) -> Result<Proof> {
    let views = [Views::new(goal, &tables)?, Views::new(start, &tables)?];
    let roots = [views[0].root(start)?, views[1].root(goal)?];
    let ends = [0, 1].map(|end| Frontier::new(&views[end], roots[end]));
    let (end, found) = match search_cheaper_end(ends, budget)? {
        SearchEnd::Reached { end, node } => (end, node),
        SearchEnd::OutOfBudget { lower_bound } => return Ok(Proof::AtLeast(lower_bound.into())),
    };
    let distance = found.moves().into();
    let (Want::First(order) | Want::All(order)) = want else {
        return Ok(Proof::Shortest { distance, solutions: Vec::new() });
    };
    let mut lister = SolutionLister::new(&views[0], budget, order, matches!(want, Want::All(_)));
    if end == 0 {
        lister.record_solution(roots[0], found)?;
    }
    if lister.list(&roots[0], found.moves())? {
        Ok(Proof::Shortest { distance, solutions: lister.solutions })
    } else {
        Ok(Proof::AtLeast(distance))
    }
}

enum SearchEnd<const P: usize> {
    /// The search from `end` (0 for the start, 1 for the goal) reached the other end at `node`.
    Reached {
        end: usize,
        node: Node<P>,
    },
    OutOfBudget {
        lower_bound: u8,
    },
}

/// Searches from both the start and the goal while that is cheap, and then continues only from the
/// end with the smaller frontier.
fn search_cheaper_end<const P: usize>(
    mut ends: [Frontier<P>; 2],
    budget: &mut Budget,
) -> Result<SearchEnd<P>> {
    /// Once the two frontiers have this many nodes in all, their sizes predict the cheaper end.
    const MIN_NODES_TO_DECIDE: usize = 30;
    let (mut end, mut is_decided) = (0, false);
    loop {
        if !is_decided {
            let [first, second] = ends.each_ref().map(|end| (end.bound, end.len()));
            end = usize::from(second < first);
            is_decided = first.0 == second.0 && first.1 + second.1 >= MIN_NODES_TO_DECIDE;
        }
        match ends[end].deepen(budget)? {
            DeepenResult::Goal(node) => return Ok(SearchEnd::Reached { end, node }),
            DeepenResult::Farther => {}
            DeepenResult::OutOfBudget => {
                return Ok(SearchEnd::OutOfBudget {
                    lower_bound: ends[0].bound.max(ends[1].bound),
                });
            }
        }
    }
}
