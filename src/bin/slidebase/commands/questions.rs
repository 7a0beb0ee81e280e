//! `query`, `solve` and `check`: one question from the arguments, or many from files.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use slidebase::batch::{Batch, Format, Input, Summary, Task};
use slidebase::{Convention, Metric, MoveStyle};

use crate::failure::{Failure, Outcome};
use crate::flags::{Puzzle, Style, bad_goal, format, one_of};
use crate::terminal::{self, Progress};

const CONVENTION: &str = "What a move names. blank: U D L R say where the BLANK goes. tile: they say \
where the TILE goes, the opposite way, as some other tools have it. number: the tiles moved";

#[derive(Args)]
#[command(after_help = "\
Without START, questions come from --input or standard input: a start, then its goal.
A list of starts looks just like such pairs, so it needs --goal.

Examples:
  slidebase query 13524678. 46758123.
  slidebase query '[[4,1,2],[5,0,3]]' --goal last
  slidebase query -i pairs.txt
  slidebase query -i states.csv --start-column board --goal last")]
pub struct Query {
    /// The start, in any notation: 123.46758, '1 2 3/0 4 6/7 5 8', ...
    start: Option<String>,
    /// The goal: a board, last, first or spiral
    #[arg(value_name = "GOAL")]
    own_goal: Option<String>,
    /// Where distances come from: astar searches without any table, as a second opinion
    #[arg(long, default_value = "table")]
    engine: Engine,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, ValueEnum)]
enum Engine {
    Table,
    Astar,
}

#[derive(Args)]
#[command(after_help = "\
By default a letter says where the BLANK goes: R swaps it with the tile on its right.
Without START, questions come from --input or standard input; a list of starts needs --goal.

Examples:
  slidebase solve '2 3 4 1 5 x 7 6 8' --goal last --order udlr
  slidebase solve 125340678 first --convention number --show
  slidebase solve -i boards.txt --goal last --format csv")]
pub struct Solve {
    /// The start, in any notation: 123.46758, '1 2 3/0 4 6/7 5 8', ...
    start: Option<String>,
    /// The goal: a board, last, first or spiral
    #[arg(value_name = "GOAL")]
    own_goal: Option<String>,
    #[arg(long, default_value = "blank", help = CONVENTION, value_parser = convention())]
    convention: Convention,
    /// Which shortest solution is first: ranks the printed letters, and sets their case
    #[arg(long, default_value = "DLRU")]
    order: String,
    /// Print every shortest solution, with an empty line after each question's
    #[arg(long)]
    all: bool,
    /// Draw the boards step by step
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
#[command(
    override_usage = "slidebase check [OPTIONS] [START [GOAL] MOVES]",
    after_help = "\
Prints: VERDICT LENGTH OPTIMAL REMAINING. The verdict is optimal, suboptimal, unfinished, illegal,
unreadable, or wrong (a false claim of 'unsolvable'). In text input, MOVES follows a line's last tab.
A list of starts needs --goal.

Examples:
  slidebase check 1234567.8 12345678. LRR
  slidebase check -i boards.txt --goal last --answers homework.txt
  slidebase check -i replies.jsonl --goal last --moves-column reply"
)]
pub struct Check {
    /// The start, in any notation
    #[arg(requires = "second")]
    start: Option<String>,
    /// The goal, unless --goal gives it
    #[arg(value_name = "GOAL", allow_negative_numbers = true)]
    second: Option<String>,
    /// The moves: RDL, R2, 'up, left', unsolvable, ...
    #[arg(value_name = "MOVES", allow_negative_numbers = true)]
    third: Option<String>,
    #[arg(long, default_value = "blank", help = CONVENTION, value_parser = convention())]
    convention: Convention,
    /// Take the moves from this file: one line for each question, as solve writes them
    #[arg(long, value_name = "FILE", conflicts_with_all = ["start", "moves_column"])]
    answers: Option<PathBuf>,
    /// The column or key of the moves [default: moves, else solution]
    #[arg(long, value_name = "NAME")]
    moves_column: Option<String>,
    #[command(flatten)]
    common: Common,
}

