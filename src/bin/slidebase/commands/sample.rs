//! `sample`: boards at a chosen distance.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, Write};

use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Difficulty, Sample};

use crate::failure::{Failure, Outcome};
use crate::flags::{Puzzle, Style};
use crate::terminal;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidebase sample --goal last --distance 20 -n 5 --seed 1
  slidebase sample --goal random --distance 10..15 -n 100 > pairs.txt
  slidebase sample --goal last --all --format csv > states.csv")]
pub struct Args {
    /// A board, last, first or spiral; or random, for a new goal after each board
    #[arg(long)]
    goal: String,
    /// How many different boards
    #[arg(short = 'n', long = "count", default_value_t = 1)]
    count: u64,
    /// D, or A..B with both ends, or unsolvable [default: all solvable boards]
    #[arg(long, value_name = "RANGE", allow_negative_numbers = true)]
    distance: Option<Difficulty>,
    /// One seed gives the same boards in every release and on every platform [default: random]
    #[arg(long)]
    seed: Option<u64>,
    /// List every board in the range, in lexicographic order
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// Print the goal after each board, ready for query
    #[arg(long)]
    pairs: bool,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    style: Style,
}

/// A seed that differs from call to call, and is short enough to note down.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 24
}

pub fn run(args: Args, _threads: usize) -> Outcome {
    let is_random = args.goal.eq_ignore_ascii_case("random");
    if is_random && args.all {
        return Err(Failure::Usage("--all needs one goal, not --goal random".into()));
    }
    let (catalog, style) = (args.puzzle.catalog()?, args.style.boards()?);
    let goal = args.puzzle.goal(&catalog, if is_random { "last" } else { &args.goal })?;
    let table = args.puzzle.table(&catalog, Some(goal.shape()))?;
    let seed = args.seed.unwrap_or_else(fresh_seed);
    let sample = if is_random { Sample::random_goals(goal.shape()) } else { Sample::towards(goal) };
    let sample = sample.distance(args.distance.unwrap_or_default()).seed(seed);
    let samples = table.sample(&if args.all { sample.all() } else { sample.count(args.count) })?;

    match args.style.format.unwrap_or_default() {
        Format::Text => {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            for pair in samples {
                let pair = <[_; 2]>::from(pair?);
                for board in &pair[..if args.pairs || is_random { 2 } else { 1 }] {
                    let text = style.format(board);
                    out.write_all(text.as_bytes())?;
                    out.write_all(if text.contains('\n') { b"\n\n" } else { b"\n" })?;
                }
            }
            out.flush()?;
        }
        // The fields are just those that `query` writes for these pairs.
        format => {
            let batch = Batch::new(Task::Query, &catalog).metric(table.metric());
            batch.format(format).board_style(style).run([Input::pairs(samples)], io::stdout())?;
        }
    }
    if args.seed.is_none() && !args.all {
        terminal::hint(format_args!("--seed {seed} gives these boards again"));
    }
    Ok(())
}
