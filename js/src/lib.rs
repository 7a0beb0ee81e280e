//! The library, as the WebAssembly module behind the npm package.
//!
//! `package/` checks the types of a call's arguments, and hands its options over as text.

mod batch;
mod boards;
mod failure;
mod game;
mod sample;

use std::sync::LazyLock;

use js_sys::{Array, Object, Reflect};
use slidebase::request::{Options, Question, Reply, Value};
use slidebase::{Board, Notation, Solver};
use wasm_bindgen::prelude::*;

use boards::Argument;
use failure::Result;

/// Keeps each table that a call has built.
static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// One call's options, and the solver for them.
struct Request {
    options: Options,
    solver: Solver,
}

impl Request {
    /// `settings` holds names and values in turn.
    fn new(settings: &[String]) -> Result<Self> {
        let mut options = Options::default();
        for [name, value] in settings.as_chunks().0 {
            options.set(name, value)?;
        }
        Ok(Self { solver: options.solver(&SOLVER), options })
    }

    fn question(&self, start: &JsValue, goal: &JsValue) -> Result<Question> {
        let (start, goal) = (Argument::from(start), Argument::from(goal));
        Ok(Question::read(&self.options.parser(&self.solver), start.given(), goal.given())?)
    }

    /// One board, or a goal's name.
    fn board(&self, board: &JsValue) -> Result<Board> {
        Ok(Argument::from(board).given().goal(&self.options.parser(&self.solver))?)
    }
}

/// The distance alone, so that the commonest call does not have to build an object.
#[wasm_bindgen]
pub fn distance(start: &JsValue, goal: &JsValue, settings: Vec<String>) -> Result<Option<i32>> {
    let request = Request::new(&settings)?;
    let Question { start, goal, .. } = request.question(start, goal)?;
    Ok(request.solver.distance(&start, &goal)?.number())
}

/// The fields of `query`.
#[wasm_bindgen]
pub fn query(start: &JsValue, goal: &JsValue, settings: Vec<String>) -> Result<Object> {
    let request = Request::new(&settings)?;
    Ok(reply_object(&request.question(start, goal)?.query(&request.options, &request.solver)?))
}

/// The fields of `solve`.
#[wasm_bindgen]
pub fn solve(start: &JsValue, goal: &JsValue, settings: Vec<String>) -> Result<Object> {
    let request = Request::new(&settings)?;
    Ok(reply_object(&request.question(start, goal)?.solve(&request.options, &request.solver)?))
}

/// The fields of `check`.
#[wasm_bindgen]
pub fn check(
    start: &JsValue,
    goal: &JsValue,
    moves: &str,
    settings: Vec<String>,
) -> Result<Object> {
    let request = Request::new(&settings)?;
    let question = request.question(start, goal)?;
    Ok(reply_object(&question.check(&request.options, &request.solver, moves)?))
}

/// A board, or a goal's name, as arrays of numbers.
#[wasm_bindgen]
pub fn rows(board: &JsValue, settings: Vec<String>) -> Result<Array> {
    Ok(boards::rows(&Request::new(&settings)?.board(board)?))
}

/// A start and its goal, each as rows in JSON.
#[wasm_bindgen]
pub fn pair(start: &JsValue, goal: &JsValue, settings: Vec<String>) -> Result<Vec<String>> {
    let question = Request::new(&settings)?.question(start, goal)?;
    Ok(question.format_boards(&Notation::List.into()).into())
}

fn reply_object(reply: &Reply) -> Object {
    object(reply.fields().iter().map(|(field, value)| {
        let value = match value {
            Value::Unknown => JsValue::NULL,
            Value::Number(number) => (*number as f64).into(),
            Value::Numbers(numbers) => {
                numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into()
            }
            Value::Text(text) => text.into(),
            Value::List(texts) => texts.iter().map(JsValue::from).collect::<Array>().into(),
        };
        (field.as_str(), value)
    }))
}

fn object(entries: impl IntoIterator<Item = (&'static str, JsValue)>) -> Object {
    let object = Object::new();
    for (name, value) in entries {
        Reflect::set(&object, &name.into(), &value)
            .expect_throw("a new object accepts any property");
    }
    object
}
