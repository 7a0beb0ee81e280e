//! Somebody's values for some boards.

use std::collections::HashMap;

use super::finite;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Packed};
use crate::table::Table;

/// One value for each of some boards of one shape, to be [audited](super::Auditor::values).
#[derive(Clone, Debug, Default)]
pub struct Estimates {
    first: Option<Board>,
    /// By the board's packed cells.
    values: HashMap<u64, f64>,
}

impl Estimates {
    /// No values yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a board's value. It must be finite, and the same as any that the board has already.
    pub fn insert(&mut self, board: &Board, value: f64) -> Result<()> {
        Table::check_size(board.shape())?;
        let (own, usual) = (board.shape(), self.first.get_or_insert(*board).shape());
        if own != usual {
            return Err(Error::input(format!("this board is {own}, but the first was {usual}")));
        }
        let known = *self.values.entry(Packed::of(board).cells).or_insert(finite(board, value)?);
        if known != value {
            return Err(Error::input(format!("{board} has two values, {known} and {value}")));
        }
        Ok(())
    }

    pub(super) fn get(&self, board: &Board) -> Option<f64> {
        self.values.get(&Packed::of(board).cells).copied()
    }

    /// Those of the boards that can reach `goal`, in an order that is the same on every run.
    pub(super) fn reaching(&self, goal: &Board) -> Result<Vec<Packed>> {
        self.first.map_or(Ok(()), |first| first.check_same_shape(goal))?;
        let unpack =
            |&cells: &u64| Packed::from_fn(goal.shape(), |cell| (cells >> (4 * cell) & 15) as u8);
        let boards = self.values.keys().map(unpack);
        let mut boards: Vec<_> = boards.filter(|&board| Board::from(board).reaches(goal)).collect();
        if boards.is_empty() {
            return Err(Error::input(format!("no board with a value can reach the goal {goal}")));
        }
        boards.sort_unstable_by_key(|board| board.cells);
        Ok(boards)
    }
}
