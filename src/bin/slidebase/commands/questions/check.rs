//! `check`: the grades of somebody's answers.

use std::path::PathBuf;

use clap::Args;
use slidebase::batch::Task;
use slidebase::{Convention, Effort};

use super::common::{Common, conclude, question};
use crate::failure::{Failure, Outcome};
use crate::flags::{CONVENTION, EFFORT, convention, is_stdin, open};
use crate::terminal;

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
    #[arg(long, value_name = "N", help = EFFORT, help_heading = "Puzzle")]
    effort: Option<Effort>,
}

pub fn check(args: Check, threads: usize) -> Outcome {
    let Check { common, .. } = &args;
    let solver = common.puzzle.solver(threads)?;
    if args.answers.iter().any(|path| is_stdin(path)) && common.reads_stdin() {
        let message = "questions and answers cannot both come from standard input";
        return Err(Failure::Usage(message.into()));
    }
    let (second, third) = (args.second.as_deref(), args.third.as_deref());
    let question = question(args.start.as_deref(), third.and(second), third.or(second))?;
    let mut options = common.options();
    options.effort = args.effort;
    options.moves_column = args.moves_column.clone();
    let mut batch = common.batch(Task::Check(args.convention), &options, &solver)?;
    if let Some(path) = &args.answers {
        batch = batch.answers(open(path));
    }
    let summary = common.run(batch, &solver, question)?;
    terminal::suggest_convention(&summary, args.convention);
    conclude(&summary)
}
