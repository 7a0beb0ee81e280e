//! The tables being served. They are opened again when one of their files changes.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};
use std::time::{Duration, SystemTime};

use slidebase::{Catalog, Table};

const LOOK_EVERY: Duration = Duration::from_secs(1);

pub struct Tables {
    files: Vec<PathBuf>,
    current: RwLock<Arc<Opened>>,
}

/// The tables, as their files were at one time.
pub struct Opened {
    pub catalog: Catalog,
    stamps: Stamps,
    is_damaged: AtomicBool,
}

/// When each file was last written.
type Stamps = Vec<(PathBuf, Option<SystemTime>)>;

impl Opened {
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
        let opened =
            Opened { stamps: stamps(&files), catalog: catalog(&files)?, is_damaged: false.into() };
        Ok(Self { files, current: Arc::new(opened).into() })
    }

    /// The tables for a new request. It never gets a damaged one whose file has been replaced.
    pub fn current(&self) -> Arc<Opened> {
        let opened = self.last_opened();
        if opened.is_damaged() { self.refresh() } else { opened }
    }

    /// Follows the files, for ever.
    pub fn watch(&self) -> ! {
        loop {
            std::thread::sleep(LOOK_EVERY);
            self.refresh();
        }
    }

    fn last_opened(&self) -> Arc<Opened> {
        self.current.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn refresh(&self) -> Arc<Opened> {
        let (old, stamps) = (self.last_opened(), stamps(&self.files));
        if stamps == old.stamps {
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
        let new = Arc::new(Opened { catalog, stamps, is_damaged: is_damaged.into() });
        *self.current.write().unwrap_or_else(PoisonError::into_inner) = new.clone();
        new
    }
}

fn catalog(files: &[PathBuf]) -> slidebase::Result<Catalog> {
    files.iter().try_fold(Catalog::new(), Catalog::with_file)
}

fn stamps(files: &[PathBuf]) -> Stamps {
    let stamp = |path: PathBuf| {
        let written = fs::metadata(&path).and_then(|file| file.modified()).ok();
        (path, written)
    };
    files.iter().cloned().chain(cached_files().unwrap_or_default()).map(stamp).collect()
}

fn cached_files() -> Option<Vec<PathBuf>> {
    let example = Table::cache_path(Default::default(), Default::default())?;
    let paths = fs::read_dir(example.parent()?).ok()?.flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = paths.filter(|path| path.extension() == example.extension()).collect();
    paths.sort();
    Some(paths)
}
