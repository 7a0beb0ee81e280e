//! Small pattern tables, built in memory when a goal first needs them.

use std::fmt;
use std::io::Write;
use std::sync::{Mutex, OnceLock};

use super::classes::{Cells, Class};
use super::generate::generate;
use super::table::{Form, Table, home};
use crate::error::Result;
use crate::puzzle::{Metric, Packed, Shape};
use crate::sys::threads;

/// A table of six tiles takes up to 1.5 MB, and hundredths of a second. Seven take ten times that.
const GROUP_CELLS: usize = 6;
pub(super) const GROUPS: usize = 3;

/// The tables of every shape of up to 16 cells.
#[derive(Default)]
pub(crate) struct SmallTables {
    /// By rows and by columns, less 2.
    shapes: [[OnceLock<Box<OfShape>>; 7]; 7],
}

#[derive(Default)]
struct OfShape {
    /// By the number of tiles.
    forms: [OnceLock<Box<Form>>; GROUP_CELLS + 1],
    /// By group, and by the cell that stands for the goal's blank.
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
    ) -> Result<[Table<'_>; GROUPS]> {
        let own = self.shapes[shape.rows() - 2][shape.cols() - 2].get_or_init(Box::default);
        let table = |number: usize| -> Result<Table> {
            let group = groups(shape)[number];
            let (home, mut stand_in) = (home(group, blank), blank);
            let tiles = home.cells.count_ones() as usize;
            let form = own.forms[tiles].get_or_init(|| Form::new(shape, tiles));
            // All goals whose blank is in one region outside the group share a table.
            if home.cells == group {
                stand_in = form.classes.region(home).trailing_zeros() as usize;
            }
            let entries = &own.entries[number][stand_in];
            if entries.get().is_none() {
                let _building = threads::lock(&own.building);
                if entries.get().is_none() {
                    let built = threads::in_new_pool(threads, || build(form, home))?;
                    entries.get_or_init(|| built);
                }
            }
            Ok(Table { form, home, bytes: entries.wait(), first: 0, guard: None })
        };
        Ok([table(0)?, table(1)?, table(2)?])
    }
}

/// The cells of each pattern. The last group is the smallest, and may be empty.
fn groups(shape: Shape) -> [Cells; GROUPS] {
    // Compact groups have the most tiles in each other's way: so two blocks, and the last row.
    if (shape.rows(), shape.cols()) == (4, 4) {
        return [0x0333, 0x0CCC, 0xF000];
    }
    let cells = |group| (0..shape.cells()).filter(move |cell| cell / GROUP_CELLS == group);
    std::array::from_fn(|group| cells(group).map(|cell| 1 << cell).sum())
}

fn build(form: &Form, home: Class) -> Result<Vec<u8>> {
    let mut entries = Vec::with_capacity(form.table_len());
    generate(form, home, |_| {})?.write(|piece| entries.write_all(piece))?;
    Ok(entries)
}

impl fmt::Debug for SmallTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SmallTables").finish_non_exhaustive()
    }
}
