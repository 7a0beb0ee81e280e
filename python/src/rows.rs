//! Many boards, from an array or a list, as the packed cells that the kernel reads.

use std::ops::{BitOr, Range};

use numpy::ndarray::{ArrayView3, Axis, Ix3};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::PyList;
use slidebase::{Board, Given, Parser, Shape};

use crate::error::{Failure, Result};
use crate::given::{self, Form};

/// Stands for whatever cannot be a cell. The kernel refuses its row.
const NO_TILE: u8 = u8::MAX;

/// Boards that can be read without the GIL.
pub trait Rows: Sync {
    /// The cells of these rows, side by side, in `buffer` unless they are so already.
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8];
}

/// Whether rows may be the names of goals.
#[derive(Clone, Copy)]
enum Role {
    Start,
    Goal,
}

type Job<'a, T> = &'a mut dyn FnMut(&dyn Rows, Option<&dyn Rows>) -> Result<T>;

/// Lends `job` the starts and any goals: each a list, or an aligned integer array in native byte
/// order.
pub fn lend<T>(
    starts: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    shape: Shape,
    job: Job<T>,
) -> Result<T> {
    let Some(goals) = goals else {
        return lend_side(starts, shape, Role::Start, &mut |starts| job(starts, None));
    };
    if starts.is_instance_of::<PyList>() && goals.is_instance_of::<PyList>() {
        let starts = &Listed::copy(starts, shape, Role::Start)?;
        let goals = &Listed::copy(goals, shape, Role::Goal)?;
        let [starts, goals] = [starts, goals].map(|own| Paired::new(own, starts, goals));
        return job(&starts, Some(&goals));
    }
    lend_side(starts, shape, Role::Start, &mut |starts| {
        lend_side(goals, shape, Role::Goal, &mut |goals| job(starts, Some(goals)))
    })
}

fn lend_side<T>(
    boards: &Bound<PyAny>,
    shape: Shape,
    role: Role,
    job: &mut dyn FnMut(&dyn Rows) -> Result<T>,
) -> Result<T> {
    macro_rules! try_types {
        ($($integer:ty)*) => {$(
            if let Ok(array) = boards.cast::<PyArrayDyn<$integer>>() {
                return lend_array(array, job);
            }
        )*};
    }
    try_types!(u8 i64 i8 i16 i32 u16 u32 u64);
    job(&Listed::copy(boards, shape, role)?)
}

fn lend_array<I: Integer, T>(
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

/// Keeps each value's low byte, and says whether nothing was lost. One check for all vectorises.
fn narrow<I: Integer>(values: &[I], cells: &mut [u8]) -> bool {
    let mut bits = I::default();
    for (cell, &value) in cells.iter_mut().zip(values) {
        *cell = value.low_byte();
        bits = bits | value;
    }
    bits.try_into().is_ok()
}

/// A list's boards: copied with the GIL, and parsed without it.
struct Listed {
    bytes: Vec<u8>,
    boards: Vec<Option<(Form, Range<usize>)>>,
    shape: Shape,
    role: Role,
}

impl Listed {
    fn copy(list: &Bound<PyAny>, shape: Shape, role: Role) -> Result<Self> {
        let (mut bytes, mut boards) = (Vec::new(), Vec::with_capacity(list.len()?));
        for board in list.try_iter()? {
            list.py().check_signals()?;
            let first = bytes.len();
            boards.push(match given::copy(&board?, &mut bytes) {
                Ok(form) => Some((form, first..bytes.len())),
                // To be refused in its turn: an earlier row may be bad too.
                Err(Failure::Input(_)) => None,
                Err(other) => return Err(other),
            });
        }
        Ok(Self { bytes, boards, shape, role })
    }

    fn given(&self, row: usize) -> Option<Given<'_>> {
        let (form, span) = self.boards.get(row)?.clone()?;
        Some(form.of(&self.bytes[span]))
    }

    fn board(&self, row: usize) -> Option<Board> {
        let parser = Parser::default().shape(self.shape);
        match self.role {
            Role::Start => parser.given_board(self.given(row)?).ok(),
            Role::Goal => parser.given_goal(self.given(row)?).ok(),
        }
    }
}

impl Rows for Listed {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        pack(rows.map(|row| self.board(row)), self.shape, buffer)
    }
}

/// One of two lists. Tiles that are letters have a meaning only beside the other's.
struct Paired<'a> {
    own: &'a Listed,
    starts: &'a Listed,
    goals: &'a Listed,
    /// Whether one goal serves all, and it is no board by itself.
    has_lettered_goal: bool,
}

impl<'a> Paired<'a> {
    fn new(own: &'a Listed, starts: &'a Listed, goals: &'a Listed) -> Self {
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
        Some(match self.own.role {
            Role::Start => start,
            Role::Goal => goal,
        })
    }
}

impl Rows for Paired<'_> {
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
