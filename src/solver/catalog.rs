//! The tables at hand, for whichever shapes turn up.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::error::{ErrorKind, Result};
use crate::puzzle::{Metric, Shape};
use crate::search::pattern::Patterns;
use crate::table::Table;

/// Tables for whichever shapes turn up: each is found or built once, on first use. A clone shares
/// them.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Arc<Shelves>);

#[derive(Debug, Default)]
struct Shelves {
    /// By metric, and by the columns and the rows of the tall shape.
    tables: [[[OnceLock<Table>; 5]; 2]; 2],
    patterns: Patterns,
    loading: Mutex<()>,
    only: Option<Table>,
}

impl Catalog {
    /// A catalog that gets each table as [`Table::load`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prefers `table` for its shape and metric.
    pub fn with(self, table: Table) -> Self {
        let (mut tables, only) = (self.0.tables.clone(), self.0.only.clone());
        let (metric, cols, rows) = slot(table.shape(), table.metric());
        tables[metric][cols][rows] = table.into();
        Self(Arc::new(Shelves { tables, only, ..Shelves::default() }))
    }

    /// A catalog of one table. Its shape and metric become the defaults, and others are errors.
    pub fn only(table: Table) -> Self {
        Self(Arc::new(Shelves { only: Some(table), ..Shelves::default() }))
    }

    /// Prefers the file at `path`, a full table or pattern tables, for its shape and metric.
    pub fn with_file(self, path: impl AsRef<std::path::Path>) -> Result<Self> {
        Ok(self.with(Table::open(path)?))
    }

    /// A catalog of just the file at `path`, as [`Catalog::only`] is of a full table.
    pub fn only_file(path: impl AsRef<std::path::Path>) -> Result<Self> {
        Ok(Self::only(Table::open(path)?))
    }

    /// The shape to assume for boards that do not show theirs.
    pub fn default_shape(&self) -> Shape {
        self.0.only.as_ref().map(Table::shape).unwrap_or_default()
    }

    /// The metric to assume where none is named.
    pub fn default_metric(&self) -> Metric {
        self.0.only.as_ref().map(Table::metric).unwrap_or_default()
    }

    /// A shape and a metric that have been searched for want of a file that `generate` can write.
    pub fn wanted_file(&self) -> Option<(Shape, Metric)> {
        None
    }

    /// Refuses what a catalog of one table does not serve.
    pub(crate) fn admit(&self, shape: Shape, metric: Metric) -> Result<()> {
        self.0.only.as_ref().map_or(Ok(()), |table| table.fit(shape, metric))
    }

    pub(super) fn is_loaded(&self, shape: Shape, metric: Metric) -> bool {
        let (metric, cols, rows) = slot(shape, metric);
        shape.cells() <= Table::MAX_CELLS
            && (self.0.only.is_some() || self.0.tables[metric][cols][rows].get().is_some())
    }

    /// The full table for `shape` and `metric`.
    pub fn get(&self, shape: Shape, metric: Metric) -> Result<&Table> {
        if let Some(table) = &self.0.only {
            return self.admit(shape, metric).map(|()| table);
        }
        Table::exists_for(shape)?;
        let (by_metric, cols, rows) = slot(shape, metric);
        let slot = &self.0.tables[by_metric][cols][rows];
        if let Some(table) = slot.get() {
            return Ok(table);
        }
        let _loading = self.0.loading.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.get() {
            Some(table) => Ok(table),
            None => Table::load(shape, metric).map(|table| slot.get_or_init(|| table)),
        }
    }

    /// The full table, or `None` where there is none and a search must do.
    #[inline]
    pub(super) fn find(&self, shape: Shape, metric: Metric) -> Result<Option<&Table>> {
        if shape.cells() > Table::MAX_CELLS {
            return self.admit(shape, metric).map(|()| None);
        }
        match self.get(shape, metric) {
            Err(error) if error.kind() == ErrorKind::MissingTable => Ok(None),
            table => table.map(Some),
        }
    }

    /// The pattern tables, where they serve this shape and metric.
    pub(super) fn patterns(&self, shape: Shape, metric: Metric) -> Result<Option<&Patterns>> {
        Ok(Patterns::serves(shape, metric).then_some(&self.0.patterns))
    }
}

fn slot(shape: Shape, metric: Metric) -> (usize, usize, usize) {
    (metric as usize, shape.tall().cols() - 2, shape.tall().rows() - 2)
}
