//! Many questions, from files or streams, answered in order on all cores.
//!
//! ```
//! use slidebase::Catalog;
//! use slidebase::batch::{Batch, Format, Input, Task};
//!
//! let csv = "id,start\n7,8672543.1\n";
//! let input = Input::reader("levels", csv.as_bytes()).format(Format::Csv);
//! let mut output = Vec::new();
//! let catalog = Catalog::new();
//! Batch::new(Task::Query, &catalog).goal("last".parse()?).run([input], &mut output)?;
//! assert_eq!(output, b"id,start,distance\n7,8672543.1,31\n");
//! # Ok::<(), slidebase::Error>(())
//! ```

mod answer;
mod boards;
mod gradebook;
mod input;
mod job;
mod read;
mod samples;
mod schedule;
mod summary;
mod template;
mod visit;
mod worker;
mod write;

use std::fmt;
use std::io::Write;

pub use input::Input;
pub use summary::Summary;

use crate::error::{Error, Result, Setting};
use crate::notation::{BoardStyle, Convention, Goal, MoveStyle};
use crate::puzzle::{Metric, Shape};
use crate::request::Field;
pub use crate::request::Format;
use crate::solver::{Catalog, Solver};

/// What to find for each question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// The distance.
    Query,
    /// The distance, by [`astar`](crate::astar) and with no table.
    Search,
    /// The first shortest solution.
    Solve(MoveStyle),
    /// Every shortest solution.
    SolveAll(MoveStyle),
    /// The grade of the moves that come with the question.
    Check(Convention),
}

type OnError<'a> = Box<dyn FnMut(&Error) + Send + 'a>;
type OnProgress<'a> = Box<dyn FnMut(u64) + Send + 'a>;

/// A run over some inputs. Its output is the same for every number of threads.
#[must_use]
pub struct Batch<'a> {
    solver: Solver,
    options: Options,
    answers: Vec<Input<'static>>,
    on_error: Option<OnError<'a>>,
    on_progress: Option<OnProgress<'a>>,
}

#[derive(Clone, Debug)]
struct Options {
    task: Task,
    shape: Option<Shape>,
    metric: Metric,
    goal: Option<Goal>,
    threads: usize,
    format: Option<Format>,
    fields: Option<Vec<Field>>,
    boards: BoardStyle,
    prefix: String,
    start_column: Option<String>,
    goal_column: Option<String>,
    moves_column: Option<String>,
    /// The width to draw solutions in, and whether to use colour.
    show: Option<(usize, bool)>,
    keep_going: bool,
    wording: fn(Setting) -> String,
    extract: bool,
    /// Whether each answer tells which file it came from.
    names_answers: bool,
    is_gradebook: bool,
    counts_only: bool,
    allows_unproved: bool,
}

impl Options {
    fn format_for(&self, inputs: &[Input]) -> Format {
        self.format.or(inputs.first().map(|input| input.format)).unwrap_or_default()
    }

    /// Whether an absent answer is a verdict, and no error.
    fn allows_missing(&self) -> bool {
        matches!(self.task, Task::Check(_)) && (self.is_gradebook || self.keep_going)
    }
}

impl<'a> Batch<'a> {
    /// A batch that takes its tables from `catalog`.
    pub fn new(task: Task, catalog: &'a Catalog) -> Self {
        Self::with_solver(task, catalog.clone().into())
    }

    /// A batch that takes its tables, metric, effort, `approx`, threads and cancel switch from
    /// `solver`.
    pub fn with_solver(task: Task, solver: Solver) -> Self {
        let options = Options {
            task,
            shape: None,
            metric: solver.metric,
            goal: None,
            threads: solver.threads,
            format: None,
            fields: None,
            boards: BoardStyle::default(),
            prefix: String::new(),
            start_column: None,
            goal_column: None,
            moves_column: None,
            show: None,
            keep_going: false,
            wording: |setting| setting.to_string(),
            extract: false,
            names_answers: false,
            is_gradebook: false,
            counts_only: false,
            allows_unproved: false,
        };
        Self { solver, options, answers: Vec::new(), on_error: None, on_progress: None }
    }

