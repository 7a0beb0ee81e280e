//! Grading somebody's answer, in three steps: replay the moves, measure the distances from the
//! start and from where play stopped, and compare.

mod measure;
mod reason;
mod verdict;

use measure::Distances;
pub(crate) use measure::{DistanceCache, Wanted};
pub use verdict::{Requirement, Verdict};

use crate::error::Result;
use crate::puzzle::{Attempt, Board, Claim, Distance, Metric, Replay};
use crate::solver::{Engine, Solver};
use crate::table::Table;

/// The result of [`Solver::check`]: a verdict, with what is proved of the distances behind it.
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
    /// Why the answer is unreadable, illegal or wrong, or why a claimed distance is left undecided.
    pub reason: Option<String>,
}

/// The result of [`Table::check`]. It is like an [`Assessment`], but a table knows every distance.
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

impl Solver {
    /// Replays `attempt` from `start`, and grades it. Too little effort is never an error here.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Assessment> {
        grade(self.engine(start.shape())?, (start, goal), attempt, Wanted::ALL, None)
    }
}

impl Table {
    /// Replays `attempt` from `start`, and grades it.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Grade> {
        let Assessment { verdict, length, optimal, remaining, .. } =
            grade(Engine::Lookup(self), (start, goal), attempt, Wanted::ALL, None)?;
        let moves = |distance: Distance| u8::try_from(distance.lower()).ok();
        Ok(Grade { verdict, length, optimal: moves(optimal), remaining: moves(remaining) })
    }
}

/// Grades one answer. It searches only for the distances that are `wanted`.
pub(crate) fn grade(
    engine: Engine,
    (start, goal): (&Board, &Board),
    attempt: &Attempt,
    wanted: Wanted,
    cache: Option<&DistanceCache>,
) -> Result<Assessment> {
    start.check_same_shape(goal)?;
    let replay = attempt.replay(start, engine.metric());
    let distances = Distances::measure(engine, (start, goal), &replay, wanted, cache)?;
    let mut assessment = compare(&replay, distances, (start, goal), engine.metric());
    assessment.explain(attempt, &replay);
    Ok(assessment)
}

/// Grades many answers that have been replayed already, with all their distances looked up at once.
/// Each grade goes to `found`, with no reason yet: see [`Assessment::explain`].
#[inline]
pub(crate) fn grade_each<'a>(
    table: &Table,
    pairs: impl Iterator<Item = (&'a Board, &'a Board)> + Clone,
    replays: &'a [Replay],
    mut found: impl FnMut(Assessment),
) -> Result<()> {
    let distances = Distances::look_up_each(table, pairs.clone(), replays)?;
    for (at, pair) in pairs.enumerate() {
        found(compare(&replays[at], distances[at], pair, table.metric()));
    }
    Ok(())
}

/// Decides the verdict.
#[inline]
fn compare(
    replay: &Replay,
    Distances { optimal, remaining }: Distances,
    (start, goal): (&Board, &Board),
    metric: Metric,
) -> Assessment {
    let verdict = match (replay.claim, optimal) {
        (Claim::Moves, _) if replay.illegal.is_some() => Verdict::Illegal,
        (Claim::Moves, _) if remaining != Distance::Exact(0) => Verdict::Unfinished,
        (Claim::Moves, Distance::Exact(fewest)) if fewest as usize == replay.length => {
            Verdict::Optimal
        }
        (Claim::Moves, Distance::Exact(_)) => Verdict::Suboptimal,
        (Claim::Moves, _) => Verdict::Solved,
        (Claim::Distance(claimed), Distance::Exact(fewest)) if claimed == fewest => {
            Verdict::Optimal
        }
        (Claim::Distance(claimed), Distance::AtLeast(lower)) if claimed >= lower => {
            // Under `stm`, every move takes the blank to the other colour of a chequerboard.
            let steps = start.shape().steps_between(start.blank(), goal.blank()) as u32;
            let is_possible = metric != Metric::Stm || claimed % 2 == steps % 2;
            if is_possible { Verdict::Unfinished } else { Verdict::Wrong }
        }
        (Claim::Unsolvable, Distance::Unsolvable) => Verdict::Optimal,
        (Claim::Distance(_) | Claim::Unsolvable, _) => Verdict::Wrong,
        (Claim::Unreadable, _) => Verdict::Unreadable,
        (Claim::Missing, _) => Verdict::Missing,
    };
    Assessment { verdict, length: replay.length, optimal, remaining, reason: None }
}
