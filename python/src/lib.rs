//! The native part of the Python package. Its public face, with the docstrings, is in `slidebase/`.

mod audit;
mod batch;
mod check;
mod distances;
mod engine;
mod error;
mod given;
mod request;
mod rows;
mod sample;
mod solve;
mod step;
mod work;

use pyo3::prelude::*;

// A fork takes the GIL, so it finds no lock held that is only ever taken with the GIL.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;
    use slidebase::{Shape, Table};

    #[pymodule_export]
    use crate::{
        audit::{audit_function, audit_heuristic, audit_values},
        check::{check, check_batch},
        distances::{best_moves, distance, distances},
        engine::{Engine, after_fork},
        error::EffortError,
        sample::sample,
        solve::{solve, solve_actions, solve_batch},
        step::{legal_moves, step},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> crate::error::Result<()> {
        // The first batch picks a kernel under a lock, which no fork may find held.
        Table::builtin().packed_distances(Shape::default(), &[], &[], &mut [])?;
        Ok(module.add("__version__", env!("CARGO_PKG_VERSION"))?)
    }
}
