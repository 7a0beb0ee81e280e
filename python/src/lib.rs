//! The native part of the Python package. Its public face, with the docstrings, is in `slidebase/`.

mod batch;
mod engine;
mod error;
mod rows;
mod text;

use pyo3::prelude::*;
use slidebase::{Shape, Table};

// The GIL is what keeps a fork from happening while a table is being built.
#[pymodule(gil_used = true)]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    // The first batch picks a kernel under a lock, which no fork may find held.
    Table::builtin()
        .packed_distances(Shape::default(), &[], &[], &mut [])
        .map_err(error::Failure::from)?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<engine::Engine>()
}
