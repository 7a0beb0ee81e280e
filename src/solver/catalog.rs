//! The tables at hand, for whichever shapes turn up.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Metric, Shape};
use crate::search::pattern::{PatternTable, Patterns, SmallTables};
use crate::store::{Bytes, header};
use crate::table::Table;

/// Tables for whichever shapes turn up: each is found or built once, on first use. A clone shares
/// them.
#[derive(Clone, Debug, Default)]
pub struct Catalog(Arc<Shelves>);

#[derive(Debug, Default)]
struct Shelves {
    /// By metric, and by the columns and the rows of the tall shape.
    tables: [[[OnceLock<Table>; 5]; 2]; 2],
    pattern_table: OnceLock<PatternTable>,
    small_tables: SmallTables,
    loading: Mutex<()>,
    /// The shape and the metric of the one table that it is to use.
    only: Option<(Shape, Metric)>,
    wanted_file: OnceLock<(Shape, Metric)>,
}

impl Catalog {
    /// A catalog that gets each table as [`Table::load`] does.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prefers `table` for its shape and metric.
    pub fn with(self, table: Table) -> Self {
        let (metric, cols, rows) = slot(table.shape(), table.metric());
        self.changed(|shelves| shelves.tables[metric][cols][rows] = table.into())
    }

    /// A catalog of one table. Its shape and metric become the defaults, and others are errors.
    pub fn only(table: Table) -> Self {
        let only = Some((table.shape(), table.metric()));
        Self::new().with(table).changed(|shelves| shelves.only = only)
    }

    /// Prefers the file at `path`, a [`Table`] or a [`PatternTable`], for its shape and metric.
    pub fn with_file(self, path: impl AsRef<Path>) -> Result<Self> {
        self.add_file(path.as_ref()).map(|(catalog, _)| catalog)
    }

    /// A catalog of just the file at `path`, of either kind, as [`Catalog::only`] is of a table.
    pub fn only_file(path: impl AsRef<Path>) -> Result<Self> {
        let (catalog, only) = Self::new().add_file(path.as_ref())?;
        Ok(catalog.changed(|shelves| shelves.only = Some(only)))
    }

    /// Also says what the file serves.
    fn add_file(self, path: &Path) -> Result<(Self, (Shape, Metric))> {
        let bytes = Bytes::map(path)?;
        if bytes.all().starts_with(&header::PATTERNS_MAGIC) {
            let table = PatternTable::from_bytes(bytes)?;
            let catalog = self.changed(|shelves| shelves.pattern_table = table.into());
            return Ok((catalog, (PatternTable::SHAPE, Metric::Stm)));
        }
        let table = Table::from_bytes(bytes)?;
        let serves = (table.shape(), table.metric());
        Ok((self.with(table), serves))
    }

    /// A catalog of its own, so that the change does not show in any clone.
    fn changed(&self, change: impl FnOnce(&mut Shelves)) -> Self {
        let (tables, pattern_table) = (self.0.tables.clone(), self.0.pattern_table.clone());
        let mut shelves =
            Shelves { tables, pattern_table, only: self.0.only, ..Shelves::default() };
        change(&mut shelves);
        Self(Arc::new(shelves))
    }

    /// The shape to assume for boards that do not show theirs.
    pub fn default_shape(&self) -> Shape {
        self.0.only.unwrap_or_default().0
    }

    /// The metric to assume where none is named.
    pub fn default_metric(&self) -> Metric {
        self.0.only.unwrap_or_default().1
    }

    /// The digest of its one table or file, if it is a catalog of just one.
    pub fn digest(&self) -> Option<u64> {
        let (shape, metric) = self.0.only?;
        let patterns = self.0.pattern_table.get().map(PatternTable::digest);
        patterns.or_else(|| self.get(shape, metric).ok().map(Table::digest))
    }

    /// The first shape and metric that were searched for want of a file that `generate` can write.
    pub fn wanted_file(&self) -> Option<(Shape, Metric)> {
        self.0.wanted_file.get().copied()
    }

    /// Refuses what a catalog of one table does not serve.
    #[inline]
    pub(crate) fn admit(&self, shape: Shape, metric: Metric) -> Result<()> {
        match self.0.only {
            Some((only, _)) if only.tall() != shape.tall() => {
                Err(Error::input(format!("the table is for {only}, not {shape}")))
            }
            Some((_, only)) if only != metric => {
                Err(Error::input(format!("the table counts in {only}, not {metric}")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_loaded(&self, shape: Shape, metric: Metric) -> bool {
        let (metric, cols, rows) = slot(shape, metric);
        shape.cells() <= Table::MAX_CELLS && self.0.tables[metric][cols][rows].get().is_some()
    }

    /// The full table for `shape` and `metric`.
    #[inline]
    pub fn get(&self, shape: Shape, metric: Metric) -> Result<&Table> {
        self.admit(shape, metric)?;
        Table::exists_for(shape)?;
        let (by_metric, cols, rows) = slot(shape, metric);
        self.load_once(&self.0.tables[by_metric][cols][rows], || Table::load(shape, metric))
    }

    /// The file that speeds up the searches of `shape` and `metric`, if they have one: the one that
    /// was given, or else the one at [`PatternTable::cache_path`].
    pub fn pattern_table(&self, shape: Shape, metric: Metric) -> Result<Option<&PatternTable>> {
        self.admit(shape, metric)?;
        if !PatternTable::serves(shape, metric) {
            return Ok(None);
        }
        self.if_present((shape, metric), self.load_once(&self.0.pattern_table, PatternTable::load))
    }

    /// The full table, or `None` where there is none and a search must do.
    #[inline]
    pub(super) fn find(&self, shape: Shape, metric: Metric) -> Result<Option<&Table>> {
        if shape.cells() > Table::MAX_CELLS {
            return self.admit(shape, metric).map(|()| None);
        }
        self.if_present((shape, metric), self.get(shape, metric))
    }

    /// The pattern tables, where any serve this shape and metric.
    pub(super) fn patterns(&self, shape: Shape, metric: Metric) -> Result<Option<Patterns<'_>>> {
        Ok(match self.pattern_table(shape, metric)? {
            Some(file) => Some(Patterns::File(file)),
            None => {
                SmallTables::serve(shape, metric).then(|| Patterns::Small(&self.0.small_tables))
            }
        })
    }

    #[inline]
    fn load_once<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        if let Some(table) = slot.get() {
            return Ok(table);
        }
        let _loading = self.0.loading.lock().unwrap_or_else(PoisonError::into_inner);
        match slot.get() {
            Some(table) => Ok(table),
            None => load().map(|table| slot.get_or_init(|| table)),
        }
    }

    /// Turns the error for a file that was never generated into `None`.
    #[inline]
    fn if_present<T>(&self, wanted: (Shape, Metric), table: Result<T>) -> Result<Option<T>> {
        match table {
            Err(error) if error.kind() == ErrorKind::MissingTable => {
                self.0.wanted_file.get_or_init(|| wanted);
                Ok(None)
            }
            table => table.map(Some),
        }
    }
}

fn slot(shape: Shape, metric: Metric) -> (usize, usize, usize) {
    (metric as usize, shape.tall().cols() - 2, shape.tall().rows() - 2)
}
