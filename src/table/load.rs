//! Finding the table for a shape and a metric.

use std::path::PathBuf;

use super::{Table, format};
use crate::error::{Error, ErrorKind, Result, megabytes};
use crate::puzzle::{Metric, Shape};
use crate::store::generate_command;
use crate::sys;

/// Tables of up to this many cells take milliseconds to build, so they need no file.
const MAX_CELLS_IN_MEMORY: usize = 10;

impl Table {
    /// Returns the table for `shape` and `metric`: the built-in one, or the file at
    /// [`Table::cache_path`], or, for up to 10 cells, a new one built in memory.
    ///
    /// A 12-cell table is never built automatically: if its file is missing, this fails with
    /// [`ErrorKind::MissingTable`].
    pub(crate) fn load(shape: Shape, metric: Metric) -> Result<Self> {
        Self::check_size(shape)?;
        if Self::is_builtin(shape, metric) {
            return Ok(Self::builtin());
        }
        if let Some(path) = Self::cache_path(shape, metric).filter(|path| path.exists()) {
            let table = Self::open(&path)?;
            let fit = Self::check_fit((table.shape(), table.metric()), (shape, metric));
            fit.map_err(|error| Error::bad_table(error.cause()).within(path.display()))?;
            return Ok(table);
        }
        if shape.cells() <= MAX_CELLS_IN_MEMORY {
            return Self::in_memory(shape, metric);
        }
        let size = megabytes(Self::file_len(shape) as u64);
        let command = generate_command(shape, metric);
        Err(Error::new(
            ErrorKind::MissingTable,
            format!(
                "there is no {shape} {metric} table yet: run `{command}` once, which writes {size}"
            ),
        ))
    }

    /// Where [`Table::load`] looks for a file: in `$SLIDEBASE_DIR`, or else in the user's cache
    /// folder. A shape and its transpose share one. `None` if the platform has no such folder.
    pub(crate) fn cache_path(shape: Shape, metric: Metric) -> Option<PathBuf> {
        let folder = sys::cache_folder()?;
        let wide = shape.tall().transposed();
        Some(folder.join(format!("{wide}-{metric}.v{}.slidebase", format::KIND.version)))
    }

    /// Whether this is the puzzle of [`Table::builtin`].
    pub(crate) fn is_builtin(shape: Shape, metric: Metric) -> bool {
        shape == Shape::default() && metric == Metric::Stm
    }

    /// Rejects a shape that is too large for a full table.
    pub(crate) fn check_size(shape: Shape) -> Result<()> {
        if shape.cells() <= Self::MAX_CELLS { Ok(()) } else { Err(Self::too_large("this", shape)) }
    }

    /// The error for a `task` that needs a full table, when `shape` is too large to have one.
    pub(crate) fn too_large(task: &str, shape: Shape) -> Error {
        Error::input(format!(
            "{task} needs a full table, and a {shape} board is too large for one: the limit is {} cells",
            Self::MAX_CELLS
        ))
    }
}
