//! The `slidebase` program: a thin front end on the library.

mod allocator;
mod commands;
mod failure;
mod flags;
mod interrupt;
mod progress;
#[cfg(feature = "serve")]
mod serve;
mod stdout;
mod terminal;

use std::io::Write;
use std::num::NonZero;
use std::process::ExitCode;

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};

use commands::{audit, draw, questions, sample, stats, tables};
use failure::{Failure, Outcome, is_closed_pipe};
use stdout::Stdout;

/// The fewest moves between any two boards of the 8-puzzle, the 15-puzzle or another sliding puzzle.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    after_help = "\
A board is written row by row, with . or 0 for the blank. The goal 'last' is 12345678. on 3x3.

Examples:
  slidebase query 13524678. 46758123.
  slidebase query -i pairs.txt
  slidebase solve '2 3 4 1 5 x 7 6 8' --goal last
  slidebase sample --goal last --distance 20 -n 5"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How many threads to use; this never changes a distance [default: all cores]
    #[arg(long, value_name = "N", global = true, display_order = 100, hide_short_help = true)]
    threads: Option<NonZero<usize>>,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Print the fewest moves from a start to a goal, or -1 if it is unsolvable
    Query(questions::Query),
    /// Print a shortest sequence of moves
    Solve(questions::Solve),
    /// Grade answers: moves, a distance, or a language model's reply
    Check(questions::Check),
    /// Print random boards at a chosen distance
    Sample(sample::Args),
    /// Show how many boards lie at each distance
    Stats(stats::Args),
    /// Measure a heuristic against the true distances
    Audit(audit::Args),
    /// Draw boards or a solution as SVG
    Draw(draw::Args),
    /// Build a table file
    Generate(tables::Generate),
    /// Check that every entry of a table file is correct
    Verify(tables::Verify),
    /// Run the HTTP service and its web page
    #[cfg(feature = "serve")]
    Serve(serve::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(slidebase completions bash)")]
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    let Cli { command, threads } =
        Cli::try_parse().unwrap_or_else(|error| suggest_quotes(error).exit());
    let threads = threads.map_or(0, usize::from);
    interrupt::survive_file_size_limit();
    if let Command::Query(_) | Command::Solve(_) | Command::Check(_) | Command::Sample(_) = command
    {
        interrupt::finish_writes_first();
    }
    let outcome = match command {
        Command::Query(args) => questions::query(args, threads),
        Command::Solve(args) => questions::solve(args, threads),
        Command::Check(args) => questions::check(args, threads),
        Command::Sample(args) => sample::run(args, threads),
        Command::Stats(args) => stats::run(args),
        Command::Audit(args) => audit::run(args, threads),
        Command::Draw(args) => draw::run(args, threads),
        Command::Generate(args) => tables::generate(args, threads),
        Command::Verify(args) => tables::verify(args, threads),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, threads),
        Command::Completions { shell } => completions(shell),
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Error(error)) if is_closed_pipe(&error) => return ExitCode::SUCCESS,
        Err(Failure::Error(error)) => (1, error.to_string()),
        Err(Failure::Message(message)) => (1, message),
        #[cfg(feature = "serve")]
        Err(Failure::Logged) => return ExitCode::FAILURE,
        Err(Failure::FallsShort(message)) => (3, message),
        Err(Failure::Usage(message)) => {
            (2, format!("{message}\n\nFor more information, try '--help'."))
        }
    };
    terminal::error(message);
    ExitCode::from(status)
}

/// A surplus argument that is no flag is usually a part of a board that was typed without quotes.
fn suggest_quotes(mut error: clap::Error) -> clap::Error {
    let is_surplus = error.kind() == clap::error::ErrorKind::UnknownArgument;
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if is_surplus && (argument == "-1" || !argument.starts_with('-')) {
        let tip = "a board or an answer with spaces needs quotes, as in '1 2 3/4 5 6/7 0 8'";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Into memory first, because clap_complete panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "slidebase", &mut script);
    Ok(Stdout::new().write_all(&script)?)
}
