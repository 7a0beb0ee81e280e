//! The databases in the 4x4 file: those for a goal with its blank in row 2, and then in row 3.

use std::io;

use super::colourings::{COLOURINGS, large_colourings};
use super::database::{ColourDbs, ColourLayout};
use super::generate::build;
use super::proof;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::Shape;
use crate::search::pattern::entries::Entries;
use crate::sys::threads;

const ROWS: [usize; 2] = [2, 3];

pub(crate) struct FileTables(ColourLayout);

impl FileTables {
    pub fn new() -> Self {
        Self(ColourLayout::new(Shape::FIFTEEN, large_colourings(ROWS[0])[0]))
    }

    pub fn entry_count(&self) -> usize {
        ROWS.len() * COLOURINGS * self.0.lines.count() * self.0.strings.count
    }

    /// The databases for a goal with its blank in `row`.
    pub fn for_row<'a>(&'a self, row: usize, all: Entries<'a>) -> ColourDbs<'a> {
        let first = (row - ROWS[0]) * COLOURINGS * self.0.table_len;
        let colourings = large_colourings(row);
        ColourDbs { layout: &self.0, row, colourings, entries: Entries { first, ..all } }
    }

    pub fn generate(
        &self,
        found: impl Fn(usize) + Sync,
        mut write: impl FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        for row in ROWS {
            let databases = build(&self.0, row, &large_colourings(row), &found)?;
            databases.iter().try_for_each(|entries| write(entries))?;
        }
        Ok(())
    }

    /// Checks every entry, and describes the first that is wrong.
    pub fn prove(&self, all: &[u8], monitor: &Monitor) -> Result<()> {
        let goals = ROWS.into_iter().flat_map(|row| large_colourings(row).map(|own| (row, own)));
        let tables = goals.zip(all.chunks(self.0.table_len)).enumerate();
        let (_, outcome) =
            threads::map_until_error(tables, |(number, ((row, colouring), entries))| {
                monitor.check()?;
                let found = |count| monitor.advance(count);
                proof::prove(&self.0, row, colouring, entries, found).map_err(|error| {
                    error.map_cause(|cause| format!("in colouring {number}, {cause}"))
                })
            });
        outcome
    }
}
