//! One Python board as text, so that the library's parser alone judges boards and their shapes.

use std::borrow::Cow;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyRange, PyString, PyTuple};
use slidebase::{Board, Parser};

use crate::error::{Failure, Result};

/// Up to 12, which is no tile, but which the parser explains well as a blank written wrongly.
const NUMBERS: [&str; 13] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

/// Reads a start and a goal. The rows of either tell the shape of both.
pub fn pair(parser: Parser, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> Result<(Board, Board)> {
    let start = of(start).map_err(|failure| failure.after("start: "))?;
    let goal = of(goal).map_err(|failure| failure.after("goal: "))?;
    Ok(parser.pair(&start, &goal)?)
}

/// A string as it is, and a list, nested lists or an array as `1 2 3 /4 5 6 /7 8 0 /`.
#[inline]
pub fn of<'a>(board: &'a Bound<PyAny>) -> Result<Cow<'a, str>> {
    match board.cast::<PyString>() {
        Ok(text) => Ok(text.to_str().map_or_else(|_| text.to_string_lossy(), Cow::Borrowed)),
        Err(_) => spell(board).map(Cow::Owned),
    }
}

fn spell(board: &Bound<PyAny>) -> Result<String> {
    if let Ok(bytes) = board.cast::<PyBytes>() {
        return Ok(String::from_utf8_lossy(bytes.as_bytes()).into_owned());
    }
    let board = plain(board.clone())?;
    if !is_sequence(&board) {
        let found = describe(&board)?;
        return Err(Failure::input(format!(
            "a board is a string, a list or an array, not {found}"
        )));
    }
    let mut text = String::with_capacity(40);
    let mut widths = None;
    for item in board.try_iter()? {
        let item = plain(item?)?;
        let width = if is_sequence(&item) {
            item.try_iter()?.try_for_each(|cell| write_cell(&plain(cell?)?, &mut text))?;
            text.push('/');
            Some(item.len()?)
        } else {
            write_cell(&item, &mut text)?;
            None
        };
        if *widths.get_or_insert(width) != width {
            return Err(Failure::input("the rows differ in length"));
        }
    }
    Ok(text)
}

fn write_cell(cell: &Bound<PyAny>, text: &mut String) -> Result<()> {
    if !cell.is_instance_of::<PyInt>() || cell.is_instance_of::<PyBool>() {
        let found = describe(cell)?;
        return Err(Failure::input(format!("a cell is an integer, 0 for the blank, not {found}")));
    }
    let Ok(tile) = cell.extract::<i128>() else {
        return Err(Failure::input("no board has so large a tile"));
    };
    let number = usize::try_from(tile).ok().and_then(|tile| NUMBERS.get(tile));
    text.push_str(number.ok_or_else(|| Failure::input(format!("no board has a tile {tile}")))?);
    text.push(' ');
    Ok(())
}

/// Arrays, tensors and their scalars as Python's own lists and numbers.
fn plain(value: Bound<PyAny>) -> PyResult<Bound<PyAny>> {
    if value.is_instance_of::<PyInt>() || is_sequence(&value) {
        return Ok(value);
    }
    value.getattr_opt(intern!(value.py(), "tolist"))?.map_or(Ok(value), |tolist| tolist.call0())
}

fn is_sequence(value: &Bound<PyAny>) -> bool {
    value.is_instance_of::<PyList>()
        || value.is_instance_of::<PyTuple>()
        || value.is_instance_of::<PyRange>()
}

fn describe(value: &Bound<PyAny>) -> PyResult<String> {
    let kind = value.get_type().name()?.to_string();
    let is_missing = matches!(&*kind, "NoneType" | "NAType")
        || kind == "float" && value.extract().is_ok_and(f64::is_nan);
    Ok(if is_missing { format!("a missing value ({value})") } else { kind })
}
