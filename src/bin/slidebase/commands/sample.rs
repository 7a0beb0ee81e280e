//! `sample`: boards at a chosen distance.

use std::hash::{BuildHasher, RandomState};

use slidebase::Difficulty;
use slidebase::batch::Task;
use slidebase::request::{Effort, Options};

use crate::failure::{Failure, Outcome};
use crate::flags::{Puzzle, Style, short_help, validate};
use crate::stdout::Stdout;
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidebase sample --goal last --distance 20 -n 5 --seed 1
  slidebase sample --goal last --distance 4..max --each -n 3
  slidebase sample --goal last --shape 5x5 --walk 40 -n 10
  slidebase sample --goal random --distance 10..15 -n 100 > pairs.txt
  slidebase sample --goal last --all --format csv > states.csv")]
#[command(mut_args = short_help(&["goal", "count", "distance", "each", "seed", "shape", "format"]))]
pub struct Args {
    /// The goal: a board, last, first or spiral; or random, to give each board its own goal
    #[arg(long)]
    goal: String,
    /// How many different boards
    #[arg(short = 'n', long = "count", default_value_t = 1)]
    count: u64,
    /// The distance from the goal, such as 20, 10..15, 28..max or unsolvable [default: any solvable board]
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true)]
    distance: Option<Difficulty>,
    /// Print COUNT boards for each distance in the range
    #[arg(long)]
    each: bool,
    /// Make each board by playing N random moves from the goal; boards may repeat
    #[arg(long, value_name = "N", conflicts_with_all = ["distance", "each", "all"])]
    walk: Option<u64>,
    /// The same seed gives the same boards in every release and on every platform [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// List every board in the range, in lexicographic order
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Print the goal after each board, ready for query
    #[arg(long)]
    pairs: bool,
    /// Above 12 cells, how many boards the searches for one sample may visit, such as 2G or unlimited
    #[arg(long, value_name = "N")]
    effort: Option<Effort>,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: Style,
}

/// A seed that differs from call to call, and is short enough to note down.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}

pub fn run(args: Args, threads: usize) -> Outcome {
    let is_random = Options::is_random_goal(&args.goal);
    if is_random && args.all {
        return Err(Failure::Usage("--all needs one goal, not --goal random".into()));
    }
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let mut options = args.puzzle.options();
    args.style.fill(&mut options);
    options.effort = args.effort;
    (options.count, options.all, options.each) = (Some(args.count), args.all, args.each);
    (options.distance, options.walk, options.seed) = (args.distance, args.walk, Some(seed));
    validate(&options, Task::Query)?;

    let solver = options.solver(&args.puzzle.solver(threads)?);
    let samples = options.sample(&solver, &args.goal)?;
    samples.write(&options, args.pairs || is_random, Stdout::new())?;
    if args.seed.is_none() && !args.all {
        terminal::hint(format_args!("--seed {seed} gives these boards again"));
    }
    Ok(())
}
