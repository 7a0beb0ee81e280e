//! Where an answer went wrong, and how to do better.

use super::measure::{Distances, Wanted};
use super::wasted::wasted_moves;
use crate::error::Result;
use crate::puzzle::{Attempt, Board, Distance, Move, Order, Replay, Target};
use crate::solver::{Engine, Solver};

/// What [`Solver::review`] adds to a grade.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The answer's moves, up to the last legal one.
    pub moves: Vec<Move>,
    /// The numbers, from 1, of the moves that are proved not to bring the board nearer the goal.
    pub wasted: Vec<usize>,
    /// A solution with fewer moves, if one was found. It is a shortest one where that is proved.
    pub shorter: Option<Vec<Move>>,
}

/// An answer that has been played and measured.
pub(super) struct Reviewer<'a> {
    pub solver: &'a Solver,
    pub start: &'a Board,
    pub goal: &'a Target,
    pub replay: &'a Replay,
    pub wanted: Wanted,
}

impl Reviewer<'_> {
    /// The parts of the review that are wanted, or `None` if there are none. A shorter solution
    /// tightens the start's bounds in `distances`.
    pub fn review(&self, attempt: &Attempt, distances: &mut Distances) -> Result<Option<Review>> {
        let Self { solver, start, goal, replay, wanted } = *self;
        let is_undecided =
            wanted.verdict && replay.solves(goal) && distances.optimal.number().is_none();
        if !is_undecided && !wanted.is_review() {
            return Ok(None);
        }
        let mut review =
            Review { moves: attempt.legal_moves(start, solver.metric), ..Review::default() };
        let moves = &review.moves;
        let may_be_long = (0..moves.len() as i32).contains(&distances.optimal.lower());
        if may_be_long && (is_undecided || wanted.shorter.is_some()) {
            let best = self.best_solution(moves, distances.optimal)?;
            let end = best.iter().try_fold(*start, |board, &step| board.play(step));
            if best.len() < moves.len() && end.is_some_and(|end| goal.matches(&end)) {
                distances.optimal =
                    Distance::between(distances.optimal.lower() as u32, best.len() as u32);
                review.shorter = Some(best);
            }
        }
        if wanted.wasted {
            let ends = [distances.optimal, distances.remaining];
            review.wasted =
                wasted_moves(solver, (start, goal), moves, ends, review.shorter.as_deref())?;
        }
        Ok(Some(review))
    }

    /// The best solution that the effort finds. If it is not to be shown, any shorter one will do.
    fn best_solution(&self, moves: &[Move], optimal: Distance) -> Result<Vec<Move>> {
        let Self { solver, start, goal, wanted, .. } = *self;
        let order = wanted.shorter.unwrap_or(Order::ANY).for_shape(start.shape());
        let engine = solver.engine(start, goal)?;
        let Engine::Search(search) = engine else {
            return Ok(engine.solve(order)?.moves.unwrap_or_default());
        };
        if optimal.number().is_some()
            && let Some(shortest) = search.shortest(order)?
        {
            return Ok(shortest);
        }
        let enough =
            if wanted.shorter.is_some() { optimal.lower() } else { moves.len() as i32 - 1 };
        let solved_after = start.along(moves).position(|board| goal.matches(&board));
        search.shorten(solved_after.map(|len| &moves[..len]), enough as u32)
    }
}
