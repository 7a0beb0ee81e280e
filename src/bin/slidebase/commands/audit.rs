//! `audit`: how a heuristic compares with the true distances.

use std::io::{self, Write};
use std::path::PathBuf;

use slidebase::batch::Format;
use slidebase::request::{Estimates, Setting};
use slidebase::{Audit, Board, Counterexample, Heuristic, Solver, Valued};

use crate::failure::Outcome;
use crate::flags::{Puzzle, format, inputs, one_of, short_help};
use crate::progress::with_percent;
use crate::stdout::Stdout;

#[derive(clap::Args)]
#[command(
    group(clap::ArgGroup::new("values").required(true).args(["heuristic", "input"])),
    after_help = "\
A file has a board and a value in each row, for all boards or some. In text, a tab separates them.

Examples:
  slidebase audit --goal last --heuristic manhattan
  slidebase audit --goal last -i estimates.csv --value-column h"
)]
#[command(mut_args = short_help(&["goal", "heuristic", "input", "shape"]))]
pub struct Args {
    /// The goal: a board, last, first or spiral
    #[arg(long)]
    goal: String,
    /// A built-in heuristic; conflict is Manhattan distance with linear conflicts
    #[arg(long, value_parser = one_of::<Heuristic, _>(["misplaced", "manhattan", "conflict"]))]
    heuristic: Option<Heuristic>,
    /// Read boards and their values from these files; - is standard input
    #[arg(short, long, value_name = "FILE", num_args = 1..)]
    input: Vec<PathBuf>,
    /// The input's format; json is JSON Lines or one array [default: by extension, else text]
    #[arg(long, value_name = "FORMAT", value_parser = format("json"), conflicts_with = "heuristic")]
    input_format: Option<Format>,
    /// The column or key of the board, or FIRST:LAST if each cell has its own column [default: start]
    #[arg(long, value_name = "NAME", conflicts_with = "heuristic")]
    start_column: Option<String>,
    /// The column or key of the value
    #[arg(long, value_name = "NAME", default_value = "value", conflicts_with = "heuristic")]
    value_column: String,
    /// A report (text), or its totals as data
    #[arg(long, default_value = "text", value_parser = format("jsonl"))]
    format: Format,
    #[command(flatten)]
    puzzle: Puzzle,
}

pub fn run(args: Args, threads: usize) -> Outcome {
    let solver = args.puzzle.solver(threads)?;
    let (estimates, goal) = match args.heuristic {
        Some(_) => (Estimates::default(), args.puzzle.goal(&solver, &args.goal)?),
        None => read(&args, &solver)?,
    };
    let audit = with_percent("auditing", &solver, |solver| match args.heuristic {
        Some(heuristic) => solver.audit(&goal)?.heuristic(heuristic),
        None => solver.audit(&goal)?.estimates(&estimates),
    });

    let (audit, mut out) = (audit?, Vec::new());
    match args.format {
        Format::Text => report(&audit, &mut out)?,
        format => totals(&audit, format, &mut out)?,
    }
    Ok(Stdout::new().write_all(&out)?)
}

fn read(args: &Args, solver: &Solver) -> Outcome<(Estimates, Board)> {
    let mut options = args.puzzle.options();
    options.set("goal", &args.goal)?;
    options.start_column = args.start_column.clone();
    // The reader takes the value where `check` has the moves.
    options.moves_column = Some(args.value_column.clone());
    let flag = |setting: Setting| match setting.name {
        "moves-column" => "--value-column".into(),
        _ => setting.to_string(),
    };
    let read = options.read_estimates(solver, inputs(&args.input, args.input_format));
    Ok(read.map_err(|error| error.worded(flag))?)
}

fn totals(audit: &Audit, format: Format, out: &mut impl Write) -> io::Result<()> {
    let unknown = if format == Format::Json { "null" } else { "" };
    let number = |number: Option<f64>| {
        number.filter(|number| number.is_finite()).map_or(unknown.into(), |n| format!("{n:?}"))
    };
    let fields = [
        ("boards", audit.boards().to_string()),
        ("complete", audit.complete.to_string()),
        ("overestimates", audit.overestimates().to_string()),
        ("inconsistent_moves", audit.inconsistent_moves.to_string()),
        ("mean_error", number(Some(audit.mean_error()))),
        ("greedy_optimal", number(audit.greedy_optimal())),
    ];
    if format == Format::Json {
        let members = fields.map(|(name, value)| format!(r#""{name}":{value}"#));
        return writeln!(out, "{{{}}}", members.join(","));
    }
    let comma = if format == Format::Csv { "," } else { "\t" };
    let (names, values): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
    writeln!(out, "{}\n{}", names.join(comma), values.join(comma))
}

fn report(audit: &Audit, out: &mut impl Write) -> io::Result<()> {
    let (scope, pass) = match audit.complete {
        true => ("all that are solvable", "yes"),
        false => ("only a part of those that are solvable", "no fault in this part"),
    };
    let verdict = |faults: u64, what: &str| match faults {
        0 => pass.into(),
        _ => format!("no; {what}: {faults}"),
    };
    let greedy = match audit.greedy_optimal() {
        // Rounded down, so that 100% means all.
        Some(share) => format!("a best move on {:.2}% of boards", (share * 1e4).floor() / 100.0),
        None => "unknown: no board has values for all its neighbours".into(),
    };
    writeln!(out, "boards      {}, {scope}", audit.boards())?;
    writeln!(out, "admissible  {}", verdict(audit.overestimates(), "overestimates"))?;
    example(audit.overestimate, out)?;
    writeln!(out, "consistent  {}", verdict(audit.inconsistent_moves, "inconsistent moves"))?;
    example(audit.inconsistency, out)?;
    writeln!(out, "greedy      {greedy}")?;
    example(audit.greedy_mistake, out)?;
    writeln!(out, "mean error  {:.4}", audit.mean_error())?;

    writeln!(out, "\ndistance    boards      min     mean      max  overestimates")?;
    audit.levels().try_for_each(|at| {
        let values = format!("{:8.2} {:8.2} {:8.2}", at.min, at.mean, at.max);
        writeln!(out, "{:8} {:9} {values} {:14}", at.distance, at.boards, at.overestimates)
    })
}

fn example(found: Option<Counterexample>, out: &mut impl Write) -> io::Result<()> {
    let Some(found) = found else { return Ok(()) };
    let mut line = |label: &str, Valued { board, value, distance, .. }| {
        writeln!(out, "  {label:10}{board} has value {value} and distance {distance}")
    };
    line("smallest", found.at)?;
    found.neighbour.map_or(Ok(()), |neighbour| line("next to", neighbour))
}
