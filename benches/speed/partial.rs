//! Partial goals and repeated tiles, on one thread. Every time includes building the tables.

use std::fs::{self, File};

use crate::data::{COMPACT, Data};
use crate::measure::{compare, median, peak_memory, race, row, run as run_once, seconds, time};

pub fn run(data: &Data) {
    let query = |words: &str| data.command(&format!("slidebase query --threads 1 {words}"));
    data.write("starts", "", "@\n", COMPACT, 1_000_000);
    let mut ordinary = query("-i starts --goal last");
    ordinary.env("SLIDEBASE_KERNEL", "portable");
    let pictures = fs::read(data.path("starts")).unwrap().into_iter().map(|byte| match byte {
        b'1'..=b'8' => b'a' + (byte - b'1') / 2,
        other => other,
    });
    fs::write(data.path("pictures"), Vec::from_iter(pictures)).unwrap();
    let [base, first_row, most, repeated] = race(
        7,
        [
            ordinary,
            query("-i starts --goal 123/???/???"),
            query("-i starts --goal 123/456/???"),
            query("-i pictures --goal aab/bcc/dd_"),
        ],
    );
    for (what, measured) in [
        ("a million 3x3 starts to their first row", first_row),
        ("the same to two rows", most),
        ("the same with four pairs of equal tiles", repeated),
    ] {
        compare(what, measured, "an ordinary goal with the portable kernel", base);
    }

    sample(data, "thousand", "4x4", 1000);
    sample(data, "hundred", "4x4", 100);
    let to_row = query(&format!("-i thousand --goal {}", goal(4, |row, _| row == 0)));
    let [rows, whole] = race(5, [to_row, query("-i hundred --goal last")]);
    compare("1,000 4x4 boards to their first row", rows, "100 solved whole with no file", whole);

    singles(data, "4x4 board to its first row and column", 4, |row, col| row == 0 || col == 0);
    singles(data, "4x4 board to its first two rows", 4, |row, _| row < 2);
    singles(data, "4x4 board to its first three rows", 4, |row, _| row < 3);
    singles(data, "5x5 board to its first row", 5, |row, _| row == 0);
}

fn sample(data: &Data, name: &str, shape: &str, count: usize) {
    let mut sample =
        data.command(&format!("slidebase sample --goal last --seed 1 --shape {shape} -n {count}"));
    run_once(sample.stdout(File::create(data.path(name)).unwrap()));
}

/// The goal `last`, with `?` wherever `is_named` is false.
fn goal(side: usize, is_named: fn(usize, usize) -> bool) -> String {
    let cell =
        |at: usize| if is_named(at / side, at % side) { (at + 1).to_string() } else { "?".into() };
    Vec::from_iter((0..side * side).map(cell)).join(",")
}

/// Answers ten random boards, each in a process of its own.
fn singles(data: &Data, what: &str, side: usize, is_named: fn(usize, usize) -> bool) {
    sample(data, "ten", &format!("{side}x{side}"), 10);
    let mut runs = Vec::new();
    for board in fs::read_to_string(data.path("ten")).unwrap().lines() {
        let mut query = data.command("slidebase query --threads 1 --effort unlimited");
        let mut memory = String::new();
        query.args([board, &goal(side, is_named)]);
        runs.push((seconds(|| memory = peak_memory(query.spawn().unwrap())), memory));
    }
    let typical = median(runs.iter().map(|(seconds, _)| *seconds));
    let (slowest, memory) = runs.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let worst = format!("the slowest of ten: {}, in {memory}", time(slowest));
    row(format_args!("one {what}"), time(typical), worst);
}
