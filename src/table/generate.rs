//! Making a table, in memory or in a file.

use std::io::{Cursor, Seek, Write};

use super::layout::Layout;
use super::storage::Storage;
use super::{Table, format};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{Metric, Shape};
use crate::sys::{memory, threads};

impl Table {
    /// The size in bytes of the table for `shape`.
    pub(crate) fn file_len(shape: Shape) -> usize {
        format::blocks(Layout::new(shape)).file_len()
    }

    /// Generates a table into `file`, on the current thread pool.
    pub(crate) fn write(
        file: &mut (impl Write + Seek),
        shape: Shape,
        metric: Metric,
        monitor: &Monitor,
    ) -> Result<()> {
        let layout = Layout::new(shape);
        let mut section = memory::random_access_buffer(layout.section_len())?;
        monitor.begin(layout.entries());
        Ok(format::write(file, shape, metric, &mut section, |count| monitor.advance(count))?)
    }

    pub(super) fn in_memory(shape: Shape, metric: Metric) -> Result<Self> {
        let mut file = Cursor::new(memory::with_capacity(Self::file_len(shape))?);
        // A small table has only a task or two per plane, so more threads would be idle.
        threads::in_new_pool(1, || Self::write(&mut file, shape, metric, &Monitor::new()))?;
        Ok(Self::from_storage(Storage::trusted(file.into_inner().into())))
    }
}
