//! Grading somebody's answer, in three steps: replay the moves, measure the distances from the
//! start and from where play stopped, and compare.

mod measure;
mod reason;
mod verdict;

use measure::Distances;
pub(crate) use measure::{DistanceCache, Wanted};
pub use verdict::Verdict;

use crate::error::Result;
use crate::puzzle::{Attempt, Board, Claim, Distance, Metric, Packed, Replay};
use crate::solver::Solver;
use crate::table::Table;

/// The result of [`Solver::check`]: a verdict, with what is proved of the distances behind it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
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

impl Solver {
    /// Replays `attempt` from `start`, and grades it. Too little effort is never an error here.
    pub fn check(&self, start: &Board, goal: &Board, attempt: &Attempt) -> Result<Grade> {
        grade(self, (start, goal), attempt, Wanted::ALL, None)
    }
}

/// Grades one answer. It searches only for the distances that are `wanted`.
pub(crate) fn grade(
    solver: &Solver,
    (start, goal): (&Board, &Board),
    attempt: &Attempt,
    wanted: Wanted,
    cache: Option<&DistanceCache>,
) -> Result<Grade> {
    let engine = solver.engine(start.shape())?;
    start.check_same_shape(goal)?;
    let replay = attempt.replay(start, solver.metric);
    let distances = Distances::measure(engine, (start, goal), &replay, wanted, cache)?;
    let mut grade = compare(&replay, distances, [start.blank(), goal.blank()], solver.metric);
    grade.explain(attempt, &replay);
    Ok(grade)
}

/// Grades many answers that have been replayed already, with all their distances looked up at once.
/// Each grade goes to `found`, with no reason yet: see [`Grade::explain`].
#[inline]
pub(crate) fn grade_each(
    table: &Table,
    pairs: &[[Packed; 2]],
    replays: &[Replay],
    mut found: impl FnMut(Grade),
) -> Result<()> {
    let distances = Distances::look_up_each(table, pairs, replays)?;
    for ((replay, distances), [start, goal]) in replays.iter().zip(distances).zip(pairs) {
        found(compare(replay, distances, [start.blank(), goal.blank()], table.metric()));
    }
    Ok(())
}

/// Decides the verdict. `blanks` are the cells of the blank in the start and in the goal.
#[inline]
fn compare(
    replay: &Replay,
    Distances { optimal, remaining }: Distances,
    blanks: [usize; 2],
    metric: Metric,
) -> Grade {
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
            let steps = replay.end.shape().steps_between(blanks[0], blanks[1]) as u32;
            let is_possible = metric != Metric::Stm || claimed % 2 == steps % 2;
            if is_possible { Verdict::Unfinished } else { Verdict::Wrong }
        }
        (Claim::Unsolvable, Distance::Unsolvable) => Verdict::Optimal,
        (Claim::Distance(_) | Claim::Unsolvable, _) => Verdict::Wrong,
        (Claim::Unreadable, _) => Verdict::Unreadable,
        (Claim::Missing, _) => Verdict::Missing,
    };
    Grade { verdict, length: replay.length, optimal, remaining, reason: None }
}
