//! What all threads of a run share.

use super::fast::choice::FastPaths;
use super::input::Input;
use crate::answer::{Answer, OutputKind, Plan, Task, ValueRef};
use crate::error::{Error, Result};
use crate::options::{Format, Options};
use crate::puzzle::{Attempt, Metric, TileNames};
use crate::records::answers::AnswerFile;
use crate::records::write::RowWriter;
use crate::records::{MovesSource, Record, Settings};
use crate::solver::Solver;

pub(super) struct Job<'a> {
    pub options: &'a Options,
    pub solver: &'a Solver,
    pub plan: Plan,
    pub settings: Settings<'a>,
    /// `None` if the output is text.
    pub rows: Option<RowWriter>,
    pub fast_paths: FastPaths,
    /// The file with the moves to check, unless they come with the questions.
    pub answers: Option<AnswerFile>,
    /// How often the inputs are read: once for each file of answers.
    pub passes: usize,
}

/// The format that the options ask for, or else that of the first input.
pub(super) fn output_format(options: &Options, inputs: &[Input]) -> Format {
    options.format.or(inputs.first().map(|input| input.format)).unwrap_or_default()
}

impl<'a> Job<'a> {
    pub fn new(
        task: Task,
        options: &'a Options,
        solver: &'a Solver,
        inputs: &[Input],
        answer_files: usize,
    ) -> Result<Self> {
        let format = output_format(options, inputs);
        if task == Task::Search && solver.metric != Metric::Stm {
            return Err(Error::input("A* counts in stm only"));
        }
        if options.show.is_some() && format != Format::Text {
            return Err(
                Error::input("solutions can be drawn only in text").hint("add {format=text}")
            );
        }
        let moves = match task {
            Task::Check if answer_files > 0 => MovesSource::AnotherFile,
            Task::Check => MovesSource::EachRecord,
            _ => MovesSource::NotNeeded,
        };
        let mut settings = Settings::new(options, solver, moves)?;
        settings.allows_missing_moves =
            task == Task::Check && (options.is_gradebook() || options.keep_going);
        let output = if format == Format::Text { OutputKind::Line } else { OutputKind::Row };
        let plan = Plan::new(task, options, solver.approx, output)?;
        let rows = (output == OutputKind::Row)
            .then(|| RowWriter::new(options, format, &plan, inputs.len()));
        Ok(Self {
            options,
            solver,
            fast_paths: FastPaths::choose(&plan, options, output),
            plan,
            settings,
            rows: rows.transpose()?,
            answers: None,
            passes: answer_files.max(1),
        })
    }

    /// Answers one record. This is the general path: every fast path gives what it would.
    pub fn answer(&self, record: &Record) -> Result<Answer<'static>> {
        let (question, mut attempt) = (record.question()?, Attempt::default());
        self.read_attempt(record, &mut attempt)?;
        self.plan.answer(self.solver, &question, &attempt)
    }

    /// If the task is `check`, reads the moves that came with a question into `attempt`.
    #[inline]
    pub fn read_attempt(&self, record: &Record, attempt: &mut Attempt) -> Result<()> {
        let is_null =
            |moves: &ValueRef| matches!(moves, ValueRef::Json(json) if **json == *b"null");
        match &record.moves {
            _ if self.plan.task != Task::Check => {}
            Some(moves) if !is_null(moves) => {
                let text = match moves.answer_text() {
                    Ok(text) => text,
                    Err(flaw) => {
                        *attempt = Attempt::unreadable(flaw);
                        return Ok(());
                    }
                };
                // In a gradebook, an empty answer is a skipped question, unless it is the solution.
                if self.options.is_gradebook()
                    && text.trim_ascii().is_empty()
                    && !record.is_solved()
                {
                    *attempt = Attempt::missing();
                } else {
                    let usual = TileNames::Usual;
                    let names = record.pair.as_ref().map_or(&usual, |(start, _)| start.names());
                    self.options.read_attempt(&text, names, &self.solver.monitor, attempt)?;
                }
            }
            _ if self.settings.allows_missing_moves => *attempt = Attempt::missing(),
            Some(_) => *attempt = Attempt::unreadable("the answer is null"),
            None => {
                let error = Error::input("there are no moves to check");
                return Err(error.hint("put them after a tab, or give {answers=FILE}"));
            }
        }
        Ok(())
    }
}
