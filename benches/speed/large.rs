//! Boards from 6x6 to 10x10 at the default effort, and samples.

use std::fs::{self, File};

use slidebase::{Board, Parser, Shape};

use crate::data::{Data, OTHER_BUILD};
use crate::measure::{compare, median, peak_memory, race, row, run as run_once, seconds, time};
use crate::reference::Random;

const PAIRS: usize = 2_000_000;

pub fn run(data: &Data) {
    for side in 6..=10 {
        let boards = random_boards(Shape::new(side, side).unwrap(), if side == 10 { 6 } else { 2 });
        approximate(data, &format!("Random {side}x{side}"), "", &boards, "the Manhattan distance");
    }
    samples(data);
}

/// Solvable ones, each with its Manhattan distance.
fn random_boards(shape: Shape, count: usize) -> Vec<(Board, usize)> {
    let (mut random, cols) = (Random(1), shape.cols());
    let goal = Parser::default().shape(shape).goal("last").unwrap();
    let manhattan = |board: &Board| {
        let tiles = board.cells().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        let ends = tiles.map(|(cell, &tile)| (cell, usize::from(tile) - 1));
        ends.map(|(a, b)| (a / cols).abs_diff(b / cols) + (a % cols).abs_diff(b % cols)).sum()
    };
    let boards =
        std::iter::repeat_with(|| Board::new(shape, &random.cells(shape.cells())).unwrap());
    let boards = boards.filter(|board| board.reaches(&goal)).take(count);
    boards.map(|board| (board, manhattan(&board))).collect()
}

/// Prints the mean bounds of `boards`, against the mean of the lengths that come with them.
pub fn approximate(
    data: &Data,
    name: &str,
    flags: &str,
    boards: &[(Board, usize)],
    baseline: &str,
) {
    let text: String = boards.iter().map(|(board, _)| format!("{board}\n")).collect();
    fs::write(data.path("large.txt"), text).unwrap();
    let mut query = data
        .command(&format!("slidebase query --goal last --approx --threads 2 -i large.txt {flags}"));
    query.stdout(File::create(data.path("bounds.txt")).unwrap());
    let mut memory = String::new();
    let each = 2.0 * seconds(|| memory = peak_memory(query.spawn().unwrap())) / boards.len() as f64;

    let (mut lower, mut upper) = (0.0, 0.0);
    for line in fs::read_to_string(data.path("bounds.txt")).unwrap().lines() {
        let bounds = line.split_once("..").unwrap_or((line, line));
        lower += bounds.0.parse::<f64>().unwrap() / boards.len() as f64;
        upper += bounds.1.parse::<f64>().unwrap() / boards.len() as f64;
    }
    let base = boards.iter().map(|&(_, length)| length as f64).sum::<f64>() / boards.len() as f64;
    row(
        format_args!("{name}, {} boards, `--approx {flags}` on 2 threads", boards.len()),
        format_args!("{lower:.1}..{upper:.1} moves, {} a board and thread, {memory}", time(each)),
        format_args!("{:.3}x {baseline} ({base:.1})", upper / base),
    );
}

/// Against the other build, or else against reading the text.
fn samples(data: &Data) {
    let sample =
        |format| format!("sample --goal random --seed 1 --threads 1 -n {PAIRS} --format {format}");
    let ours = |format| data.command(&format!("slidebase {}", sample(format)));
    run_once(ours("text").stdout(File::create(data.path("sample.txt")).unwrap()));
    let reading = median((0..3).map(|_| run_once(&mut data.command("wc -w sample.txt"))));
    for format in ["text", "csv", "jsonl"] {
        let what = format!("`sample`, {PAIRS} pairs as {format}");
        match data.baseline(&sample(format)) {
            Some(theirs) => {
                let [measured, base] = race(3, [ours(format), theirs]);
                compare(what, measured, OTHER_BUILD, base);
            }
            None => compare(what, race(3, [ours(format)])[0], "`wc -w` of the text", reading),
        }
    }
}
