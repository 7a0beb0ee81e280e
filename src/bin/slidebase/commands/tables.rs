//! `generate` and `verify`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use slidebase::{Catalog, Metric, Shape, Table, Work};

use crate::failure::{Failure, Outcome};
use crate::flags::{Puzzle, one_of};
use crate::terminal::Progress;

#[derive(Args)]
#[command(after_help = "\
Only 12-cell shapes need this: 3x3 is built in, and smaller tables are built on the spot.
Without --out, the table goes to the cache folder ($SLIDEBASE_DIR), where other commands find it.

Examples:
  slidebase generate --shape 3x4
  slidebase generate --metric mtm --out 3x3-mtm.slidebase")]
pub struct Generate {
    /// The file to write, or to replace as a whole
    #[arg(short, long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Rows x columns, up to 12 cells
    #[arg(long, value_name = "RxC", default_value = "3x3")]
    shape: Shape,
    /// What is one move: one tile (stm), or a straight push of any number (mtm)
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
    let path = out.map_or_else(|| cache_path(shape, metric), Ok)?;
    with_progress("generating", threads, |work| Table::generate(shape, metric, &path, work))?;
    Ok(writeln!(io::stdout(), "{}", path.display())?)
}

fn cache_path(shape: Shape, metric: Metric) -> Outcome<PathBuf> {
    let path = Table::cache_path(shape, metric).ok_or_else(|| {
        Failure::Message("there is no cache folder: set SLIDEBASE_DIR, or give --out".into())
    })?;
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)
            .map_err(|error| Failure::Message(format!("{}: {error}", folder.display())))?;
    }
    Ok(path)
}

pub fn verify(Verify { file, puzzle }: Verify, threads: usize) -> Outcome {
    let catalog =
        file.map_or_else(|| puzzle.catalog(), |file| Ok(Catalog::only(Table::open(file)?)))?;
    let table = puzzle.table(&catalog, None)?;
    let entries = with_progress("proving", threads, |work| table.verify(work))?;
    let name = table.path().map_or("built-in".into(), |path| path.display().to_string());
    let (shape, metric, digest) = (table.shape(), table.metric(), table.digest());
    Ok(writeln!(
        io::stdout(),
        "{name}: ok, {shape} {metric}, {entries} entries proved, digest {digest:016x}"
    )?)
}

fn with_progress<T>(doing: &str, threads: usize, job: impl FnOnce(&Work) -> T) -> T {
    let progress = Progress::percent(doing);
    let outcome =
        job(&Work::new().threads(threads).progress(|done, total| progress.set_of(done, total)));
    progress.finish();
    outcome
}
