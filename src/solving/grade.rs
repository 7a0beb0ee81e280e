//! Grading somebody's answer.

use std::fmt;

use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move};
use crate::table::Table;

/// Somebody's answer: moves, the claim that there are none, or something unreadable.
///
/// Make one from text with [`Attempt::parse`], or collect it from [`Move`]s.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub(crate) claim: Claim,
    pub(crate) plays: Vec<Play>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Claim {
    #[default]
    Moves,
    Unsolvable,
    Unreadable,
}

/// One token of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// One move under `mtm`; as many as it has tiles under `stm`.
    Push(Move),
    /// The number of the (farthest) tile that moves.
    Tile(u8),
}

impl<M: Into<Move>> FromIterator<M> for Attempt {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let plays = moves.into_iter().map(|step| Play::Push(step.into())).collect();
        Self { claim: Claim::Moves, plays }
    }
}

/// How good an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest solution, or a true claim that there is none.
    Optimal,
    /// Solved, but in more moves than needed.
    Suboptimal,
    /// Legal moves that do not end at the goal.
    Unfinished,
    /// A move cannot be played.
    Illegal,
    /// Some part is not understood, so nothing was played.
    Unreadable,
    /// A false claim that there is no solution.
    Wrong,
}

impl Verdict {
    pub(crate) const ALL: [Self; 6] = [
        Self::Optimal,
        Self::Suboptimal,
        Self::Unfinished,
        Self::Illegal,
        Self::Unreadable,
        Self::Wrong,
    ];

    /// Its name in lower case.
    pub fn as_str(self) -> &'static str {
        ["optimal", "suboptimal", "unfinished", "illegal", "unreadable", "wrong"][self as usize]
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// A verdict, with the lengths behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// How good the answer is.
    pub verdict: Verdict,
    /// The number of moves that could be played.
    pub length: usize,
    /// The start's distance.
    pub optimal: Option<u8>,
    /// The distance from where play stopped.
    pub remaining: Option<u8>,
}

impl Table {
    /// Replays `attempt` from `start`, and grades it.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Grade> {
        let replay = attempt.replay(start, self.metric());
        Ok(replay.grade(self.distance(start, goal)?, self.distance(&replay.end, goal)?))
    }
}

/// What came of playing an attempt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Replay {
    pub end: Board,
    length: usize,
    legal: bool,
    claim: Claim,
}

impl Attempt {
    pub(crate) fn replay(&self, start: &Board, metric: Metric) -> Replay {
        let (rows, cols) = (start.shape().rows(), start.shape().cols());
        let (mut row, mut col) = (start.blank() / cols, start.blank() % cols);
        let (mut end, mut length) = (*start, 0);
        // Tracks row and column, since a branch on each move's direction would be unpredictable.
        let mut slide = |board: &mut Board, direction: Direction| {
            row = row.wrapping_add_signed([-1, 1, 0, 0][direction as usize]);
            col = col.wrapping_add_signed([0, 0, -1, 1][direction as usize]);
            let on_board = row < rows && col < cols;
            if on_board {
                board.slide_from(row * cols + col);
            }
            on_board
        };
        let legal = self.plays.iter().all(|&play| {
            let step = match play {
                Play::Push(step) => Some(step),
                Play::Tile(tile) => end.push_of(tile).filter(|step| step.tiles() <= metric.reach()),
            };
            step.is_some_and(|step| match metric {
                Metric::Stm => (0..step.tiles()).all(|_| {
                    let moved = slide(&mut end, step.direction());
                    length += usize::from(moved);
                    moved
                }),
                Metric::Mtm => {
                    end.play(step).map(|next| (end, length) = (next, length + 1)).is_some()
                }
            })
        });
        Replay { end, length, legal, claim: self.claim }
    }

    /// The same attempt under the other direction convention.
    pub(crate) fn reversed(&self) -> Self {
        let reverse = |&play| match play {
            Play::Push(step) => {
                Play::Push(Move::new(step.direction().opposite(), step.tiles() as u8))
            }
            tile => tile,
        };
        Self { claim: self.claim, plays: self.plays.iter().map(reverse).collect() }
    }
}

impl Replay {
    pub fn solves(&self, goal: &Board) -> bool {
        self.claim == Claim::Moves && self.legal && self.end == *goal
    }

    pub fn grade(&self, optimal: Option<u8>, remaining: Option<u8>) -> Grade {
        let verdict = match self.claim {
            Claim::Unreadable => Verdict::Unreadable,
            Claim::Unsolvable if optimal.is_none() => Verdict::Optimal,
            Claim::Unsolvable => Verdict::Wrong,
            Claim::Moves if !self.legal => Verdict::Illegal,
            Claim::Moves if remaining != Some(0) => Verdict::Unfinished,
            Claim::Moves if optimal.map(usize::from) == Some(self.length) => Verdict::Optimal,
            Claim::Moves => Verdict::Suboptimal,
        };
        Grade { verdict, length: self.length, optimal, remaining }
    }
}
