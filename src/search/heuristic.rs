//! The classic heuristics, by name.

use std::str::FromStr;

use super::estimate;
use crate::error::{Error, Result, choose};
use crate::puzzle::Board;

/// A built-in heuristic. None counts the blank, and each is admissible under `stm` only.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// Always 0, which makes A* a breadth-first search.
    Zero,
    /// The number of tiles that are not in their goal cells.
    Misplaced,
    /// The sum of the rows and columns between each tile and its goal cell.
    #[default]
    Manhattan,
    /// The Manhattan distance with linear conflicts: two more moves for each tile that must leave
    /// its row or column to let others pass.
    Conflict,
}

impl Heuristic {
    pub(crate) fn value(self, board: &Board, goal: &Board) -> u32 {
        match self {
            Self::Zero => 0,
            Self::Misplaced => misplaced(board, goal) as u32,
            Self::Manhattan => estimate::manhattan(board, goal),
            Self::Conflict => estimate::conflict(board, goal),
        }
    }
}

fn misplaced(board: &Board, goal: &Board) -> usize {
    let cells = board.cells().iter().zip(goal.cells());
    cells.filter(|&(&tile, &right)| tile != right && tile > 0).count()
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Heuristic::{Conflict, Manhattan, Misplaced, Zero};
        let names = [
            ("zero", Zero),
            ("misplaced", Misplaced),
            ("manhattan", Manhattan),
            ("conflict", Conflict),
        ];
        choose("a heuristic", text, &names)
    }
}
