//! Options for long jobs: generating and verifying a table file.

use std::fmt;

use crate::error::Result;
use crate::sys::threads;

/// How to run a long job: the number of threads, and a progress callback.
#[derive(Default)]
pub struct Work<'a> {
    threads: usize,
    progress: Option<Box<dyn Fn(u64, u64) + Send + Sync + 'a>>,
}

impl<'a> Work<'a> {
    /// Uses all cores, and reports no progress.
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

    pub(crate) fn run<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        threads::in_new_pool(self.threads, job)
    }

    pub(crate) fn report(&self, done: usize, total: usize) {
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
