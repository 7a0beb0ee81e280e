//! From options to the library's own builders: a solver, a parser, styles, a batch and a sample.

use super::Options;
use crate::answer::{AnswerRules, Target};
#[cfg(not(target_family = "wasm"))]
use crate::batch::{Batch, Task};
use crate::error::{Error, Result};
use crate::notation::{BoardStyle, MoveStyle, Parser};
use crate::sample::{Sample, Samples};
use crate::solver::Solver;

impl Options {
    /// A copy of `base`, with the metric, the effort and `approx` of these options.
    pub fn solver(&self, base: &Solver) -> Solver {
        let mut solver = base.clone().approx(self.approx);
        solver.metric = self.metric.unwrap_or(solver.metric);
        solver.effort = self.effort.or(solver.effort);
        solver
    }

    /// The parser for this request's boards.
    pub fn parser(&self, solver: &Solver) -> Parser {
        Parser::default().shape(self.shape).fallback(solver.catalog().default_shape())
    }

    /// How to write its moves.
    pub fn move_style(&self) -> Result<MoveStyle> {
        let style = MoveStyle::new(self.convention, self.order.as_deref().unwrap_or("DLRU"));
        Ok(style.map_err(|error| error.about_setting("order"))?.runs(self.runs))
    }

    pub(super) fn answer_rules(&self) -> AnswerRules {
        let (extract, expect) = (self.extract, self.expect);
        AnswerRules { extract, expect, answer_marker: self.answer_marker.clone() }
    }

    /// How to write its boards.
    pub fn board_style(&self) -> Result<BoardStyle> {
        let mut style = BoardStyle::default();
        if let Some(notation) = self.notation {
            style = style.notation(notation);
        }
        if let Some(blank) = self.blank {
            style = style.blank(blank).map_err(|error| error.about_setting("blank"))?;
        }
        Ok(style)
    }

    /// Whether `goal` asks for a new goal with each board.
    pub fn is_random_goal(goal: &str) -> bool {
        goal.eq_ignore_ascii_case("random")
    }

    /// The boards of `sample`, for a `goal` in any notation or `random`. The default seed is 0: a
    /// front end that wants different boards each time picks its own.
    pub fn sample(&self, solver: &Solver, goal: &str) -> Result<Samples> {
        let is_random = Self::is_random_goal(goal);
        if is_random && self.all {
            return Err(Error::input("").hint("{all} needs one goal, not {goal=random}"));
        }
        let goal = self.parser(solver).goal(if is_random { "last" } else { goal });
        let goal = goal.map_err(|error| error.about_setting("goal"))?;
        let mut sample =
            if is_random { Sample::random_goals(goal.shape()) } else { Sample::towards(goal) };
        sample = sample.distance(self.distance.clone().unwrap_or_default());
        sample = sample.seed(self.seed.unwrap_or_default());
        if let Some(moves) = self.walk {
            sample = sample.walk(moves);
        }
        if self.each {
            sample = sample.each();
        }
        solver.sample(&if self.all { sample.all() } else { sample.count(self.count.unwrap_or(1)) })
    }
}

#[cfg(not(target_family = "wasm"))]
impl Options {
    /// Rejects `fields` that a batch of this task does not have, before any work is done.
    pub fn admit_fields(&self, task: Task) -> Result<()> {
        self.fields.as_ref().map_or(Ok(()), |fields| task.check_fields(fields, Target::Row))
    }

    /// A batch with these options, on the solver that [`Options::solver`] made.
    pub fn batch<'a>(&self, task: Task, solver: &Solver) -> Result<Batch<'a>> {
        let goal = self.goal.as_deref().map(str::parse).transpose();
        let mut batch = Batch::with_solver(task, solver.clone());
        let options = &mut batch.options;
        options.reading.goal = goal.map_err(|error: Error| error.about_setting("goal"))?;
        options.reading.shape = self.shape;
        options.reading.start_column = self.start_column.clone();
        options.reading.goal_column = self.goal_column.clone();
        options.reading.moves_column = self.moves_column.clone();
        options.plan.fields = self.fields.clone();
        options.plan.answers = self.answer_rules();
        options.writing.format = self.format;
        options.writing.prefix = self.prefix.clone().unwrap_or_default();
        options.writing.boards = self.board_style()?;
        Ok(if self.summary { batch.summary() } else { batch })
    }
}
