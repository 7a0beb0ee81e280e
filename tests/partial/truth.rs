//! A plain BFS over boards as they are written. It shares no code with the library.

use std::collections::{HashMap, VecDeque};

use super::{Metric, Move, Shape};

/// `?` in a goal.
pub const ANY: u8 = 255;

pub struct Truth {
    goal: Vec<u8>,
    shape: Shape,
    metric: Metric,
}

impl Truth {
    pub fn new(goal: &[u8], shape: Shape, metric: Metric) -> Self {
        Self { goal: goal.into(), shape, metric }
    }

    pub fn matches(&self, cells: &[u8]) -> bool {
        cells.iter().zip(&self.goal).all(|(cell, wanted)| *wanted == ANY || cell == wanted)
    }

    /// The boards after each move, in the order down, left, right, up.
    pub fn neighbours(&self, cells: &[u8]) -> Vec<Vec<u8>> {
        let most = if self.metric == Metric::Mtm { 9 } else { 1 };
        let pushes = |way| {
            let steps =
                std::iter::successors(Some(cells.to_vec()), move |last| self.step(last, way));
            steps.skip(1).take(most)
        };
        [(1, 0), (0, -1), (0, 1), (-1, 0)].into_iter().flat_map(pushes).collect()
    }

    fn step(&self, cells: &[u8], (down, right): (isize, isize)) -> Option<Vec<u8>> {
        let (blank, cols) = (cells.iter().position(|&cell| cell == 0)?, self.shape.cols());
        let row = (blank / cols).checked_add_signed(down).filter(|&row| row < self.shape.rows())?;
        let col = (blank % cols).checked_add_signed(right).filter(|&col| col < cols)?;
        let mut next = cells.to_vec();
        next.swap(blank, row * cols + col);
        Some(next)
    }

    pub fn play(&self, cells: &[u8], moves: &[Move]) -> Vec<u8> {
        let steps = moves.iter().flat_map(|step| vec![step.direction(); step.tiles()]);
        let way = |direction| [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        steps.fold(cells.into(), |cells, direction| self.step(&cells, way(direction)).unwrap())
    }

    /// The distance and the number of shortest solutions of each of `boards` that reaches a match.
    pub fn all(&self, boards: &[Vec<u8>]) -> HashMap<Vec<u8>, (u32, u128)> {
        let mut queue = VecDeque::from_iter(boards.iter().filter(|own| self.matches(own)).cloned());
        let mut found = HashMap::from_iter(queue.iter().map(|own| (own.clone(), (0, 1))));
        while let Some(cells) = queue.pop_front() {
            let (distance, ways) = found[&cells];
            for next in self.neighbours(&cells) {
                let known = found.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    (distance + 1, 0)
                });
                known.1 += if known.0 == distance + 1 { ways } else { 0 };
            }
        }
        found
    }

    /// The distance and the number of shortest solutions of one start that is near a match.
    pub fn from(&self, start: &[u8]) -> (u32, u128) {
        let (mut before, mut level) =
            (Vec::<HashMap<_, _>>::new(), HashMap::from([(start.to_vec(), 1)]));
        loop {
            let ways =
                level.iter().filter(|(cells, _)| self.matches(cells)).map(|(_, ways)| ways).sum();
            if ways > 0 {
                return (before.len() as u32, ways);
            }
            let mut next = HashMap::new();
            for (cells, ways) in &level {
                let is_new = |own: &Vec<u8>| {
                    before.last().into_iter().chain([&level]).all(|seen| !seen.contains_key(own))
                };
                for own in self.neighbours(cells).into_iter().filter(is_new) {
                    *next.entry(own).or_default() += ways;
                }
            }
            before.push(std::mem::replace(&mut level, next));
        }
    }
}
