//! Full tables: their generator, file format, lookup and proof.

mod endings;
pub(crate) mod format;
mod generate;
pub(crate) mod kernel;
pub(crate) mod layout;
mod load;
mod located;
mod look_up;
mod many;
mod paths;
mod proof;
mod shift;
mod steps;
mod storage;
mod sweep;
mod tally;
mod walk;

use std::fmt;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use layout::{Layout, Location};
pub(crate) use look_up::{LookedUp, Need};
pub(crate) use many::{PackedPairs, UNREACHABLE, goal_stride};
use steps::Steps;
use storage::{Entries, Storage};

use crate::error::{Error, Result};
use crate::puzzle::{Board, Metric, Shape, Symmetry};
use crate::store::{Bytes, header};

/// The distance between every two boards of one shape, or of its transpose, under one metric.
///
/// The bytes may be built into the program, mapped from a file or held in memory. A clone shares
/// them, and any number of threads may ask at once. Get one from
/// [`Solver::table`](crate::Solver::table), or [open](Self::open) a file.
#[derive(Clone)]
pub struct Table(Arc<TableInner>);

struct TableInner {
    storage: Storage,
    steps: OnceLock<Steps>,
}

impl Table {
    /// The most cells of a shape that has a full table.
    pub const MAX_CELLS: usize = layout::MAX_CELLS;

    fn from_storage(storage: Storage) -> Self {
        Self(Arc::new(TableInner { storage, steps: OnceLock::new() }))
    }

    /// The 3x3 table under [`Metric::Stm`], which is compiled into the library.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn builtin() -> Self {
        static FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/3x3-stm.slidebase"));
        Self::from_storage(Storage::trusted(FILE.into()))
    }

    /// The 3x3 table under [`Metric::Stm`]. Building it is quicker than downloading it.
    #[cfg(target_family = "wasm")]
    pub(crate) fn builtin() -> Self {
        Self::in_memory(Shape::default(), Metric::Stm).expect("memory takes every write")
    }

    /// Memory-maps a table file.
    ///
    /// This checks the header and the length. Each block of entries is checked before its first
    /// use, so a large table opens at once and a damaged one gives errors, never wrong answers.
    ///
    /// Nothing can protect a mapping from a write in place. Replace a table that may be open by
    /// renaming a new file over it, as [`Solver::generate`](crate::Solver::generate) does. On
    /// Windows that may fail while the old one is open.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_bytes(Bytes::map(path.as_ref())?)
    }

    pub(crate) fn from_bytes(bytes: Bytes) -> Result<Self> {
        if bytes.all().starts_with(&header::PATTERNS_MAGIC) {
            let cause = "this file holds pattern tables for a search, not a full table";
            return Err(bytes.with_path(Error::bad_table(cause)));
        }
        Storage::new(bytes).map(Self::from_storage)
    }

    /// The shape that the table was made for. It serves the transpose too.
    pub fn shape(&self) -> Shape {
        self.0.storage.header.shape
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.0.storage.header.metric
    }

    /// A hash of the entries: equal for equal tables, wherever they were made.
    pub fn digest(&self) -> u64 {
        self.0.storage.header.digest
    }

    /// The file that the table is mapped from, if any.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.0.storage.store.bytes.path()
    }

    /// The fewest moves from `start` to `goal`, or `None` if the goal cannot be reached.
    pub fn distance(&self, start: &Board, goal: &Board) -> Result<Option<u8>> {
        let location = self.locate(start, goal)?;
        location.map(|(location, _)| self.entries().get(location.index)).transpose()
    }

    /// How many boards lie at distance 0, 1, 2, ... from `goal`.
    pub fn distribution(&self, goal: &Board) -> Result<Vec<u64>> {
        self.check_shape(goal.shape())?;
        Ok(self.0.storage.counts(self.layout().section_for(goal).0))
    }

    #[inline]
    pub(crate) fn locate(
        &self,
        start: &Board,
        goal: &Board,
    ) -> Result<Option<(Location, Symmetry)>> {
        start.check_same_shape(goal)?;
        self.check_shape(start.shape())?;
        Ok(self.layout().locate(start, goal))
    }

    /// Rejects a shape that this table is not for.
    #[inline]
    pub(crate) fn check_shape(&self, shape: Shape) -> Result<()> {
        Self::check_fit((self.shape(), self.metric()), (shape, self.metric()))
    }

    /// Checks that a table made for one shape and metric can answer a question in another pair of
    /// them. A table also serves the transpose of its shape.
    #[doc(hidden)] // For the Python package.
    #[inline]
    pub fn check_fit(table: (Shape, Metric), question: (Shape, Metric)) -> Result<()> {
        let ((table_shape, table_metric), (shape, metric)) = (table, question);
        if table_shape.tall() != shape.tall() {
            return Err(Error::input(format!("the table is for {table_shape}, not {shape}")));
        }
        if table_metric != metric {
            return Err(Error::input(format!("the table counts in {table_metric}, not {metric}")));
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn layout(&self) -> Layout {
        self.0.storage.header.layout
    }

    #[inline]
    pub(crate) fn entries(&self) -> Entries<'_> {
        self.0.storage.entries()
    }

    pub(crate) fn steps(&self) -> &Steps {
        self.0.steps.get_or_init(|| Steps::new(self.layout()))
    }

    /// The error for a table whose checksums pass but whose entries are inconsistent.
    pub(crate) fn contradiction(&self) -> Error {
        self.0.storage.store.corrupt("the table's entries contradict each other")
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut table = f.debug_struct("Table");
        table.field("shape", &self.shape()).field("metric", &self.metric());
        table.field("path", &self.path()).finish_non_exhaustive()
    }
}
