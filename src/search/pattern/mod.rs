//! Optimal search with pattern databases: tables of the distances in a simpler puzzle, which are
//! lower bounds for the real one.
//!
//! | Files | Job |
//! |---|---|
//! | `entries` | How a database stores a distance in one bit |
//! | `deepening/` | The iterative-deepening search that databases guide |
//! | `slides/` | The databases and the moves of `stm`, for up to 25 cells |
//! | `pushes/` | Those of `mtm`, for up to 16 cells |
//! | `format`, `file` | The large databases of 4x4 and 5x5 |
//! | `small` | Small ones for any shape, built on first use |

mod deepening;
mod entries;
mod file;
mod format;
mod pushes;
mod search;
mod slides;
mod small;
#[cfg(test)]
mod tests;

pub(crate) use file::PatternTable;
use format::Contents;
use search::PatternSearch;
use slides::Pattern;
pub(crate) use small::SmallTables;

use super::short::{Aim, Shortener};
use super::{Budget, Proof, Want};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Board, Metric};

/// The pattern databases that a search uses.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Patterns<'a> {
    File(&'a PatternTable),
    Small(&'a SmallTables, Metric),
}

impl<'a> Patterns<'a> {
    /// Searches from `start`, which must reach `goal`. It stops early once it has proved that no
    /// solution is shorter than `stop_at`.
    pub fn search(
        self,
        start: &Board,
        goal: &Board,
        want: Want,
        stop_at: u32,
        budget: &mut Budget,
    ) -> Result<Proof> {
        let search = self.prepare([start, goal], budget);
        search.and_then(|search| search.prove(want, stop_at, budget)).map_err(self.naming_file())
    }

    /// Runs [`Shortener::improve`], with these databases as its guide under `stm`.
    pub fn shorten(self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()> {
        if let Self::Small(_, Metric::Mtm) = self {
            // They would be built only to go unused.
            return shortener.improve(aim, None, budget);
        }
        let search = self.prepare([shortener.start, shortener.goal], budget);
        search.and_then(|own| own.shorten(shortener, aim, budget)).map_err(self.naming_file())
    }

    fn prepare(self, pair: [&'a Board; 2], budget: &Budget) -> Result<Box<dyn PatternSearch + 'a>> {
        let shape = pair[0].shape();
        match self {
            // This arm keeps the code for files out of the WebAssembly module.
            Self::File(_) if cfg!(target_family = "wasm") => {
                unreachable!("WebAssembly opens no file")
            }
            Self::File(file) => match file.begin_search() {
                (Contents::Slides(tables), all) => slides::with_file(pair, tables, all),
                (Contents::Pushes(tables), all) => {
                    pushes::prepare(pair, &|_, row| Ok(tables.for_row(row, all)))
                }
            },
            Self::Small(small, Metric::Stm) => {
                let table =
                    |own: Pattern| small.pattern(own.symmetry.shape(shape), own.home, budget);
                slides::with_small_tables(pair, &table)
            }
            Self::Small(small, Metric::Mtm) => {
                pushes::prepare(pair, &|shape, row| small.colours(shape, row, budget))
            }
        }
    }

    /// Adds the file's path to an error about its contents.
    fn naming_file(self) -> impl Fn(Error) -> Error {
        move |error| match self {
            Self::File(file) if error.kind() == ErrorKind::BadTable => file.with_path(error),
            _ => error,
        }
    }
}
