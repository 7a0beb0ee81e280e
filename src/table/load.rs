//! Finding the table for a shape and a metric.

use std::path::PathBuf;

use super::layout::Layout;
use super::{Table, format};
use crate::error::{Error, ErrorKind, Result, megabytes};
use crate::puzzle::{Metric, Shape};
use crate::sys;

/// Tables up to this size take milliseconds to build, so nobody need store them.
const MOST_CELLS_BUILT_UNASKED: usize = 10;

impl Table {
    /// The table for `shape` and `metric`: the built-in one, or the one at [`Table::cache_path`],
    /// or, up to 10 cells, one built in memory on the spot.
    ///
    /// A 12-cell table is never built unasked: without its file this is
    /// [`ErrorKind::MissingTable`].
    pub fn load(shape: Shape, metric: Metric) -> Result<Self> {
        Self::exists_for(shape)?;
        if (shape, metric) == Default::default() {
            return Ok(Self::builtin());
        }
        if let Some(path) = Self::cache_path(shape, metric).filter(|path| path.exists()) {
            let table = Self::open(&path)?;
            if (table.shape().tall(), table.metric()) == (shape.tall(), metric) {
                return Ok(table);
            }
            let cause = format!(
                "the table is for {} {}, not {shape} {metric}",
                table.shape(),
                table.metric()
            );
            return Err(Error::bad_table(cause).within(path.display()));
        }
        if shape.cells() <= MOST_CELLS_BUILT_UNASKED {
            return Self::in_memory(shape, metric);
        }
        let size = megabytes(format::plan(Layout::new(shape)).file_len() as u64);
        let flag =
            if metric == Metric::Stm { String::new() } else { format!(" --metric {metric}") };
        Err(Error::new(
            ErrorKind::MissingTable,
            format!(
                "there is no {shape} {metric} table yet: run `slidebase generate --shape \
                 {shape}{flag}` once, which writes {size}"
            ),
        ))
    }

    /// Where [`Table::load`] looks for a file: in `$SLIDEBASE_DIR`, or else in the user's cache
    /// folder. A shape and its transpose share one. `None` if the platform has no such folder.
    pub fn cache_path(shape: Shape, metric: Metric) -> Option<PathBuf> {
        let folder = sys::cache_folder()?;
        let wide = shape.tall().transposed();
        Some(folder.join(format!("{wide}-{metric}.v{}.slidebase", format::KIND.version)))
    }

    /// Refuses a shape that is too large for any table.
    pub(crate) fn exists_for(shape: Shape) -> Result<()> {
        if shape.cells() <= Self::MAX_CELLS {
            return Ok(());
        }
        Err(Error::input(format!(
            "this needs a full table, and a {shape} board is over their limit of {} cells",
            Self::MAX_CELLS
        )))
    }
}
