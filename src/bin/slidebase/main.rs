//! The `slidebase` program: a thin front end on the library.

mod args;
mod questions;
mod sample;
#[cfg(feature = "serve")]
mod serve;
mod stats;
mod tables;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use slidebase::{Error, ErrorKind};

use args::{Cli, Command};

/// Why a command did not succeed.
enum Failure {
    /// Bad input, a bad table or failed I/O.
    Error(Error),
    /// The same, where the library has no part in it.
    Message(String),
    /// Arguments that do not fit together.
    Usage(String),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Error(error.into())
    }
}

type Outcome<T = ()> = Result<T, Failure>;

fn main() -> ExitCode {
    let Cli { command, threads } = Cli::parse();
    let threads = threads.map_or(0, usize::from);
    let outcome = match command {
        Command::Query(args) => questions::query(args, threads),
        Command::Solve(args) => questions::solve(args, threads),
        Command::Check(args) => questions::check(args, threads),
        Command::Sample(args) => sample::run(args),
        Command::Stats(args) => stats::run(args),
        Command::Generate(args) => tables::generate(args, threads),
        Command::Verify(args) => tables::verify(args, threads),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(args, threads),
        Command::Completions { shell } => completions(shell),
    };
    let (status, message) = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        // Whoever reads the output has had enough.
        Err(Failure::Error(error)) if error.kind() == ErrorKind::Io(io::ErrorKind::BrokenPipe) => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Error(error)) => (1, error.to_string()),
        Err(Failure::Message(message)) => (1, message),
        Err(Failure::Usage(message)) => {
            (2, format!("{message}\n\nFor more information, try '--help'."))
        }
    };
    terminal::error(message);
    ExitCode::from(status)
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // Into memory first, because clap_complete panics if a write fails.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "slidebase", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
