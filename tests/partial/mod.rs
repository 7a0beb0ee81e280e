//! Partial goals and repeated tiles.

mod large;
mod reading;
mod small;
mod truth;

use slidebase::{Board, Metric, Move, Parser, Shape, Target};

use crate::common::reference::Random;
use crate::common::*;
use truth::{ANY, Truth};

const METRICS: [Metric; 2] = [Metric::Stm, Metric::Mtm];

/// Cells as a user writes them.
fn text(cells: &[u8], shape: Shape) -> String {
    let word = |&cell: &u8| if cell == ANY { "?".into() } else { cell.to_string() };
    let row = |row: &[u8]| Vec::from_iter(row.iter().map(word)).join(" ");
    Vec::from_iter(cells.chunks(shape.cols()).map(row)).join("/")
}

fn question(start: &[u8], goal: &[u8], shape: Shape) -> (Board, Target) {
    Parser::default().question(&text(start, shape), &text(goal, shape)).unwrap()
}

fn shuffled(cells: &[u8], random: &mut Random) -> Vec<u8> {
    random.cells(cells.len()).into_iter().map(|at| cells[usize::from(at)]).collect()
}

/// Random tiles, and a goal for them with about this many `open` cells and `repeats`.
fn random_goal(
    shape: Shape,
    open: usize,
    repeats: usize,
    random: &mut Random,
) -> (Vec<u8>, Vec<u8>) {
    loop {
        let mut tiles = Vec::from_iter(0..shape.cells() as u8);
        for _ in 0..repeats {
            let [to, from] = [(); 2].map(|()| 1 + random.below(tiles.len() - 1));
            tiles[to] = tiles[from];
        }
        let mut goal = shuffled(&tiles, random);
        random.cells(goal.len())[..open].iter().for_each(|&cell| goal[usize::from(cell)] = ANY);
        let has_repeats = |cells: &[u8]| {
            (0..cells.len()).any(|at| cells[at] != ANY && cells[..at].contains(&cells[at]))
        };
        if has_repeats(&tiles) == has_repeats(&goal) {
            return (tiles, goal);
        }
    }
}
