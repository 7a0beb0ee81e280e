//! The goal of a question.

use super::{Board, CellSet, PartialGoal, Shape};

/// What a start is to be solved to: one board, or any board that matches a partial goal.
///
/// Every method that takes a target also takes a [`Board`].
/// [`Parser::question`](crate::Parser::question) reads either kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// An ordinary goal.
    Board(Board),
    /// A goal such as `1 2 3/? ? ?/? ? ?`, or one with repeated tiles.
    Partial(PartialGoal),
}

impl Target {
    /// Its rows and columns.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.example().0.shape()
    }

    /// Whether `board` is at this goal.
    #[inline]
    pub fn matches(&self, board: &Board) -> bool {
        match self {
            Self::Board(goal) => board == goal,
            Self::Partial(goal) => board.shape() == goal.shape() && goal.matches(board),
        }
    }

    /// The goal, if it is an ordinary one.
    #[inline]
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Board(goal) => Some(goal),
            Self::Partial(_) => None,
        }
    }

    pub(crate) fn is_reachable_from(&self, start: &Board) -> bool {
        match self {
            Self::Board(goal) => start.reaches(goal),
            Self::Partial(goal) => goal.is_reachable_from(start),
        }
    }

    /// A board that matches, and the cells that are written as `?`.
    #[inline]
    pub(crate) fn example(&self) -> (&Board, CellSet) {
        match self {
            Self::Board(goal) => (goal, 0),
            Self::Partial(goal) => goal.example(),
        }
    }
}

impl From<Board> for Target {
    #[inline]
    fn from(board: Board) -> Self {
        Self::Board(board)
    }
}

impl<T: Clone + Into<Self>> From<&T> for Target {
    #[inline]
    fn from(goal: &T) -> Self {
        goal.clone().into()
    }
}
