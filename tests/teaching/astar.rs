//! The counts of A*, against a textbook version with a heap.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use slidebase::Board;
use slidebase::batch::Task;

use super::reference::Random;
use super::*;

const COLS: usize = 3;

fn estimate(heuristic: &str, cells: &[u8], goal: &[u8]) -> usize {
    let home = |tile| goal.iter().position(|&own| own == tile).unwrap();
    let tiles = (0..cells.len()).filter(|&cell| cells[cell] > 0);
    let ends = Vec::from_iter(
        tiles.map(|cell| [cell, home(cells[cell])].map(|at| [at / COLS, at % COLS])),
    );
    let manhattan = ends.iter().map(|[a, b]| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1])).sum();
    // The fewest tiles that must leave a line, so that the rest are in order.
    let conflicts = |(axis, line): (usize, usize)| {
        let own = ends.iter().filter(|[a, b]| a[axis] == line && b[axis] == line);
        let homes = Vec::from_iter(own.map(|[_, home]| home[1 - axis]));
        let kept = |set: u32| {
            homes.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1).map(|(_, home)| home)
        };
        let ordered = (0..1 << homes.len()).filter(|&set| kept(set).is_sorted());
        homes.len() - ordered.map(u32::count_ones).max().unwrap() as usize
    };
    match heuristic {
        "zero" => 0,
        "misplaced" => ends.iter().filter(|[a, b]| a != b).count(),
        "manhattan" => manhattan,
        _ => {
            manhattan + 2 * (0..2 * COLS).map(|at| conflicts((at / COLS, at % COLS))).sum::<usize>()
        }
    }
}

/// The distance, and the boards that were expanded and generated.
fn textbook(heuristic: &str, start: &[u8], goal: &[u8]) -> String {
    let mut open = BinaryHeap::from([(Reverse(0), 1, 0, start.to_vec(), usize::MAX)]);
    let (mut closed, mut generated) = (HashSet::new(), 1);
    loop {
        let (_, _, moves, cells, came_from) = open.pop().unwrap();
        if cells == goal {
            return format!("{moves} {} {generated}\n", closed.len());
        }
        if !closed.insert(cells.clone()) {
            continue;
        }
        let blank = cells.iter().position(|&tile| tile == 0).unwrap();
        let is_beside = |&cell: &usize| {
            cell < cells.len() && (cell / COLS == blank / COLS || cell % COLS == blank % COLS)
        };
        let next = [blank.wrapping_sub(COLS), blank + COLS, blank.wrapping_sub(1), blank + 1];
        for cell in next.into_iter().filter(is_beside).filter(|&cell| cell != came_from) {
            let mut next = cells.clone();
            next.swap(blank, cell);
            generated += 1;
            open.push((
                Reverse(moves + 1 + estimate(heuristic, &next, goal)),
                generated,
                moves + 1,
                next,
                blank,
            ));
        }
    }
}

#[test]
fn the_counts_follow_the_stated_rule() {
    let mut random = Random(1);
    for heuristic in ["zero", "misplaced", "manhattan", "conflict"] {
        let batch = || {
            batch(Task::Search)
                .with("heuristic", heuristic)
                .with("fields", "distance,expanded,generated")
        };
        for _ in 0..8 {
            let [start, goal] =
                [(); 2].map(|()| Board::new(Default::default(), &random.cells(9)).unwrap());
            let expected = match start.reaches(&goal) {
                true => textbook(heuristic, start.cells(), goal.cells()),
                false => "-1 0 0\n".into(),
            };
            assert_eq!(run(batch(), format!("{start} {goal}")), expected, "{heuristic}");
        }
        assert_eq!(run(batch(), "12345678. last"), "0 0 1\n");
    }
}
