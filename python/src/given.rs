//! One Python board as the text or the cells that the library's parser takes.

use std::io::Write;

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyList, PyRange, PyString, PyTuple};
use slidebase::request::{Given, Question};
use slidebase::{Board, Parser};

use crate::error::{Failure, Result};

const MAX_CELLS: usize = 100;

/// What the bytes of a board are.
#[derive(Clone, Copy)]
pub enum Form {
    Text,
    Cells,
    Rows { cols: usize },
}

impl Form {
    #[inline]
    pub fn of(self, bytes: &[u8]) -> Given<'_> {
        match self {
            Self::Text => Given::Text(str::from_utf8(bytes).expect("only strings are copied")),
            Self::Cells => Given::Cells(bytes),
            Self::Rows { cols } => Given::Rows { cells: bytes, cols },
        }
    }
}

/// Reads a start and a goal. The rows of either tell the shape of both.
#[inline]
pub fn question(parser: Parser, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> Result<Question> {
    let (mut start_bytes, mut goal_bytes) = (Vec::new(), Vec::new());
    let start = read(start, &mut start_bytes).map_err(|failure| failure.with_prefix("start: "))?;
    let goal = read(goal, &mut goal_bytes).map_err(|failure| failure.with_prefix("goal: "))?;
    Ok(Question::read(&parser, start, goal)?)
}

pub fn board(parser: Parser, board: &Bound<PyAny>) -> Result<Board> {
    Ok(read(board, &mut Vec::new())?.board(&parser)?)
}

pub fn goal(parser: Parser, goal: &Bound<PyAny>) -> Result<Board> {
    let read = || -> Result<_> { Ok(read(goal, &mut Vec::new())?.goal(&parser)?) };
    read().map_err(|failure| failure.with_prefix("goal: "))
}

/// Borrows a string, and copies any other board into `buffer`.
#[inline]
fn read<'a>(board: &'a Bound<PyAny>, buffer: &'a mut Vec<u8>) -> Result<Given<'a>> {
    match board.cast::<PyString>().ok().and_then(|text| text.to_str().ok()) {
        Some(text) => Ok(Given::Text(text)),
        None => Ok(copy(board, buffer)?.of(buffer)),
    }
}

/// Appends a board to `out`.
pub fn copy(board: &Bound<PyAny>, out: &mut Vec<u8>) -> Result<Form> {
    if let Ok(text) = board.cast::<PyString>() {
        out.extend(text.to_str().map_or_else(|_| text.to_string_lossy(), Into::into).as_bytes());
        return Ok(Form::Text);
    }
    if let Ok(bytes) = board.cast::<PyBytes>() {
        out.extend(String::from_utf8_lossy(bytes.as_bytes()).as_bytes());
        return Ok(Form::Text);
    }
    let board = plain(board.clone())?;
    if is_sequence(&board) {
        let first = out.len();
        return copy_cells(&board, out).or_else(|failure| {
            out.truncate(first);
            out.extend(as_text(&board).ok_or(failure)?.as_bytes());
            Ok(Form::Text)
        });
    }
    // The digits of a number such as 283104765 are a notation, so the parser must see them.
    // A small number is more likely a single tile, given by mistake.
    if let Some(digits) = board.extract::<u64>().ok().filter(|&number| number > MAX_CELLS as u64) {
        write!(out, "{digits}").map_err(PyErr::from)?;
        return Ok(Form::Text);
    }
    let found = describe(&board)?;
    Err(Failure::input(format!("a board is a string, a list or an array, not {found}")))
}

fn copy_cells(board: &Bound<PyAny>, out: &mut Vec<u8>) -> Result<Form> {
    let (mut widths, rows) = (None, board.len()?);
    for item in board.try_iter()? {
        let item = plain(item?)?;
        let width = is_sequence(&item).then(|| item.len()).transpose()?;
        if *widths.get_or_insert(width) != width {
            return Err(Failure::input("the rows differ in length"));
        }
        match width {
            // Placeholders, so that the error is about the size and not about a large tile.
            _ if rows.saturating_mul(width.unwrap_or(1)) > MAX_CELLS => {
                out.extend(std::iter::repeat_n(1, width.unwrap_or(1)));
            }
            Some(_) => {
                for cell in item.try_iter()? {
                    out.push(tile(&plain(cell?)?)?);
                }
            }
            None => out.push(tile(&item)?),
        }
    }
    Ok(widths.flatten().map_or(Form::Cells, |cols| Form::Rows { cols }))
}

/// A list as text, which can also hold tiles above 255, letters, `"_"` for the blank and `"?"`. Returns
/// `None` unless it has a blank or a `?`, and nothing but cells.
pub fn as_text(board: &Bound<PyAny>) -> Option<String> {
    let items = |list: &Bound<'_, PyAny>| -> Option<Vec<_>> {
        list.try_iter()
            .ok()?
            .take(MAX_CELLS + 1)
            .map(|item| plain(item.ok()?).ok().map(Bound::unbind))
            .collect()
    };
    let (py, mut has_blank) = (board.py(), false);
    let mut cell = |cell: &Py<PyAny>| {
        let cell = Some(cell.bind(py)).filter(|cell| !cell.is_instance_of::<PyBool>())?;
        let may_be_blank = |symbol: &char| "_.xX*?".contains(*symbol);
        let symbol = cell
            .extract::<char>()
            .ok()
            .filter(|own| may_be_blank(own) || own.is_ascii_alphabetic());
        let text =
            symbol.map(String::from).or_else(|| Some(cell.extract::<u64>().ok()?.to_string()))?;
        has_blank |= symbol.as_ref().is_some_and(may_be_blank) || text == "0";
        Some(text)
    };
    let mut row = |cells: &[Py<PyAny>]| {
        Some(cells.iter().map(&mut cell).collect::<Option<Vec<_>>>()?.join(","))
    };
    let outer = items(board)?;
    let text = if outer.iter().all(|item| is_sequence(item.bind(py))) {
        let rows = outer.iter().map(|cells| row(&items(cells.bind(py))?));
        rows.collect::<Option<Vec<_>>>()?.join("/")
    } else {
        row(&outer)?
    };
    has_blank.then(|| format!("[{text}]"))
}

fn tile(cell: &Bound<PyAny>) -> Result<u8> {
    if !cell.is_instance_of::<PyInt>() || cell.is_instance_of::<PyBool>() {
        let found = describe(cell)?;
        return Err(Failure::input(format!("a cell is an integer, 0 for the blank, not {found}")));
    }
    cell.extract().map_err(|_| match cell.extract::<i128>() {
        Ok(-1) => Failure::input("no board has a tile -1: if it is the blank, give blank=-1"),
        Ok(tile) => Failure::input(format!("no board has a tile {tile}")),
        Err(_) => Failure::input("no board has so large a tile"),
    })
}

/// Arrays, columns, tensors and their scalars as Python's own lists and numbers.
fn plain(value: Bound<PyAny>) -> PyResult<Bound<PyAny>> {
    if value.is_instance_of::<PyInt>() || is_sequence(&value) {
        return Ok(value);
    }
    // NumPy's name for it, and that of Polars.
    let py = value.py();
    for name in [intern!(py, "tolist"), intern!(py, "to_list")] {
        if let Some(convert) = value.getattr_opt(name)? {
            return convert.call0();
        }
    }
    Ok(value)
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