fn convention() -> impl clap::builder::TypedValueParser<Value = Convention> {
    one_of(["blank", "tile", "number"])
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
struct Common {
    /// Read questions from these files; - is standard input
    #[arg(short, long, value_name = "FILE", num_args = 1.., conflicts_with = "start")]
    input: Vec<PathBuf>,
    /// One goal for all, so that every board read is a start: a board, last, first or spiral
    #[arg(long)]
    goal: Option<String>,
    /// The input's format; json is JSON Lines or one array [default: by extension, else text]
    #[arg(long, value_name = "FORMAT", value_parser = format("json"))]
    input_format: Option<Format>,
    /// The column or key of the start, or FIRST:LAST for one cell in each [default: start]
    #[arg(long, value_name = "NAME")]
    start_column: Option<String>,
    /// The column or key of the goal, or FIRST:LAST [default: goal]
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
    /// Mark a bad question with 'error' and go on; the exit status is still 1
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: Style,
    /// Put this before the name of each added field
    #[arg(long, value_name = "TEXT", help_heading = "Output")]
    prefix: Option<String>,
}

pub fn query(args: Query, threads: usize) -> Outcome {
    let (task, catalog) = match args.engine {
        Engine::Table => (Task::Query, args.common.puzzle.catalog()?),
        Engine::Astar if args.common.puzzle.metric == Some(Metric::Mtm) => {
            return Err(Failure::Usage("--engine astar counts in stm only".into()));
        }
        // A table lends only its shape here, so a broken one is no obstacle.
        Engine::Astar => (Task::Search, args.common.puzzle.catalog().unwrap_or_default()),
    };
    let question = question(args.start.as_deref(), args.own_goal.as_deref(), None)?;
    args.common.run(Batch::new(task, &catalog).threads(threads), question, None)
}

pub fn solve(args: Solve, threads: usize) -> Outcome {
    let style = MoveStyle::new(args.convention, &args.order)
        .map_err(|error| Failure::Usage(format!("--order: {error}")))?;
    let catalog = args.common.puzzle.catalog()?;
    let mut batch =
        Batch::new(if args.all { Task::SolveAll(style) } else { Task::Solve(style) }, &catalog);
    if args.show {
        if args.common.style.format.is_some_and(|format| format != Format::Text) {
            return Err(Failure::Usage(
                "--show draws in text, so it cannot go with this --format".into(),
            ));
        }
        batch = batch.show(terminal::width(), terminal::has_colour()).format(Format::Text);
    }
    let question = question(args.start.as_deref(), args.own_goal.as_deref(), None)?;
    args.common.run(batch.threads(threads), question, None)
}

pub fn check(args: Check, threads: usize) -> Outcome {
    let catalog = args.common.puzzle.catalog()?;
    let mut batch = Batch::new(Task::Check(args.convention), &catalog).threads(threads);
    if let Some(path) = &args.answers {
        if is_stdin(path)
            && (args.common.input.is_empty() || args.common.input.iter().any(|path| is_stdin(path)))
        {
            return Err(Failure::Usage(
                "questions and answers cannot both come from standard input".into(),
            ));
        }
        batch = batch.answers(open(path));
    }
    batch = args.moves_column.iter().fold(batch, Batch::moves_column);
    let (second, third) = (args.second.as_deref(), args.third.as_deref());
    let question = question(args.start.as_deref(), third.and(second), third.or(second))?;
    args.common.run(batch, question, Some(args.convention))
}

/// The question of the arguments, if they hold one.
fn question<'a>(
    start: Option<&'a str>,
    goal: Option<&'a str>,
    moves: Option<&'a str>,
) -> Outcome<Option<Input<'a>>> {
    let has_letters =
        |start: &&str| start.contains(|c: char| c.is_alphabetic() && !matches!(c, 'x' | 'X'));
    if let Some(file) = start.filter(has_letters).filter(|start| Path::new(start).is_file()) {
        return Err(Failure::Usage(format!(
            "{file:?} is no board: to read that file, put -i before it"
        )));
    }
    Ok(start.map(|start| Input::question(start, goal, moves)))
}

fn is_stdin(path: &Path) -> bool {
    path == "-"
}

fn open(path: &Path) -> Input<'static> {
    if is_stdin(path) { Input::stdin() } else { Input::path(path) }
}

impl Common {
    /// Runs `batch` with these flags. A `convention` is that of moves being checked.
    fn run(
        &self,
        mut batch: Batch,
        question: Option<Input>,
        convention: Option<Convention>,
    ) -> Outcome {
        let goal = self.goal.as_deref().map(str::parse).transpose().map_err(bad_goal)?;
        batch = goal.into_iter().fold(batch, Batch::goal).board_style(self.style.boards()?);
        batch = self.puzzle.shape.into_iter().fold(batch, Batch::shape);
        batch = self.puzzle.metric.into_iter().fold(batch, Batch::metric);
        batch = self.style.format.into_iter().fold(batch, Batch::format);
        batch = self.prefix.iter().fold(batch, Batch::prefix);
        batch = self.start_column.iter().fold(batch, Batch::start_column);
        batch = self.goal_column.iter().fold(batch, Batch::goal_column);

        let is_batch = question.is_none();
        let inputs = question.map_or_else(|| self.inputs(), |question| vec![question]);
        // On a terminal the answers themselves show the progress.
        let progress =
            Progress::bytes(is_batch && !io::stdout().is_terminal(), || self.input_len());
        let (bar, errors) = (progress.clone(), progress.clone());
        batch = batch.progress(move |done| bar.set(done));
        if self.keep_going {
            batch = batch.keep_going(move |error| errors.above(|| terminal::error(error)));
        }
        let summary = batch.run(inputs, io::stdout());
        progress.finish();
        self.conclude(&summary?, is_batch, convention)
    }

    fn inputs(&self) -> Vec<Input<'static>> {
        let mut inputs: Vec<_> = self.input.iter().map(|path| open(path)).collect();
        if inputs.is_empty() {
            if io::stdin().is_terminal() {
                let what = if self.goal.is_some() { "a start" } else { "a start, then its goal" };
                terminal::hint(format_args!("type {what}; end with Ctrl-D"));
            }
            inputs.push(Input::stdin());
        }
        inputs
            .into_iter()
            .map(|input| self.input_format.into_iter().fold(input, Input::format))
            .collect()
    }

    /// The size of all inputs, if they are plain files.
    fn input_len(&self) -> Option<u64> {
        let len =
            |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        match &self.input[..] {
            [] => len(Path::new("/dev/stdin")),
            paths => paths.iter().map(|path| len(path)).sum(),
        }
    }

    fn conclude(
        &self,
        summary: &Summary,
        is_batch: bool,
        convention: Option<Convention>,
    ) -> Outcome {
        if let Some((start, _)) = summary.sole_unsolvable() {
            terminal::explain_unsolvable(&start);
        }
        if is_batch {
            terminal::summarize(summary, self.goal.is_some());
        }
        if let Some(convention) = convention {
            terminal::suggest_convention(summary, convention);
        }
        match summary.errors() {
            0 => Ok(()),
            errors => Err(Failure::Message(format!(
                "{errors} of {} questions could not be answered",
                summary.questions()
            ))),
        }
    }
}
