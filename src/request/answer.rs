//! The reply to each kind of question.

use super::{Command, Facts, Field, Finding, Graded, Item, Options, Reply, Value};
use crate::error::Result;
use crate::grade::Wanted;
use crate::notation::MoveStyle;
use crate::puzzle::Attempt;
use crate::puzzle::Board;
use crate::solver::Solver;

/// Each takes the solver that [`Options::solver`] made.
impl Options {
    /// The reply of `query`.
    pub fn query(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Reply> {
        self.find(Command::Query, solver, start, goal)
    }

    /// The reply of `solve`. With `all` it has the field `solutions`.
    pub fn solve(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Reply> {
        self.find(Command::Solve, solver, start, goal)
    }

    /// The reply of `check`, for somebody's `answer`. With `extract` it may be prose.
    pub fn check(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        answer: &str,
    ) -> Result<Reply> {
        let read = if self.extract { Attempt::extract } else { Attempt::parse };
        self.check_attempt(solver, start, goal, &read(answer, self.convention))
    }

    /// The same for an answer that needs no reading, such as moves or [`Attempt::missing`].
    pub fn check_attempt(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        attempt: &Attempt,
    ) -> Result<Reply> {
        let fields = self.fields_of(Command::Check)?;
        let assessment = &crate::grade::grade(
            solver.engine(start.shape())?,
            (start, goal),
            attempt,
            Wanted::by(&fields),
            None,
        )?;
        let graded = Graded { assessment, extracted: attempt.extracted(), file: None };
        let style = MoveStyle::default();
        let entry = |field| (field, value(graded.get(field), start, &style));
        Ok(Reply(fields.into_iter().map(entry).collect()))
    }

    fn find(
        &self,
        command: Command,
        solver: &Solver,
        start: &Board,
        goal: &Board,
    ) -> Result<Reply> {
        let (fields, style) = (self.fields_of(command)?, self.move_style()?);
        let finding = Finding::new(solver, (start, goal), style.order(), &fields)?;
        let entry = |field| {
            if field != Field::Solutions {
                return Ok((field, value(finding.first().get(field), start, &style)));
            }
            let texts = finding.solutions().map(|moves| Ok(style.format(start, &moves?)));
            Ok((field, Value::List(texts.collect::<Result<_>>()?)))
        };
        fields.into_iter().map(entry).collect::<Result<_>>().map(Reply)
    }

    fn fields_of(&self, command: Command) -> Result<Vec<Field>> {
        command.fields(self.fields.as_deref(), |field| match field {
            Field::Lower | Field::Upper => self.approx,
            Field::Solutions => self.all,
            Field::Extracted => self.extract,
            _ => false,
        })
    }
}

fn value(item: Item, start: &Board, style: &MoveStyle) -> Value {
    match item {
        Item::Unknown | Item::Absent => Value::Unknown,
        Item::Number(number) => Value::Number(number),
        Item::Distance(distance) => distance.number().into(),
        Item::Text(text) => Value::Text(text.into()),
        Item::Solution(moves) => Value::Text(style.format_solution(start, moves)),
        Item::Choices(moves) => {
            Value::List(moves.chunks(1).map(|step| style.format(start, step)).collect())
        }
    }
}
