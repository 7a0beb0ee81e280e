//! A whole column of boards, for the functions that take many.

use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::ArrayStreamReader;
use arrow_array::{Array, ArrayReader, ArrayRef};
use arrow_schema::DataType;
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use slidebase::batch::frame::{Item, Packer};

use super::capsule::{self, EXPORT_STREAM};
use super::cells::write_boards;
use super::item::{item, may_hold_boards};
use crate::error::Result;

/// A column of strings or lists. To Python it is a sequence of those.
#[pyclass(frozen, sequence, module = "slidebase._native")]
pub struct ArrowColumn {
    chunks: Vec<ArrayRef>,
    /// The first row of each chunk, and then the number of rows.
    offsets: Vec<usize>,
}

#[pymethods]
impl ArrowColumn {
    /// The column that `source` exports, which may be a frame with just that one. Returns `None` if
    /// it holds something else than strings or lists of integers.
    #[staticmethod]
    fn of(source: &Bound<PyAny>) -> Result<Option<Self>> {
        let chunks: Vec<_> = if source.hasattr(EXPORT_STREAM)? {
            let chunks = ArrayStreamReader::try_new(capsule::import_stream(source)?)?;
            if !is_readable(chunks.field().data_type()) {
                return Ok(None);
            }
            source.py().detach(|| chunks.collect::<Result<_, _>>())?
        } else {
            vec![capsule::import_array(source)?]
        };
        if !chunks.iter().all(|chunk| is_readable(chunk.data_type())) {
            return Ok(None);
        }
        let mut column = Self { chunks: Vec::new(), offsets: vec![0] };
        for chunk in chunks {
            // A column of structs may have null rows, unlike a frame.
            if chunk.as_struct_opt().is_some() && chunk.null_count() > 0 {
                return Ok(None);
            }
            column.offsets.push(column.__len__() + chunk.len());
            column
                .chunks
                .push(chunk.as_struct_opt().map_or(&chunk, |frame| frame.column(0)).clone());
        }
        Ok(Some(column))
    }

    fn __len__(&self) -> usize {
        self.offsets[self.chunks.len()]
    }

    fn __getitem__<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Bound<'py, PyAny>> {
        let at = self.chunk_of(row);
        let chunk = self.chunks.get(at).ok_or_else(|| PyIndexError::new_err(row))?;
        object(py, item(chunk, row - self.offsets[at]))
    }
}

impl ArrowColumn {
    fn chunk_of(&self, row: usize) -> usize {
        self.offsets[1..].partition_point(|&end| end <= row)
    }

    pub fn write_cells(&self, mut rows: Range<usize>, packer: Packer, out: &mut Vec<u8>) {
        while !rows.is_empty() {
            let at = self.chunk_of(rows.start);
            let (first, end) = (self.offsets[at], rows.end.min(self.offsets[at + 1]));
            write_boards(&self.chunks[at], rows.start - first..end - first, packer, out);
            rows.start = end;
        }
    }
}

/// Plain numbers outside a frame are left to NumPy, since they may be the cells of a single board.
fn is_readable(data_type: &DataType) -> bool {
    match data_type {
        DataType::Struct(columns) => {
            matches!(&columns[..], [only] if may_hold_boards(only.data_type()))
        }
        DataType::Dictionary(_, values) => values.is_string(),
        other => may_hold_boards(other) && !other.is_integer(),
    }
}

fn object<'py>(py: Python<'py>, item: Item) -> PyResult<Bound<'py, PyAny>> {
    match item {
        Item::Null => Ok(py.None().into_bound(py)),
        Item::Number(number) => number.into_bound_py_any(py),
        Item::Text(text) => text.into_bound_py_any(py),
        Item::List(items) => {
            let objects = items.into_iter().map(|item| object(py, item));
            objects.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}
