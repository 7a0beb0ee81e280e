//! Distances, and the moves that shorten them.

use numpy::{Element, IntoPyArray};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::request::{Options, Question};
use slidebase::{Distance, Solver, Table};

use crate::batch::{Batch, Chunk, array};
use crate::error::{Failure, Result};
use crate::given;
use crate::request::Request;
use crate::step::Mover;

/// The distances of shapes up to this size are `int8`, and those of larger ones `int16`. The Python
/// side converts them to the type that the caller wants.
const MAX_CELLS_IN_INT8: usize = 12;

/// A number, or under `approx` a pair of bounds.
#[pyfunction]
pub fn distance<'py>(
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?;
    let Question { start, goal, .. } = given::question(request.parser(), start, goal)?;
    let distance = request.ask(&goal, |_, solver| solver.distance(&start, &goal))?;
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
    match (batch.shape.cells() <= MAX_CELLS_IN_INT8, request.options.approx) {
        (true, false) => {
            array(py, &[batch.len], |out| fill(&batch, out, |distance| distance.lower() as i8))
        }
        (false, false) => {
            array(py, &[batch.len], |out| fill(&batch, out, |distance| distance.lower() as i16))
        }
        (true, true) => bounds::<i8>(py, &batch),
        (false, true) => bounds::<i16>(py, &batch),
    }
}

/// Fills `out` with what `convert` makes of each row's distance.
fn fill<T: Copy + Send>(
    batch: &Batch,
    out: &mut [T],
    convert: impl Fn(Distance) -> T + Sync,
) -> Result<()> {
    let (shape, mut found) = (batch.shape, Vec::new());
    batch.answer(|solver, Chunk { rows, starts, goals }| {
        found.clear();
        let outcome = solver.packed_distances(shape, starts, goals, &mut found, &convert);
        let row = rows.start + found.len();
        outcome.map_err(|error| Failure::from(error).with_prefix(&format!("row {row}: ")))?;
        out[rows].copy_from_slice(&found);
        Ok(())
    })?;
    for (row, distance) in
        batch.partial(|_, solver, _, own| solver.distance(&own.start, &own.goal))?
    {
        out[row] = convert(distance);
    }
    Ok(())
}

/// The arrays of lower and of upper bounds.
fn bounds<'py, T: Element + Copy + TryFrom<i32>>(
    py: Python<'py>,
    batch: &Batch,
) -> Result<Bound<'py, PyAny>> {
    let mut both = vec![[None; 2]; batch.len];
    let narrow = |bound: Option<i32>| T::try_from(bound?).ok();
    fill(batch, &mut both, |distance| [Some(distance.lower()), distance.upper()].map(narrow))?;
    if let Some(row) = both.iter().position(|bounds| bounds.iter().any(Option::is_none)) {
        return Err(Failure::Effort(format!(
            "row {row}: the upper bound is unknown, or too large for the array: raise effort"
        )));
    }
    let column = |side: usize| {
        both.iter().filter_map(|bounds| bounds[side]).collect::<Vec<T>>().into_pyarray(py)
    };
    Ok((column(0), column(1)).into_bound_py_any(py)?)
}

#[pyfunction]
pub fn best_moves<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.with_move_style(convention, order)?;
    request.require_stm("best_moves")?;
    let (directions, batch) = (request.directions()?, Batch::pairs(&request, starts, goals)?);
    array(request.py, &[batch.len, 4], |out: &mut [bool]| {
        let out = out.as_chunks_mut().0;
        let best = |_: &Options, solver: &Solver, _, Question { start, goal, .. }: &Question| {
            let best = solver.best_moves(start, goal, Default::default())?;
            let best = best.expect("without approx, all are found or it is an error");
            Ok(directions.map(|direction| best.contains(&direction.into())))
        };
        let Some(table) = request.table(batch.shape)? else {
            out.copy_from_slice(&batch.each(best)?);
            return Ok(());
        };
        look_up_best(&batch, &table, &Mover::new(batch.shape, directions), out)?;
        batch.partial(best)?.into_iter().for_each(|(row, mask)| out[row] = mask);
        Ok(())
    })
}

/// A move is best if the board after it is nearer. An illegal move leaves the board as it is.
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
