//! The native part of the Python package. Its public interface, with the docstrings, is in `slidebase/`.

mod arrow;
mod audit;
mod batch;
mod check;
mod distances;
mod error;
mod game;
mod given;
mod label;
mod request;
mod rows;
mod sample;
mod solve;
mod step;
mod table;
mod work;

use pyo3::prelude::*;

// A fork holds the GIL, so any lock that is only taken with the GIL is free in the child.
// Free-threaded Python would break that, so it is not supported.
#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;
    use slidebase::{Distance, Shape, Solver};

    #[pymodule_export]
    use crate::{
        arrow::ArrowColumn,
        audit::{audit_function, audit_heuristic, audit_values},
        batch::rows_by_shape,
        check::{check, check_batch},
        distances::{best_moves, distance, distances},
        error::EffortError,
        game::GameHandle,
        label::{Labelled, label},
        sample::sample,
        solve::{solve, solve_actions, solve_batch},
        step::{legal_moves, step},
        table::{TableHandle, after_fork},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> crate::error::Result<()> {
        // The first batch chooses a kernel under a lock. Do that now, so no fork can happen meanwhile.
        Solver::new().packed_distances(Shape::default(), &[], &[], &mut vec![], Distance::lower)?;
        Ok(module.add("__version__", env!("CARGO_PKG_VERSION"))?)
    }
}
