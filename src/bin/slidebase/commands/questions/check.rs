//! `check`: the grades of somebody's answers.

use std::io;
use std::path::{Path, PathBuf};

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};
use slidebase::batch::{Batch, Summary, Task};
use slidebase::request::{AnswerKind, Effort};
use slidebase::{Convention, Verdict};

use super::common::{Common, fail_on_errors, question, show_boards};
use crate::failure::{Failure, Outcome};
use crate::flags::{CONVENTION, EFFORT, convention, is_stdin, one_of, open, short_help};
use crate::stdout::Stdout;
use crate::terminal;

#[derive(Args)]
#[command(
    override_usage = "slidebase check [OPTIONS] [START [GOAL] MOVES]",
    after_help = "\
For each answer it prints the verdict, the number of moves played, the shortest possible number, and
the number still needed. The verdict is optimal, suboptimal, solved, unfinished, illegal,
unreadable, wrong or missing. In text input, put a tab before the moves.

Examples:
  slidebase check 1234567.8 12345678. LRR
  slidebase check 1234567.8 12345678. LRR --fields verdict,wasted,shorter --show
  slidebase check -i boards.txt --goal last --answers homework.txt
  slidebase check -i boards.txt --goal last --answers class/ --summary
  slidebase check -i replies.jsonl --goal last --moves-column reply --answer-marker Answer:"
)]
#[command(mut_args = short_help(&["convention", "expect", "answer-marker", "answers", "summary", "show", "moves-column", "input", "goal"]))]
pub struct Check {
    /// The start, in any notation
    #[arg(requires = "second")]
    start: Option<String>,
    /// The goal, unless --goal gives it
    #[arg(value_name = "GOAL", allow_negative_numbers = true)]
    second: Option<String>,
    /// The moves: RDL, R2, 'up, left', '5 up, 8 left', unsolvable, ...
    #[arg(value_name = "MOVES", allow_negative_numbers = true)]
    third: Option<String>,
    #[arg(long, default_value = "blank", help = CONVENTION, value_parser = convention())]
    convention: Convention,
    /// The kind of answer that counts; 'unsolvable' counts as either kind
    #[arg(long, value_name = "KIND", default_value = "moves", value_parser = one_of::<AnswerKind, _>(["moves", "distance"]))]
    expect: AnswerKind,
    /// Grade only what follows the last occurrence of TEXT in a reply
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    answer_marker: Option<String>,
    /// Find the final answer in prose or a program's output that has no fixed marker
    #[arg(long)]
    extract: bool,
    /// Read the answers from a file, one on each line; to grade a class, give several files or a folder
    #[arg(long, value_name = "FILE|FOLDER", num_args = 1.., conflicts_with_all = ["start", "moves_column"])]
    answers: Vec<PathBuf>,
    /// Print only the count of each verdict, for each file of answers
    #[arg(long, conflicts_with = "fields")]
    summary: bool,
    /// Draw the board after each move, and mark the moves that were wasted
    #[arg(long, conflicts_with = "summary")]
    show: bool,
    /// Exit with status 3 if any answer is worse than this
    #[arg(long, value_name = "VERDICT")]
    require: Option<Requirement>,
    /// An answer of more than N moves fails --require, whatever its verdict
    #[arg(long, value_name = "N", requires = "require")]
    max_length: Option<usize>,
    /// The column or key of the moves [default: moves, else solution]
    #[arg(long, value_name = "NAME")]
    moves_column: Option<String>,
    #[command(flatten)]
    common: Common,
    #[arg(long, value_name = "N", help = EFFORT, help_heading = "Puzzle")]
    effort: Option<Effort>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Requirement {
    Optimal,
    Solved,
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
    (options.effort, options.extract, options.summary) = (args.effort, args.extract, args.summary);
    (options.expect, options.answer_marker) = (args.expect, args.answer_marker.clone());
    options.moves_column = args.moves_column.clone();
    (options.convention, options.contest) = (args.convention, args.require.is_some());
    if args.show {
        show_boards(&mut options)?;
    }
    let batch = with_answers(common.batch(Task::Check, options, &solver)?, &args.answers)?;
    // The status of `--require` must tell about every answer, even if nobody reads all the grades.
    let out = if args.require.is_some() { Stdout::ignoring_closed_pipe() } else { Stdout::new() };
    let summary = common.run(batch, &solver, question, out)?;
    terminal::suggest_convention(&summary, args.convention);
    if !args.extract && args.answer_marker.is_none() {
        terminal::explain_unreadable(&summary);
    }
    summary.faults().iter().for_each(terminal::error);
    fail_on_errors(&summary)?;
    check_requirement(&summary, &args)
}

fn with_answers<'a>(batch: Batch<'a>, paths: &[PathBuf]) -> Outcome<Batch<'a>> {
    match paths {
        [] => return Ok(batch),
        [path] if !path.is_dir() => return Ok(batch.answers(open(path))),
        _ => {}
    }
    let mut files = Vec::new();
    for path in paths {
        let failure = |cause: String| Failure::Message(format!("{}: {cause}", path.display()));
        let before = files.len();
        list_files(path, &mut files).map_err(|error| failure(error.to_string()))?;
        if files.len() == before {
            return Err(failure("this folder holds no answers".into()));
        }
    }
    Ok(batch.answer_files(files.iter().map(|path| open(path))))
}

/// Adds a file, or every file in a folder and its subfolders, sorted by name and without hidden ones.
fn list_files(path: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    if is_stdin(path) || !path.metadata()?.is_dir() {
        files.push(path.into());
        return Ok(());
    }
    let mut entries = path.read_dir()?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries {
        // Links to folders are skipped, since they could form a cycle.
        if entry.file_type()?.is_dir() || entry.path().is_file() {
            list_files(&entry.path(), files)?;
        }
    }
    Ok(())
}

/// Fails if the answers are not as required, or a file of them was invalid.
fn check_requirement(summary: &Summary, args: &Check) -> Outcome {
    let faults = match summary.faults().len() {
        0 => None,
        1 => Some("1 file of answers has an error".into()),
        count => Some(format!("{count} files of answers have errors")),
    };
    let Some(requirement) = args.require else {
        return faults.map(Failure::Message).map_or(Ok(()), Err);
    };
    // An empty file of questions is usually a failed export, which must not pass.
    if summary.questions() == 0 {
        return Err(Failure::Message("there are no questions, so nothing was graded".into()));
    }
    let longest = summary.longest_answer();
    let too_long = (args.max_length.filter(|&max| longest > max))
        .map(|max| format!("an answer has {longest} moves, but --max-length is {max}"));
    let (requirement, passes): (_, fn(Verdict) -> bool) = match requirement {
        Requirement::Optimal => (Verdict::Optimal, |verdict| verdict == Verdict::Optimal),
        Requirement::Solved => (Verdict::Solved, Verdict::is_solved),
    };
    let short = summary.verdicts().filter(|&(verdict, _)| !passes(verdict)).map(|(_, count)| count);
    let shortfall = match (short.sum::<u64>(), summary.questions()) {
        (0, _) => too_long.or(faults),
        (_, 1) => Some(format!("the answer is not {requirement}")),
        (1, all) => Some(format!("1 of {all} answers is not {requirement}")),
        (short, all) => Some(format!("{short} of {all} answers are not {requirement}")),
    };
    shortfall.map(Failure::FallsShort).map_or(Ok(()), Err)
}
