//! The tables being served. They are opened again when one of their files changes.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use slidebase::Catalog;

const POLL_INTERVAL: Duration = Duration::from_secs(1);

pub struct Tables {
    files: Vec<PathBuf>,
    current: RwLock<Arc<TableSnapshot>>,
}

/// The open tables, with the modification times that their files had when they were opened.
pub struct TableSnapshot {
    pub catalog: Catalog,
    mtimes: ModifiedTimes,
    is_damaged: AtomicBool,
}

/// Each table file and its modification time.
type ModifiedTimes = Vec<(PathBuf, Option<SystemTime>)>;

impl TableSnapshot {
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
        let opened = TableSnapshot {
            mtimes: mtimes(&files),
            catalog: catalog(&files)?,
            is_damaged: false.into(),
        };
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
        let (catalog, is_damaged) = match catalog(&self.files) {
            Ok(catalog) => {
                tracing::info!("a table file changed: opened the tables again");
                (catalog, false)
            }
            Err(cause) => {
                tracing::error!(%cause, "a table file changed: keeping the old tables");
                (old.catalog.clone(), old.is_damaged())
            }
        };
        let new = Arc::new(TableSnapshot { catalog, mtimes, is_damaged: is_damaged.into() });
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = new.clone();
        new
    }
}

fn catalog(files: &[PathBuf]) -> slidebase::Result<Catalog> {
    files.iter().try_fold(Catalog::new(), Catalog::with_file)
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
