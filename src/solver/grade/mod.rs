//! Grading somebody's answer: play it, and compare it with what can be proved.

mod attempt;
mod verdict;

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

pub use attempt::Attempt;
pub(crate) use attempt::{Claim, Play, Replay};
pub use verdict::{Requirement, Verdict};

use super::{Distance, Solver};
use crate::error::Result;
use crate::puzzle::{Board, Metric};
use crate::table::Table;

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
    /// Why the answer is unreadable, illegal or wrong, with the place; or why a claimed distance
    /// is left open.
    pub reason: Option<String>,
}

/// The distances that are worth a search, beyond what the verdict needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub verdict: bool,
    pub optimal: bool,
    pub remaining: bool,
}

/// What searches proved of some starts, for when several people answer the same questions.
#[derive(Debug, Default)]
pub(crate) struct Memo(Mutex<HashMap<(Board, Board), Distance>>);

impl Memo {
    fn bound(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Distance> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&distance) = known().get(&(*start, *goal)) {
            return Ok(distance);
        }
        let distance = solver.bound(start, goal)?;
        known().insert((*start, *goal), distance);
        Ok(distance)
    }
}

impl Solver {
    /// Replays `attempt` from `start`, and grades it. This never fails for want of effort.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Assessment> {
        let all = Wanted { verdict: true, optimal: true, remaining: true };
        self.assess(start, goal, attempt, all, None)
    }

    /// The same, with no search for what is not `wanted`.
    pub(crate) fn assess(
        &self,
        start: &Board,
        goal: &Board,
        attempt: &Attempt,
        wanted: Wanted,
        memo: Option<&Memo>,
    ) -> Result<Assessment> {
        start.match_shape(goal)?;
        self.catalog().admit(start.shape(), self.metric)?;
        let replay = attempt.replay(start, self.metric);
        let (solves, has_moved) = (replay.solves(goal), replay.end != *start);
        let decides = wanted.verdict && (solves || matches!(replay.claim, Claim::Distance(_)));
        let needs_optimal = wanted.optimal || decides || wanted.remaining && !has_moved;
        let optimal = match memo {
            _ if !needs_optimal || start == goal => by_parity(start, goal),
            Some(memo) => memo.bound(self, start, goal)?,
            None if replay.end == *goal => self.bound_below(start, goal, replay.length as u32)?,
            None => self.bound(start, goal)?,
        };
        let remaining = match has_moved {
            false => optimal,
            true if wanted.remaining && replay.end != *goal => self.bound(&replay.end, goal)?,
            true => by_parity(&replay.end, goal),
        };
        // Moves that end at the goal bound the distance from above.
        let optimal = match optimal {
            Distance::AtLeast(lower) if replay.end == *goal => {
                Distance::between(lower, replay.length as u32)
            }
            _ => optimal,
        };
        let mut assessment = replay.assess(optimal, remaining, self.metric, start, goal);
        assessment.reason = attempt.reason(&replay, &assessment);
        Ok(assessment)
    }
}

/// What is known of a distance with no search.
fn by_parity(start: &Board, goal: &Board) -> Distance {
    if start == goal {
        Distance::Exact(0)
    } else if start.reaches(goal) {
        Distance::AtLeast(1)
    } else {
        Distance::Unsolvable
    }
}

impl Table {
    /// Replays `attempt` from `start`, and grades it.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Grade> {
        let replay = attempt.replay(start, self.metric());
        let (optimal, remaining) = (self.distance(start, goal)?, self.distance(&replay.end, goal)?);
        let Assessment { verdict, length, .. } =
            replay.assess(optimal.into(), remaining.into(), self.metric(), start, goal);
        Ok(Grade { verdict, length, optimal, remaining })
    }
}

impl Replay {
    /// The verdict that these distances give, as yet without a reason.
    #[inline]
    pub fn assess(
        &self,
        optimal: Distance,
        remaining: Distance,
        metric: Metric,
        start: &Board,
        goal: &Board,
    ) -> Assessment {
        let verdict = match self.claim {
            Claim::Moves if self.illegal.is_some() => Verdict::Illegal,
            Claim::Moves if remaining != Distance::Exact(0) => Verdict::Unfinished,
            Claim::Moves => match optimal {
                Distance::Exact(fewest) if fewest as usize == self.length => Verdict::Optimal,
                Distance::Exact(_) => Verdict::Suboptimal,
                _ => Verdict::Solved,
            },
            Claim::Distance(claimed) => {
                // Each single move takes the blank to the other colour of a chequerboard.
                let steps = start.shape().steps_between(start.blank(), goal.blank()) as u32;
                let is_possible = metric != Metric::Stm || claimed % 2 == steps % 2;
                match optimal {
                    Distance::Exact(fewest) if fewest == claimed => Verdict::Optimal,
                    Distance::AtLeast(lower) if lower <= claimed && is_possible => {
                        Verdict::Unfinished
                    }
                    _ => Verdict::Wrong,
                }
            }
            Claim::Unsolvable if optimal == Distance::Unsolvable => Verdict::Optimal,
            Claim::Unsolvable => Verdict::Wrong,
            Claim::Unreadable => Verdict::Unreadable,
            Claim::Missing => Verdict::Missing,
        };
        Assessment { verdict, length: self.length, optimal, remaining, reason: None }
    }
}

impl Attempt {
    /// See [`Assessment::reason`].
    pub(crate) fn reason(&self, replay: &Replay, assessment: &Assessment) -> Option<String> {
        let Assessment { verdict, optimal, .. } = *assessment;
        match verdict {
            Verdict::Unreadable => Some(self.flaw.clone()),
            Verdict::Illegal => replay.illegal.map(|at| self.why_illegal(at as usize, &replay.end)),
            Verdict::Wrong => Some(self.why_wrong(optimal)),
            Verdict::Unfinished if self.claim != Claim::Moves => {
                Some("the effort neither proves nor refutes this distance".into())
            }
            _ => None,
        }
    }

    fn why_wrong(&self, optimal: Distance) -> String {
        let Claim::Distance(claimed) = self.claim else {
            return "it claims that there is no solution, but there is one".into();
        };
        let truth = match optimal {
            Distance::Unsolvable => "there is no solution".into(),
            Distance::Exact(fewest) => format!("it is {fewest}"),
            _ if optimal.lower() as u32 > claimed => format!("it is at least {}", optimal.lower()),
            _ => format!("it is {}", if claimed % 2 == 0 { "odd" } else { "even" }),
        };
        format!("it claims that the distance is {claimed}, but {truth}")
    }
}
