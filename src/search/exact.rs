//! Iterative deepening, for any shape and metric.

use super::{Budget, Proof, Want};
use crate::error::Result;
use crate::puzzle::{Board, Metric, Move, Order};

/// Searches from `start`, which must reach `goal`.
pub(crate) fn search(
    start: &Board,
    goal: &Board,
    metric: Metric,
    want: Want,
    budget: &mut Budget,
) -> Result<Proof> {
    let mut search = Search { goal, metric, want, budget, path: Vec::new(), found: Vec::new() };
    let mut bound = search.estimate(start);
    loop {
        let finished = search.deepen(start, bound)?;
        if !search.found.is_empty() && (finished || !matches!(want, Want::All(_))) {
            return Ok(Proof::Shortest { distance: bound, solutions: search.found });
        }
        if !finished {
            return Ok(Proof::AtLeast(bound));
        }
        bound += if metric == Metric::Stm { 2 } else { 1 };
    }
}

struct Search<'a, 'b> {
    goal: &'a Board,
    metric: Metric,
    want: Want,
    budget: &'a mut Budget<'b>,
    path: Vec<Move>,
    found: Vec<Vec<Move>>,
}

impl Search<'_, '_> {
    fn estimate(&self, board: &Board) -> u32 {
        let (cols, mut home) = (board.shape().cols(), [0; 100]);
        self.goal.cells().iter().enumerate().for_each(|(cell, &tile)| home[tile as usize] = cell);
        let away = board.cells().iter().enumerate().filter(|&(_, &tile)| tile > 0);
        let away = away.map(|(cell, &tile)| {
            let home = home[tile as usize];
            (cell / cols).abs_diff(home / cols) + (cell % cols).abs_diff(home % cols)
        });
        away.sum::<usize>().div_ceil(self.metric.reach()) as u32
    }

    fn deepen(&mut self, board: &Board, left: u32) -> Result<bool> {
        if board == self.goal {
            self.found.push(self.path.clone());
            return Ok(matches!(self.want, Want::All(_)));
        }
        let order = match self.want {
            Want::First(order) | Want::All(order) => order,
            Want::Distance => Order::default(),
        };
        for direction in order.0 {
            if self.path.last().is_some_and(|last| last.direction() == direction.opposite()) {
                continue;
            }
            for step in (1..=self.metric.reach()).map(|tiles| Move::new(direction, tiles as u8)) {
                let Some(next) = board.play(step) else { break };
                if !self.budget.spend(1)? {
                    return Ok(false);
                }
                self.path.push(step);
                if self.estimate(&next) < left && !self.deepen(&next, left - 1)? {
                    return Ok(false);
                }
                self.path.pop();
            }
        }
        Ok(true)
    }
}
