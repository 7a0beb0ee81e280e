//! Grading somebody's answer, in three steps: replay the moves, measure the distances from the
//! start and from where play stopped, and compare. A review also says where the answer went wrong.

mod measure;
mod reason;
mod review;
mod verdict;
mod wasted;

use measure::Distances;
pub(crate) use measure::{DistanceCache, Wanted};
pub(crate) use reason::why_not_played;
pub use review::Review;
use review::Reviewer;
pub use verdict::Verdict;

use crate::error::Result;
use crate::puzzle::{Attempt, Board, Claim, Distance, Metric, Order, Packed, Replay, Target};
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
    pub fn check(
        &self,
        start: &Board,
        goal: &(impl Clone + Into<Target>),
        attempt: &Attempt,
    ) -> Result<Grade> {
        Ok(grade(self, (start, &goal.into()), attempt, Wanted::GRADE, None)?.0)
    }

    /// Like [`check`](Self::check), but it also finds the wasted moves and a shorter solution.
    ///
    /// ```
    /// use slidebase::{Attempt, Convention, Direction, Parser, Solver};
    ///
    /// let (start, goal) = Parser::default().pair("1234567.8", "last")?;
    /// let attempt = Attempt::parse("LRR", Convention::Blank);
    /// let (grade, review) = Solver::new().review(&start, &goal, &attempt)?;
    /// assert_eq!((grade.length, review.wasted), (3, vec![1]));
    /// assert_eq!(review.shorter, Some(vec![Direction::Right.into()]));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn review(
        &self,
        start: &Board,
        goal: &(impl Clone + Into<Target>),
        attempt: &Attempt,
    ) -> Result<(Grade, Review)> {
        let wanted = Wanted { wasted: true, shorter: Some(Order::ANY), ..Wanted::GRADE };
        let (grade, review) = grade(self, (start, &goal.into()), attempt, wanted, None)?;
        Ok((grade, review.unwrap_or_default()))
    }
}

/// Grades one answer, and reviews it if need be. It searches only for what is `wanted`.
pub(crate) fn grade(
    solver: &Solver,
    (start, goal): (&Board, &Target),
    attempt: &Attempt,
    wanted: Wanted,
    cache: Option<&DistanceCache>,
) -> Result<(Grade, Option<Review>)> {
    start.shape().check_goal(goal.shape())?;
    let replay = &attempt.replay(start, solver.metric);
    let mut distances = Distances::measure(solver, (start, goal), replay, wanted, cache)?;
    let review =
        Reviewer { solver, start, goal, replay, wanted }.review(attempt, &mut distances)?;
    let blanks = goal.board().map(|goal| [start.blank(), goal.blank()]);
    let mut grade = compare(replay, distances, blanks, solver.metric);
    grade.explain(attempt, replay);
    Ok((grade, review))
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
        found(compare(replay, distances, Some([start.blank(), goal.blank()]), table.metric()));
    }
    Ok(())
}

/// Decides the verdict. `blanks` are the cells of the blank in the start and in an ordinary goal.
#[inline]
fn compare(
    replay: &Replay,
    Distances { optimal, remaining }: Distances,
    blanks: Option<[usize; 2]>,
    metric: Metric,
) -> Grade {
    let verdict = match (replay.claim, optimal) {
        (Claim::Moves, _) if replay.illegal.is_some() => Verdict::Illegal,
        (Claim::Moves, _) if remaining != Distance::Exact(0) => Verdict::Unfinished,
        (Claim::Moves, Distance::Exact(fewest)) if fewest as usize == replay.length => {
            Verdict::Optimal
        }
        (Claim::Moves, Distance::Exact(_)) => Verdict::Suboptimal,
        (Claim::Moves, Distance::Between { upper, .. }) if (upper as usize) < replay.length => {
            Verdict::Suboptimal
        }
        (Claim::Moves, _) => Verdict::Solved,
        (Claim::Distance(claimed), Distance::Exact(fewest)) if claimed == fewest => {
            Verdict::Optimal
        }
        (Claim::Distance(claimed), Distance::AtLeast(lower)) if claimed >= lower => {
            // Under `stm`, every move takes the blank to the other colour of a chequerboard.
            let steps = blanks.map(|[from, to]| replay.end.shape().steps_between(from, to) as u32);
            let is_possible =
                metric != Metric::Stm || steps.is_none_or(|own| own % 2 == claimed % 2);
            if is_possible { Verdict::Unfinished } else { Verdict::Wrong }
        }
        (Claim::Unsolvable, Distance::Unsolvable) => Verdict::Optimal,
        (Claim::Distance(_) | Claim::Unsolvable, _) => Verdict::Wrong,
        (Claim::Unreadable, _) => Verdict::Unreadable,
        (Claim::Missing, _) => Verdict::Missing,
    };
    Grade { verdict, length: replay.length, optimal, remaining, reason: None }
}
