//! Finding each table, and keeping it once it is loaded.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::{Metric, Shape};
use crate::search::labelled::LabelTables;
use crate::search::pattern::{PatternTable, Patterns, SmallTables};
use crate::store::{Bytes, generate_command, header};
use crate::sys::threads::lock;
use crate::table::Table;

/// A shape and a metric, which together name a table.
type Puzzle = (Shape, Metric);

/// The tables of a [`Solver`](crate::Solver). Each is mapped or built on first use, and then kept. A
/// clone shares them.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    loaded: Arc<Loaded>,
    /// Set if the catalog has just one table, and rejects every other puzzle.
    only: Option<Puzzle>,
    /// Set within one run: the files that were not found, and will not be looked for again.
    missing: Option<Arc<Mutex<Vec<Puzzle>>>>,
}

#[derive(Debug, Default)]
struct Loaded {
    /// By metric, and then by the columns and the rows of the tall shape. See [`Loaded::slot`].
    tables: [[[OnceLock<Table>; 5]; 2]; 2],
    /// By [`PatternTable::kind`].
    pattern_tables: [OnceLock<PatternTable>; PatternTable::KINDS],
    small_tables: SmallTables,
    label_tables: LabelTables,
    /// Held while a table is loaded, so that two threads do not both build it.
    loading: Mutex<()>,
    wanted_file: OnceLock<Puzzle>,
}

impl Loaded {
    /// `shape` must have at most [`Table::MAX_CELLS`] cells.
    #[inline]
    fn slot(&self, shape: Shape, metric: Metric) -> &OnceLock<Table> {
        &self.tables[metric as usize][shape.tall().cols() - 2][shape.tall().rows() - 2]
    }

    #[inline]
    fn get_or_load<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<&'a T> {
        if let Some(table) = slot.get() {
            return Ok(table);
        }
        let _loading = lock(&self.loading);
        match slot.get() {
            Some(table) => Ok(table),
            None => load().map(|table| slot.get_or_init(|| table)),
        }
    }
}

impl Catalog {
    /// A catalog that has the 3x3 table built in, builds those of up to 10 cells in memory, and looks
    /// for larger ones in the [cache folder](Self::cache_path).
    pub fn new() -> Self {
        Self::default()
    }

    /// Where a catalog looks for the file of `shape` and `metric`: in `$SLIDEBASE_DIR`, or else in the
    /// user's cache folder. A shape and its transpose share one. It is `None` if they can have no
    /// file, or if the platform has no such folder.
    pub fn cache_path(shape: Shape, metric: Metric) -> Option<PathBuf> {
        if shape.cells() <= Table::MAX_CELLS {
            Table::cache_path(shape, metric)
        } else {
            PatternTable::cache_path(shape, metric)
        }
    }

    /// Uses the file at `path` for its shape and metric.
    pub fn with_file(self, path: impl AsRef<Path>) -> Result<Self> {
        self.add_file(path.as_ref()).map(|(catalog, _)| catalog)
    }

    /// A catalog of just the file at `path`. Its shape and metric become the defaults, and others are
    /// errors.
    pub fn only_file(path: impl AsRef<Path>) -> Result<Self> {
        let (catalog, puzzle) = Self::new().add_file(path.as_ref())?;
        Ok(Self { only: Some(puzzle), ..catalog })
    }

    /// Like [`with_file`](Self::with_file), but it also returns the puzzle that the file is for.
    #[doc(hidden)] // For the front ends.
    pub fn add_file(self, path: &Path) -> Result<(Self, Puzzle)> {
        let bytes = Bytes::map(path)?;
        if bytes.all().starts_with(&header::PATTERNS_MAGIC) {
            let table = PatternTable::from_bytes(bytes)?;
            let (shape, metric) = (table.shape(), table.metric());
            let kind = PatternTable::kind(shape, metric).expect("this is such a file");
            let catalog = self.changed(|loaded| loaded.pattern_tables[kind] = table.into());
            return Ok((catalog, (shape, metric)));
        }
        let table = Table::from_bytes(bytes)?;
        let puzzle = (table.shape(), table.metric());
        Ok((self.with(table), puzzle))
    }

    /// Uses `table` for its shape and metric.
    fn with(self, table: Table) -> Self {
        let (metric, tall) = (table.metric() as usize, table.shape().tall());
        self.changed(|loaded| {
            loaded.tables[metric][tall.cols() - 2][tall.rows() - 2] = table.into()
        })
    }

    /// A changed copy. Clones of this catalog do not see the change.
    fn changed(self, change: impl FnOnce(&mut Loaded)) -> Self {
        let mut loaded = Loaded {
            tables: self.loaded.tables.clone(),
            pattern_tables: self.loaded.pattern_tables.clone(),
            ..Loaded::default()
        };
        change(&mut loaded);
        Self { loaded: Arc::new(loaded), only: self.only, missing: None }
    }

    /// A clone that looks for each missing file only once.
    pub(super) fn remembering_missing_files(&self) -> Self {
        Self { missing: Some(self.missing.clone().unwrap_or_default()), ..self.clone() }
    }

