//! Many boards at once: lookups chunk by chunk on the calling thread, and searches on all cores.

use std::ops::Range;

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use slidebase::request::Options;
use slidebase::{Board, Parser, Shape, Solver};

use crate::error::{Failure, Result};
use crate::request::Request;
use crate::rows::{self, Rows};
use crate::{given, work};

/// Rows at a time: few enough that their packed cells stay in the cache.
const CHUNK: usize = 2048;

/// Boards of one shape: alone, or as starts with one goal for each or one for all.
pub struct Batch<'a, 'py> {
    request: &'a Request<'py>,
    starts: &'a Bound<'py, PyAny>,
    goals: Option<&'a Bound<'py, PyAny>>,
    one_goal: bool,
    pub len: usize,
    pub shape: Shape,
}

/// Some rows, as cells side by side. They have not been validated.
pub struct Chunk<'a> {
    pub rows: Range<usize>,
    pub starts: &'a [u8],
    /// One goal for all, one for each start, or none.
    pub goals: &'a [u8],
}

impl<'a, 'py> Batch<'a, 'py> {
    pub fn pairs(
        request: &'a Request<'py>,
        starts: &'a Bound<'py, PyAny>,
        goals: &'a Bound<'py, PyAny>,
    ) -> Result<Self> {
        let (len, goal_count) = (starts.len()?, goals.len()?);
        if goal_count != 1 && goal_count != len {
            return Err(Failure::input(format!(
                "starts has {len} boards but goals has {goal_count}: give one goal, or one for \
                 each start"
            )));
        }
        Self::new(request, starts, Some(goals), goal_count == 1)
    }

    pub fn boards(request: &'a Request<'py>, boards: &'a Bound<'py, PyAny>) -> Result<Self> {
        Self::new(request, boards, None, false)
    }

    fn new(
        request: &'a Request<'py>,
        starts: &'a Bound<'py, PyAny>,
        goals: Option<&'a Bound<'py, PyAny>>,
        one_goal: bool,
    ) -> Result<Self> {
        let (len, shape) = (starts.len()?, request.default_shape());
        let mut batch = Self { request, starts, goals, one_goal, len, shape };
        if len > 0 {
            batch.shape = batch.read(request.parser(), 0)?.shape();
        }
        request.check_fit(batch.shape)?;
        Ok(batch)
    }

    /// The start in `row`, from the caller's own values, if both it and its goal are valid.
    fn read(&self, parser: Parser, row: usize) -> Result<Board> {
        let start = self.starts.get_item(row)?;
        let Some(goals) = self.goals else {
            let board = given::board(parser, &start);
            return board.map_err(|failure| failure.with_prefix(&format!("row {row}: ")));
        };
        let pair =
            given::pair(parser, &start, &goals.get_item(if self.one_goal { 0 } else { row })?);
        pair.map(|(start, _)| start).map_err(|failure| failure.with_prefix(&format!("row {row}, ")))
    }

    /// Hands each chunk to `answer`, with the GIL released. It must fail on an invalid board.
    pub fn chunks(&self, mut answer: impl FnMut(Chunk) -> Result<()> + Send) -> Result<()> {
        let (len, shape, one_goal) = (self.len, self.shape, self.one_goal);
        let mut bad_row = None;
        let mut each_chunk = |starts: &dyn Rows, goals: Option<&dyn Rows>| {
            work::without_gil(self.request.py, |signals| {
                let (mut start_buffer, mut goal_buffer) = (Vec::new(), Vec::new());
                for first in (0..len).step_by(CHUNK) {
                    let rows = first..len.min(first + CHUNK);
                    let starts = starts.cells(rows.clone(), &mut start_buffer);
                    let goal_rows = if one_goal { 0..1 } else { rows.clone() };
                    let goals =
                        goals.map_or(&[][..], |goals| goals.cells(goal_rows, &mut goal_buffer));
                    answer(Chunk { rows, starts, goals }).inspect_err(|_| {
                        let bad = [starts, goals].map(|side| first_bad(shape, side));
                        bad_row = bad.into_iter().flatten().min().map(|row| first + row);
                    })?;
                    signals.check()?;
                }
                Ok(())
            })
        };
        let outcome = rows::with_rows(self.starts, self.goals, shape, &mut each_chunk);
        // `answer` saw only bytes. Reading the caller's own values again gives a better message.
        if let (Err(Failure::Input(_)), Some(row)) = (&outcome, bad_row) {
            self.read(Parser::default().shape(shape), row)?;
        }
        outcome
    }

    /// Hands all rows to `answer`. Lookups are done chunk by chunk on this thread. Searches are done
    /// in the background as one chunk, so that they can use all cores.
    pub fn answer(
        &self,
        mut answer: impl FnMut(&Solver, Chunk) -> Result<()> + Send,
    ) -> Result<()> {
        let (solver, shape, one_goal) =
            (self.request.prepare(self.shape)?, self.shape, self.one_goal);
        if solver.is_instant(shape) {
            let solver = solver.threads(1);
            return self.chunks(|chunk| answer(&solver, chunk));
        }
        // Validate every row first, so that no invalid one turns up after hours of searching.
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        self.chunks(|chunk| {
            boards(shape, chunk.starts).and(boards(shape, chunk.goals))?;
            starts.extend_from_slice(chunk.starts);
            if goals.is_empty() || !one_goal {
                goals.extend_from_slice(chunk.goals);
            }
            Ok(())
        })?;
        let all = Chunk { rows: 0..self.len, starts: &starts, goals: &goals };
        work::in_background(self.request.py, &solver, |solver| answer(solver, all))
    }

    /// Calls `answer(options, solver, row, start, goal)` for each pair.
    pub fn each<T: Send>(
        &self,
        answer: impl Fn(&Options, &Solver, usize, &Board, &Board) -> slidebase::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (options, shape, mut answers) =
            (&self.request.options, self.shape, Vec::with_capacity(self.len));
        self.answer(|solver, chunk| {
            let (starts, goals) = (boards(shape, chunk.starts)?, boards(shape, chunk.goals)?);
            answers.extend(solver.each(&starts, &goals, |at, start, goal| {
                answer(options, solver, chunk.rows.start + at, start, goal)
            })?);
            Ok(())
        })?;
        Ok(answers)
    }
}

pub fn boards(shape: Shape, cells: &[u8]) -> slidebase::Result<Vec<Board>> {
    cells.chunks(shape.cells()).map(|cells| Board::new(shape, cells)).collect()
}

fn first_bad(shape: Shape, cells: &[u8]) -> Option<usize> {
    cells.chunks(shape.cells()).position(|board| Board::new(shape, board).is_err())
}

/// A new array, which `fill` gets as zeros. NumPy allocates it: that asks for huge pages, and
/// raises `MemoryError` where Rust would abort the interpreter.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    dimensions: &[usize],
    fill: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Bound<'py, PyAny>> {
    static ZEROS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let zeros = ZEROS.import(py, "numpy", "zeros")?.call1((dimensions, T::get_dtype(py)))?;
    let mut array = zeros.cast::<PyArrayDyn<T>>().map_err(PyErr::from)?.readwrite();
    fill(array.as_slice_mut().map_err(PyErr::from)?)?;
    Ok(zeros)
}
