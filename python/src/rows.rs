//! Many boards, from an array or a list, as the packed cells that the kernel reads.

use std::ops::{BitOr, Range};

use numpy::ndarray::{ArrayView3, Axis, Ix3};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use slidebase::{Board, Given, Parser, Shape};

use crate::error::{Failure, Result};
use crate::given::{self, Form};

/// Replaces a value that cannot be a cell, so that its row is rejected.
const NO_TILE: u8 = u8::MAX;

/// Boards that can be read without the GIL.
pub trait Rows: Sync {
    /// The cells of these rows, side by side, in `buffer` unless they are so already.
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8];
}

/// Which side of a question some rows are. Only a goal may be given by name.
#[derive(Clone, Copy)]
enum Side {
    Start,
    Goal,
}

type Job<'a, T> = &'a mut dyn FnMut(&dyn Rows, Option<&dyn Rows>) -> Result<T>;

/// Calls `job` with the starts and any goals. Each is a list, or an aligned integer array in native byte
/// order.
pub fn with_rows<T>(
    starts: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    shape: Shape,
    job: Job<T>,
) -> Result<T> {
    let Some(goals) = goals else {
        return with_side(starts, shape, Side::Start, &mut |starts| job(starts, None));
    };
    if starts.is_instance_of::<PyList>() && goals.is_instance_of::<PyList>() {
        let starts = &ListRows::copy(starts, shape, Side::Start)?;
        let goals = &ListRows::copy(goals, shape, Side::Goal)?;
        let [starts, goals] = [starts, goals].map(|own| PairedRows::new(own, starts, goals));
        return job(&starts, Some(&goals));
    }
    with_side(starts, shape, Side::Start, &mut |starts| {
        with_side(goals, shape, Side::Goal, &mut |goals| job(starts, Some(goals)))
    })
}

fn with_side<T>(
    boards: &Bound<PyAny>,
    shape: Shape,
    side: Side,
    job: &mut dyn FnMut(&dyn Rows) -> Result<T>,
) -> Result<T> {
    macro_rules! try_types {
        ($($integer:ty)*) => {$(
            if let Ok(array) = boards.cast::<PyArrayDyn<$integer>>() {
                return with_array(array, job);
            }
        )*};
    }
    try_types!(u8 i64 i8 i16 i32 u16 u32 u64);
    job(&ListRows::copy(boards, shape, side)?)
}

fn with_array<I: Integer, T>(
    array: &Bound<PyArrayDyn<I>>,
    job: &mut dyn FnMut(&dyn Rows) -> Result<T>,
) -> Result<T> {
    let array = array.try_readonly().map_err(PyErr::from)?;
    let view = array.as_array();
    let view = if view.ndim() == 2 { view.insert_axis(Axis(1)) } else { view };
    let view = view.into_dimensionality::<Ix3>();
    job(&view.map_err(|_| Failure::input("an array of boards has 2 or 3 dimensions"))?)
}

trait Integer: Element + Copy + Default + BitOr<Output = Self> + TryInto<u8> {
    fn low_byte(self) -> u8;

    fn as_bytes(_values: &[Self]) -> Option<&[u8]> {
        None
    }

    fn cell(self) -> u8 {
        self.try_into().unwrap_or(NO_TILE)
    }
}

impl Integer for u8 {
    fn low_byte(self) -> u8 {
        self
    }

    fn as_bytes(values: &[u8]) -> Option<&[u8]> {
        Some(values)
    }
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        impl Integer for $integer {
            fn low_byte(self) -> u8 {
                self as u8
            }
        }
    )*};
}
integers!(i8 i16 i32 i64 u16 u32 u64);

