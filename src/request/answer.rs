//! The reply to each kind of question.

use super::{Field, Options, Reply, Value};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Move};
use crate::solver::{Attempt, Distance, Solver};

const BOUNDS: [Field; 2] = [Field::Lower, Field::Upper];

/// Each takes the solver that [`Options::solver`] made.
impl Options {
    /// The reply of `query`.
    pub fn query(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Reply> {
        let fields = self.chosen(&[Field::Distance], &[(&BOUNDS, self.approx)])?;
        let distance = solver.distance(start, goal)?;
        Ok(Reply(fields.into_iter().map(|field| (field, of_distance(field, distance))).collect()))
    }

    /// The reply of `solve`. With `all` it has the field `solutions`.
    pub fn solve(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Reply> {
        use Field::{BestMoves, Solution, SolutionCount, Solutions};
        let usual = [Field::Distance, Solution, SolutionCount, BestMoves];
        let fields = self.chosen(&usual, &[(&BOUNDS, self.approx), (&[Solutions], self.all)])?;
        let style = self.move_style()?;
        let text = |moves: &[Move]| style.format(start, moves);
        let first = |moves: Option<Vec<Move>>| {
            Value::Text(moves.map_or("unsolvable".into(), |moves| text(&moves)))
        };
        if !fields.iter().any(|field| [SolutionCount, BestMoves, Solutions].contains(field)) {
            let solution = solver.solve(start, goal, style.order())?;
            let value = |field| match field {
                Solution => first(solution.moves.clone()),
                _ => of_distance(field, solution.distance),
            };
            return Ok(Reply(fields.into_iter().map(|field| (field, value(field))).collect()));
        }
        let routes = solver.routes(start, goal, style.order())?;
        let value = |field| -> Result<Value> {
            Ok(match field {
                Solution => first(routes.iter().next().transpose()?),
                SolutionCount => routes.count()?.map_or(Value::Unknown, |count| {
                    Value::Number(count.try_into().unwrap_or(i128::MAX))
                }),
                BestMoves => routes.best_moves()?.map_or(Value::Unknown, |moves| {
                    Value::List(moves.chunks(1).map(text).collect())
                }),
                Solutions => Value::List(
                    routes.iter().map(|moves| Ok(text(&moves?))).collect::<Result<_>>()?,
                ),
                _ => of_distance(field, routes.distance()),
            })
        };
        fields.into_iter().map(|field| Ok((field, value(field)?))).collect::<Result<_>>().map(Reply)
    }

    /// The reply of `check`, for somebody's `answer`.
    pub fn check(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        answer: &str,
    ) -> Result<Reply> {
        use Field::{Extracted, Length, Optimal, Reason, Remaining, Verdict};
        let usual = [Verdict, Length, Optimal, Remaining];
        let fields = self.chosen(&usual, &[(&[Extracted], self.extract), (&[Reason], false)])?;
        let grade = solver.check(start, goal, &Attempt::parse(answer, self.convention))?;
        let value = |field| match field {
            Verdict => Value::Text(grade.verdict.to_string()),
            Length => Value::Number(grade.length as i128),
            Optimal => grade.optimal.number().into(),
            Remaining => grade.remaining.number().into(),
            _ => Value::Unknown,
        };
        Ok(Reply(fields.into_iter().map(|field| (field, value(field))).collect()))
    }

    /// The fields that were asked for; by default the usual ones, and the others that are switched on.
    fn chosen(&self, usual: &[Field], others: &[(&[Field], bool)]) -> Result<Vec<Field>> {
        let fields = |all: bool| {
            let others =
                others.iter().filter(move |(_, on)| all || *on).flat_map(|(more, _)| *more);
            usual.iter().chain(others).copied()
        };
        let Some(asked) = &self.fields else { return Ok(fields(false).collect()) };
        match asked.iter().find(|&&field| fields(true).all(|known| known != field)) {
            Some(field) => {
                let known: Vec<_> = fields(true).map(Field::as_str).collect();
                let cause = format!("this answer has no `{field}`: it has {}", known.join(", "));
                Err(Error::input(cause).about_setting("fields"))
            }
            None => Ok(asked.clone()),
        }
    }
}

fn of_distance(field: Field, distance: Distance) -> Value {
    match field {
        Field::Lower => Some(distance.lower()).into(),
        Field::Upper => distance.upper().into(),
        _ => distance.number().into(),
    }
}
