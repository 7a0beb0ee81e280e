//! What to compute for each question, and how each field gets its value.

use std::sync::Arc;

use super::{Answer, AnswerRules, Field, Graded, Solved, Task, ValueRef, WrittenMoves};
use crate::error::Result;
use crate::grade::{DistanceCache, Wanted, grade};
use crate::notation::{Convention, MoveStyle};
use crate::picture::Screen;
use crate::puzzle::{Attempt, Board, Shape, SmallBoard, TileNames};
use crate::search::astar;
use crate::solver::Solver;
use crate::table::Table;

/// What a caller asks of each answer.
#[derive(Clone, Debug)]
pub(crate) struct PlanOptions {
    pub task: Task,
    /// `None` asks for the default fields.
    pub fields: Option<Vec<Field>>,
    /// How the answers to check are read.
    pub answers: AnswerRules,
    /// Where to draw each solution, if it is to be drawn.
    pub show: Option<Screen>,
    /// Whether a distance that the effort does not prove is unknown, instead of an error.
    pub allows_unproved: bool,
    /// Whether verdicts are counted, so that each answer needs one even if no field shows it.
    pub is_gradebook: bool,
    /// Whether a file of answers must hold nothing but answers.
    pub is_contest: bool,
    /// Whether each grade names its file of answers, because several may answer the same questions.
    pub names_answer_file: bool,
}

impl PlanOptions {
    pub fn new(task: Task) -> Self {
        Self {
            task,
            fields: None,
            answers: AnswerRules::default(),
            show: None,
            allows_unproved: false,
            is_gradebook: false,
            is_contest: false,
            names_answer_file: false,
        }
    }
}

/// What an answer is written into. This decides its default fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Target {
    /// A line of text.
    Line,
    /// A row of CSV, TSV or JSON Lines.
    Row,
    /// A reply to a single request.
    Reply,
}

/// How much `query` or `solve` has to find, from the least work to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Distance,
    Solution,
    Routes,
}

/// The options of a request, with their defaults resolved.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub options: PlanOptions,
    pub fields: Vec<Field>,
    pub need: Need,
    pub style: MoveStyle,
    /// The name of the file of answers that is being graded.
    pub answer_file: Option<String>,
    cache: Option<Arc<DistanceCache>>,
}

impl Plan {
    /// `approx` says whether answers may be bounds, which adds the fields `lower` and `upper`.
    pub fn new(options: PlanOptions, approx: bool, target: Target) -> Result<Self> {
        options.answers.validate()?;
        if let Some(asked) = &options.fields {
            options.task.check_fields(asked, target)?;
        }
        let fields =
            options.fields.clone().unwrap_or_else(|| default_fields(&options, approx, target));
        let (style, need_of_task) = match options.task {
            Task::SolveAll(style) => (style, Need::Routes),
            Task::Solve(style) if options.show.is_some() => (style, Need::Solution),
            Task::Solve(style) => (style, Need::Distance),
            _ => (MoveStyle::default(), Need::Distance),
        };
        let needs = fields.iter().map(|field| match field {
            Field::SolutionCount | Field::BestMoves | Field::Solutions => Need::Routes,
            Field::Solution => Need::Solution,
            _ => Need::Distance,
        });
        let need = needs.fold(need_of_task, Need::max);
        let cache = options.names_answer_file.then(Arc::default);
        Ok(Self { options, fields, need, style, answer_file: None, cache })
    }

