//! What to compute for each question, and how each field gets its value.

use std::sync::Arc;

use super::{Answer, Graded, OutputKind, Solved, Task, ValueRef, WrittenMoves};
use crate::error::{Error, Result};
use crate::grade::{DistanceCache, Wanted, grade};
use crate::notation::{MoveStyle, Question};
use crate::options::{Field, Options};
use crate::puzzle::{Attempt, Board, Move, Order, Packed, Shape, SmallBoard, Target};
use crate::search::{Heuristic, counting_astar};
use crate::solver::{Solution, Solver};
use crate::table::{LookedUp, Need, Table};

/// What follows from a task and its options: the fields of each answer, and the work that they take.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub task: Task,
    pub fields: Vec<Field>,
    pub need: Need,
    pub style: MoveStyle,
    /// Whether every shortest solution is wanted.
    pub lists_all: bool,
    /// The name of the file of answers that is being graded.
    pub answer_file: Option<String>,
    shows_solution: bool,
    pub wanted: Wanted,
    allows_unproved: bool,
    heuristic: Heuristic,
    cache: Option<Arc<DistanceCache>>,
}

impl Plan {
    /// `approx` says whether answers may be bounds, which adds the fields `lower` and `upper`.
    pub fn new(task: Task, options: &Options, approx: bool, output: OutputKind) -> Result<Self> {
        let is_solve = task == Task::Solve;
        let writes_moves = is_solve || task == Task::Check;
        let style = if writes_moves { options.move_style()? } else { MoveStyle::default() };
        if options.answer_marker.as_deref() == Some("") {
            return Err(Error::input("the marker is empty").about_setting("answer-marker"));
        }
        let fields = match &options.fields {
            Some(asked) => task.check_fields(asked, output).map(|()| asked.clone())?,
            None => default_fields(task, options, approx, output),
        };
        let has = |field| fields.contains(&field);
        // A reply lists the solutions in a field, and other output has a line or a row for each.
        let lists_all = is_solve && options.all && output != OutputKind::Reply;
        let shows_solution = has(Field::Solution) || options.show.is_some();
        let need = match is_solve {
            true if has(Field::SolutionCount) => Need::Count,
            true if has(Field::BestMoves) || has(Field::Solutions) || lists_all => Need::BestMoves,
            true if shows_solution => Need::Solution,
            _ => Need::Distance,
        };
        let wanted = Wanted {
            verdict: options.is_gradebook() || has(Field::Verdict) || has(Field::Reason),
            optimal: has(Field::Optimal),
            remaining: has(Field::Remaining),
            wasted: has(Field::Wasted) || task == Task::Check && options.show.is_some(),
            shorter: has(Field::Shorter).then_some(style.order()),
        };
        let (allows_unproved, cache) =
            (options.allows_unproved, options.names_answer_file.then(Arc::default));
        Ok(Self {
            task,
            fields,
            need,
            style,
            lists_all,
            answer_file: None,
            shows_solution,
            wanted,
            allows_unproved,
            heuristic: options.heuristic,
            cache,
        })
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// The table in which questions of `shape` are looked up, or `None` if they are searched.
    pub fn table<'a>(&self, solver: &'a Solver, shape: Shape) -> Result<Option<&'a Table>> {
        match self.task {
            Task::Search => Ok(None),
            _ => solver.find_table(shape),
        }
    }

    /// What `query` or `solve` needs for each of some pairs of one shape.
    pub fn look_up(
        &self,
        table: &Table,
        pairs: impl Iterator<Item = [Packed; 2]>,
    ) -> Result<LookedUp> {
        table.look_up(pairs, self.need, self.style.order())
    }

    /// Answers one question. Only `check` looks at `attempt`.
    pub fn answer(
        &self,
        solver: &Solver,
        question: &Question,
        attempt: &Attempt,
    ) -> Result<Answer<'static>> {
        let Question { start, goal, .. } = question;
        if self.need > Need::Distance || self.wanted.shorter.is_some() {
            question.check_style(&self.style)?;
        }
        let distance = match (self.task, self.need) {
            (Task::Check, _) => {
                return self.grade(solver, start, goal, attempt).map(Answer::Graded);
            }
            (_, Need::Solution | Need::BestMoves | Need::Count) => {
                return self.solve(solver, start, goal).map(Answer::Solved);
            }
            // WebAssembly has no batches, which alone can ask for A*.
            (Task::Search, _) if cfg!(not(target_family = "wasm")) => {
                let goal = goal.board().ok_or_else(|| {
                    Error::input("A* takes no goal with `?` or repeated tiles")
                        .hint("leave out {engine=astar}")
                })?;
                let (distance, counts) = counting_astar(start, goal, self.heuristic)?;
                return Ok(Answer::Counted(distance.into(), counts));
            }
            _ if self.allows_unproved => solver.engine(start, goal)?.bounds()?,
            _ => solver.engine(start, goal)?.distance()?,
        };
        Ok(Answer::Solved(distance.into()))
    }

    fn solve(&self, solver: &Solver, start: &Board, goal: &Target) -> Result<Solved<'static>> {
        let order = self.style.order_for(start.shape());
        let solved = |solution: Solution, best_moves: Option<Vec<Move>>| Solved {
            moves: solution.moves.map(Into::into),
            best_moves: best_moves.map(Into::into),
            ..solution.distance.into()
        };
        if self.need == Need::Solution {
            return Ok(solved(solver.solve(start, goal, order)?, None));
        }
        if self.need == Need::BestMoves && !self.lists_all && !self.has(Field::Solutions) {
            let order = Order { is_required: order.is_required && self.shows_solution, ..order };
            let (solution, best_moves) = solver.engine(start, goal)?.best_moves(order)?;
            return Ok(solved(solution, best_moves));
        }
        let routes = solver.routes(start, goal, order)?;
        let best_moves = if self.has(Field::BestMoves) { routes.best_moves()? } else { None };
        let count = if self.has(Field::SolutionCount) { routes.count()? } else { None };
        let first = solved(routes.first()?, best_moves);
        Ok(Solved { count, routes: Some(Box::new(routes)), ..first })
    }

    fn grade(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Target,
        attempt: &Attempt,
    ) -> Result<Graded> {
        let (grade, review) =
            grade(solver, (start, goal), attempt, self.wanted, self.cache.as_deref())?;
        let solves_reversed =
            grade.verdict.is_failed_play() && attempt.solves_reversed(start, goal, solver.metric);
        let (review, extracted) = (review.map(Box::new), attempt.extracted.clone());
        Ok(Graded { grade, review, extracted, solves_reversed })
    }

    /// The value of one field of the answer for `start`.
    #[inline(always)]
    pub fn value<'a>(
        &'a self,
        answer: &'a Answer,
        field: Field,
        start: &'a SmallBoard,
    ) -> ValueRef<'a> {
        let text =
            |text: &'a Option<String>| text.as_deref().map_or(ValueRef::Absent, ValueRef::from);
        let written = |moves| WrittenMoves { start, style: &self.style, moves };
        match answer {
            Answer::Solved(Solved { distance, moves, count, best_moves, .. }) => match field {
                Field::Distance if distance.number().is_none() => ValueRef::Unproved(*distance),
                Field::Distance | Field::Lower => ValueRef::Number(distance.lower().into()),
                Field::Upper => distance.upper().into(),
                Field::Solution => ValueRef::Solution(written(moves.as_deref())),
                Field::SolutionCount => count.map_or(ValueRef::Unknown, |count| {
                    ValueRef::Number(count.try_into().unwrap_or(i128::MAX))
                }),
                Field::BestMoves if best_moves.is_none() => ValueRef::Unknown,
                Field::BestMoves => ValueRef::Choices(written(best_moves.as_deref())),
                _ => ValueRef::Absent,
            },
            Answer::Counted(distance, counts) => ValueRef::Number(match field {
                Field::Expanded => counts.expanded.into(),
                Field::Generated => counts.generated.into(),
                _ => distance.lower().into(),
            }),
            Answer::Graded(Graded { grade, review, extracted, .. }) => match field {
                Field::Verdict => grade.verdict.as_str().into(),
                Field::Length => ValueRef::Number(grade.length as i128),
                Field::Optimal => grade.optimal.number().into(),
                Field::Remaining => grade.remaining.number().into(),
                Field::Extracted => text(extracted),
                Field::Reason => text(&grade.reason),
                Field::Wasted => ValueRef::Numbers(review.as_ref().map_or(&[], |own| &own.wasted)),
                Field::Shorter => match review.as_ref().and_then(|own| own.shorter.as_deref()) {
                    None => ValueRef::Absent,
                    shorter => ValueRef::Solution(written(shorter)),
                },
                Field::Answers => text(&self.answer_file),
                _ => ValueRef::Absent,
            },
        }
    }
}

fn default_fields(task: Task, options: &Options, approx: bool, output: OutputKind) -> Vec<Field> {
    let (usual, optional) = task.fields();
    if output == OutputKind::Line && usual.contains(&Field::Solution) {
        return vec![Field::Solution];
    }
    let is_on = |field: &&Field| match field {
        Field::Lower | Field::Upper => approx && output != OutputKind::Line,
        Field::Extracted => options.reads_prose() && output != OutputKind::Line,
        Field::Solutions => options.all && output == OutputKind::Reply,
        Field::Answers => options.names_answer_file,
        _ => false,
    };
    usual.iter().chain(optional.iter().filter(is_on)).copied().collect()
}
