//! What `query`, `solve` and `check` share: their input, their output and the run itself.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::Args;
use slidebase::batch::{Batch, Format, Input, Summary, Task};
use slidebase::request::{Field, Options, Screen};
use slidebase::{Monitor, Solver};

use crate::failure::{Failure, Outcome, is_closed_pipe};
use crate::flags::{InputLayout, Puzzle, Style, fill_goal, inputs, is_stdin, validate};
use crate::progress::RunProgress;
use crate::stdout::Stdout;
use crate::terminal;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct Common {
    /// Read from these text, CSV or JSON files; - is standard input
    #[arg(short, long, value_name = "FILE", num_args = 1.., conflicts_with = "start")]
    input: Vec<PathBuf>,
    /// Use one goal for every start: a board, last, first or spiral
    #[arg(long)]
    goal: Option<String>,
    #[command(flatten)]
    layout: InputLayout,
    /// Mark an invalid question with 'error' and continue; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    pub puzzle: Puzzle,
    #[command(flatten)]
    style: Style,
    /// Put this before the name of each added field
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    prefix: Option<String>,
    /// Compute and add only these answer fields, in this order
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Output")]
    fields: Option<Vec<Field>>,
    #[arg(skip)]
    monitor: Monitor,
}

/// The question of the arguments, if they hold one.
pub fn question<'a>(
    start: Option<&'a str>,
    goal: Option<&'a str>,
    moves: Option<&'a str>,
) -> Outcome<Option<Input<'a>>> {
    // A file name given in place of a board is a common mistake.
    let has_letters =
        |start: &&str| start.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    if let Some(file) = start.filter(has_letters).filter(|start| Path::new(start).is_file()) {
        return Err(Failure::Usage(format!(
            "{file:?} is not a board: to read that file, put -i before it"
        )));
    }
    Ok(start.map(|start| Input::question(start, goal, moves)))
}

/// Sets the options for `--show`.
pub fn show_boards(options: &mut Options) -> Outcome {
    if *options.format.get_or_insert(Format::Text) != Format::Text {
        let message = "--show draws in text, so it cannot go with this --format";
        return Err(Failure::Usage(message.into()));
    }
    options.show = Some(Screen { width: terminal::width(), colour: terminal::has_colour() });
    Ok(())
}

impl Common {
    /// Options with these flags, except `--goal`.
    pub fn options(&self) -> Options {
        let mut options = self.puzzle.options();
        self.layout.fill(&mut options);
        self.style.fill(&mut options);
        (options.prefix, options.fields) = (self.prefix.clone(), self.fields.clone());
        options
    }

    pub fn batch<'a>(
        &self,
        task: Task,
        mut options: Options,
        solver: &Solver,
    ) -> Outcome<Batch<'a>> {
        validate(&options, task)?;
        fill_goal(self.goal.as_deref(), &mut options)?;
        Ok(options.batch(task, &solver.clone().monitor(&self.monitor)))
    }

    pub fn reads_stdin(&self) -> bool {
        self.input.is_empty() || self.input.iter().any(|path| is_stdin(path))
    }

    /// Runs `batch` on `question`, or else on the inputs.
    pub fn run(
        &self,
        batch: Batch,
        solver: &Solver,
        question: Option<Input>,
        out: Stdout,
    ) -> Outcome<Summary> {
        let is_batch = question.is_none();
        let inputs = question.map_or_else(|| self.inputs(), |question| vec![question]);
        let progress = RunProgress::new(self.monitor.clone(), is_batch, || self.input_len());
        let (mut batch, has_errors) = (batch, AtomicBool::new(false));
        if self.keep_going {
            batch = batch.keep_going(|error| {
                has_errors.store(true, Relaxed);
                progress.error(error);
            });
        }
        let summary = match progress.follow(solver.catalog(), out, |out| batch.run(inputs, out)) {
            Err(error) if is_closed_pipe(&error) && has_errors.load(Relaxed) => {
                return Err(Failure::Message("some questions could not be answered".into()));
            }
            outcome => outcome?,
        };
        if let Some((start, _)) = summary.sole_unsolvable() {
            terminal::explain_unsolvable(&start);
        }
        if is_batch {
            terminal::summarize(&summary, self.goal.is_some());
        }
        Ok(summary)
    }

    fn inputs(&self) -> Vec<Input<'static>> {
        if self.input.is_empty() && io::stdin().is_terminal() {
            let what = if self.goal.is_some() { "a start" } else { "a start, then its goal" };
            terminal::hint(format_args!(
                "type {what}; end a grid with an empty line, and the input with Ctrl-D"
            ));
        }
        inputs(&self.input, self.layout.input_format)
    }

    /// The size of all inputs, if they are plain files. The size of a compressed one says little.
    fn input_len(&self) -> Option<u64> {
        let len = |path: &Path| {
            let is_compressed = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz"));
            path.metadata()
                .ok()
                .filter(|file| file.is_file() && !is_compressed)
                .map(|file| file.len())
        };
        match &self.input[..] {
            [] => len(Path::new("/dev/stdin")),
            paths => paths.iter().map(|path| len(path)).sum(),
        }
    }
}

/// Fails if any question was bad.
pub fn fail_on_errors(summary: &Summary) -> Outcome {
    match (summary.errors(), summary.questions()) {
        (0, _) => Ok(()),
        (bad, all) => {
            Err(Failure::Message(format!("{bad} of {all} questions could not be answered")))
        }
    }
}