impl<I: Integer> Rows for ArrayView3<'_, I> {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        let boards = self.slice_axis(Axis(0), rows.into());
        let packed = boards.to_slice();
        if let Some(bytes) = packed.and_then(I::as_bytes) {
            return bytes;
        }
        buffer.resize(boards.len(), 0);
        if packed.is_some_and(|values| narrow(values, buffer)) {
            return buffer;
        }
        // Cell by cell, down all the boards: a long inner loop whatever the strides.
        let (_, height, width) = boards.dim();
        for (at, values) in boards.lanes(Axis(0)).into_iter().enumerate() {
            for (row, board) in buffer.chunks_exact_mut(height * width).enumerate() {
                board[at] = values[row].cell();
            }
        }
        buffer
    }
}

/// Keeps each value's low byte, and returns whether every value fitted. Checking once at the
/// end lets the loop be vectorized.
fn narrow<I: Integer>(values: &[I], cells: &mut [u8]) -> bool {
    let mut bits = I::default();
    for (cell, &value) in cells.iter_mut().zip(values) {
        *cell = value.low_byte();
        bits = bits | value;
    }
    bits.try_into().is_ok()
}

/// A list's boards: copied with the GIL, and parsed without it.
struct ListRows {
    bytes: Vec<u8>,
    boards: Vec<Option<(Form, Range<usize>)>>,
    shape: Shape,
    side: Side,
}

impl ListRows {
    fn copy(list: &Bound<PyAny>, shape: Shape, side: Side) -> Result<Self> {
        let (mut bytes, mut boards) = (Vec::new(), Vec::with_capacity(list.len()?));
        for board in list.try_iter()? {
            list.py().check_signals()?;
            let first = bytes.len();
            boards.push(match given::copy(&board?, &mut bytes) {
                Ok(form) => Some((form, first..bytes.len())),
                // The error is reported later, because an earlier row may be invalid too.
                Err(Failure::Input(_)) => None,
                Err(other) => return Err(other),
            });
        }
        Ok(Self { bytes, boards, shape, side })
    }

    fn given(&self, row: usize) -> Option<Given<'_>> {
        let (form, span) = self.boards.get(row)?.clone()?;
        Some(form.of(&self.bytes[span]))
    }

    fn board(&self, row: usize) -> Option<Board> {
        let parser = Parser::default().shape(self.shape);
        match self.side {
            Side::Start => parser.given_board(self.given(row)?).ok(),
            Side::Goal => parser.given_goal(self.given(row)?).ok(),
        }
    }
}

impl Rows for ListRows {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        pack(rows.map(|row| self.board(row)), self.shape, buffer)
    }
}

/// The starts or the goals, where both are lists. Letters as tiles can only be read in pairs.
struct PairedRows<'a> {
    own: &'a ListRows,
    starts: &'a ListRows,
    goals: &'a ListRows,
    /// Whether one goal serves all, and it is not a board of numbers.
    has_lettered_goal: bool,
}

impl<'a> PairedRows<'a> {
    fn new(own: &'a ListRows, starts: &'a ListRows, goals: &'a ListRows) -> Self {
        let has_lettered_goal = goals.boards.len() == 1 && goals.board(0).is_none();
        Self { own, starts, goals, has_lettered_goal }
    }

    fn board(&self, row: usize) -> Option<Board> {
        if !self.has_lettered_goal
            && let Some(board) = self.own.board(row)
        {
            return Some(board);
        }
        let goal = self.goals.given(if self.goals.boards.len() == 1 { 0 } else { row })?;
        let parser = Parser::default().shape(self.own.shape);
        let (start, goal) = parser.given_pair(self.starts.given(row)?, goal).ok()?;
        Some(match self.own.side {
            Side::Start => start,
            Side::Goal => goal,
        })
    }
}

impl Rows for PairedRows<'_> {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        pack(rows.map(|row| self.board(row)), self.own.shape, buffer)
    }
}

fn pack(boards: impl Iterator<Item = Option<Board>>, shape: Shape, buffer: &mut Vec<u8>) -> &[u8] {
    buffer.clear();
    for board in boards {
        match board {
            Some(board) => buffer.extend(board.cells()),
            None => buffer.extend(std::iter::repeat_n(NO_TILE, shape.cells())),
        }
    }
    buffer
}
