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

// How a batch runs:
//
// - `job` holds what all threads share, and `run` answers each input in turn.
// - `schedule` cuts an input into blocks for the threads, and commits their answers in order.
// - `worker` turns the bytes of a block into records, and has them answered.
// - `fast` lists the fast paths, and chooses among them.
// - `sink` takes all answers in order. It has `searches` for slow ones, and `output` to write them.
// - `gradebook` runs a job for each file of answers.
// - `frame` does for a data frame's columns what the others do for a file.

mod fast;
#[doc(hidden)] // For the Python package.
pub mod frame;
mod gradebook;
mod input;
mod job;
mod output;
mod read_only;
pub(crate) mod reread;
mod run;
mod samples;
mod schedule;
mod searches;
mod sink;
mod summary;
mod worker;

use std::fmt;
use std::io::Write;

pub use input::Input;
use job::Job;
use output::Destination;
pub use summary::Summary;

use crate::answer::OutputKind;
pub use crate::answer::Task;
use crate::error::{Error, Result};
use crate::notation::Goal;
pub use crate::options::Format;
use crate::options::Options;
use crate::solver::Solver;

/// A run over some inputs, like one of the `slidebase` program. Its output is the same for every
/// number of threads, apart from solutions in [any order](crate::Order::ANY).
#[must_use]
pub struct Batch<'a> {
    task: Task,
    options: Options,
    solver: Solver,
    /// Each has answers to all the questions.
    answer_files: Vec<Input<'static>>,
    on_error: Box<dyn FnMut(&Error) + Send + 'a>,
}

impl<'a> Batch<'a> {
    /// A batch that takes its tables, its threads and its other settings from a [`Solver`], or only its
    /// tables from a [`Catalog`](crate::Catalog).
    pub fn new(task: Task, solver: impl Into<Solver>) -> Self {
        Self {
            task,
            options: Options::default(),
            solver: solver.into().for_one_run(),
            answer_files: Vec::new(),
            on_error: Box::new(|_| {}),
        }
    }

    /// One goal for all: every board read is then a start. Without it, boards come in pairs.
    pub fn goal(mut self, goal: Goal) -> Self {
        self.options.goal = Some(goal);
        self
    }

    /// Sets one of the program's flags, by its name without the dashes. A flag that takes no value is
    /// `true` or `false`.
    ///
    /// | For | Options |
    /// |---|---|
    /// | Reading | `shape`, `start-column`, `goal-column`, `moves-column` |
    /// | Writing | `format`, `fields`, `prefix`, `notation`, `blank` |
    /// | Solving | `metric`, `effort`, `approx`, `threads` |
    /// | [`Task::Solve`] | `convention`, `order`, `runs`, `all`, `show` |
    /// | [`Task::Check`] | `convention`, `expect`, `extract`, `answer-marker`, `summary` |
    ///
    /// Two more switches have no flag. `gradebook` grades an absent answer as
    /// [`Verdict::Missing`](crate::Verdict::Missing), and puts any problem with a file of answers in
    /// [`Summary::faults`]. `contest` also refuses a title above the answers, as `--require` does.
    ///
    /// ```
    /// use slidebase::Solver;
    /// use slidebase::batch::{Batch, Input, Task};
    ///
    /// let batch = Batch::new(Task::Solve, Solver::new()).option("convention", "number")?;
    /// let mut output = Vec::new();
    /// batch.run([Input::reader("pairs", "125340678 first".as_bytes())], &mut output)?;
    /// assert_eq!(output, b"5 2 1\n");
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn option(mut self, name: &str, value: &str) -> Result<Self> {
        self.options.set(name, value).map(|()| self)
    }

    /// The moves to check: one line for each question. They may also be numbered, or have a title. If
    /// it is not certain which answer belongs to which question, the file is an error.
    pub fn answers(mut self, answers: Input<'static>) -> Self {
        self.answer_files = vec![answers];
        self
    }

    /// Several people's [answers](Self::answers) to the same questions, graded file by file as a
    /// `gradebook`. Each grade gains the field `answers`.
    pub fn answer_files(mut self, files: impl IntoIterator<Item = Input<'static>>) -> Self {
        self.answer_files = files.into_iter().collect();
        (self.options.gradebook, self.options.names_answer_file) = (true, true);
        self
    }

    /// Marks each bad question in the output, calls `on_error` with it, and goes on.
    ///
    /// An error that makes it unclear where the next question begins ends the run. But if the output
    /// has rows, which name their questions, the run goes on with any further input.
    pub fn keep_going(mut self, on_error: impl FnMut(&Error) + Send + 'a) -> Self {
        (self.options.keep_going, self.on_error) = (true, Box::new(on_error));
        self
    }

    /// Answers every question of `inputs`. After an error, every earlier answer has been written.
    ///
    /// Answers are written in large pieces, and flushed before any wait for more input.
    pub fn run<'i>(
        self,
        inputs: impl IntoIterator<Item = Input<'i>>,
        mut output: impl Write + Send,
    ) -> Result<Summary> {
        self.answer_all(inputs.into_iter().collect(), &mut output)
    }

    fn answer_all(self, inputs: Vec<Input>, writer: &mut (dyn Write + Send)) -> Result<Summary> {
        let Self { task, options, solver, answer_files, mut on_error } = self;
        let solver = options.solver(&solver);
        let destination = Destination { writer, on_error: &mut *on_error };
        solver.monitor.begin(0);
        if options.summary || task == Task::Check && !answer_files.is_empty() {
            return gradebook::run(task, options, &solver, answer_files, inputs, destination);
        }
        run::answer_all(&Job::new(task, &options, &solver, &inputs, 0)?, inputs, destination)
    }
}

impl Options {
    /// A batch with these options.
    pub fn batch<'a>(self, task: Task, solver: &Solver) -> Batch<'a> {
        Batch { options: self, ..Batch::new(task, solver.clone()) }
    }

    /// Rejects the options that a batch of this task could not use, before any work is done.
    pub fn validate(&self, task: Task) -> Result<()> {
        self.move_style()?;
        self.board_style()?;
        self.fields.as_ref().map_or(Ok(()), |fields| task.check_fields(fields, OutputKind::Row))
    }
}

impl fmt::Debug for Batch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut batch = f.debug_struct("Batch");
        batch.field("task", &self.task).field("options", &self.options).finish_non_exhaustive()
    }
}
