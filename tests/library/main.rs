//! The library, through its public interface.

mod damage;
mod distances;
mod fields;
mod keep_going;
mod notation;
mod pipeline;
#[path = "../common/reference.rs"]
mod reference;
mod sampling;
mod solving;
mod text;
mod twelve_cells;

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Board, Catalog, Metric, Parser, Shape, Table};

static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::new);

fn table(shape: Shape, metric: Metric) -> &'static Table {
    CATALOG.get(shape, metric).unwrap()
}

fn shapes(most_cells: usize) -> Vec<Shape> {
    let all = (2..=6).flat_map(|rows| (2..=6).filter_map(move |cols| Shape::new(rows, cols).ok()));
    all.filter(|shape| shape.cells() <= most_cells).collect()
}

/// A board or a named goal.
fn board(text: &str) -> Board {
    Parser::default().goal(text).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn query() -> Batch<'static> {
    Batch::new(Task::Query, &CATALOG)
}

fn towards(goal: &str) -> Batch<'static> {
    query().goal(goal.parse().unwrap())
}

/// What a batch writes for an input named `in`, and then its error, if any.
fn run_as(format: Format, batch: Batch, input: impl AsRef<[u8]>) -> String {
    let mut output = Vec::new();
    let outcome = batch.run([Input::reader("in", input.as_ref()).format(format)], &mut output);
    let error = outcome.err().map(|error| format!("! {error}"));
    String::from_utf8_lossy(&output).into_owned() + &error.unwrap_or_default()
}

fn run(batch: Batch, input: impl AsRef<[u8]>) -> String {
    run_as(Format::Text, batch, input)
}

/// Asserts that `text` begins with the first piece and holds the others.
#[track_caller]
fn says(text: &str, pieces: &[&str]) {
    let holds = text.starts_with(pieces[0]) && pieces.iter().all(|piece| text.contains(piece));
    assert!(holds, "{text:?} should say {pieces:?}");
}

/// The published counts by distance, with a goal that they hold for.
fn published() -> impl Iterator<Item = (Board, Metric, Vec<u64>)> {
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
