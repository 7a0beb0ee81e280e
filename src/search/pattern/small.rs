//! Small pattern databases, built in memory when a goal first needs them.

use std::fmt;
use std::sync::{Mutex, OnceLock};

use super::entries::Entries;
use super::pushes::{self, ColourDbs, ColourLayout};
use super::slides::{self, Class, PatternDb, PatternLayout};
use crate::error::Result;
use crate::puzzle::{MAX_SIDE, Metric, Shape};
use crate::search::Budget;
use crate::sys::threads;

/// A table under `stm` takes up to 1.5 MB, and about a tenth of a second. One more tile takes ten
/// times that.
const MAX_TILES: usize = 6;
/// Each group of cells has a table for each of its own cells as the blank's, and one for each region
/// around it. Under `mtm`, each row of the lower half has one more entry. No shape needs more.
pub(super) const MAX_TABLES: usize = 48;

/// The tables of every shape that has them.
#[derive(Default)]
pub(crate) struct SmallTables {
    /// Indexed by `rows - 2` and `cols - 2`.
    shapes: [[OnceLock<Box<ShapeTables>>; MAX_SIDE - 1]; MAX_SIDE - 1],
}

struct ShapeTables {
    /// By the number of tiles.
    pattern_layouts: [OnceLock<Box<PatternLayout>>; MAX_TILES + 1],
    colour_layout: OnceLock<ColourLayout>,
    /// The entries that have been built, each with its goal.
    built: [OnceLock<(Goal, Vec<u8>)>; MAX_TABLES],
    building: Mutex<()>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// Under `stm`: a pattern's home.
    Home(Class),
    /// Under `mtm`: the row of the blank.
    Row(usize),
}

impl SmallTables {
    pub fn support(shape: Shape, metric: Metric) -> bool {
        match metric {
            Metric::Stm => shape.cells() <= slides::MAX_CELLS,
            Metric::Mtm => shape.cells() <= pushes::MAX_CELLS,
        }
    }

    /// The database of the pattern with this `home`.
    pub(super) fn pattern(
        &self,
        shape: Shape,
        home: Class,
        budget: &Budget,
    ) -> Result<PatternDb<'_>> {
        let (own, tiles) = (self.of(shape), home.tiles());
        let layout = own.pattern_layouts[tiles].get_or_init(|| PatternLayout::new(shape, tiles));
        // All goals whose blank is in one region share a table.
        let home = layout.classes.normalize(home);
        let entries = own.entries(Goal::Home(home), budget, &|| slides::build(layout, home))?;
        Ok(PatternDb { layout, home, entries })
    }

    /// The databases under `mtm` for a goal with its blank in `row`.
    pub(super) fn colours(
        &self,
        shape: Shape,
        row: usize,
        budget: &Budget,
    ) -> Result<ColourDbs<'_>> {
        let (own, colourings) = (self.of(shape), pushes::small_colourings(shape, row));
        let layout = own.colour_layout.get_or_init(|| ColourLayout::new(shape, colourings[0]));
        let build = || Ok(pushes::build(layout, row, &colourings, &|_| {})?.concat());
        let entries = own.entries(Goal::Row(row), budget, &build)?;
        Ok(ColourDbs { layout, row, colourings, entries })
    }

    fn of(&self, shape: Shape) -> &ShapeTables {
        self.shapes[shape.rows() - 2][shape.cols() - 2].get_or_init(|| {
            let (pattern_layouts, colour_layout, building) = Default::default();
            let built = [const { OnceLock::new() }; _];
            Box::new(ShapeTables { pattern_layouts, colour_layout, built, building })
        })
    }
}

impl ShapeTables {
    /// The entries for `goal`. The first call builds them.
    fn entries(
        &self,
        goal: Goal,
        budget: &Budget,
        build: &(dyn Fn() -> Result<Vec<u8>> + Sync),
    ) -> Result<Entries<'_>> {
        let slot = || {
            let fits = |slot: &&OnceLock<(Goal, _)>| slot.get().is_none_or(|(own, _)| *own == goal);
            self.built.iter().find(fits).expect("there is room for every table")
        };
        if slot().get().is_none_or(|(own, _)| *own != goal) {
            let _building = threads::lock(&self.building);
            if slot().get().is_none() {
                budget.monitor.check()?;
                let entries = threads::in_new_pool(budget.threads, build)?;
                slot().get_or_init(|| (goal, entries));
            }
        }
        Ok(Entries::in_memory(&slot().wait().1))
    }
}

impl fmt::Debug for SmallTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SmallTables").finish_non_exhaustive()
    }
}