    /// One goal for all: every board read is then a start. Without it, boards come in pairs.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.options.goal = Some(goal);
        self
    }

    /// The shape of every board. By default each input's first board tells it.
    pub fn shape(mut self, shape: Shape) -> Self {
        self.options.shape = Some(shape);
        self
    }

    /// What counts as one move. The default is the catalog's.
    pub fn metric(mut self, metric: Metric) -> Self {
        self.options.metric = metric;
        self
    }

    /// The number of threads. The default, 0, is one for each core.
    pub fn threads(mut self, threads: usize) -> Self {
        self.options.threads = threads;
        self
    }

    /// The output's format. The default is the first input's.
    pub fn format(mut self, format: Format) -> Self {
        self.options.format = Some(format);
        self
    }

    /// Just these fields of each answer, in this order. No others are computed.
    pub fn fields(mut self, fields: impl IntoIterator<Item = Field>) -> Self {
        self.options.fields = Some(fields.into_iter().collect());
        self
    }

    /// How to write the `start` and `goal` fields of questions that came without fields.
    pub fn board_style(mut self, style: BoardStyle) -> Self {
        self.options.boards = style;
        self
    }

    /// Text to put before the name of each added field.
    pub fn prefix(mut self, prefix: impl Into<String>) -> Self {
        self.options.prefix = prefix.into();
        self
    }

    /// The column or key of the start, or `FIRST:LAST` for one cell in each. The default is `start`.
    pub fn start_column(mut self, name: impl Into<String>) -> Self {
        self.options.start_column = Some(name.into());
        self
    }

    /// The column or key of the goal, or `FIRST:LAST`. The default is `goal`.
    pub fn goal_column(mut self, name: impl Into<String>) -> Self {
        self.options.goal_column = Some(name.into());
        self
    }

    /// The column or key of the moves to check. The default is `moves`, or else `solution`.
    pub fn moves_column(mut self, name: impl Into<String>) -> Self {
        self.options.moves_column = Some(name.into());
        self
    }

    /// The moves to check: one line for each question, with or without empty lines between them.
    pub fn answers(mut self, answers: Input<'static>) -> Self {
        self.answers = vec![answers];
        self
    }

    /// Several people's [answers](Self::answers) to the same questions, graded file by file, as a
    /// [gradebook](Self::gradebook). Each grade gains the field `answers`.
    pub fn answer_files(mut self, files: impl IntoIterator<Item = Input<'static>>) -> Self {
        self.answers = files.into_iter().collect();
        self.options.names_answers = true;
        self.gradebook()
    }

    /// Makes an absent or skipped answer [`Verdict::Missing`](crate::Verdict::Missing), and a fault
    /// of a file of answers one of the [`Summary::faults`]. Otherwise these end the run.
    pub fn gradebook(mut self) -> Self {
        self.options.is_gradebook = true;
        self
    }

    /// Writes only how often each verdict was given, as a [gradebook](Self::gradebook): one row for
    /// each file of answers, or one for the run.
    pub fn summary(mut self) -> Self {
        self.options.counts_only = true;
        self.gradebook()
    }

    /// Takes each answer out of prose, as [`Attempt::extract`](crate::Attempt::extract) does. Rows
    /// gain the field `extracted`.
    pub fn extract(mut self) -> Self {
        self.options.extract = true;
        self
    }

    /// Draws each solution in text output, `width` columns wide, with or without ANSI colour.
    pub fn show(mut self, width: usize, colour: bool) -> Self {
        self.options.show = Some((width, colour));
        self
    }

    /// Marks each bad question in the output, tells `on_error` of it, and goes on.
    ///
    /// Where it could not tell which answer belongs to which question, it goes on with the next
    /// input, if there is one.
    pub fn keep_going(mut self, on_error: impl FnMut(&Error) + Send + 'a) -> Self {
        self.on_error = Some(Box::new(on_error));
        self.options.keep_going = true;
        self
    }

    /// How the errors of bad questions name a setting, in their rows too. The default is as a flag.
    pub fn wording(mut self, name: fn(Setting) -> String) -> Self {
        self.options.wording = name;
        self
    }

    /// Tells `on_progress`, now and then, how many bytes of input are done.
    pub fn progress(mut self, on_progress: impl FnMut(u64) + Send + 'a) -> Self {
        self.on_progress = Some(Box::new(on_progress));
        self
    }

    /// Answers every question of `inputs`. On an error, every earlier answer has been written.
    ///
    /// Answers are written in large pieces, and flushed before any wait for more input.
    pub fn run<'i>(
        self,
        inputs: impl IntoIterator<Item = Input<'i>>,
        mut output: impl Write + Send,
    ) -> Result<Summary> {
        self.run_all(inputs.into_iter().collect(), &mut output)
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Batch").field(&self.options).finish_non_exhaustive()
    }
}