    pub fn has(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    pub fn convention(&self) -> Convention {
        match self.options.task {
            Task::Check(convention) => convention,
            _ => Convention::default(),
        }
    }

    /// The table in which questions of `shape` are looked up, or `None` if they are searched.
    pub fn table<'a>(&self, solver: &'a Solver, shape: Shape) -> Result<Option<&'a Table>> {
        match self.options.task {
            Task::Search => Ok(None),
            _ => Ok(solver.engine(shape)?.table()),
        }
    }

    /// Reads the answer to a question whose tiles have these `names`. The memory of `attempt` is
    /// reused. It fails only if `solver` is cancelled.
    #[inline]
    pub fn read_attempt(
        &self,
        solver: &Solver,
        text: &[u8],
        names: &TileNames,
        attempt: &mut Attempt,
    ) -> Result<()> {
        self.options.answers.read(text, (self.convention(), names), &solver.cancel, attempt)
    }

    /// Answers one question. Only `check` looks at `attempt`.
    pub fn answer(
        &self,
        solver: &Solver,
        (start, goal): (&Board, &Board),
        attempt: &Attempt,
    ) -> Result<Answer<'static>> {
        let distance = match (self.options.task, self.need) {
            (Task::Check(_), _) => {
                return self.grade(solver, start, goal, attempt).map(Answer::Graded);
            }
            (_, Need::Solution | Need::Routes) => {
                return self.solve(solver, start, goal).map(Answer::Solved);
            }
            (Task::Search, _) => astar(start, goal)?.into(),
            _ if self.options.allows_unproved => {
                solver.engine(start.shape())?.bounds(start, goal)?
            }
            _ => solver.distance(start, goal)?,
        };
        Ok(Answer::Solved(distance.into()))
    }

    fn solve(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Solved<'static>> {
        if self.need == Need::Solution {
            let solution = solver.solve(start, goal, self.style.order())?;
            return Ok(Solved {
                moves: solution.moves.map(Into::into),
                ..solution.distance.into()
            });
        }
        let routes = solver.routes(start, goal, self.style.order())?;
        let moves = routes.iter().next().transpose()?;
        let best_moves = if self.has(Field::BestMoves) { routes.best_moves()? } else { None };
        Ok(Solved {
            distance: routes.distance(),
            moves: moves.map(Into::into),
            count: if self.has(Field::SolutionCount) { routes.count()? } else { None },
            best_moves: best_moves.map(Into::into),
            routes: Some(Box::new(routes)),
        })
    }

    fn grade(
        &self,
        solver: &Solver,
        start: &Board,
        goal: &Board,
        attempt: &Attempt,
    ) -> Result<Graded> {
        let wanted = Wanted {
            verdict: self.options.is_gradebook
                || self.has(Field::Verdict)
                || self.has(Field::Reason),
            optimal: self.has(Field::Optimal),
            remaining: self.has(Field::Remaining),
        };
        let engine = solver.engine(start.shape())?;
        let assessment = grade(engine, (start, goal), attempt, wanted, self.cache.as_deref())?;
        let solves_reversed = assessment.verdict.is_failed_play()
            && attempt.solves_reversed(start, goal, solver.metric);
        Ok(Graded { assessment, extracted: attempt.extracted.clone(), solves_reversed })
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
            Answer::Graded(Graded { assessment, extracted, .. }) => match field {
                Field::Verdict => assessment.verdict.as_str().into(),
                Field::Length => ValueRef::Number(assessment.length as i128),
                Field::Optimal => assessment.optimal.number().into(),
                Field::Remaining => assessment.remaining.number().into(),
                Field::Extracted => text(extracted),
                Field::Reason => text(&assessment.reason),
                Field::Answers => text(&self.answer_file),
                _ => ValueRef::Absent,
            },
        }
    }
}

fn default_fields(options: &PlanOptions, approx: bool, target: Target) -> Vec<Field> {
    let (usual, optional) = options.task.fields();
    if target == Target::Line && usual.contains(&Field::Solution) {
        return vec![Field::Solution];
    }
    let is_on = |field: &&Field| match field {
        Field::Lower | Field::Upper => approx && target != Target::Line,
        Field::Extracted => options.answers.reads_prose() && target != Target::Line,
        Field::Solutions => matches!(options.task, Task::SolveAll(_)) && target == Target::Reply,
        Field::Answers => options.names_answer_file,
        _ => false,
    };
    usual.iter().chain(optional.iter().filter(is_on)).copied().collect()
}
