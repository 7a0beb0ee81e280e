//! The tables of partial goals, which are built on first use and kept in bounded memory.

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex};

use super::choice;
use super::table::{FAR, LabelTable, MAX_TILES, TableKey};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{CellSet, Metric, PartialGoal};
use crate::sys::cpu::with_best_instructions;
use crate::sys::threads::lock;

/// When the tables take more than this, they are all dropped.
const MAX_BYTES: usize = 128 << 20;
/// A generous guess at what a table takes besides its entries.
const BYTES_PER_TABLE: usize = 1024;

#[derive(Default)]
pub(crate) struct LabelTables {
    kept: Mutex<Kept>,
    /// Held while a table is built, so that two threads do not both build it.
    building: Mutex<()>,
}

#[derive(Default)]
struct Kept {
    tables: HashMap<TableKey, Arc<LabelTable>>,
    bytes: usize,
}

/// A table, with the labels of one goal that it follows.
pub(crate) struct GoalTable {
    table: Arc<LabelTable>,
    labels: Vec<usize>,
}

impl LabelTables {
    /// The table of every distance to a goal that [fits one table](choice::fits_one_table).
    pub fn whole(
        &self,
        goal: &PartialGoal,
        metric: Metric,
        monitor: &Monitor,
    ) -> Result<GoalTable> {
        self.get(goal, choice::all_labels(goal), metric, monitor)
    }

    /// The same, but only if it has been built.
    pub(super) fn ready_whole(&self, goal: &PartialGoal, metric: Metric) -> Option<GoalTable> {
        let labels = choice::all_labels(goal);
        Some(GoalTable { table: self.find(&choice::key(goal, &labels, metric))?, labels })
    }

    fn find(&self, key: &TableKey) -> Option<Arc<LabelTable>> {
        lock(&self.kept).tables.get(key).cloned()
    }

    pub(super) fn get(
        &self,
        goal: &PartialGoal,
        labels: Vec<usize>,
        metric: Metric,
        monitor: &Monitor,
    ) -> Result<GoalTable> {
        let key = choice::key(goal, &labels, metric);
        if let Some(table) = self.find(&key) {
            return Ok(GoalTable { table, labels });
        }
        let _building = lock(&self.building);
        if let Some(table) = self.find(&key) {
            return Ok(GoalTable { table, labels });
        }
        let table = Arc::new(LabelTable::build(&key, monitor)?);
        let (mut kept, bytes) = (lock(&self.kept), table.bytes() + BYTES_PER_TABLE);
        if kept.bytes + bytes > MAX_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += bytes;
        kept.tables.insert(key, table.clone());
        Ok(GoalTable { table, labels })
    }
}

impl GoalTable {
    /// A lower bound on the distance of the board that has each label in these cells.
    #[inline(always)]
    pub(super) fn estimate(&self, cells: &[CellSet], blank: usize) -> u8 {
        self.table.get(self.labels.iter().map(|&label| cells[label]), blank)
    }

    /// In the [whole](LabelTables::whole) table of `goal`, the distance of the board with these tiles.
    /// It is `None` if the board is unsolvable, or too far for an entry to hold.
    #[inline]
    pub fn distance(&self, goal: &PartialGoal, tiles: &[u8]) -> Option<u8> {
        // Besides the labels that it follows, there are the blank and the largest group.
        let mut cells = [0; MAX_TILES + 2];
        for (cell, &tile) in tiles.iter().enumerate() {
            cells[goal.label(tile)] |= 1 << cell;
        }
        let distance = with_best_instructions(
            #[inline(always)]
            || self.estimate(&cells, cells[0].trailing_zeros() as usize),
        );
        (distance != FAR).then_some(distance)
    }
}

impl fmt::Debug for LabelTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LabelTables").finish_non_exhaustive()
    }
}
