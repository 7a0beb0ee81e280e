//! Heuristic values that the user supplies for individual boards.

use std::collections::HashMap;

use super::finite;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Packed};
use crate::table::Table;

/// Heuristic values for a set of boards of one shape, to be [audited](super::Auditor::values).
#[derive(Clone, Debug, Default)]
pub struct Estimates {
    first: Option<Board>,
    /// By the board's packed cells.
    values: HashMap<u64, f64>,
}

impl Estimates {
    /// Adds a board's value. It must be finite, and must equal any earlier value for that board.
    pub fn insert(&mut self, board: &Board, value: f64) -> Result<()> {
        Table::check_size(board.shape())?;
        let shape = board.shape();
        let first = self.first.get_or_insert(*board).shape();
        if shape != first {
            return Err(Error::input(format!("this board is {shape}, but the first was {first}")));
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

    /// The boards that can reach `goal`, in a deterministic order.
    pub(super) fn reaching(&self, goal: &Board) -> Result<Vec<Packed>> {
        if let Some(first) = self.first {
            first.check_same_shape(goal)?;
        }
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
