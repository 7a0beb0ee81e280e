//! Finds a short, but not always shortest, solution for any solvable board.
//!
//! It runs beam searches of doubling width, and keeps the best result. The effort only decides when
//! to stop, so more effort never gives a longer solution.

mod beam;
mod guide;
mod history;
mod lines;
pub(crate) mod repair;
mod score;

use beam::Guidance;
pub(crate) use guide::{Advice, Guide, Step};

use super::Budget;
use super::grid::Grid;
use crate::error::Result;
use crate::puzzle::{Board, CellSet, Direction, Metric, Move};

/// When to stop improving a solution.
#[derive(Clone, Copy)]
pub(crate) struct Aim {
    /// No solution is shorter than this.
    pub moves: u32,
    /// No beam begins that is expected to take the number of boards examined beyond this.
    pub boards: u64,
}

/// The best solution so far for one question. It can be improved again and again.
pub(crate) struct Shortener<'a> {
    pub start: &'a Board,
    pub goal: &'a Board,
    metric: Metric,
    pub best: Vec<Move>,
    /// The width of the next beam.
    width: usize,
    /// The number of boards that the last beam examined.
    cost: u64,
    beams: usize,
}

impl<'a> Shortener<'a> {
    /// Begins with a long solution. `start` must be able to reach `goal`.
    pub fn new(start: &'a Board, goal: &'a Board, metric: Metric) -> Self {
        let best = by_lines(start, goal, metric);
        Self { start, goal, metric, best, width: 8, cost: 0, beams: 0 }
    }

    /// Runs wider and wider beams. With `guides`, one for a search from the start and one from the
    /// goal, the beams take turns between the two.
    pub fn improve(
        &mut self,
        aim: Aim,
        mut guides: Option<[&mut dyn Guide; 2]>,
        budget: &mut Budget,
    ) -> Result<()> {
        let max_width = beam::max_width(self.start.shape(), self.metric, guides.is_some());
        let spent_before = budget.spent;
        while self.best.len() as u32 > aim.moves
            && self.width <= max_width
            && budget.spent - spent_before + 2 * self.cost <= aim.boards
        {
            let spent = budget.spent;
            let end = if guides.is_some() { self.beams % 2 } else { 0 };
            let guidance =
                guides.as_mut().map(|guides| Guidance::new(&mut *guides[end], self.best.len()));
            let boards = [self.start, self.goal];
            let grid = Grid::new(boards[end], boards[1 - end]);
            let Some(mut steps) = self.attempt(grid, guidance, budget)? else { break };
            if end == 1 {
                steps = steps.iter().rev().map(|step| step.opposite()).collect();
            }
            let moves = moves(&steps, self.metric);
            if moves.len() < self.best.len() {
                self.best = moves;
                budget.report_bounds(aim.moves, Some(self.best.len() as u32));
            }
            (self.width, self.cost) = (2 * self.width, budget.spent - spent);
            self.beams += 1;
        }
        Ok(())
    }

    /// Runs a beam search. Whenever it stalls, solves one line and runs a new beam on the rest.
    /// A guide cannot follow that, so a guided beam's board is finished line by line.
    fn attempt(
        &self,
        mut grid: Grid,
        mut guidance: Option<Guidance>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Direction>>> {
        let mut steps = Vec::new();
        while !grid.is_solved() {
            let more = beam::search(&grid, self.metric, self.width, guidance.as_mut(), budget)?;
            let Some(more) = more else { return Ok(None) };
            grid.play(&more);
            steps.extend(more);
            if guidance.is_some() {
                finish_by_lines(grid, &mut steps);
                break;
            }
            grid = lines::finish_one(grid, &mut steps);
        }
        Ok(Some(steps))
    }
}

/// Solves one line after another.
pub(crate) fn by_lines(start: &Board, goal: &Board, metric: Metric) -> Vec<Move> {
    let mut steps = Vec::new();
    finish_by_lines(Grid::new(start, goal), &mut steps);
    moves(&steps, metric)
}

/// Moves that place only the tiles of `goal` outside its `open` cells. They may fail to.
pub(crate) fn by_tiles(start: &Board, goal: &Board, open: CellSet, metric: Metric) -> Vec<Move> {
    let mut steps = Vec::new();
    lines::place_named(Grid::new(start, goal), open, &mut steps);
    moves(&steps, metric)
}

fn finish_by_lines(mut grid: Grid, steps: &mut Vec<Direction>) {
    while !grid.is_solved() {
        grid = lines::finish_one(grid, steps);
    }
}

/// Converts the blank's steps to moves, dropping steps that cancel out.
fn moves(steps: &[Direction], metric: Metric) -> Vec<Move> {
    let mut kept: Vec<Direction> = Vec::new();
    for &step in steps {
        if kept.pop_if(|last| *last == step.opposite()).is_none() {
            kept.push(step);
        }
    }
    let pushes = kept.chunk_by(|a, b| metric == Metric::Mtm && a == b);
    pushes.map(|push| Move::new(push[0], push.len() as u8)).collect()
}
