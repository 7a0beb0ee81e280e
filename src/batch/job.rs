//! What all threads of a batch share.

use super::answer::Searches;
use super::input::Kind;
use super::read::answers::AnswerFile;
use super::read::{Record, Settings};
use super::write::Rows;
use super::{Format, Input, Options, Task};
use crate::error::{Error, Result};
use crate::notation::{Convention, Goal, MoveStyle, Parser};
use crate::puzzle::{Metric, Shape};
use crate::request::{Command, Field, Need};
use crate::solver::Solver;
use crate::sys::threads;
use crate::table::Table;

/// Takes each record in order, in place of any answer.
type Visitor<'a> = &'a (dyn Fn(&Record) -> Result<()> + Sync);

pub(super) struct Job<'a> {
    pub options: &'a Options,
    pub solver: Solver,
    pub settings: Settings<'a>,
    /// The fields of each answer, and the work that they take.
    pub fields: Vec<Field>,
    pub need: Need,
    pub style: MoveStyle,
    /// The writer of rows, unless the output is text.
    pub rows: Option<Rows>,
    pub answers: Option<AnswerFile>,
    pub answers_name: Option<String>,
    pub searches: Searches,
    pub visit: Option<Visitor<'a>>,
    pub is_one_question: bool,
}

impl<'a> Job<'a> {
    pub fn new(
        options: &'a Options,
        solver: &Solver,
        inputs: &[Input],
        reads_moves: bool,
    ) -> Result<Self> {
        if options.task == Task::Search && options.metric != Metric::Stm {
            return Err(Error::input("A* counts in stm only"));
        }
        let (format, keep_going) = (options.format_for(inputs), options.keep_going);
        if options.show.is_some() && format != Format::Text {
            return Err(
                Error::input("solutions can be drawn only in text").hint("add {format=text}")
            );
        }
        let catalog = solver.catalog();
        let parser = Parser::default()
            .shape(options.shape.or(options.goal.as_ref().and_then(Goal::shape)))
            .fallback(catalog.default_shape());
        catalog.check_fit(options.shape.unwrap_or(parser.fallback), options.metric)?;
        let fields = fields(options, format, solver.approx)?;
        let names: Vec<_> = fields.iter().map(|field| field.as_str()).collect();
        let rows = (format != Format::Text)
            .then(|| Rows::with_fields(options, &names, format, inputs.len() > 1, keep_going));
        let mut job = Self {
            options,
            solver: solver.for_one_run().metric(options.metric).threads(options.threads),
            settings: Settings::new(options, parser, reads_moves, keep_going),
            fields,
            need: Need::Distance,
            style: match options.task {
                Task::Solve(style) | Task::SolveAll(style) => style,
                _ => MoveStyle::default(),
            },
            rows,
            answers: None,
            answers_name: None,
            searches: Searches::default(),
            visit: None,
            is_one_question: matches!(inputs, [Input { kind: Kind::Question { .. }, .. }]),
        };
        job.need = Need::of(&job.sought());
        Ok(job)
    }

    /// The fields, and what else must be found to write them as the task says.
    pub fn sought(&self) -> Vec<Field> {
        let more = match (self.options.task, self.options.show) {
            (Task::SolveAll(_), _) => Some(Field::Solutions),
            (Task::Solve(_), Some(_)) => Some(Field::Solution),
            (Task::Check(_), _) if self.options.is_gradebook => Some(Field::Verdict),
            _ => None,
        };
        self.fields.iter().copied().chain(more).collect()
    }

    pub fn convention(&self) -> Convention {
        match self.options.task {
            Task::Check(convention) => convention,
            _ => Convention::default(),
        }
    }

    /// The table that answers questions of `shape`, or `None` if they take a search.
    pub fn table(&self, shape: Shape) -> Result<Option<&Table>> {
        match self.options.task {
            Task::Search => Ok(None),
            _ => Ok(self.solver.engine(shape)?.table()),
        }
    }

    /// Whether a pool of threads for searches would be of no use.
    pub fn searches_in_place(&self) -> bool {
        self.is_one_question || threads::count(self.options.threads) == 1
    }

    /// Whether an answer is just the field `distance`, which a full table gives by itself.
    pub fn wants_only_distance(&self) -> bool {
        self.options.task == Task::Query && self.fields == [Field::Distance] && self.visit.is_none()
    }

    /// Whether an answer is just a line of letters on 3x3, whose table mirrors nothing, so that the
    /// kernel's index is enough to begin with.
    pub fn wants_only_letters(&self, shape: Shape) -> bool {
        let Options { task, metric, show, .. } = *self.options;
        matches!(task, Task::Solve(style) if style.is_letters())
            && self.fields == [Field::Solution]
            && self.rows.is_none()
            && show.is_none()
            && (shape, metric) == Default::default()
    }

    /// The bytes that a thread takes at a time: fewer where answers are long.
    pub fn block_len(&self) -> usize {
        match self.options.task {
            _ if self.options.show.is_some() => 1 << 12,
            Task::SolveAll(_) => 1 << 12,
            _ if self.wants_only_distance() => 1 << 18,
            _ => 1 << 16,
        }
    }
}

impl Task {
    fn command(self) -> Command {
        match self {
            Self::Query | Self::Search => Command::Query,
            Self::Solve(_) | Self::SolveAll(_) => Command::Solve,
            Self::Check(_) => Command::Check,
        }
    }

    /// Refuses fields that its answers do not have.
    pub(crate) fn admit(self, asked: Option<&[Field]>) -> Result<()> {
        if self.command().fields(asked, |_| false)?.contains(&Field::Solutions) {
            let error = Error::input("a row holds one solution").about_setting("fields");
            return Err(error.hint("ask for `solution`, with {all}"));
        }
        Ok(())
    }
}

/// The fields of each answer. A line of text has fewer than a row, unless they are asked for.
fn fields(options: &Options, format: Format, approx: bool) -> Result<Vec<Field>> {
    let (command, asked) = (options.task.command(), options.fields.as_deref());
    options.task.admit(asked)?;
    let is_row = format != Format::Text;
    match (command, asked) {
        _ if options.counts_only => Ok(vec![Field::Verdict]),
        (Command::Solve, None) if !is_row => Ok(vec![Field::Solution]),
        _ => command.fields(asked, |field| match field {
            Field::Lower | Field::Upper => approx && is_row,
            Field::Extracted => options.extract && is_row,
            Field::Answers => options.names_answers,
            _ => false,
        }),
    }
}
