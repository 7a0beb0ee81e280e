//! The tables being served. They are opened again when one of their files changes.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use slidebase::{Catalog, ErrorKind, Metric, Shape, Table};

const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Tables {
    files: Vec<PathBuf>,
    current: RwLock<Arc<TableSnapshot>>,
}

/// The open tables, with the modification times that their files had when they were opened.
pub struct TableSnapshot {
    pub catalog: Catalog,
    pub files: Vec<FileStatus>,
    mtimes: ModifiedTimes,
    is_damaged: AtomicBool,
}

/// The table file of a shape and a metric, or why it is not loaded.
#[derive(Clone)]
pub struct FileStatus {
    pub shape: Shape,
    pub metric: Metric,
    pub file: slidebase::Result<PathBuf>,
}

/// Each table file and its modification time.
type ModifiedTimes = Vec<(PathBuf, Option<SystemTime>)>;

impl TableSnapshot {
    /// Opens the `given` files and those of the cache folder.
    fn open(given: &[PathBuf], mtimes: ModifiedTimes) -> slidebase::Result<Self> {
        let (mut catalog, mut puzzles) = (Catalog::new(), puzzles_with_files());
        for path in given {
            let puzzle;
            (catalog, puzzle) = catalog.add_file(path)?;
            puzzles.retain(|&other| Table::check_fit(other, puzzle).is_err());
            puzzles.push(puzzle);
        }
        let files = puzzles.into_iter().map(|(shape, metric)| load(&catalog, shape, metric));
        Ok(Self { files: files.collect(), catalog, mtimes, is_damaged: false.into() })
    }

    pub fn log_files(&self) {
        let mut missing = Vec::new();
        for FileStatus { shape, metric, file } in &self.files {
            match file {
                Ok(file) => {
                    tracing::info!(%shape, %metric, file = %file.display(), "loaded a table file")
                }
                Err(error) if error.kind() == ErrorKind::MissingTable => {
                    missing.push(format!("{shape} {metric}"));
                }
                Err(cause) => tracing::error!(%shape, %metric, %cause, "cannot open a table file"),
            }
        }
        if !missing.is_empty() {
            let missing = missing.join(", ");
            tracing::info!(missing, "these are slow until `slidebase generate` makes their files");
        }
    }

    pub fn is_damaged(&self) -> bool {
        self.is_damaged.load(Relaxed)
    }

    pub fn mark_damaged(&self) {
        self.is_damaged.store(true, Relaxed);
    }
}

impl Tables {
    /// Serves these files, and those of the cache folder.
    pub fn open(files: Vec<PathBuf>) -> slidebase::Result<Self> {
        let opened = TableSnapshot::open(&files, mtimes(&files))?;
        Ok(Self { files, current: Arc::new(opened).into() })
    }

    /// The tables for a new request. If one is damaged, first checks whether it has been replaced.
    pub fn current(&self) -> Arc<TableSnapshot> {
        let opened = self.last_opened();
        if opened.is_damaged() { self.refresh() } else { opened }
    }

    /// Polls the files for ever, and reopens the tables when one changes.
    pub fn watch(&self) -> ! {
        loop {
            std::thread::sleep(POLL_INTERVAL);
            self.refresh();
        }
    }

    fn last_opened(&self) -> Arc<TableSnapshot> {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn refresh(&self) -> Arc<TableSnapshot> {
        let (old, mtimes) = (self.last_opened(), mtimes(&self.files));
        if mtimes == old.mtimes {
            return old;
        }
        tracing::info!("a table file changed: opening the tables again");
        let new = TableSnapshot::open(&self.files, mtimes.clone()).unwrap_or_else(|cause| {
            tracing::error!(%cause, "cannot open a table file: keeping the old tables");
            let (catalog, files) = (old.catalog.clone(), old.files.clone());
            TableSnapshot { catalog, files, mtimes, is_damaged: old.is_damaged().into() }
        });
        let new = Arc::new(new);
        new.log_files();
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = new.clone();
        new
    }
}

/// The puzzles that are much slower without a file. Smaller ones build their tables in a moment.
fn puzzles_with_files() -> Vec<(Shape, Metric)> {
    let shapes = [(2, 6), (3, 4), (4, 4), (5, 5)].map(|(rows, cols)| Shape::new(rows, cols));
    let with_metrics = |shape| [(shape, Metric::Stm), (shape, Metric::Mtm)];
    let all = shapes.into_iter().flatten().flat_map(with_metrics);
    all.filter(|&(shape, metric)| Catalog::cache_path(shape, metric).is_some()).collect()
}

fn load(catalog: &Catalog, shape: Shape, metric: Metric) -> FileStatus {
    let file = catalog.identify(shape, metric).map(|(path, ..)| path.map(Into::into));
    FileStatus { shape, metric, file: file.map(Option::unwrap_or_default) }
}

fn mtimes(files: &[PathBuf]) -> ModifiedTimes {
    let with_time = |path: PathBuf| {
        let modified = fs::metadata(&path).and_then(|file| file.modified()).ok();
        (path, modified)
    };
    files.iter().cloned().chain(cached_files().unwrap_or_default()).map(with_time).collect()
}

fn cached_files() -> Option<Vec<PathBuf>> {
    let example = Catalog::cache_path(Default::default(), Default::default())?;
    let paths = fs::read_dir(example.parent()?).ok()?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension() == example.extension()).collect();
    paths.sort();
    Some(paths)
}
