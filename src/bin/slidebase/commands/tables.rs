//! `generate` and `verify`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use slidebase::{ErrorKind, Metric, Shape, Solver};

use crate::failure::{Failure, Outcome};
use crate::flags::{Puzzle, one_of};
use crate::progress::with_percent;

#[derive(Args)]
#[command(after_help = "\
A file speeds up 4x4 (249 MB, or 126 MB for mtm), 5x5 (747 MB), 3x4 (959 MB) and 2x6 (719 MB).
Other shapes need no file.
Without --out, the table goes to the cache folder ($SLIDEBASE_DIR), where other commands find it.

Examples:
  slidebase generate --shape 4x4
  slidebase generate --metric mtm --out 3x3-mtm.slidebase")]
pub struct Generate {
    /// The file to write [default: a file in the cache folder]
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Rows x columns: 4x4, 5x5, or up to 12 cells
    #[arg(long, value_name = "RxC", default_value = "3x3")]
    shape: Shape,
    /// One move slides one tile (stm), or any number of tiles in a line (mtm)
    #[arg(long, default_value = "stm", value_parser = one_of::<Metric, _>(["stm", "mtm"]))]
    metric: Metric,
}

#[derive(Args)]
#[command(after_help = "\
Examples:
  slidebase verify 3x3-mtm.slidebase
  slidebase verify --shape 3x4")]
pub struct Verify {
    /// The table file [default: the table that query would use]
    file: Option<PathBuf>,
    #[command(flatten)]
    puzzle: Puzzle,
}

pub fn generate(Generate { out, shape, metric }: Generate, threads: usize) -> Outcome {
    let solver = Solver::new().metric(metric).threads(threads);
    match with_percent("generating", &solver, |solver| solver.generate(shape, out.as_deref())) {
        Ok(path) => Ok(writeln!(io::stdout(), "{}", path.display())?),
        Err(error) if error.kind() == ErrorKind::MissingTable => {
            Err(Failure::Usage(error.to_string()))
        }
        Err(error) => Err(error.into()),
    }
}

pub fn verify(Verify { file, mut puzzle }: Verify, threads: usize) -> Outcome {
    puzzle.table = file.map(PathBuf::into_os_string).or(puzzle.table);
    let solver = puzzle.solver(threads)?;
    let (shape, metric) = solver.catalog().defaults();
    let (shape, metric) = (puzzle.shape.unwrap_or(shape), puzzle.metric.unwrap_or(metric));
    let entries = with_percent("proving", &solver, |solver| solver.verify(shape))?;
    let (path, shape, digest) = solver.catalog().identify(shape, metric)?;
    let name = path.map_or("built-in".into(), |path| path.display().to_string());
    Ok(writeln!(
        io::stdout(),
        "{name}: ok, {shape} {metric}, {entries} entries proved, digest {digest:016x}"
    )?)
}
