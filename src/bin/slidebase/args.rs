//! The commands, and the flags that several of them share.

use std::ffi::OsString;
use std::num::NonZero;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use slidebase::batch::Format;
use slidebase::{Board, BoardStyle, Catalog, Error, Metric, Notation, Shape, Table};

use crate::{Failure, Outcome, questions, sample, stats, tables};

/// The fewest moves between any two boards of a sliding-tile puzzle, in one lookup.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  slidebase query 13524678. 46758123.
  slidebase query -i pairs.txt
  slidebase solve '2 3 4 1 5 x 7 6 8' --goal last
  slidebase sample --goal last --distance 20 -n 5"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// Threads to use; the output is the same for every N [default: all cores]
    #[arg(long, value_name = "N", global = true, display_order = 100)]
    pub threads: Option<NonZero<usize>>,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the fewest moves from a start to a goal, or -1 if there is no way
    Query(questions::Query),
    /// Print a shortest sequence of moves
    Solve(questions::Solve),
    /// Grade somebody's sequence of moves
    Check(questions::Check),
    /// Print random boards at a chosen distance
    Sample(sample::Args),
    /// Show how many boards lie at each distance
    Stats(stats::Args),
    /// Build a table file
    Generate(tables::Generate),
    /// Check a table's checksums, and prove that every entry is the true distance
    Verify(tables::Verify),
    /// Run the HTTP service and its web page
    #[cfg(feature = "serve")]
    Serve(crate::serve::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(slidebase completions bash)")]
    Completions { shell: clap_complete::Shell },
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

// The structs below have no doc comments, which clap would take for a command's description.

#[derive(Args)]
#[command(next_help_heading = "Puzzle")]
pub struct Puzzle {
    /// Rows x columns, up to 12 cells [default: the table's, the boards' own rows, or 3x3]
    #[arg(long, value_name = "RxC")]
    pub shape: Option<Shape>,
    /// What is one move: one tile (stm), or a straight push of any number (mtm) [default: stm]
    #[arg(long, value_parser = one_of::<Metric, _>(["stm", "mtm"]))]
    pub metric: Option<Metric>,
    /// Memory-map this table file, and take the shape and the metric from it
    #[arg(long, value_name = "FILE", env = "SLIDEBASE_TABLE", value_hint = clap::ValueHint::FilePath)]
    pub table: Option<OsString>,
}

impl Puzzle {
    pub fn catalog(&self) -> Outcome<Catalog> {
        Ok(match self.table.as_ref().filter(|path| !path.is_empty()) {
            Some(path) => Catalog::only(Table::open(path)?),
            None => Catalog::new(),
        })
    }

    /// The table for a shape, by default the one that `query` would use.
    pub fn table(&self, catalog: &Catalog, shape: Option<Shape>) -> Outcome<Table> {
        let shape = shape.or(self.shape).unwrap_or(catalog.default_shape());
        Ok(catalog.get(shape, self.metric.unwrap_or(catalog.default_metric()))?.clone())
    }

    pub fn goal(&self, catalog: &Catalog, goal: &str) -> Outcome<Board> {
        let parser =
            slidebase::Parser::default().shape(self.shape).fallback(catalog.default_shape());
        parser.goal(goal).map_err(bad_goal)
    }
}

pub fn bad_goal(error: Error) -> Failure {
    Failure::Message(format!("--goal: {error}"))
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Style {
    /// The output's format [default: the input's own kind, else text]
    #[arg(long, value_parser = format("jsonl"))]
    pub format: Option<Format>,
    /// How to write boards [default: compact for 3x3 in text, else rows]
    #[arg(long, value_parser = one_of::<Notation, _>(["compact", "rows", "spaced", "grid", "list"]))]
    notation: Option<Notation>,
    /// How to write the blank: one of 0 . x X _ *
    #[arg(long, value_name = "CHAR")]
    blank: Option<char>,
}

impl Style {
    pub fn boards(&self) -> Outcome<BoardStyle> {
        let style = self.notation.into_iter().fold(BoardStyle::default(), BoardStyle::notation);
        let style = self.blank.map_or(Ok(style), |blank| style.blank(blank));
        style.map_err(|error| Failure::Usage(format!("--blank: {error}")))
    }
}
