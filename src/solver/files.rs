//! Generating and verifying the table file of a shape, whichever kind it has.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::{Catalog, Solver};
use crate::error::{Error, ErrorKind, Result};
use crate::monitor::Monitor;
use crate::puzzle::Shape;
use crate::search::pattern::PatternTable;
use crate::sys::{replace, threads};
use crate::table::Table;

impl Solver {
    /// Generates the table file for `shape` under this solver's metric, and returns its path. Up to 12
    /// cells it is a full [`Table`]. For 4x4, and for 5x5 under `stm`, it holds the pattern tables
    /// that speed up a search.
    ///
    /// Without a `path`, it goes to the [cache folder](Catalog::cache_path), where every solver finds
    /// it. A file is replaced atomically, and readers of the old one are not disturbed. The new file
    /// keeps the old one's permissions, and a symbolic link is followed.
    pub fn generate(&self, shape: Shape, path: Option<&Path>) -> Result<PathBuf> {
        let (metric, monitor) = (self.metric, &self.monitor);
        let patterns = PatternTable::format(shape, metric);
        if patterns.is_none() && shape.cells() > Table::MAX_CELLS {
            let cause = format!(
                "{shape} {metric} has no table file: there is one for each shape of up to {} cells, \
                 for 4x4, and for 5x5 under stm. Other boards are searched without one",
                Table::MAX_CELLS
            );
            return Err(Error::new(ErrorKind::MissingTable, cause));
        }
        let path = match path {
            Some(path) => path.into(),
            None => create_folder_for(Catalog::cache_path(shape, metric))?,
        };
        let len = patterns.map_or_else(|| Table::file_len(shape), |it| it.blocks().file_len());
        let written = replace::file(&path, len as u64, |file| {
            let file = &mut CancellableFile { file, monitor };
            threads::in_new_pool(self.threads, || match patterns {
                Some(format) => Ok(format.write(file, monitor)?),
                None => Table::write(file, shape, metric, monitor),
            })
        });
        written.map(|()| path).or_else(|error| monitor.check().and(Err(error)))
    }

    /// Checks every checksum of the table that this solver uses for `shape`, and then proves that
    /// every entry is right. Returns the number of entries.
    pub fn verify(&self, shape: Shape) -> Result<u64> {
        match self.catalog.required_patterns(shape, self.metric)? {
            Some(patterns) => threads::in_new_pool(self.threads, || patterns.verify(&self.monitor)),
            None => {
                let table = self.table(shape)?;
                threads::in_new_pool(self.threads, || table.verify(&self.monitor))
            }
        }
    }
}

/// Creates the cache folder that `path` is in. `None` means that the platform has no such folder.
fn create_folder_for(path: Option<PathBuf>) -> Result<PathBuf> {
    let path = path.ok_or_else(|| {
        Error::new(ErrorKind::Io(io::ErrorKind::NotFound), "there is no cache folder")
            .hint("set SLIDEBASE_DIR, or give {out}")
    })?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(|error| Error::from(error).within(folder.display()))?;
    }
    Ok(path)
}

/// A file that refuses writes once the work is cancelled. A generator writes every few seconds.
struct CancellableFile<'a> {
    file: &'a mut File,
    monitor: &'a Monitor,
}

impl Write for CancellableFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.monitor.check().map_err(io::Error::other)?;
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for CancellableFile<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}
