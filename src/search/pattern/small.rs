//! Small pattern databases, built in memory when a goal first needs them.

use std::fmt;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use super::classes::{CellSet, Class};
use super::database::{PatternDb, PatternLayout, home};
use super::generate::generate;
use crate::error::Result;
use crate::puzzle::{Metric, Packed, Shape};
use crate::sys::threads;

/// A table of six tiles takes up to 1.5 MB, and hundredths of a second. Seven take ten times that.
const GROUP_CELLS: usize = 6;
pub(super) const GROUPS: usize = 3;

/// The tables of every shape of up to 16 cells.
#[derive(Default)]
pub(crate) struct SmallTables {
    /// Indexed by `rows - 2` and `cols - 2`.
    shapes: [[OnceLock<Box<ShapeTables>>; 7]; 7],
}

#[derive(Default)]
struct ShapeTables {
    /// By the number of tiles.
    layouts: [OnceLock<Box<PatternLayout>>; GROUP_CELLS + 1],
    /// By group, and by the goal's blank cell. Goals that share a database use the same cell here.
    entries: [[OnceLock<Vec<u8>>; Packed::MAX_CELLS]; GROUPS],
    building: Mutex<()>,
}

impl SmallTables {
    pub fn serve(shape: Shape, metric: Metric) -> bool {
        metric == Metric::Stm && shape.cells() <= Packed::MAX_CELLS
    }

    /// The tables for a goal with its blank in `blank`.
    pub(super) fn tables(
        &self,
        shape: Shape,
        blank: usize,
        threads: usize,
    ) -> Result<[PatternDb<'_>; GROUPS]> {
        let own = self.shapes[shape.rows() - 2][shape.cols() - 2].get_or_init(Box::default);
        let table = |number: usize| -> Result<PatternDb> {
            let group = groups(shape)[number];
            let home = home(group, blank);
            let mut key_cell = blank;
            let tiles = home.cells.count_ones() as usize;
            let layout = own.layouts[tiles].get_or_init(|| PatternLayout::new(shape, tiles));
            // All goals whose blank is in one region outside the group share a table.
            if home.cells == group {
                key_cell = layout.classes.region(home).trailing_zeros() as usize;
            }
            let entries = &own.entries[number][key_cell];
            if entries.get().is_none() {
                let _building = threads::lock(&own.building);
                if entries.get().is_none() {
                    let built = threads::in_new_pool(threads, || build(layout, home))?;
                    entries.get_or_init(|| built);
                }
            }
            Ok(PatternDb { layout, home, bytes: entries.wait(), first: 0, guard: None })
        };
        Ok([table(0)?, table(1)?, table(2)?])
    }
}

/// The cells of each pattern. The last group is the smallest, and may be empty.
fn groups(shape: Shape) -> [CellSet; GROUPS] {
    // Tiles in a compact group obstruct each other most, which gives a stronger heuristic. So 4x4
    // uses two 3x2 blocks and the last row.
    if (shape.rows(), shape.cols()) == (4, 4) {
        return [0x0333, 0x0CCC, 0xF000];
    }
    let cells = |group| (0..shape.cells()).filter(move |cell| cell / GROUP_CELLS == group);
    std::array::from_fn(|group| cells(group).map(|cell| 1 << cell).sum())
}

fn build(layout: &PatternLayout, home: Class) -> Result<Vec<u8>> {
    let mut entries = Vec::with_capacity(layout.table_len());
    generate(layout, home, |_| {})?.write(|piece| entries.write_all(piece))?;
    Ok(entries)
}

impl fmt::Debug for SmallTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SmallTables").finish_non_exhaustive()
    }
}
