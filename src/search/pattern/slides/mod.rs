//! Additive pattern databases, for up to 25 cells under `stm`.
//!
//! A *pattern* is a subset of the tiles. For every placement of those tiles, its database gives the
//! fewest moves of those tiles that bring them to their goal cells, their *home*. The sum over
//! disjoint patterns is an admissible heuristic.
//!
//! | Files | Job |
//! |---|---|
//! | `classes`, `rotations`, `database` | What an entry is, and how a move leads to the next one |
//! | `generate`, `bitmaps`, `proof` | Generating a database, and verifying it |
//! | `partition`, `file` | Which tiles form a pattern, and which databases a file holds |
//! | `lens`, `views` | The databases of one goal |
//! | `width`, `node`, `kernel`, `children`, `space` | A board in a search, and its moves |
//! | `search` | One question's search |
//! | `chosen` | Choosing the partitions for a long search on 5x5 |
//! | `guide` | The same databases as a guide for the [short](crate::search::short) search |

mod bitmaps;
mod children;
mod chosen;
mod classes;
mod database;
mod file;
mod generate;
mod guide;
mod kernel;
mod lens;
mod node;
mod partition;
mod proof;
mod rotations;
mod search;
mod space;
#[cfg(test)]
mod tests;
mod views;
mod width;

use std::io::Write;

use chosen::ChoosingSearch;
pub(super) use classes::{Class, MAX_CELLS};
pub(super) use database::{PatternDb, PatternLayout};
pub(super) use file::{FIFTEEN_HOMES, FileTables, PINWHEEL_HOMES, TWENTY_FOUR_HOMES};
pub(super) use partition::Pattern;
use search::Question;
use width::{Narrow, Wide, Width};

use super::PatternSearch;
use super::entries::Entries;
use crate::error::Result;
use crate::puzzle::{Board, Shape};
use crate::sys::memory;

/// The search for a start and a goal, over the databases of a file.
pub(super) fn with_file<'a>(
    pair: [&'a Board; 2],
    tables: &'a FileTables,
    entries: Entries<'a>,
) -> Result<Box<dyn PatternSearch + 'a>> {
    let table = &|pattern: Pattern| Ok(tables.table(pattern.home, entries));
    if pair[0].shape() == Shape::FIFTEEN {
        return Ok(Box::new(Question::<Narrow>::new(pair, partition::halves, table)?));
    }
    let pinwheels = Question::new(pair, partition::pinwheel, table)?;
    Ok(Box::new(ChoosingSearch { pinwheels, tables, entries }))
}

/// The same over small databases. `table` returns the one for a pattern.
pub(super) fn with_small_tables<'a>(
    pair: [&'a Board; 2],
    table: &dyn Fn(Pattern) -> Result<PatternDb<'a>>,
) -> Result<Box<dyn PatternSearch + 'a>> {
    let shape = pair[0].shape();
    Ok(if shape.cells() <= Narrow::CELLS {
        Box::new(Question::<Narrow>::new(pair, |blank| partition::sixes(shape, blank), table)?)
    } else {
        Box::new(Question::<Wide>::new(pair, |blank| partition::fives(shape, blank), table)?)
    })
}

/// Generates one database in memory.
pub(super) fn build(layout: &PatternLayout, home: Class) -> Result<Vec<u8>> {
    let mut entries = memory::with_capacity(layout.table_len())?;
    generate::generate(layout, home, |_| {})?.write(|piece| entries.write_all(piece))?;
    Ok(entries)
}
