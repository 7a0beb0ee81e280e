//! Finding the table for a shape and a metric.

use std::env;
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::layout::Layout;
use super::{Table, format, generate};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Metric, Shape};

/// Tables up to this size take milliseconds to build, so nobody need store them.
const MOST_CELLS_BUILT_UNASKED: usize = 10;

/// Tables for whichever shapes turn up: each is found or built once, on first use.
#[derive(Debug, Default)]
pub struct Catalog {
    /// By metric, and by the columns and the rows of the tall shape.
    slots: [[[OnceLock<Table>; 5]; 2]; 2],
    loading: Mutex<()>,
    only: Option<Table>,
}

impl Catalog {
    /// A catalog that gets each table as [`Table::load`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prefers `table` for its shape and metric.
    pub fn with(mut self, table: Table) -> Self {
        let (metric, cols, rows) = slot(table.shape(), table.metric());
        self.slots[metric][cols][rows] = table.into();
        self
    }

    /// A catalog of one table. Its shape and metric become the defaults, and others are errors.
    pub fn only(table: Table) -> Self {
        Self { only: Some(table), ..Self::default() }
    }

    /// The shape to assume for boards that do not show theirs.
    pub fn default_shape(&self) -> Shape {
        self.only.as_ref().map(Table::shape).unwrap_or_default()
    }

    /// The metric to assume where none is named.
    pub fn default_metric(&self) -> Metric {
        self.only.as_ref().map(Table::metric).unwrap_or_default()
    }

    /// Refuses what a catalog of one table does not serve.
    pub(crate) fn admit(&self, shape: Shape, metric: Metric) -> Result<()> {
        self.only.as_ref().map_or(Ok(()), |table| fit(table, shape, metric))
    }

    /// The table for `shape` and `metric`.
    pub fn get(&self, shape: Shape, metric: Metric) -> Result<&Table> {
        if let Some(table) = &self.only {
            return self.admit(shape, metric).map(|()| table);
        }
        let (by_metric, cols, rows) = slot(shape, metric);
        let slot = &self.slots[by_metric][cols][rows];
        if let Some(table) = slot.get() {
            return Ok(table);
        }
        let _loading = self.loading.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.get() {
            Some(table) => Ok(table),
            None => Table::load(shape, metric).map(|table| slot.get_or_init(|| table)),
        }
    }
}

fn slot(shape: Shape, metric: Metric) -> (usize, usize, usize) {
    (metric as usize, shape.tall().cols() - 2, shape.tall().rows() - 2)
}

fn fit(table: &Table, shape: Shape, metric: Metric) -> Result<()> {
    table.admit(shape)?;
    if table.metric() != metric {
        return Err(Error::input(format!("the table counts in {}, not {metric}", table.metric())));
    }
    Ok(())
}

impl Table {
    /// The table for `shape` and `metric`: the built-in one, or the one at [`Table::cache_path`],
    /// or, up to 10 cells, one built in memory on the spot.
    ///
    /// A 12-cell table is never built unasked: without its file this is
    /// [`ErrorKind::MissingTable`].
    pub fn load(shape: Shape, metric: Metric) -> Result<Self> {
        if (shape, metric) == Default::default() {
            return Ok(Self::builtin());
        }
        if let Some(path) = Self::cache_path(shape, metric).filter(|path| path.exists()) {
            let table = Self::open(&path)?;
            let fits = fit(&table, shape, metric);
            return fits
                .map(|()| table)
                .map_err(|error| Error::bad_table(error.message()).within(path.display()));
        }
        if shape.cells() <= MOST_CELLS_BUILT_UNASKED {
            return Self::in_memory(shape, metric);
        }
        let size = generate::megabytes(format::file_len(Layout::new(shape)));
        let flag =
            if metric == Metric::Stm { String::new() } else { format!(" --metric {metric}") };
        Err(Error::new(
            ErrorKind::MissingTable,
            format!(
                "there is no {shape} {metric} table yet: run `slidebase generate --shape \
                 {shape}{flag}` once, which writes {size}"
            ),
        ))
    }

    /// Where [`Table::load`] looks for a file: in `$SLIDEBASE_DIR`, or else in the user's cache
    /// folder. A shape and its transpose share one. `None` if the platform has no such folder.
    pub fn cache_path(shape: Shape, metric: Metric) -> Option<PathBuf> {
        let folder = match env::var_os("SLIDEBASE_DIR").filter(|folder| !folder.is_empty()) {
            Some(folder) => folder.into(),
            None => dirs::cache_dir()?.join("slidebase"),
        };
        let wide = shape.tall().transposed();
        Some(folder.join(format!("{wide}-{metric}.v{}.slidebase", format::VERSION)))
    }
}
