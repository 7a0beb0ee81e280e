//! Playing moves on arrays of boards.

use std::ops::Range;

use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::{Board, Direction, Shape};

use crate::batch::{Batch, array, boards};
use crate::error::{Failure, Result};
use crate::request::Request;

/// The most cells for which the sum in [`Mover::find_blanks`] stays below the blank's part.
const MAX_SUMMED: usize = 49;
const BLANK_SHIFT: usize = 56;

/// `actions` has one for each board.
#[pyfunction]
pub fn step<'py>(
    boards: &Bound<'py, PyAny>,
    actions: PyReadonlyArray1<i64>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.with_move_style(convention, order)?;
    let batch = Batch::boards(&request, boards)?;
    let (mover, cells) = (Mover::new(batch.shape, request.directions()?), batch.shape.cells());
    let (actions, mut blanks) = (actions.as_slice().map_err(PyErr::from)?, Vec::new());
    array(request.py, &[batch.len, cells], |out| {
        batch.chunks(|chunk| {
            let out = &mut out[chunk.rows.start * cells..chunk.rows.end * cells];
            mover.find_blanks(chunk.starts, &mut blanks)?;
            out.copy_from_slice(chunk.starts);
            mover.play(out, &blanks, actions[chunk.rows.clone()].iter().copied());
            check_actions(actions, chunk.rows)
        })
    })
}

fn check_actions(actions: &[i64], mut rows: Range<usize>) -> Result<()> {
    // One of the terms is negative for an invalid action. Without an early exit, this is vectorized.
    let sign = |action: i64| action.wrapping_add(1) | 3i64.wrapping_sub(action);
    if actions[rows.clone()].iter().fold(0, |errors, &action| errors | sign(action)) >= 0 {
        return Ok(());
    }
    let row = rows.find(|&row| sign(actions[row]) < 0).expect("one is bad");
    let found = actions[row];
    Err(Failure::input(format!("row {row}: an action is 0 to 3, or -1 for none, not {found}")))
}

#[pyfunction]
pub fn legal_moves<'py>(
    boards: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: &str,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.with_move_style(convention, order)?;
    let batch = Batch::boards(&request, boards)?;
    let (mover, mut blanks) = (Mover::new(batch.shape, request.directions()?), Vec::new());
    array(request.py, &[batch.len, 4], |out: &mut [bool]| {
        batch.chunks(|chunk| {
            mover.find_blanks(chunk.starts, &mut blanks)?;
            for (mask, &blank) in out.as_chunks_mut().0[chunk.rows].iter_mut().zip(&blanks) {
                let [moves @ .., _] = mover.targets[usize::from(blank)];
                *mask = moves.map(|target| target != blank);
            }
            Ok(())
        })
    })
}

/// Moves the blanks of boards whose cells lie side by side.
pub struct Mover {
    shape: Shape,
    /// By the blank's cell and the action, where it goes. It stays at the edge, and for a fifth
    /// action, which stands for -1.
    targets: Vec<[u8; 5]>,
}

impl Mover {
    pub fn new(shape: Shape, directions: [Direction; 4]) -> Self {
        let (cells, cols) = (shape.cells() as u8, shape.cols() as u8);
        let target = |cell: u8, action: usize| match directions.get(action) {
            Some(Direction::Up) if cell >= cols => cell - cols,
            Some(Direction::Down) if cell + cols < cells => cell + cols,
            Some(Direction::Left) if !cell.is_multiple_of(cols) => cell - 1,
            Some(Direction::Right) if !(cell + 1).is_multiple_of(cols) => cell + 1,
            _ => cell,
        };
        let targets = (0..cells).map(|cell| std::array::from_fn(|action| target(cell, action)));
        Self { shape, targets: targets.collect() }
    }

    /// Finds each board's blank, and fails if any board is invalid.
    pub fn find_blanks(&self, cells: &[u8], blanks: &mut Vec<u8>) -> Result<()> {
        blanks.resize(cells.len() / self.shape.cells(), 0);
        // A constant length unrolls the loop, for the shapes that most training uses.
        let are_boards = match self.shape.cells() {
            9 => sum_cells(9, cells, blanks),
            16 => sum_cells(16, cells, blanks),
            len @ ..=MAX_SUMMED => sum_cells(len, cells, blanks),
            _ => {
                let found = boards(self.shape, cells)?;
                *blanks = found.iter().map(Board::blank).map(|blank| blank as u8).collect();
                true
            }
        };
        if are_boards { Ok(()) } else { Err(Failure::input("a row is not a valid board")) }
    }

    #[inline]
    pub fn play(&self, boards: &mut [u8], blanks: &[u8], actions: impl Iterator<Item = i64>) {
        let boards = boards.chunks_exact_mut(self.shape.cells());
        for ((board, &blank), action) in boards.zip(blanks).zip(actions) {
            let target = self.targets[usize::from(blank)][(action as usize).min(4)];
            board[usize::from(blank)] = board[usize::from(target)];
            board[usize::from(target)] = 0;
        }
    }
}

/// Checks boards and finds their blanks, with a lookup and an addition for each cell.
///
/// Each tile adds its own power of two. `len` such powers sum to `len` ones only if each is there
/// once. The blank also adds the index of its cell, in the top byte.
#[inline(always)]
fn sum_cells(len: usize, cells: &[u8], blanks: &mut [u8]) -> bool {
    static TERMS: [[u64; 256]; MAX_SUMMED] = {
        let (mut terms, mut at) = ([[0; 256]; MAX_SUMMED], 0);
        while at < MAX_SUMMED * MAX_SUMMED {
            let (cell, tile) = (at / MAX_SUMMED, at % MAX_SUMMED);
            terms[cell][tile] =
                1 << tile | if tile == 0 { (cell as u64) << BLANK_SHIFT } else { 0 };
            at += 1;
        }
        terms
    };
    let mut errors = 0;
    for (board, blank) in cells.chunks_exact(len).zip(blanks) {
        let terms = board.iter().zip(&TERMS).map(|(&tile, by_tile)| by_tile[usize::from(tile)]);
        let sum = terms.fold(0, u64::wrapping_add);
        *blank = (sum >> BLANK_SHIFT) as u8;
        errors |= sum ^ ((1 << len) - 1);
    }
    errors << (64 - BLANK_SHIFT) == 0
}
