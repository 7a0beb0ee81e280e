//! Audits of a built-in heuristic, of a Python function, or of values.

use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::request::Estimates;
use slidebase::{Audit, Board, Counterexample, Valued};

use crate::batch::{Batch, boards};
use crate::error::{Failure, Result};
use crate::request::Request;
use crate::{given, work};

/// The fields of the class `Audit`, in which a level and a counterexample are tuples too.
type Report = (u64, bool, u64, u64, f64, Option<f64>, Vec<Level>, [Vec<Point>; 3]);
type Level = (u32, u64, f64, f64, f64, u64);
type Point = (String, f64, u32);

#[pyfunction]
pub fn audit_heuristic(
    name: &str,
    goal: &Bound<PyAny>,
    keywords: &Bound<PyTuple>,
) -> Result<Report> {
    let (request, heuristic) = (Request::new(keywords)?, name.parse()?);
    let goal = given::goal(request.parser(), goal)?;
    request.check_fit(goal.shape())?;
    let audit = work::in_background(request.py, &request.solver, |solver| {
        Ok(solver.audit(&goal)?.heuristic(heuristic)?)
    });
    audit.map(report)
}

/// `function` gets boards as a 3-D array, and returns a contiguous one of `float64`. It runs on the
/// calling thread, whose settings it may rely on, and which also handles signals.
#[pyfunction]
pub fn audit_function(
    function: Py<PyAny>,
    goal: &Bound<PyAny>,
    keywords: &Bound<PyTuple>,
) -> Result<Report> {
    let request = Request::new(keywords)?;
    let (goal, solver) = (given::goal(request.parser(), goal)?, &request.solver);
    request.check_fit(goal.shape())?;
    let estimate = |boards: &[Board]| {
        let cells: Vec<u8> = boards.iter().flat_map(Board::cells).copied().collect();
        Python::attach(|py| -> Result<_> {
            let boards = cells.into_pyarray(py).reshape([
                boards.len(),
                goal.shape().rows(),
                goal.shape().cols(),
            ])?;
            let values = function.bind(py).call1((boards,))?;
            let values: PyReadonlyArray1<f64> = values.extract()?;
            Ok(values.to_vec().map_err(PyErr::from)?)
        })
    };
    work::without_gil(request.py, |_| solver.audit(&goal)?.batches(estimate)).map(report)
}

/// `goal` is a list of one.
#[pyfunction]
pub fn audit_values<'py>(
    starts: &Bound<'py, PyAny>,
    values: PyReadonlyArray1<f64>,
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
) -> Result<Report> {
    let request = Request::new(keywords)?;
    let batch = Batch::pairs(&request, starts, goal)?;
    let (shape, values) = (batch.shape, values.as_slice().map_err(PyErr::from)?);
    if values.len() != batch.len {
        let (boards, values) = (batch.len, values.len());
        return Err(Failure::input(format!("there are {boards} boards but {values} values")));
    }
    let mut estimates = Estimates::default();
    batch.chunks(|chunk| {
        for (row, board) in chunk.rows.zip(boards(shape, chunk.starts)?) {
            let inserted = estimates.insert(&board, values[row]).map_err(Failure::from);
            inserted.map_err(|failure| failure.with_prefix(&format!("row {row}: ")))?;
        }
        Ok(())
    })?;
    let goal = given::goal(request.parser().shape(shape), &goal.get_item(0)?)?;
    let audit = work::in_background(request.py, &request.solver, |solver| {
        Ok(solver.audit(&goal)?.estimates(&estimates)?)
    });
    audit.map(report)
}

fn report(audit: Audit) -> Report {
    let level = |at: slidebase::AuditLevel| {
        (at.distance, at.boards, at.min, at.mean, at.max, at.overestimates)
    };
    (
        audit.boards(),
        audit.complete,
        audit.overestimates(),
        audit.inconsistent_moves,
        audit.mean_error(),
        audit.greedy_optimal(),
        audit.levels().map(level).collect(),
        [audit.overestimate, audit.inconsistency, audit.greedy_mistake].map(points),
    )
}

/// The boards of a counterexample: none, one, or one and its neighbour.
fn points(found: Option<Counterexample>) -> Vec<Point> {
    let both = found.into_iter().flat_map(|found| [Some(found.at), found.neighbour]).flatten();
    both.map(|Valued { board, value, distance, .. }| (board.to_string(), value, distance)).collect()
}
