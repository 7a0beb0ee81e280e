//! Solutions: as text, as fields, or as actions.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::{Board, MoveStyle, Solver};

use crate::batch::{Batch, array};
use crate::error::Result;
use crate::request::{Request, dict};
use crate::{given, work};

/// The solution, or with `fields` a dictionary of those.
#[pyfunction]
pub fn solve<'py>(
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
    fields: Option<&str>,
) -> Result<Bound<'py, PyAny>> {
    let request =
        Request::new(keywords)?.with_move_style(convention, order)?.with([("fields", fields)])?;
    let (py, style) = (request.py, request.options.move_style()?);
    let (start, goal) = given::pair(request.parser(), start, goal)?;
    if fields.is_none() {
        let solution = request.ask(&start, |_, solver| text(solver, &start, &goal, &style))?;
        return Ok(solution.into_bound_py_any(py)?);
    }
    let reply = request.ask(&start, |options, solver| options.solve(solver, &start, &goal))?;
    Ok(dict(py, &reply)?)
}

/// A list of what [`solve`] gives.
#[pyfunction]
pub fn solve_batch<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
    fields: Option<&str>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    let request =
        Request::new(keywords)?.with_move_style(convention, order)?.with([("fields", fields)])?;
    let (py, style) = (request.py, request.options.move_style()?);
    let batch = Batch::pairs(&request, starts, goals)?;
    if fields.is_none() {
        let solutions =
            batch.each(|_, solver, _, start, goal| text(solver, start, goal, &style))?;
        return work::objects(py, solutions, |solution| solution.into_bound_py_any(py));
    }
    let replies =
        batch.each(|options, solver, _, start, goal| options.solve(solver, start, goal))?;
    work::objects(py, replies, |reply| dict(py, &reply))
}

/// A row of actions for each pair, padded with -1.
#[pyfunction]
pub fn solve_actions<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.with_move_style(convention, order)?;
    request.require_stm("a solution as actions")?;
    let (order, mut actions) = (request.options.move_style()?.order(), [0; 4]);
    for (action, direction) in (0..).zip(request.directions()?) {
        actions[direction as usize] = action;
    }
    let batch = Batch::pairs(&request, starts, goals)?;
    let solutions = batch.each(|_, solver, _, start, goal| {
        Ok(solver.solve(start, goal, order)?.moves.unwrap_or_default())
    })?;
    let longest = solutions.iter().map(Vec::len).max().unwrap_or(0);
    array(request.py, &[batch.len, longest], |out: &mut [i8]| {
        out.fill(-1);
        for (row, moves) in out.chunks_mut(longest.max(1)).zip(&solutions) {
            for (action, step) in row.iter_mut().zip(moves) {
                *action = actions[step.direction() as usize];
            }
        }
        Ok(())
    })
}

fn text(
    solver: &Solver,
    start: &Board,
    goal: &Board,
    style: &MoveStyle,
) -> slidebase::Result<Option<String>> {
    Ok(solver.solve(start, goal, style.order())?.moves.map(|moves| style.format(start, &moves)))
}
