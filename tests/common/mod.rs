//! What several groups of tests share.

// Without the program or the service, the tests that use some of this are left out.
#![cfg_attr(not(all(unix, feature = "serve")), allow(dead_code, unused_imports))]

pub mod pattern_file;
pub mod reference;
#[cfg(all(unix, feature = "cli"))]
mod sandbox;
#[cfg(all(unix, feature = "serve"))]
pub mod server;

#[cfg(all(unix, feature = "cli"))]
pub use sandbox::Sandbox;

use std::fmt::Display;
use std::path::Path;
use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Board, Catalog, Metric, Parser, Shape, Solver, Table};

pub static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::new);

/// A solver that shares its tables with all other tests.
pub fn solver(metric: Metric) -> Solver {
    Solver::from(&*CATALOG).metric(metric)
}

pub fn table(shape: Shape, metric: Metric) -> Table {
    solver(metric).table(shape).unwrap().clone()
}

/// A solver that has only the table in this file.
pub fn from_file(path: &Path) -> slidebase::Result<Solver> {
    Ok(Solver::from(&Catalog::only_file(path)?))
}

pub fn shapes(most_cells: usize) -> Vec<Shape> {
    let all = (2..=6).flat_map(|rows| (2..=6).filter_map(move |cols| Shape::new(rows, cols).ok()));
    all.filter(|shape| shape.cells() <= most_cells).collect()
}

/// A board or a named goal.
pub fn board(text: &str) -> Board {
    Parser::default().goal(text).unwrap()
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub trait With {
    /// [`Batch::option`], for a value that is known to be valid.
    fn with(self, name: &str, value: impl Display) -> Self;
}

impl With for Batch<'_> {
    fn with(self, name: &str, value: impl Display) -> Self {
        self.option(name, &value.to_string()).unwrap()
    }
}

pub fn batch(task: Task) -> Batch<'static> {
    Batch::new(task, &*CATALOG)
}

pub fn query() -> Batch<'static> {
    batch(Task::Query)
}

pub fn towards(goal: &str) -> Batch<'static> {
    query().goal(goal.parse().unwrap())
}

/// What a batch writes, and then its error, if any.
pub fn run_input(batch: Batch, input: Input) -> String {
    let mut output = Vec::new();
    let error = batch.run([input], &mut output).err().map(|error| format!("! {error}"));
    String::from_utf8_lossy(&output).into_owned() + &error.unwrap_or_default()
}

/// Like [`run_input`], for an input named `in`.
pub fn run_as(format: Format, batch: Batch, input: impl AsRef<[u8]>) -> String {
    run_input(batch, Input::reader("in", input.as_ref()).format(format))
}

pub fn run(batch: Batch, input: impl AsRef<[u8]>) -> String {
    run_as(Format::Text, batch, input)
}

/// Asserts that `text` begins with the first piece and holds the others.
#[track_caller]
pub fn says(text: &str, pieces: &[&str]) {
    let holds = text.starts_with(pieces[0]) && pieces.iter().all(|piece| text.contains(piece));
    assert!(holds, "{text:?} should say {pieces:?}");
}

/// The published counts by distance, with a goal that they hold for.
pub fn published() -> impl Iterator<Item = (Board, Metric, Vec<u64>)> {
    let lines = include_str!("../../data/distributions.tsv").lines();
    lines.filter(|line| !line.starts_with('#')).map(|line| {
        let [shape, metric, blank, counts] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let goal = match blank {
            "corner" => "last",
            "edge" => "1.2345678",
            _ => "spiral",
        };
        let goal = Parser::default().shape(shape.parse::<Shape>().unwrap()).goal(goal).unwrap();
        (
            goal,
            metric.parse().unwrap(),
            counts.split(' ').map(|count| count.parse().unwrap()).collect(),
        )
    })
}
