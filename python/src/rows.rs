//! Many boards, from an array, a column or a list, as the packed cells that the kernel reads.

use std::ops::{BitOr, Range};

use numpy::ndarray::{ArrayView3, Axis, Ix3};
use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use slidebase::Shape;
use slidebase::batch::frame::Packer;

use crate::arrow::ArrowColumn;
use crate::error::{Failure, Result};
use crate::given::{self, Form};

/// Boards that can be read without the GIL.
pub trait Rows: Sync {
    /// The cells of these rows, side by side, in `buffer` unless they are so already. They are not
    /// valid for a board that cannot be read by itself, such as one with letters as tiles.
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8];
}

type Job<'a, T> = &'a mut dyn FnMut(&dyn Rows, Option<&dyn Rows>) -> Result<T>;

/// Calls `job` with the starts and any goals. Each is a list, an [`ArrowColumn`], or an aligned
/// integer array in native byte order.
pub fn with_rows<T>(
    starts: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    shape: Shape,
    job: Job<T>,
) -> Result<T> {
    with_side(starts, Packer { shape, reads_goals: false }, &mut |starts| match goals {
        Some(goals) => with_side(goals, Packer { shape, reads_goals: true }, &mut |goals| {
            job(starts, Some(goals))
        }),
        None => job(starts, None),
    })
}

fn with_side<T>(
    boards: &Bound<PyAny>,
    packer: Packer,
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
    match boards.cast::<ArrowColumn>() {
        Ok(column) => job(&ColumnRows { column: column.get(), packer }),
        Err(_) => job(&ListRows::copy(boards, packer)?),
    }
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

pub trait Integer: Element + Copy + Default + BitOr<Output = Self> + TryInto<u8> {
    fn low_byte(self) -> u8;

    fn as_bytes(_values: &[Self]) -> Option<&[u8]> {
        None
    }

    fn cell(self) -> u8 {
        self.try_into().unwrap_or(Packer::NO_TILE)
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
        if let Some(values) = boards.to_slice() {
            return I::as_bytes(values).unwrap_or_else(|| {
                buffer.clear();
                append_cells(values, buffer);
                buffer
            });
        }
        buffer.resize(boards.len(), 0);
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

/// Appends each value as a cell.
pub fn append_cells<I: Integer>(values: &[I], cells: &mut Vec<u8>) {
    // Checking only at the end that every value fitted lets the loop be vectorized.
    let (first, mut bits) = (cells.len(), I::default());
    cells.extend(values.iter().map(|&value| {
        bits = bits | value;
        value.low_byte()
    }));
    if bits.try_into().is_err() {
        cells[first..].iter_mut().zip(values).for_each(|(cell, value)| *cell = value.cell());
    }
}

struct ColumnRows<'a> {
    column: &'a ArrowColumn,
    packer: Packer,
}

impl Rows for ColumnRows<'_> {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        self.column.write_cells(rows, self.packer, buffer);
        buffer
    }
}

/// A list's boards: copied with the GIL, and parsed without it.
struct ListRows {
    bytes: Vec<u8>,
    boards: Vec<Option<(Form, Range<usize>)>>,
    packer: Packer,
}

impl ListRows {
    fn copy(list: &Bound<PyAny>, packer: Packer) -> Result<Self> {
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
        Ok(Self { bytes, boards, packer })
    }
}

impl Rows for ListRows {
    fn cells<'a>(&'a self, rows: Range<usize>, buffer: &'a mut Vec<u8>) -> &'a [u8] {
        buffer.clear();
        let board = |row: usize| {
            let (form, span) = self.boards.get(row)?.clone()?;
            Some(form.of(&self.bytes[span]))
        };
        self.packer.pack_all(&Vec::from_iter(rows.map(board)), buffer);
        buffer
    }
}
