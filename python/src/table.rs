//! Where answers come from: the solver that the whole process shares, or one table.

use std::path::PathBuf;
use std::sync::{LazyLock, PoisonError, RwLock};

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::{Catalog, Metric, Shape, Solver};

use crate::error::Result;
use crate::request::Request;
use crate::work;

/// Locked only with the GIL held.
static SHARED: LazyLock<RwLock<&Solver>> = LazyLock::new(|| RwLock::new(Box::leak(Box::default())));

pub fn shared() -> &'static Solver {
    *SHARED.read().unwrap_or_else(PoisonError::into_inner)
}

/// A forked child has none of the other threads. If one of them may have held a lock, as it does
/// while building a table, the child gets a new solver.
#[pyfunction]
pub fn after_fork() {
    if work::forget_jobs() {
        *SHARED.write().unwrap_or_else(PoisonError::into_inner) = Box::leak(Box::default());
    }
}

/// The native part of Python's `Table`.
#[pyclass(frozen, module = "slidebase._native")]
pub struct TableHandle {
    /// `None` if the shape has no full table. Then the shared solver searches.
    own: Option<Solver>,
    /// For boards that show no rows. It may be the transpose of the table's own.
    pub shape: Shape,
    pub metric: Metric,
}

impl TableHandle {
    pub fn solver(&self) -> &Solver {
        self.own.as_ref().unwrap_or_else(|| shared())
    }
}

#[pymethods]
impl TableHandle {
    #[staticmethod]
    fn load(keywords: &Bound<PyTuple>) -> Result<Self> {
        let request = Request::new(keywords)?;
        let (shape, metric) = (request.default_shape(), request.metric());
        let own = request.table(shape)?.map(|table| Solver::from(&Catalog::only(table)));
        Ok(Self { own, shape, metric })
    }

    #[staticmethod]
    fn open(path: PathBuf) -> Result<Self> {
        let catalog = Catalog::only_file(path)?;
        let (shape, metric) = catalog.defaults();
        Ok(Self { own: Some(Solver::from(&catalog)), shape, metric })
    }

    /// The shape, the metric and any digest.
    fn identity(&self) -> ((usize, usize), String, Option<u64>) {
        let digest = |own: &Solver| Some(own.catalog().identify(self.shape, self.metric).ok()?.2);
        let digest = self.own.as_ref().and_then(digest);
        ((self.shape.rows(), self.shape.cols()), self.metric.to_string(), digest)
    }
}
