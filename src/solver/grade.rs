//! Grading somebody's answer.

use std::fmt;

use super::{Distance, Solver};
use crate::error::Result;
use crate::puzzle::{Board, Metric, Move};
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

/// A verdict, with what is proved of the lengths behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assessment {
    /// How good the answer is.
    pub verdict: Verdict,
    /// The number of moves that could be played.
    pub length: usize,
    /// The start's distance.
    pub optimal: Distance,
    /// The distance from where play stopped.
    pub remaining: Distance,
}

impl Solver {
    /// Replays `attempt` from `start`, and grades it. This never fails for want of effort.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Assessment> {
        let replay = attempt.replay(start, self.metric);
        let (optimal, remaining) = (self.bound(start, goal)?, self.bound(&replay.end, goal)?);
        let narrow = |distance: Distance| u8::try_from(distance.lower()).ok();
        let Grade { verdict, length, .. } = replay.grade(narrow(optimal), narrow(remaining));
        Ok(Assessment { verdict, length, optimal, remaining })
    }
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
        let single = |play: &Play| match *play {
            Play::Push(step) if step.tiles() == 1 => Some(step.direction()),
            _ => None,
        };
        // Most answers are all single steps, which need no more than this.
        let (mut end, mut length) = start.slide(self.plays.iter().map_while(single));
        let legal = self.plays[length..].iter().all(|&play| {
            let step = match play {
                Play::Push(step) => Some(step),
                Play::Tile(tile) => end.push_of(tile).filter(|step| step.tiles() <= metric.reach()),
            };
            step.is_some_and(|step| {
                let (next, slid) = end.slide(std::iter::repeat_n(step.direction(), step.tiles()));
                match metric {
                    Metric::Stm => (end, length) = (next, length + slid),
                    Metric::Mtm if slid == step.tiles() => (end, length) = (next, length + 1),
                    Metric::Mtm => {}
                }
                slid == step.tiles()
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
