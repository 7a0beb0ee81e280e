//! Making a table, in memory or in a file.

use std::fmt;
use std::io::{self, Cursor, Seek, Write};
use std::path::Path;

use super::layout::Layout;
use super::storage::Storage;
use super::{Table, format};
use crate::error::{Error, Result};
use crate::puzzle::{Metric, Shape};
use crate::sys::{memory, threads};

/// How to run a long job: on how many threads, and whom to tell of its progress.
#[derive(Default)]
pub struct Work<'a> {
    threads: usize,
    progress: Option<Box<dyn Fn(u64, u64) + Send + Sync + 'a>>,
}

impl<'a> Work<'a> {
    /// All cores, and no reports.
    pub fn new() -> Self {
        Self::default()
    }

    /// The number of threads; 0 is one for each core. The result is the same for every number.
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Calls `report(done, total)` now and then, from any thread.
    pub fn progress(mut self, report: impl Fn(u64, u64) + Send + Sync + 'a) -> Self {
        self.progress = Some(Box::new(report));
        self
    }

    pub(super) fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        threads::install(self.threads, job)
    }

    pub(super) fn report(&self, done: usize, total: usize) {
        if let Some(report) = &self.progress {
            report(done as u64, total as u64);
        }
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("threads", &self.threads).finish_non_exhaustive()
    }
}

impl Table {
    /// Generates a table file at `path`, and opens it.
    ///
    /// The file appears whole or not at all, and readers of an older one are not disturbed.
    #[cfg(not(target_family = "wasm"))]
    pub fn generate(
        shape: Shape,
        metric: Metric,
        path: impl AsRef<Path>,
        work: &Work,
    ) -> Result<Self> {
        Self::exists_for(shape)?;
        let (path, len) = (path.as_ref(), format::file_len(Layout::new(shape)));
        let replaced =
            crate::sys::replace::file(path, len as u64, |file| write(file, shape, metric, work));
        replaced.map_err(|error| explain(error, len).within(path.display()))?;
        Self::open(path)
    }

    pub(super) fn in_memory(shape: Shape, metric: Metric) -> Result<Self> {
        let mut file = Cursor::new(Vec::with_capacity(format::file_len(Layout::new(shape))));
        // Small planes make a task or two each: more threads would only wait.
        write(&mut file, shape, metric, &Work::new().threads(1))?;
        Ok(Self::from_storage(Storage::trusted(file.into_inner().into())))
    }
}

fn write(
    file: &mut (impl Write + Seek + Send),
    shape: Shape,
    metric: Metric,
    work: &Work,
) -> Result<()> {
    let layout = Layout::new(shape);
    let mut section = memory::scattered(layout.section_len())?;
    let progress = |done| work.report(done, layout.entries());
    work.run(|| Ok(format::write(file, shape, metric, &mut section, progress)?))
}

fn explain(error: Error, len: usize) -> Error {
    use io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    match error.kind() {
        crate::ErrorKind::Io(StorageFull | QuotaExceeded | FileTooLarge) => error.reword(|cause| {
            format!("not enough disk space for the table's {}: {cause}", megabytes(len))
        }),
        _ => error,
    }
}

pub(super) fn megabytes(bytes: usize) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
