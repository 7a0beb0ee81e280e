//! Distances, and the moves that shorten them.

use numpy::IntoPyArray;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::{Distance, Table};

use crate::batch::{Batch, array};
use crate::error::{Failure, Result};
use crate::given;
use crate::request::Request;
use crate::step::Mover;

/// The distances of shapes up to this size are `int8`, and those of larger ones `int16`.
const MOST_CELLS_IN_INT8: usize = 12;

/// A number, or under `approx` a pair of bounds.
#[pyfunction]
pub fn distance<'py>(
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?;
    let (start, goal) = given::pair(request.parser(), start, goal)?;
    let distance = request.ask(&start, |_, solver| solver.distance(&start, &goal))?;
    Ok(match request.options.approx {
        true => (distance.lower(), distance.upper()).into_bound_py_any(request.py)?,
        false => distance.number().into_bound_py_any(request.py)?,
    })
}

/// An array, or under `approx` a pair of them.
#[pyfunction]
pub fn distances<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?;
    let (py, batch) = (request.py, Batch::pairs(&request, starts, goals)?);
    let (shape, approx) = (batch.shape, request.options.approx);
    if let Some(table) = request.table(shape)? {
        let found = array(py, &[batch.len], |out| {
            batch.chunks(|chunk| {
                Ok(table.packed_distances(
                    shape,
                    chunk.starts,
                    chunk.goals,
                    &mut out[chunk.rows],
                )?)
            })
        })?;
        return Ok(if approx {
            (found.call_method0("copy")?, found).into_bound_py_any(py)?
        } else {
            found
        });
    }
    let found = batch.each(|_, solver, _, start, goal| solver.distance(start, goal))?;
    let column = |number: fn(Distance) -> Option<i32>| -> Result<_> {
        let numbers = found.iter().map(|&distance| number(distance));
        match shape.cells() <= MOST_CELLS_IN_INT8 {
            true => Ok(narrow::<i8>(numbers)?.into_pyarray(py).into_any()),
            false => Ok(narrow::<i16>(numbers)?.into_pyarray(py).into_any()),
        }
    };
    match approx {
        true => Ok((column(|d| Some(d.lower()))?, column(Distance::upper)?).into_bound_py_any(py)?),
        false => column(Distance::number),
    }
}

fn narrow<T: TryFrom<i32>>(numbers: impl Iterator<Item = Option<i32>>) -> Result<Vec<T>> {
    let narrow = |(row, number): (usize, Option<i32>)| {
        let cause =
            || format!("row {row}: no solution was found that the array can hold: raise effort");
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| Failure::Effort(cause()))
    };
    numbers.enumerate().map(narrow).collect()
}

#[pyfunction]
pub fn best_moves<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.styled(convention, order)?;
    request.need_single_steps("best_moves")?;
    let (directions, batch) = (request.directions()?, Batch::pairs(&request, starts, goals)?);
    array(request.py, &[batch.len, 4], |out: &mut [bool]| {
        let out = out.as_chunks_mut().0;
        if let Some(table) = request.table(batch.shape)? {
            return look_up_best(&batch, table, &Mover::new(batch.shape, directions), out);
        }
        out.copy_from_slice(&batch.each(|_, solver, _, start, goal| {
            let best = solver.routes(start, goal, Default::default())?.best_moves()?;
            let best = best.expect("without approx, all are found or it is an error");
            Ok(directions.map(|direction| best.contains(&direction.into())))
        })?);
        Ok(())
    })
}

/// A move is best if the board after it is nearer. At the edge the blank stays, which never is.
fn look_up_best(batch: &Batch, table: &Table, mover: &Mover, out: &mut [[bool; 4]]) -> Result<()> {
    let shape = batch.shape;
    let (mut here, mut there, mut blanks, mut moved) = (vec![], vec![], vec![], vec![]);
    batch.chunks(|chunk| {
        let out = &mut out[chunk.rows];
        here.resize(out.len(), 0);
        there.resize(out.len(), 0);
        table.packed_distances(shape, chunk.starts, chunk.goals, &mut here)?;
        mover.find_blanks(chunk.starts, &mut blanks)?;
        for action in 0..4 {
            chunk.starts.clone_into(&mut moved);
            mover.play(&mut moved, &blanks, std::iter::repeat(action));
            table.packed_distances(shape, &moved, chunk.goals, &mut there)?;
            for (mask, (there, here)) in out.iter_mut().zip(there.iter().zip(&here)) {
                mask[action as usize] = there < here;
            }
        }
        Ok(())
    })
}
