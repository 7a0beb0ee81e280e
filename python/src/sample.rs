//! Random boards.

use numpy::{IntoPyArray, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::request::Options;

use crate::error::Result;
use crate::request::{Request, whole_number};
use crate::{given, work};

/// What to draw. A `count` of "all" asks for every board.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Draw<'py> {
    count: Bound<'py, PyAny>,
    seed: Bound<'py, PyAny>,
    distance: Option<String>,
    each: bool,
    walk: Option<Bound<'py, PyAny>>,
}

/// The starts, and for random goals those too.
#[pyfunction]
pub fn sample<'py>(
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    draw: Draw,
) -> Result<Vec<Bound<'py, PyArray2<u8>>>> {
    let mut request = Request::new(keywords)?.with([("distance", draw.distance.as_deref())])?;
    let is_random = goal.extract().is_ok_and(Options::is_random_goal);
    let (shape, goal) = match is_random {
        true => (request.default_shape(), "random".into()),
        false => {
            given::goal(request.parser(), goal).map(|goal| (goal.shape(), goal.to_string()))?
        }
    };
    request.check_fit(shape)?;

    let options = &mut request.options;
    options.all = draw.count.extract().is_ok_and(|count: &str| count == "all");
    options.count = (!options.all).then(|| whole_number(&draw.count, "n")).transpose()?;
    options.walk = draw.walk.map(|walk| whole_number(&walk, "walk")).transpose()?;
    options.seed = Some(whole_number(&draw.seed, "seed")?);
    (options.shape, options.each) = (Some(shape), draw.each);

    let sides = work::in_background(request.py, &request.solver, |solver| {
        let pairs = options.sample(solver, &goal)?;
        let room = || with_room(pairs.remaining(), shape.cells());
        let mut sides = if is_random { vec![room()?, room()?] } else { vec![room()?] };
        for pair in pairs {
            for (side, board) in sides.iter_mut().zip(<[_; 2]>::from(pair?)) {
                side.extend(board.cells());
            }
        }
        Ok(sides)
    })?;
    let array = |cells: Vec<u8>| {
        let dimensions = [cells.len() / shape.cells(), shape.cells()];
        Ok(cells.into_pyarray(request.py).reshape(dimensions)?)
    };
    sides.into_iter().map(array).collect()
}

/// Like `Vec::with_capacity`, but raises `MemoryError` instead of aborting the interpreter.
fn with_room(boards: u64, cells: usize) -> PyResult<Vec<u8>> {
    let len = usize::try_from(boards).unwrap_or(usize::MAX).saturating_mul(cells);
    let mut bytes = Vec::new();
    match bytes.try_reserve_exact(len) {
        Ok(()) => Ok(bytes),
        Err(_) => Err(PyMemoryError::new_err(format!("there is no room for {boards} boards"))),
    }
}
