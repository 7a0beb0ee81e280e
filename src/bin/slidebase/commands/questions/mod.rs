//! `query`, `solve` and `check`: one question from the arguments, or many from files.

mod check;
mod common;

use clap::{Args, ValueEnum};
use slidebase::batch::Task;
use slidebase::{Heuristic, Metric, Solver};

use crate::failure::{Failure, Outcome};
use crate::flags::{Moves, SearchFlags, one_of, short_help, validate};
use crate::stdout::Stdout;
use crate::terminal;
pub use check::{Check, check};
use common::{Common, question};

#[derive(Args)]
#[command(after_help = "\
Without START, boards are read from --input or standard input, and each start is followed by its
goal. If the input has only starts, give --goal.

Examples:
  slidebase query 13524678. 46758123.
  slidebase query '[[4,1,2],[5,0,3]]' --goal last
  slidebase query -i pairs.txt
  slidebase query -i large.txt --goal last --approx
  slidebase query -i states.csv --start-column board --goal last")]
#[command(mut_args = short_help(&["input", "goal", "shape", "metric", "effort", "approx", "format"]))]
pub struct Query {
    /// The start, in any notation: 123.46758, '1 2 3/0 4 6/7 5 8', ...
    start: Option<String>,
    /// The goal: a board, last, first or spiral; ? stands for any tile
    #[arg(value_name = "GOAL")]
    own_goal: Option<String>,
    /// Use astar to confirm distances with an A* search, which uses no table
    #[arg(long, default_value = "table")]
    engine: EngineFlag,
    /// What guides --engine astar; --fields expanded,generated counts its boards [default: manhattan]
    #[arg(long, value_parser = one_of::<Heuristic, _>(["zero", "misplaced", "manhattan", "conflict"]))]
    heuristic: Option<Heuristic>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum EngineFlag {
    Table,
    Astar,
}

#[derive(Args)]
#[command(after_help = "\
By default a letter says where the BLANK goes: R swaps it with the tile on its right.
Without START, boards are read from --input or standard input. If it has only starts, give --goal.

Examples:
  slidebase solve '2 3 4 1 5 x 7 6 8' --goal last --order udlr
  slidebase solve 125340678 first --convention number --show
  slidebase solve -i boards.txt --goal last --format csv")]
#[command(mut_args = short_help(&["convention", "show", "input", "goal", "shape", "metric", "effort", "approx", "format"]))]
pub struct Solve {
    /// The start, in any notation: 123.46758, '1 2 3/0 4 6/7 5 8', ...
    start: Option<String>,
    /// The goal: a board, last, first or spiral; ? stands for any tile
    #[arg(value_name = "GOAL")]
    own_goal: Option<String>,
    #[command(flatten)]
    moves: Moves,
    /// Write a repeated letter as a letter and a count: R2D3L for RRDDDL
    #[arg(long)]
    runs: bool,
    /// Print every shortest solution, and then an empty line
    #[arg(long)]
    all: bool,
    /// Draw the boards step by step
    #[arg(long)]
    show: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    search: SearchFlags,
}

pub fn query(args: Query, threads: usize) -> Outcome {
    let Query { common, .. } = &args;
    let solver = common.puzzle.solver(threads);
    let (task, solver) = match args.engine {
        EngineFlag::Table if args.heuristic.is_some() => {
            return Err(Failure::Usage("--heuristic needs --engine astar".into()));
        }
        EngineFlag::Table => (Task::Query, solver?),
        EngineFlag::Astar if common.puzzle.metric == Some(Metric::Mtm) => {
            return Err(Failure::Usage("--engine astar counts in stm only".into()));
        }
        // A* takes only the default shape from a table, so it can do without a damaged one.
        EngineFlag::Astar => {
            (Task::Search, solver.unwrap_or_else(|_| Solver::new().threads(threads)))
        }
    };
    let question = question(args.start.as_deref(), args.own_goal.as_deref(), None)?;
    let mut options = common.options();
    args.search.fill(&mut options);
    options.heuristic = args.heuristic.unwrap_or_default();
    let batch = common.batch(task, options, &solver)?;
    let summary = common.run(batch, &solver, question, Stdout::new())?;
    common::fail_on_errors(&summary)
}

pub fn solve(args: Solve, threads: usize) -> Outcome {
    let (Solve { common, .. }, mut options) = (&args, args.common.options());
    args.moves.fill(&mut options);
    args.search.fill(&mut options);
    (options.runs, options.all) = (args.runs, args.all);
    validate(&options, Task::Solve)?;
    let solver = common.puzzle.solver(threads)?;
    if args.show {
        common::show_boards(&mut options)?;
    }
    let question = question(args.start.as_deref(), args.own_goal.as_deref(), None)?;
    let batch = common.batch(Task::Solve, options, &solver)?;
    let summary = common.run(batch, &solver, question, Stdout::new())?;
    terminal::mention_unproved(&summary);
    common::fail_on_errors(&summary)
}