    /// The full table for `shape` and `metric`.
    #[inline]
    pub(super) fn get(&self, shape: Shape, metric: Metric) -> Result<&Table> {
        self.check_fit(shape, metric)?;
        Table::check_size(shape)?;
        self.loaded.get_or_load(self.loaded.slot(shape, metric), || Table::load(shape, metric))
    }

    /// The file that speeds up the searches of `shape` and `metric`, if they have one: the file that
    /// was given, or else the one in the cache folder.
    pub(super) fn pattern_table(
        &self,
        shape: Shape,
        metric: Metric,
    ) -> Result<Option<&PatternTable>> {
        self.check_fit(shape, metric)?;
        let Some(kind) = PatternTable::kind(shape, metric) else { return Ok(None) };
        let slot = &self.loaded.pattern_tables[kind];
        self.load_if_present((shape, metric), slot, || PatternTable::load(shape, metric))
    }

    /// Like [`pattern_table`](Self::pattern_table), but a file that has not been generated is an error.
    pub(super) fn required_patterns(
        &self,
        shape: Shape,
        metric: Metric,
    ) -> Result<Option<&PatternTable>> {
        let patterns = self.pattern_table(shape, metric)?;
        if patterns.is_none() && PatternTable::supports(shape, metric) {
            let command = generate_command(shape, metric);
            let cause = format!("there is no {shape} {metric} file yet: run `{command}` once");
            return Err(Error::new(ErrorKind::MissingTable, cause));
        }
        Ok(patterns)
    }

    /// In a catalog of only one table, rejects a puzzle that the table is not for.
    #[inline]
    pub(crate) fn check_fit(&self, shape: Shape, metric: Metric) -> Result<()> {
        self.only.map_or(Ok(()), |only| Table::check_fit(only, (shape, metric)))
    }

    pub(super) fn is_loaded(&self, shape: Shape, metric: Metric) -> bool {
        shape.cells() <= Table::MAX_CELLS && self.loaded.slot(shape, metric).get().is_some()
    }

    /// The full table, or `None` if the shape is too large or its file has not been generated.
    #[inline]
    pub(super) fn find(&self, shape: Shape, metric: Metric) -> Result<Option<&Table>> {
        self.check_fit(shape, metric)?;
        if shape.cells() > Table::MAX_CELLS {
            return Ok(None);
        }
        let slot = self.loaded.slot(shape, metric);
        self.load_if_present((shape, metric), slot, || Table::load(shape, metric))
    }

    /// The pattern tables, if any serve this shape and metric.
    pub(super) fn patterns(&self, shape: Shape, metric: Metric) -> Result<Option<Patterns<'_>>> {
        if let Some(file) = self.pattern_table(shape, metric)? {
            return Ok(Some(Patterns::File(file)));
        }
        Ok(SmallTables::support(shape, metric)
            .then(|| Patterns::Small(&self.loaded.small_tables, metric)))
    }

    pub(super) fn label_tables(&self) -> &LabelTables {
        &self.loaded.label_tables
    }

    /// The table in `slot`, or `None` if its file has not been generated.
    #[inline]
    fn load_if_present<'a, T>(
        &self,
        puzzle: Puzzle,
        slot: &'a OnceLock<T>,
        load: impl FnOnce() -> Result<T>,
    ) -> Result<Option<&'a T>> {
        if self
            .missing
            .as_ref()
            .is_some_and(|missing| slot.get().is_none() && lock(missing).contains(&puzzle))
        {
            return Ok(None);
        }
        match self.loaded.get_or_load(slot, load) {
            Err(error) if error.kind() == ErrorKind::MissingTable => {
                self.loaded.wanted_file.get_or_init(|| puzzle);
                if let Some(missing) = &self.missing {
                    lock(missing).push(puzzle);
                }
                Ok(None)
            }
            table => table.map(Some),
        }
    }
}

/// For the front ends.
#[doc(hidden)]
impl Catalog {
    /// Like [`Catalog::only_file`], for a table that is open already.
    pub fn only(table: Table) -> Self {
        Self { only: Some((table.shape(), table.metric())), ..Self::new().with(table) }
    }

    /// The shape and the metric to assume where none is given.
    pub fn defaults(&self) -> (Shape, Metric) {
        self.only.unwrap_or_default()
    }

    /// The command that generates the first file whose absence has made a question slow.
    pub fn wanted_command(&self) -> Option<String> {
        self.loaded.wanted_file.get().map(|&(shape, metric)| generate_command(shape, metric))
    }

    /// The file of the table for `shape` and `metric`, the shape that it was made for, and a hash of
    /// its entries.
    pub fn identify(&self, shape: Shape, metric: Metric) -> Result<(Option<&Path>, Shape, u64)> {
        Ok(match self.required_patterns(shape, metric)? {
            Some(table) => (table.path(), shape, table.digest()),
            None => self
                .get(shape, metric)
                .map(|table| (table.path(), table.shape(), table.digest()))?,
        })
    }
}
