//! Many boards at once: lookups chunk by chunk on the calling thread, and searches on all cores.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::RwLock;

use numpy::{Element, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;
use slidebase::request::{Options, Question};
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
    given: GivenBoards<'a>,
    pub len: usize,
    pub shape: Shape,
    /// Whether the answers are too slow for this thread, even if they need only lookups.
    pub is_slow: bool,
    pub renumbered: Renumbered,
}

/// The questions that have other tiles than the usual numbers, or a partial goal, by their rows. A
/// [`Chunk`] has only the renumbered cells of those. In place of a partial goal it has the start again.
#[derive(Default)]
pub struct Renumbered(RwLock<HashMap<usize, Question>>);

impl Renumbered {
    pub fn get(&self, row: usize) -> Option<Question> {
        self.0.read().expect("no thread panics with the lock").get(&row).cloned()
    }

    fn note(&self, row: usize, question: Question) {
        if !question.has_usual_tiles() || question.goal.board().is_none() {
            self.0.write().expect("no thread panics with the lock").insert(row, question);
        }
    }
}

/// The caller's own values.
#[derive(Clone, Copy)]
struct GivenBoards<'a> {
    starts: &'a Py<PyAny>,
    goals: Option<&'a Py<PyAny>>,
    one_goal: bool,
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
        let (starts, goals, len) =
            (starts.as_unbound(), goals.map(Bound::as_unbound), starts.len()?);
        let given = GivenBoards { starts, goals, one_goal };
        let shape = match len {
            0 => request.default_shape(),
            _ => given.read(request.py, request.parser(), 0)?.start.shape(),
        };
        request.check_fit(shape)?;
        Ok(Self { request, given, len, shape, is_slow: false, renumbered: Renumbered::default() })
    }

    /// Hands each chunk to `answer`, with the GIL released. It must fail on an invalid board, and may
    /// then get the same rows again.
    pub fn chunks(&self, mut answer: impl FnMut(Chunk) -> Result<()> + Send) -> Result<()> {
        let (py, given, len, shape) = (self.request.py, self.given, self.len, self.shape);
        let renumbered = &self.renumbered;
        let mut each_chunk = |starts: &dyn Rows, goals: Option<&dyn Rows>| {
            work::without_gil(py, |signals| {
                let (mut start_buffer, mut goal_buffer) = (Vec::new(), Vec::new());
                for first in (0..len).step_by(CHUNK) {
                    let rows = first..len.min(first + CHUNK);
                    let starts = starts.cells(rows.clone(), &mut start_buffer);
                    let goal_rows = if given.one_goal { 0..1 } else { rows.clone() };
                    let goals =
                        goals.map_or(&[][..], |goals| goals.cells(goal_rows, &mut goal_buffer));
                    match answer(Chunk { rows: rows.clone(), starts, goals }) {
                        // The caller's own values give a better message, or may be valid as pairs.
                        Err(Failure::Input(_))
                            if boards(shape, starts).and(boards(shape, goals)).is_err() =>
                        {
                            let (starts, goals) = Python::attach(|py| {
                                given.cells(py, shape, rows.clone(), renumbered)
                            })?;
                            answer(Chunk { rows, starts: &starts, goals: &goals })?;
                        }
                        outcome => outcome?,
                    }
                    signals.check()?;
                }
                Ok(())
            })
        };
        let goals = given.goals.map(|goals| goals.bind(py));
        rows::with_rows(given.starts.bind(py), goals, shape, &mut each_chunk)
    }

    /// Hands all rows to `answer`. Lookups are done chunk by chunk on this thread. Searches are done
    /// in the background as one chunk, so that they can use all cores.
    pub fn answer(
        &self,
        mut answer: impl FnMut(&Solver, Chunk) -> Result<()> + Send,
    ) -> Result<()> {
        let (solver, shape) = (self.request.prepare(self.shape)?, self.shape);
        if solver.is_instant(shape) && !self.is_slow {
            let solver = solver.threads(1);
            return self.chunks(|chunk| answer(&solver, chunk));
        }
        // Validate every row first, so that no invalid one turns up after hours of searching.
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        self.chunks(|chunk| {
            boards(shape, chunk.starts).and(boards(shape, chunk.goals))?;
            starts.extend_from_slice(chunk.starts);
            goals.extend(chunk.goals.iter().cycle().take(chunk.starts.len()));
            Ok(())
        })?;
        let all = Chunk { rows: 0..self.len, starts: &starts, goals: &goals };
        work::in_background(self.request.py, &solver, |solver| answer(solver, all))
    }

    /// Calls `answer(options, solver, row, question)` for each pair.
    pub fn each<T: Send>(
        &self,
        answer: impl Fn(&Options, &Solver, usize, &Question) -> slidebase::Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let (options, shape, mut answers) =
            (&self.request.options, self.shape, Vec::with_capacity(self.len));
        let renumbered = &self.renumbered;
        self.answer(|solver, chunk| {
            let (starts, goals) = (boards(shape, chunk.starts)?, boards(shape, chunk.goals)?);
            answers.extend(solver.each(starts.len(), |at| {
                let (start, goal) = (starts[at], goals[at % goals.len()]);
                let row = chunk.rows.start + at;
                let question = renumbered.get(row).unwrap_or_else(|| Question::new(start, goal));
                question.goal.board().map(|_| answer(options, solver, row, &question)).transpose()
            })?);
            Ok(())
        })?;
        self.partial(answer)?.into_iter().for_each(|(row, own)| answers[row] = Some(own));
        Ok(answers.into_iter().flatten().collect())
    }

    /// Once all chunks have been read, does the same for each row that has a partial goal. Returns
    /// those rows with their answers.
    pub fn partial<T: Send>(
        &self,
        answer: impl Fn(&Options, &Solver, usize, &Question) -> slidebase::Result<T> + Sync,
    ) -> Result<Vec<(usize, T)>> {
        let questions = self.renumbered.0.read().expect("no thread panics with the lock");
        if questions.values().all(|question| question.goal.board().is_some()) {
            return Ok(Vec::new());
        }
        let (questions, len) = (&*questions, self.len);
        let answers = self.request.ask_in_background(self.shape, |options, solver| {
            solver.each(len, |row| {
                let partial = questions.get(&row).filter(|own| own.goal.board().is_none());
                partial.map(|own| Ok((row, answer(options, solver, row, own)?))).transpose()
            })
        })?;
        Ok(answers.into_iter().flatten().collect())
    }
}

