//! The fields that an answer can have.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, choose};

/// A part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The fewest moves, or -1 if there is no solution.
    Distance,
    /// A proved lower bound on the distance.
    Lower,
    /// The length of a real solution.
    Upper,
    /// A shortest solution, or `unsolvable`.
    Solution,
    /// The number of shortest solutions.
    SolutionCount,
    /// Every optimal first move.
    BestMoves,
    /// Every shortest solution.
    Solutions,
    /// The boards that A* expanded.
    Expanded,
    /// The boards that A* generated.
    Generated,
    /// How good somebody's answer is.
    Verdict,
    /// The number of its moves that could be played.
    Length,
    /// The start's distance.
    Optimal,
    /// The distance from where play stopped.
    Remaining,
    /// The text that was graded.
    Extracted,
    /// Why an answer is unreadable, illegal or wrong.
    Reason,
    /// The numbers of its moves that do not bring the board nearer the goal.
    Wasted,
    /// A solution with fewer moves.
    Shorter,
    /// The name of the file that the answer came from.
    Answers,
}

const NAMES: [(&str, Field); 18] = [
    ("distance", Field::Distance),
    ("lower", Field::Lower),
    ("upper", Field::Upper),
    ("solution", Field::Solution),
    ("solution_count", Field::SolutionCount),
    ("best_moves", Field::BestMoves),
    ("solutions", Field::Solutions),
    ("expanded", Field::Expanded),
    ("generated", Field::Generated),
    ("verdict", Field::Verdict),
    ("length", Field::Length),
    ("optimal", Field::Optimal),
    ("remaining", Field::Remaining),
    ("extracted", Field::Extracted),
    ("reason", Field::Reason),
    ("wasted", Field::Wasted),
    ("shorter", Field::Shorter),
    ("answers", Field::Answers),
];

impl Field {
    /// Its name, such as `best_moves`.
    pub fn as_str(self) -> &'static str {
        NAMES[self as usize].0
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("a field", text.trim(), &NAMES)
    }
}
