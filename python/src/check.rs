//! Grading answers: text, or integer actions.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use slidebase::request::{Options, Reply};
use slidebase::{Attempt, Board, Convention, Direction, Move, Solver};

use crate::batch::Batch;
use crate::error::{Failure, Result};
use crate::request::{Request, object};
use crate::{given, work};

/// The values of `fields`, as a tuple.
#[pyfunction]
pub fn check<'py>(
    start: &Bound<'py, PyAny>,
    goal: &Bound<'py, PyAny>,
    answer: &Bound<'py, PyAny>,
    keywords: &Bound<'py, PyTuple>,
    reading: Reading,
) -> Result<Bound<'py, PyAny>> {
    let (request, answer) = (reading.request(keywords)?, Answer::of(answer)?);
    let (start, goal) = given::pair(request.parser(), start, goal)?;
    let reply =
        request.ask(&start, |options, solver| answer.grade(options, solver, &start, &goal))?;
    Ok(tuple(request.py, &reply)?)
}

/// A list of what [`check`] gives.
#[pyfunction]
pub fn check_batch<'py>(
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    answers: Vec<Bound<'py, PyAny>>,
    keywords: &Bound<'py, PyTuple>,
    reading: Reading,
) -> Result<Vec<Bound<'py, PyAny>>> {
    let request = reading.request(keywords)?;
    let (py, batch) = (request.py, Batch::pairs(&request, starts, goals)?);
    if answers.len() != batch.len {
        let (boards, answers) = (batch.len, answers.len());
        return Err(Failure::input(format!("starts has {boards} boards but moves has {answers}")));
    }
    let answers = answers.iter().map(|answer| py.check_signals().and_then(|()| Answer::of(answer)));
    let answers = answers.collect::<PyResult<Vec<_>>>()?;
    let replies = batch.each(|options, solver, row, start, goal| {
        answers[row].grade(options, solver, start, goal)
    })?;
    work::objects(py, replies, |reply| tuple(py, &reply))
}

/// The convention, the order, whether to extract, and the fields.
#[derive(FromPyObject)]
pub struct Reading(String, String, bool, Option<String>);

impl Reading {
    fn request<'py>(&self, keywords: &Bound<'py, PyTuple>) -> Result<Request<'py>> {
        let Self(convention, order, extract, fields) = self;
        let mut request = Request::new(keywords)?.with_move_style(convention, order)?;
        request.options.extract = *extract;
        request.with([("fields", fields.as_deref())])
    }
}

enum Answer {
    Missing,
    Text(String),
    /// Actions or, by convention, tiles.
    Numbers(Vec<i64>),
}

impl Answer {
    fn of(answer: &Bound<PyAny>) -> PyResult<Self> {
        if answer.is_none() {
            return Ok(Self::Missing);
        }
        if let Ok(text) = answer.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy().into_owned()));
        }
        let mut numbers: Vec<i64> = answer.extract()?;
        while numbers.pop_if(|&mut last| last == -1).is_some() {}
        Ok(Self::Numbers(numbers))
    }

    fn grade(
        &self,
        options: &Options,
        solver: &Solver,
        start: &Board,
        goal: &Board,
    ) -> slidebase::Result<Reply> {
        let attempt = match self {
            Self::Text(text) => return options.check(solver, start, goal, text),
            Self::Missing => Attempt::missing(),
            Self::Numbers(tiles) if options.convention == Convention::Number => {
                Attempt::parse(&format!("{tiles:?}"), Convention::Number)
            }
            Self::Numbers(actions) => play(actions, options.move_style()?.order().directions()),
        };
        options.check_attempt(solver, start, goal, &attempt)
    }
}

fn play(actions: &[i64], directions: [Direction; 4]) -> Attempt {
    let step = |&action: &i64| {
        let direction = usize::try_from(action).ok().and_then(|action| directions.get(action));
        direction.map(|&direction| Move::from(direction)).ok_or(action)
    };
    let attempt = actions.iter().map(step).collect::<Result<Attempt, _>>();
    // This text is not a move, so the verdict is `unreadable`, and its reason shows the number.
    attempt.unwrap_or_else(|action| Attempt::parse(&format!("action#{action}"), Convention::Blank))
}

fn tuple<'py>(py: Python<'py>, reply: &Reply) -> PyResult<Bound<'py, PyAny>> {
    let values = reply.fields().iter().map(|(_, value)| object(py, value));
    Ok(PyTuple::new(py, values.collect::<PyResult<Vec<_>>>()?)?.into_any())
}