impl GivenBoards<'_> {
    /// The question in `row`. A board that has no goal is its own.
    fn read(self, py: Python, parser: Parser, row: usize) -> Result<Question> {
        let start = self.starts.bind(py).get_item(row)?;
        let Some(goals) = self.goals else {
            let board = given::board(parser, &start).map(|board| Question::new(board, board));
            return board.map_err(|failure| failure.with_prefix(&format!("row {row}: ")));
        };
        let goal = goals.bind(py).get_item(if self.one_goal { 0 } else { row })?;
        let question = given::question(parser, &start, &goal);
        question.map_err(|failure| failure.with_prefix(&format!("row {row}, ")))
    }

    /// The starts and the goals of a [`Chunk`], read one row at a time.
    fn cells(
        self,
        py: Python,
        shape: Shape,
        rows: Range<usize>,
        renumbered: &Renumbered,
    ) -> Result<(Vec<u8>, Vec<u8>)> {
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for row in rows {
            let question = self.read(py, Parser::default().shape(shape), row)?;
            starts.extend(question.start.cells());
            if self.goals.is_some() {
                goals.extend(question.goal.board().unwrap_or(&question.start).cells());
            }
            renumbered.note(row, question);
        }
        Ok((starts, goals))
    }
}

/// The rows of a batch, grouped by the shape of their boards. It is empty if an invalid row comes
/// before any second shape.
#[pyfunction]
pub fn rows_by_shape<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
) -> Result<Vec<Vec<usize>>> {
    let request = Request::new(keywords)?;
    let batch = Batch::pairs(&request, starts, goals)?;
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for row in 0..batch.len {
        request.py.check_signals()?;
        match batch.given.read(request.py, request.parser(), row) {
            Ok(question) => groups.entry(question.start.shape()).or_default().push(row),
            Err(_) if groups.len() < 2 => return Ok(Vec::new()),
            Err(failure) => return Err(failure),
        }
    }
    Ok(groups.into_values().collect())
}

pub fn boards(shape: Shape, cells: &[u8]) -> slidebase::Result<Vec<Board>> {
    cells.chunks(shape.cells()).map(|cells| Board::new(shape, cells)).collect()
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
