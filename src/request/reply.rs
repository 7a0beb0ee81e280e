//! The reply to a single question.

use serde::{Serialize, Serializer};

use crate::answer::{Answer, OutputKind, Plan, Solved, Task, ValueRef};
use crate::error::Result;
use crate::notation::Question;
use crate::options::{Field, Options};
use crate::puzzle::{Attempt, Board};
use crate::solver::Solver;

/// The answer to one question, field by field. It serializes as an object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply(Vec<(Field, Value)>);

/// The value of a field, in a form that every front end can show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Not known, or not proved: `null`, `None` or an empty field.
    Unknown,
    /// A whole number.
    Number(i128),
    /// Several whole numbers.
    Numbers(Vec<usize>),
    /// Text.
    Text(String),
    /// Several texts.
    List(Vec<String>),
}

impl Options {
    /// [`Question::solve`], for boards with the usual tiles.
    pub fn solve(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Reply> {
        Question::new(*start, *goal).solve(self, solver)
    }
}

/// Each of these takes the solver that [`Options::solver`] made.
impl Question {
    /// The reply of `query`.
    pub fn query(&self, options: &Options, solver: &Solver) -> Result<Reply> {
        self.reply(Task::Query, options, solver, &Attempt::missing())
    }

    /// The reply of `solve`. With `all` it has the field `solutions`.
    pub fn solve(&self, options: &Options, solver: &Solver) -> Result<Reply> {
        self.reply(Task::Solve, options, solver, &Attempt::missing())
    }

    /// The reply of `check`, for somebody's `answer`. With `extract` it may be prose.
    pub fn check(&self, options: &Options, solver: &Solver, answer: &str) -> Result<Reply> {
        let mut attempt = Attempt::default();
        options.read_attempt(answer.as_bytes(), &self.names, &solver.monitor, &mut attempt)?;
        self.reply(Task::Check, options, solver, &attempt)
    }

    /// The reply of `check`, for the assistant's last message in `chat`, which is a list in JSON.
    #[cfg(not(target_family = "wasm"))]
    pub fn check_chat(&self, options: &Options, solver: &Solver, chat: &str) -> Result<Reply> {
        match crate::records::json::assistant_text(chat.as_bytes()) {
            Ok(text) => self.check(options, solver, &String::from_utf8_lossy(&text)),
            Err(flaw) => self.check_attempt(options, solver, Attempt::unreadable(flaw)),
        }
    }

    /// The reply of `check`, for an answer that is not text, such as moves or [`Attempt::missing`].
    pub fn check_attempt(
        &self,
        options: &Options,
        solver: &Solver,
        mut attempt: Attempt,
    ) -> Result<Reply> {
        attempt.names.clone_from(&self.names);
        options.expect.enforce(&mut attempt);
        self.reply(Task::Check, options, solver, &attempt)
    }

    fn reply(
        &self,
        task: Task,
        options: &Options,
        solver: &Solver,
        attempt: &Attempt,
    ) -> Result<Reply> {
        let plan = Plan::new(task, options, solver.approx, OutputKind::Reply)?;
        let answer = plan.answer(solver, self, attempt)?;
        let start = self.named_start();
        let mut fields = Vec::with_capacity(plan.fields.len());
        for &field in &plan.fields {
            let value = match (&answer, field) {
                (Answer::Solved(Solved { routes: Some(routes), .. }), Field::Solutions) => {
                    let texts = routes.iter().map(|moves| Ok(plan.style.text(&start, &moves?)));
                    Value::List(texts.collect::<Result<_>>()?)
                }
                _ => Value::new(plan.value(&answer, field, &start)),
            };
            fields.push((field, value));
        }
        Ok(Reply(fields))
    }
}

impl Reply {
    /// The fields, in order.
    pub fn fields(&self) -> &[(Field, Value)] {
        &self.0
    }

    /// The value of a field, if the reply has it.
    pub fn get(&self, field: Field) -> Option<&Value> {
        self.0.iter().find(|(own, _)| *own == field).map(|(_, value)| value)
    }
}

impl Value {
    fn new(value: ValueRef) -> Self {
        match value {
            ValueRef::Number(number) => Self::Number(number),
            ValueRef::Numbers(numbers) => Self::Numbers(numbers.into()),
            ValueRef::Text(text) => Self::Text(String::from_utf8_lossy(&text).into()),
            ValueRef::Solution(own) => Self::Text(own.text()),
            ValueRef::Choices(moves) => Self::List(moves.choices()),
            _ => Self::Unknown,
        }
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(field, value)| (field.as_str(), value)))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unknown => to.serialize_none(),
            Self::Number(number) => number.serialize(to),
            Self::Numbers(numbers) => numbers.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::List(texts) => texts.serialize(to),
        }
    }
}
