//! The flags that several commands share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args};
use slidebase::batch::{Format, Input, Task};
use slidebase::request::{Effort, Options};
use slidebase::{Board, Catalog, Convention, Error, Metric, Notation, Shape, Solver};

use crate::failure::{Failure, Outcome};

/// Limits a command's `-h` to its arguments and these flags. `--help` still shows every flag.
pub fn short_help(flags: &'static [&str]) -> impl Fn(Arg) -> Arg {
    move |arg| {
        let is_hidden = arg.get_long().is_some_and(|name| !flags.contains(&name));
        arg.hide_short_help(is_hidden)
    }
}

/// A flag whose values the library parses, and that help and completions list.
pub fn one_of<T, V>(values: impl IntoIterator<Item = V>) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
    V: Into<PossibleValue>,
{
    PossibleValuesParser::new(values).try_map(|value| value.parse())
}

/// The parser of a format flag that shows one name for JSON, and takes both.
pub fn format(json: &'static str) -> impl TypedValueParser<Value = Format> {
    let [text, csv, tsv, json] = ["text", "csv", "tsv", json].map(PossibleValue::new);
    one_of([text, csv, tsv, json.aliases(["json", "jsonl"])])
}

// The structs below have no doc comments, because clap would use those to describe the command.

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Puzzle {
    /// Rows x columns, such as 3x4 [default: taken from the boards or --table, else 3x3]
    #[arg(long, value_name = "RxC")]
    pub shape: Option<Shape>,
    /// One move slides one tile (stm), or any number of tiles in a line (mtm) [default: stm]
    #[arg(long, value_parser = one_of::<Metric, _>(["stm", "mtm"]))]
    pub metric: Option<Metric>,
    /// Use this table file, and take the shape and the metric from it
    #[arg(long, value_name = "FILE", env = "SLIDEBASE_TABLE", value_hint = clap::ValueHint::FilePath)]
    pub table: Option<OsString>,
}

impl Puzzle {
    /// Options with these flags. The other groups of flags add theirs with `fill`.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.shape, options.metric) = (self.shape, self.metric);
        options
    }

    /// The solver for these flags, on this many threads.
    pub fn solver(&self, threads: usize) -> Outcome<Solver> {
        let catalog = match self.table.as_ref().filter(|path| !path.is_empty()) {
            Some(path) => Catalog::only_file(path)?,
            None => Catalog::new(),
        };
        Ok(self.options().solver(&Solver::from(&catalog).threads(threads)))
    }

    /// Reads the value of `--goal`.
    pub fn goal(&self, solver: &Solver, goal: &str) -> Outcome<Board> {
        let goal = self.options().parser(solver).goal(goal);
        goal.map_err(|error| Failure::Message(format!("--goal: {error}")))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct SearchFlags {
    #[arg(long, value_name = "N", help = EFFORT)]
    effort: Option<Effort>,
    /// If the search runs out of effort, give the best solution found, or bounds such as 96..108
    #[arg(long)]
    approx: bool,
}

impl SearchFlags {
    pub fn fill(&self, options: &mut Options) {
        (options.effort, options.approx) = (self.effort, self.approx);
    }
}

pub const EFFORT: &str = "How many boards one search may visit, such as 500K, 2G or unlimited \
[default: unlimited up to 12 cells and for 4x4, else 50M]";

pub const CONVENTION: &str = "How moves are written: U D L R for where the BLANK goes (blank), or \
for where the TILE goes (tile), or the numbers of the tiles moved (number)";

pub fn convention() -> impl TypedValueParser<Value = Convention> {
    one_of(["blank", "tile", "number"])
}

#[derive(Args)]
pub struct Moves {
    #[arg(long, default_value = "blank", help = CONVENTION, value_parser = convention())]
    convention: Convention,
    /// When several solutions are shortest, prefer moves in this order. Write it in lower case for
    /// lower-case output [default: DLRU up to 16 cells, else whichever solution is found first]
    #[arg(long)]
    order: Option<String>,
}

impl Moves {
    pub fn fill(&self, options: &mut Options) {
        (options.convention, options.order) = (self.convention, self.order.clone());
    }
}

/// Rejects flags that are invalid together, or invalid for this task.
pub fn validate(options: &Options, task: Task) -> Outcome {
    options.validate(task).map_err(|error| Failure::Usage(error.to_string()))
}

/// Sets the goal for all, if `--goal` gives one.
pub fn fill_goal(goal: Option<&str>, options: &mut Options) -> Outcome {
    Ok(goal.map_or(Ok(()), |goal| options.set("goal", goal))?)
}

pub fn is_stdin(path: &Path) -> bool {
    path == "-"
}

pub fn open(path: &Path) -> Input<'static> {
    if is_stdin(path) { Input::stdin() } else { Input::path(path) }
}

/// The files of `--input`, or else standard input, in the format of `--input-format`.
pub fn inputs(paths: &[PathBuf], format: Option<Format>) -> Vec<Input<'static>> {
    let inputs = paths.iter().map(|path| open(path)).chain(paths.is_empty().then(Input::stdin));
    inputs.map(|input| in_format(input, format)).collect()
}

fn in_format(input: Input, format: Option<Format>) -> Input {
    match format {
        Some(format) => input.format(format),
        None => input,
    }
}

#[derive(Args)]
pub struct InputLayout {
    /// The input's format; json is JSON Lines or one array [default: by extension, else text]
    #[arg(long, value_name = "FORMAT", value_parser = format("json"))]
    pub input_format: Option<Format>,
    /// The column or key of the start, or FIRST:LAST if each cell has its own column [default: start]
    #[arg(long, value_name = "NAME")]
    start_column: Option<String>,
    /// The column or key of the goal, or FIRST:LAST [default: goal]
    #[arg(long, value_name = "NAME")]
    goal_column: Option<String>,
}

impl InputLayout {
    pub fn fill(&self, options: &mut Options) {
        options.start_column = self.start_column.clone();
        options.goal_column = self.goal_column.clone();
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// The output format [default: the input's format, else text]
    #[arg(long, value_parser = format("jsonl"))]
    format: Option<Format>,
    /// How to write boards [default: compact for 3x3 in text, else rows]
    #[arg(long, value_parser = one_of::<Notation, _>(["compact", "rows", "spaced", "grid", "list"]))]
    notation: Option<Notation>,
    /// How to write the blank: one of 0 . x X _ *
    #[arg(long, value_name = "CHAR")]
    blank: Option<char>,
}

impl Style {
    pub fn fill(&self, options: &mut Options) {
        (options.format, options.notation, options.blank) =
            (self.format, self.notation, self.blank);
    }
}
