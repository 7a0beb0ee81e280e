//! Small pattern tables, built in memory when a goal first needs them.

use std::convert::Infallible;
use std::fmt;
use std::sync::OnceLock;

use super::classes::Cells;
use super::generate::Generator;
use super::table::{Form, Pattern, Table};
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

struct OfShape {
    form: Form,
    /// By group, and by the cell that stands for the goal's blank.
    entries: [[OnceLock<Vec<u8>>; Packed::MAX_CELLS]; GROUPS],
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
        let OfShape { form, entries } = &**self.shapes[shape.rows() - 2][shape.cols() - 2]
            .get_or_init(|| {
                Box::new(OfShape {
                    form: Form::new(shape, 0..=GROUP_CELLS),
                    entries: Default::default(),
                })
            });
        let table = |group: usize| -> Result<Table> {
            let (cells, mut stand_in) = (groups(shape)[group], blank);
            let pattern = Pattern::of(cells, blank);
            // All goals whose blank is in one region outside the group share a table.
            if pattern.home.cells == cells {
                stand_in = form.classes.region(pattern.home).trailing_zeros() as usize;
            }
            let entries = &entries[group][stand_in];
            if entries.get().is_none() {
                threads::install(threads, || Ok(entries.get_or_init(|| build(form, pattern))))?;
            }
            Ok(Table::new(form, pattern, (entries.wait(), None), 0))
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

fn build(form: &Form, pattern: Pattern) -> Vec<u8> {
    let mut entries = Vec::with_capacity(pattern.table_len(form));
    let Ok(()) = Generator::run(form, pattern, |_| {}).write(|piece| {
        entries.extend_from_slice(piece);
        Ok::<_, Infallible>(())
    });
    entries
}

impl fmt::Debug for SmallTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SmallTables").finish_non_exhaustive()
    }
}
