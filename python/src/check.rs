//! Grading answers: text, chats, or integer actions.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString, PyTuple};
use slidebase::request::{Options, Question, Reply};
use slidebase::{Attempt, Convention, Direction, Move, Solver};

use crate::batch::Batch;
use crate::error::{Failure, Result};
use crate::request::{Request, object};
use crate::{given, work};

/// This many bytes of answers are graded in the background, so that Ctrl-C can stop that.
const LONG_TEXT: usize = 1 << 20;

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
    let question = given::question(request.parser(), start, goal)?;
    let grade = |options: &Options, solver: &Solver| answer.grade(options, solver, &question);
    let reply = if answer.len() < LONG_TEXT {
        request.ask(&question.goal, grade)?
    } else {
        request.ask_in_background(question.start.shape(), grade)?
    };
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
    let (py, mut batch) = (request.py, Batch::pairs(&request, starts, goals)?);
    if answers.len() != batch.len {
        let (boards, answers) = (batch.len, answers.len());
        return Err(Failure::input(format!("starts has {boards} boards but moves has {answers}")));
    }
    let answers = answers.iter().map(|answer| py.check_signals().and_then(|()| Answer::of(answer)));
    let answers = answers.collect::<PyResult<Vec<_>>>()?;
    batch.is_slow =
        answers.iter().map(Answer::len).sum::<usize>() >= LONG_TEXT && request.options.extract;
    let replies = batch
        .each(|options, solver, row, question| answers[row].grade(options, solver, question))?;
    work::objects(py, replies, |reply| tuple(py, &reply))
}

/// How answers are read, and the fields of their grades.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Reading {
    convention: String,
    order: String,
    extract: bool,
    answer_marker: Option<String>,
    expect: Option<String>,
    fields: Option<String>,
}

impl Reading {
    fn request<'py>(self, keywords: &Bound<'py, PyTuple>) -> Result<Request<'py>> {
        let mut request =
            Request::new(keywords)?.with_move_style(&self.convention, &*self.order)?;
        (request.options.extract, request.options.answer_marker) =
            (self.extract, self.answer_marker);
        request.with([("expect", self.expect.as_deref()), ("fields", self.fields.as_deref())])
    }
}

enum Answer {
    Missing,
    Text(String),
    /// A list of messages, as JSON.
    Chat(String),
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
        if let Ok(json) = answer.cast::<PyBytes>() {
            return Ok(Self::Chat(String::from_utf8_lossy(json.as_bytes()).into_owned()));
        }
        let mut numbers: Vec<i64> = answer.extract()?;
        while numbers.pop_if(|&mut last| last == -1).is_some() {}
        Ok(Self::Numbers(numbers))
    }

    fn len(&self) -> usize {
        if let Self::Text(text) | Self::Chat(text) = self { text.len() } else { 0 }
    }

    fn grade(
        &self,
        options: &Options,
        solver: &Solver,
        question: &Question,
    ) -> slidebase::Result<Reply> {
        let attempt = match self {
            Self::Text(text) => return question.check(options, solver, text),
            Self::Chat(json) => return question.check_chat(options, solver, json),
            Self::Missing => Attempt::missing(),
            Self::Numbers(tiles) if options.convention == Convention::Number => {
                question.parse_answer(&format!("{tiles:?}"), Convention::Number)
            }
            Self::Numbers(actions) => play(actions, options.move_style()?.order().directions()),
        };
        question.check_attempt(options, solver, attempt)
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
