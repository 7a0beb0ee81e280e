//! Many boards, from an array or a list, as the packed cells that the kernel reads.

use std::ops::{BitOr, Range};

use numpy::ndarray::{ArrayView3, Axis, Ix3};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use slidebase::{Board, Parser, Shape};

use crate::error::{Failure, Result};
use crate::text;

/// Stands for whatever cannot be a cell. The kernel refuses its row.
const NO_TILE: u8 = u8::MAX;

/// Boards that can be read without the GIL.
pub trait Rows: Sync {
    /// The cells of these rows, side by side, in `buffer` unless they are so already.
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8];
}

/// Whether rows may be the names of goals.
#[derive(Clone, Copy)]
pub enum Role {
    Start,
    Goal,
}

/// Lends `job` the rows of an aligned integer array in native byte order, or of a list.
pub fn lend<T>(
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
    job(&Texts::copy(boards, shape, role)?)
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

/// A list's boards as text: copied with the GIL, and parsed without it.
struct Texts {
    text: String,
    /// Where each board begins, and the last one ends.
    bounds: Vec<usize>,
    shape: Shape,
    role: Role,
}

impl Texts {
    fn copy(boards: &Bound<PyAny>, shape: Shape, role: Role) -> Result<Self> {
        let (mut text, mut bounds) = (String::new(), vec![0]);
        for board in boards.try_iter()? {
            match text::of(&board?) {
                Ok(board) => text.push_str(&board),
                // Left empty, to be refused in its turn: an earlier row may be bad too.
                Err(Failure::Input(_)) => {}
                Err(other) => return Err(other),
            }
            bounds.push(text.len());
        }
        Ok(Self { text, bounds, shape, role })
    }

    fn board(&self, row: usize) -> Option<Board> {
        let text = &self.text[*self.bounds.get(row)?..*self.bounds.get(row + 1)?];
        let parser = Parser::default().shape(self.shape);
        match self.role {
            Role::Start => parser.board(text).ok(),
            Role::Goal => parser.goal(text).ok(),
        }
    }
}

impl Rows for Texts {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        for row in rows {
            match self.board(row) {
                Some(board) => buffer.extend(board.cells()),
                None => buffer.extend(std::iter::repeat_n(NO_TILE, self.shape.cells())),
            }
        }
        buffer
    }
}
