//! A pattern database file: opening and verifying it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use super::entries::Entries;
use super::format::{Contents, FORMATS, Format, OLD_FORMATS};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::puzzle::{Metric, Shape};
use crate::store::{Bytes, Store};

/// A file that makes the searches of 4x4 or of 5x5 fast, for every goal.
///
/// It holds *pattern tables* (pattern databases): the distances of simpler puzzles, in which only
/// some tiles count or several look alike. A clone shares the mapping.
#[derive(Clone)]
pub(crate) struct PatternTable(Arc<PatternFile>);

struct PatternFile {
    store: Store,
    format: &'static Format,
    /// Made on first use, since it takes milliseconds and a shallow board does without it.
    contents: OnceLock<Contents>,
    digest: u64,
    searches: AtomicU64,
}

impl PatternTable {
    /// The number of different files.
    pub const KINDS: usize = FORMATS.len();

    /// Whether `shape` and `metric` can have such a file: 4x4, and 5x5 under `stm`.
    pub fn supports(shape: Shape, metric: Metric) -> bool {
        Self::kind(shape, metric).is_some()
    }

    /// A number below [`Self::KINDS`] for the file of `shape` and `metric`.
    pub fn kind(shape: Shape, metric: Metric) -> Option<usize> {
        Format::number(shape, metric)
    }

    /// The format of the file for `shape` and `metric`, if they can have one.
    pub fn format(shape: Shape, metric: Metric) -> Option<&'static Format> {
        Some(&FORMATS[Self::kind(shape, metric)?])
    }

    pub fn from_bytes(bytes: Bytes) -> Result<Self> {
        bytes.prefer_huge_pages();
        let (format, digest) = Format::read(bytes.all()).map_err(|error| bytes.with_path(error))?;
        Ok(Self(Arc::new(PatternFile {
            store: Store::new(bytes, format.blocks()),
            format,
            contents: OnceLock::new(),
            digest,
            searches: 0.into(),
        })))
    }

    /// Opens the file in the cache folder: the newest format that is there.
    pub fn load(shape: Shape, metric: Metric) -> Result<Self> {
        let formats = FORMATS.iter().chain(&OLD_FORMATS).filter(|own| own.is_for(shape, metric));
        let Some(path) = formats.filter_map(Format::cache_path).find(|path| path.exists()) else {
            let cause = format!("there is no {shape} {metric} file yet");
            return Err(Error::new(ErrorKind::MissingTable, cause));
        };
        let table = Self::from_bytes(Bytes::map(&path)?)?;
        if (table.shape(), table.metric()) != (shape, metric) {
            let (own_shape, own_metric) = (table.shape(), table.metric());
            let cause = format!(
                "the table is for {own_shape} {own_metric}, but its name says {shape} {metric}"
            );
            return Err(table.0.store.corrupt(&cause));
        }
        Ok(table)
    }

    /// Where a solver looks for the file of `shape` and `metric`, if they can have one: in the same
    /// folder as a full table.
    pub fn cache_path(shape: Shape, metric: Metric) -> Option<PathBuf> {
        Self::format(shape, metric)?.cache_path()
    }

    /// The shape that it is for.
    pub fn shape(&self) -> Shape {
        self.0.format.shape
    }

    /// The metric that it is for.
    pub fn metric(&self) -> Metric {
        self.0.format.metric
    }

    /// The file that it is mapped from.
    pub fn path(&self) -> Option<&Path> {
        self.0.store.bytes.path()
    }

    /// A hash of the entries: the same wherever the file was made.
    pub fn digest(&self) -> u64 {
        self.0.digest
    }

    /// Checks every checksum, then proves every entry right. Returns the number of entries.
    pub fn verify(&self, monitor: &Monitor) -> Result<u64> {
        let (store, contents) = (&self.0.store, self.contents());
        let wrong = |error: Error| match error.kind() {
            ErrorKind::BadTable => store.corrupt(&format!("the table is wrong: {error}")),
            _ => error,
        };
        store.verify(self.digest(), |all| contents.prove(all, monitor).map_err(wrong))?;
        Ok(contents.entry_count() as u64)
    }

    fn contents(&self) -> &Contents {
        self.0.contents.get_or_init(|| Contents::new(self.0.format))
    }

    /// The databases and their entries. Call this once for each search.
    pub(super) fn begin_search(&self) -> (&Contents, Entries<'_>) {
        let (bytes, guard) = self.0.store.entries();
        let entries = Entries { bytes, first: 0, guard };
        let is_due =
            self.0.searches.fetch_add(1, Relaxed) == self.0.format.searches_before_full_check;
        (self.contents(), if is_due { entries.checked() } else { entries })
    }

    pub(super) fn with_path(&self, error: Error) -> Error {
        self.0.store.bytes.with_path(error)
    }
}

impl fmt::Debug for PatternTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternTable").field("path", &self.path()).finish_non_exhaustive()
    }
}
