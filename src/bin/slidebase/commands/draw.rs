//! `draw`: boards and solutions as SVG.

use std::io::Write;
use std::path::{Path, PathBuf};

use same_file::Handle;
use slidebase::batch::{Input, Task};
use slidebase::request::{Options, Question, Rereadable};
use slidebase::{Sheet, Solver};

use crate::failure::{Failure, Outcome};
use crate::flags::{
    InputLayout, Moves, Puzzle, SearchFlags, fill_goal, inputs, is_stdin, short_help, validate,
};
use crate::stdout::Stdout;

#[derive(clap::Args)]
#[command(after_help = "\
Without START, boards come from --input or standard input, and make a numbered sheet.

Examples:
  slidebase draw 123.46758 > board.svg
  slidebase draw 123.46758 last --animate --out solution.svg
  slidebase draw -i boards.txt --goal last --title Homework --out sheet.svg
  slidebase draw -i boards.txt --goal last --solution --out answers.svg")]
#[command(mut_args = short_help(&["solution", "animate", "title", "out", "input", "goal"]))]
pub struct Args {
    /// A board, in any notation: 123.46758, '1 2 3/0 4 6/7 5 8', ...
    start: Option<String>,
    /// Its goal: a board, last, first or spiral
    #[arg(value_name = "GOAL")]
    own_goal: Option<String>,
    /// Draw a shortest solution, step by step
    #[arg(long)]
    solution: bool,
    /// Draw the solution as one animated board
    #[arg(long)]
    animate: bool,
    /// A heading for the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// The SVG file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    moves: Moves,
    #[command(flatten)]
    source: InputFlags,
    #[command(flatten)]
    puzzle: Puzzle,
    #[command(flatten)]
    search: SearchFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Input")]
struct InputFlags {
    /// Read boards from these files; - is standard input
    #[arg(short, long, value_name = "FILE", num_args = 1.., conflicts_with = "start")]
    input: Vec<PathBuf>,
    /// One goal for all, drawn once: a board, last, first or spiral
    #[arg(long)]
    goal: Option<String>,
    /// Each start is followed by its goal, as --solution assumes without --goal
    #[arg(long, conflicts_with = "goal")]
    pairs: bool,
    #[command(flatten)]
    layout: InputLayout,
}

pub fn run(args: Args, threads: usize) -> Outcome {
    let mut options = args.puzzle.options();
    args.moves.fill(&mut options);
    args.search.fill(&mut options);
    args.source.layout.fill(&mut options);
    validate(&options, Task::Solve)?;
    let (style, file) = (options.move_style()?, args.out_file()?);
    let solver = options.solver(&args.puzzle.solver(threads)?);
    let (questions, has_goals) = args.read(options, &solver)?;
    let Some(first) = questions.first() else {
        return Err(Failure::Message("there are no boards to draw".into()));
    };

    let mut sheet = Sheet::new();
    if let Some(title) = &args.title {
        sheet = sheet.title(title);
    }
    let has_first_goal = |question: &Question| question.has_goal_of(first);
    let shares_goal = has_goals && questions.len() > 1 && questions.iter().all(has_first_goal);
    if args.solves() {
        let solve = |row: usize| {
            let Question { start, goal, .. } = &questions[row];
            questions[row].check_style(&style)?;
            solver.solve(start, goal, style.order_for(start.shape()))
        };
        let solutions = match questions.len() {
            1 => vec![solve(0)?],
            len => solver.each(len, solve)?,
        };
        let add = if args.animate { Sheet::animation } else { Sheet::steps };
        for (question, solution) in questions.iter().zip(&solutions) {
            sheet = add(sheet.tiles_of(question), &question.start, solution, &style);
        }
    } else {
        if shares_goal {
            sheet = sheet.tiles_of(first).goal(&first.goal);
        }
        for question @ Question { start, goal, .. } in &questions {
            sheet = sheet.tiles_of(question);
            sheet = if has_goals && !shares_goal {
                sheet.pair(start, goal)
            } else {
                sheet.board(start)
            };
        }
    }

    match file {
        Some(path) => Ok(sheet.save(path)?),
        None => Ok(Stdout::new().write_all(sheet.to_string().as_bytes())?),
    }
}

impl Args {
    fn solves(&self) -> bool {
        self.solution || self.animate
    }

    /// The file of `--out`, unless it is standard output. It must be neither an input, nor named as
    /// if it had another format.
    fn out_file(&self) -> Outcome<Option<&Path>> {
        let Some(path) = self.out.as_deref().filter(|path| !is_stdin(path)) else {
            return Ok(None);
        };
        let refuse =
            |cause: &str| Err(Failure::Usage(format!("--out: {}: {cause}", path.display())));
        if path.is_file() && Handle::from_path(path).is_ok_and(|out| self.is_input(&out)) {
            return refuse("this is also the input, which would be overwritten");
        }
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            return refuse("draw writes only SVG, so end the name in .svg");
        }
        Ok(Some(path))
    }

    fn is_input(&self, file: &Handle) -> bool {
        let paths = &self.source.input;
        let reads_stdin =
            self.start.is_none() && (paths.is_empty() || paths.iter().any(|path| is_stdin(path)));
        // Opening anything but a file could wait, or take its bytes.
        let files = paths.iter().filter(|path| path.is_file()).map(Handle::from_path);
        files.chain(reads_stdin.then(Handle::stdin)).flatten().any(|input| input == *file)
    }

    /// The questions, and whether their goals are the user's.
    fn read(&self, mut options: Options, solver: &Solver) -> Outcome<(Vec<Question>, bool)> {
        fill_goal(self.source.goal.as_deref(), &mut options)?;
        let mut inputs = Rereadable::new(self.inputs());
        let mut read = |options: &Options| options.read_questions(solver, inputs.copy()?);
        let goals = [&self.own_goal, &self.source.goal, &options.goal_column];
        if self.solves() || self.source.pairs || goals.iter().any(|goal| goal.is_some()) {
            return Ok((read(&options)?, true));
        }
        // Boards without goals are read as starts for an arbitrary one. If that fails, they may be
        // pairs. If both readings fail, report the error of the one that got further.
        let as_pairs = read(&options);
        options.set("goal", "last")?;
        match (read(&options), as_pairs) {
            (Ok(starts), _) => Ok((starts, false)),
            (Err(_), Ok(pairs)) => Ok((pairs, true)),
            (Err(one), Err(other)) => {
                Err(if other.line() > one.line() { other } else { one }.into())
            }
        }
    }

    fn inputs(&self) -> Vec<Input<'_>> {
        match &self.start {
            Some(start) => vec![Input::question(start, self.own_goal.as_deref(), None)],
            None => inputs(&self.source.input, self.source.layout.input_format),
        }
    }
}
