//! Solutions: as text, as fields, or as actions.

use std::ops::Range;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyTuple;
use slidebase::request::{Options, Question};
use slidebase::{Board, Convention, Move, MoveStyle, Solver};

use crate::batch::{Batch, Chunk, array};
use crate::error::{Failure, Result};
use crate::request::{Request, dict};
use crate::{given, work};

/// The convention, order and runs.
type WrittenStyle = (PyBackedStr, Option<PyBackedStr>, bool);

fn solve_request<'py>(
    keywords: &Bound<'py, PyTuple>,
    (convention, order, runs): WrittenStyle,
    fields: Option<&str>,
) -> Result<Request<'py>> {
    let request = Request::new(keywords)?.with_move_style(&convention, order.as_deref())?;
    request.with([("runs", runs.then_some("true")), ("fields", fields)])
}

/// The solution, or with `fields` a dictionary of those.
#[pyfunction]
pub fn solve<'py>(
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    style: WrittenStyle,
    fields: Option<&str>,
) -> Result<Bound<'py, PyAny>> {
    let request = solve_request(keywords, style, fields)?;
    let (py, style) = (request.py, request.options.move_style()?);
    let question = given::question(request.parser(), start, goal)?;
    let Question { start, goal, .. } = &question;
    if fields.is_none() {
        question.check_style(&style)?;
        let order = style.order_for(start.shape());
        let solution = request.ask(goal, |_, solver| solver.solve(start, goal, order))?;
        let text = solution.moves.map(|moves| question.format(&style, &moves));
        return Ok(text.into_bound_py_any(py)?);
    }
    let reply = request.ask(goal, |options, solver| question.solve(options, solver))?;
    Ok(dict(py, &reply)?)
}

/// A list of what [`solve`] gives.
#[pyfunction]
pub fn solve_batch<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    style: WrittenStyle,
    fields: Option<&str>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    let request = solve_request(keywords, style, fields)?;
    let (py, style) = (request.py, request.options.move_style()?);
    let batch = Batch::pairs(&request, starts, goals)?;
    if fields.is_none() {
        let renumbered =
            (request.options.convention == Convention::Number).then_some(&batch.renumbered);
        let solutions = Solutions::of(&batch, &style, |row, start, moves, text| {
            text.extend(match renumbered.and_then(|renumbered| renumbered.get(row)) {
                Some(question) => question.format(&style, moves).into_bytes(),
                None => style.format(start, moves).into_bytes(),
            })
        })?;
        let text = |letters| String::from_utf8_lossy(letters);
        return work::objects(py, solutions.iter(), |letters| {
            letters.map(text).into_bound_py_any(py)
        });
    }
    let replies = batch.each(|options, solver, _, question| question.solve(options, solver))?;
    work::objects(py, replies, |reply| dict(py, &reply))
}

/// A row of actions for each pair, padded with -1.
#[pyfunction]
pub fn solve_actions<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    convention: &str,
    order: Option<&str>,
) -> Result<Bound<'py, PyAny>> {
    let request = Request::new(keywords)?.with_move_style(convention, order)?;
    request.require_stm("a solution as actions")?;
    let (style, mut actions) = (request.options.move_style()?, [0; 4]);
    for (action, direction) in (0..).zip(request.directions()?) {
        actions[direction as usize] = action;
    }
    let batch = Batch::pairs(&request, starts, goals)?;
    let solutions = Solutions::of(&batch, &style, |_, _, moves, out| {
        out.extend(moves.iter().map(|step| actions[step.direction() as usize]))
    })?;
    let rows = || solutions.iter().map(Option::unwrap_or_default);
    let longest = rows().map(<[i8]>::len).max().unwrap_or(0);
    array(request.py, &[batch.len, longest], |out: &mut [i8]| {
        out.fill(-1);
        for (row, actions) in out.chunks_mut(longest.max(1)).zip(rows()) {
            row[..actions.len()].copy_from_slice(actions);
        }
        Ok(())
    })
}

/// The solutions of a batch, side by side as letters or actions.
struct Solutions<T> {
    items: Vec<T>,
    /// Where each solution lies in `items`, or `None` for an unsolvable pair.
    spans: Vec<Option<Range<usize>>>,
}

impl<T: Send> Solutions<T> {
    /// `write` appends the items for a row, its start and its moves.
    fn of(
        batch: &Batch,
        style: &MoveStyle,
        write: impl Fn(usize, &Board, &[Move], &mut Vec<T>) + Sync,
    ) -> Result<Self> {
        let (shape, mut items, mut spans) =
            (batch.shape, Vec::new(), Vec::with_capacity(batch.len));
        let order = style.order_for(shape);
        let mut append = |row, start: &Board, moves: Option<&[Move]>| {
            let first = items.len();
            write(row, start, moves?, &mut items);
            Some(first..items.len())
        };
        batch.answer(|solver, Chunk { rows, starts, goals }| {
            spans.truncate(rows.start);
            let outcome = solver.packed_solutions(shape, starts, goals, order, |start, moves| {
                spans.push(append(spans.len(), start, moves));
            });
            outcome.map_err(|error| {
                Failure::from(error).with_prefix(&format!("row {}: ", spans.len()))
            })
        })?;
        let solve = |_: &Options, solver: &Solver, _, question: &Question| {
            question.check_style(style)?;
            Ok((question.start, solver.solve(&question.start, &question.goal, order)?.moves))
        };
        for (row, (start, moves)) in batch.partial(solve)? {
            spans[row] = append(row, &start, moves.as_deref());
        }
        Ok(Self { items, spans })
    }

    fn iter(&self) -> impl ExactSizeIterator<Item = Option<&[T]>> {
        self.spans.iter().map(|span| span.clone().map(|span| &self.items[span]))
    }
}
