//! The npm package in Node, against the same calls in Rust on one thread.

use std::fs;
use std::hint::black_box;
use std::process::{Command, Stdio};

use serde_json::Value;
use slidebase::{Board, Order, Parser, Solver};

use crate::data::Data;
use crate::measure::{self, compare, median, race, row, seconds};
use crate::solve;

const JS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/js");
const PAIRS: usize = 5_000_000;

pub fn run(data: &Data) {
    measure::run(Command::new(format!("{JS}/build")).stdout(Stdio::null()));
    measure::run(&mut data.shell(&format!("cat '{JS}'/dist/*.js | gzip -9 > package.gz")));
    let size = fs::metadata(data.path("package.gz")).unwrap().len();
    row("The package's scripts, gzipped", format_args!("{} kB", size / 1000), "");

    let first = median((0..7).map(|_| node(data, "first").as_f64().unwrap()));
    let [query] = race(20, [data.command("slidebase query 13524678. 46758123.")]);
    compare("Import and first 3x3 answer", first, "one `slidebase query`", query);

    let native = native_times(data);
    let times = node(data, "rest");
    for (key, what, native) in native {
        compare(what, times[key].as_f64().unwrap(), "Rust", native);
    }
}

/// Writes the files that `js/bench.mjs` reads, and times its jobs.
fn native_times(data: &Data) -> [(&'static str, &'static str, f64); 5] {
    let ([starts, goals], each) = solve::packed_call(PAIRS);
    fs::write(data.path("starts.bin"), starts).unwrap();
    fs::write(data.path("goals.bin"), goals).unwrap();
    let [small, fifteen, large] =
        [("3x3", 100_000), ("4x4", 100), ("5x5", 1)].map(|(shape, n)| boards(data, shape, n));

    let solver = Solver::new().threads(1);
    let pair =
        |board: &String| -> (Board, Board) { Parser::default().pair(board, "last").unwrap() };
    let query = |boards: &[String]| {
        let distance = |(start, goal)| _ = black_box(solver.distance(&start, &goal).unwrap());
        seconds(|| boards.iter().map(pair).for_each(distance))
    };
    let (approximate, (start, goal)) =
        (solver.clone().approx(true).effort(10_000_000), pair(&large[0]));
    let short = || approximate.solve(&start, &goal, Order::default()).unwrap();
    [
        ("packed", "5 million 3x3 pairs in typed arrays", each * PAIRS as f64),
        ("single", "100,000 calls of `distance` with text", median((0..5).map(|_| query(&small)))),
        ("first_fifteen", "The first 4x4 board, with its tables", query(&fifteen[..1])),
        ("fifteen", "100 random 4x4 boards", query(&fifteen)),
        ("large", "A 5x5 board, with `approx` and an effort of 10M", seconds(short)),
    ]
}

fn boards(data: &Data, shape: &str, count: usize) -> Vec<String> {
    let sample = format!("slidebase sample --goal last --shape {shape} -n {count} --seed 1");
    measure::run(&mut data.shell(&format!("{sample} > {shape}.txt")));
    let text = fs::read_to_string(data.path(&format!("{shape}.txt"))).unwrap();
    text.lines().map(String::from).collect()
}

fn node(data: &Data, part: &str) -> Value {
    let mut node = data.command("node");
    let output = node.args([&format!("{JS}/bench.mjs"), part, "."]).stdout(Stdio::piped());
    serde_json::from_slice(&output.stderr(Stdio::inherit()).output().unwrap().stdout).unwrap()
}
