//! Finding the moves of an answer that do not bring the board nearer the goal.
//!
//! That takes the distance of every board on the answer's way. Most of them need no search. A move
//! changes the distance by at most 1, so if two boards are four moves apart and their distances differ
//! by 4, those between them follow. And a shortest solution gives the distance of each of its boards.

use std::collections::HashMap;

use crate::error::Result;
use crate::puzzle::{Board, Distance, Move, Target};
use crate::search::{Budget, Proof, Want};
use crate::solver::{Engine, Search, Solver};

/// The most moves by which a search looks ahead. Looking farther saves no more searches.
const MAX_STRIDE: usize = 4;
/// The most boards whose distances are remembered.
const MAX_KNOWN: usize = 100_000;

/// The numbers, from 1, of the `moves` that are proved to be wasted. `ends` are the distances before
/// the first move and after the last. `solution` is one from the start, if any is at hand.
pub(super) fn wasted_moves(
    solver: &Solver,
    (start, goal): (&Board, &Target),
    moves: &[Move],
    ends: [Distance; 2],
    solution: Option<&[Move]>,
) -> Result<Vec<usize>> {
    if ends[0] == Distance::Unsolvable {
        return Ok((1..=moves.len()).collect());
    }
    if let Engine::Lookup { .. } = solver.engine(start, goal)? {
        let distance = |board| Ok(solver.distance(&board, goal)?.lower() as u32);
        return Ok(not_nearer(&start.along(moves).map(distance).collect::<Result<Vec<_>>>()?, 0));
    }
    let [first, mut last] = ends.map(|end| end.number().map(|number| number as u32));
    let mut measurer = Measurer { solver, goal, known: HashMap::new() };
    if let Some(shortest) = solution.filter(|own| Some(own.len() as u32) == first) {
        measurer.remember(start, shortest);
    }
    // The effort proves the most near the goal, so it works from both ends towards the middle.
    let (limit, shares) =
        (solver.limit(start.shape()), if first.and(last).is_some() { 2 } else { 1 });
    let budget = || solver.budget(limit.map(|all| all / shares)).hiding_bounds();
    let (mut wasted, mut open) = (Vec::new(), moves);
    if let Some(distance) = last {
        let back = Vec::from_iter(moves.iter().rev().map(|step| step.reversed()));
        let mut distances =
            measurer.along(start.after(moves), &back, (distance, first), budget())?;
        distances.reverse();
        (open, last) = (&moves[..moves.len() + 1 - distances.len()], Some(distances[0]));
        wasted = not_nearer(&distances, open.len());
    }
    if let Some(distance) = first {
        let distances = measurer.along(*start, open, (distance, last), budget())?;
        wasted.splice(..0, not_nearer(&distances, 0));
    }
    Ok(wasted)
}

/// `distances` begins with the board after `skipped` moves.
fn not_nearer(distances: &[u32], skipped: usize) -> Vec<usize> {
    let numbered = distances.windows(2).zip(skipped + 1..);
    numbered.filter(|(both, _)| both[1] >= both[0]).map(|(_, number)| number).collect()
}

/// Searches for the distances of many boards.
struct Measurer<'a> {
    solver: &'a Solver,
    goal: &'a Target,
    known: HashMap<Board, u32>,
}

impl Measurer<'_> {
    /// The distance of `board`, which is `first`, and those after each move, as far as they are proved.
    /// `last` is the distance after all moves, if that is known.
    fn along(
        &mut self,
        mut board: Board,
        mut moves: &[Move],
        (first, last): (u32, Option<u32>),
        mut budget: Budget,
    ) -> Result<Vec<u32>> {
        let (mut distances, mut max_stride) = (vec![first], MAX_STRIDE);
        while !moves.is_empty() {
            let here = distances[distances.len() - 1];
            let is_settled =
                |&(len, there): &(usize, u32)| len <= 1.max(here.abs_diff(there) as usize);
            let end = last.map(|last| (moves.len(), last));
            let mut ahead = board.along(moves).enumerate().skip(1).take(MAX_STRIDE);
            let nearest =
                ahead.find_map(|(len, next)| Some((len, *self.known.get(&next)?))).or(end);

            if let Some((len, there)) = end.filter(is_settled).or(nearest.filter(is_settled)) {
                let change = i32::from(there > here) - i32::from(there < here);
                let settled = (0..=len as i32).map(|at| here.saturating_add_signed(at * change));
                self.known.extend(board.along(moves).zip(settled.clone()));
                distances.extend(settled.skip(1));
                (board, moves) = (board.after(&moves[..len]), &moves[len..]);
                if self.known.len() > MAX_KNOWN {
                    self.known.clear();
                }
                continue;
            }
            // Measure the board that can be farthest from the goal. If it is, both sides are settled.
            let peak = |(len, there)| (len + there as usize - here as usize) / 2;
            let stride = nearest.map_or(moves.len(), peak).clamp(1, max_stride);
            match self.measure(&board.after(&moves[..stride]), here + stride as u32, &mut budget)? {
                true => {}
                // The budget is spent, but an estimate may still settle the very next board.
                false if stride > 1 => max_stride = 1,
                false => break,
            }
        }
        Ok(distances)
    }

    /// Adds the distance of a board that has a solution of `upper` moves to those that are known.
    /// Returns false if the budget runs out first.
    fn measure(&mut self, board: &Board, upper: u32, budget: &mut Budget) -> Result<bool> {
        match Search::new(self.solver, board, self.goal)?.prove(Want::Any, Some(upper), budget)? {
            Proof::Shortest { solutions, .. } => self.remember(board, &solutions[0]),
            Proof::AtLeast(lower) if lower >= upper => self.known.extend([(*board, upper)]),
            Proof::AtLeast(_) => return Ok(false),
        }
        Ok(true)
    }

    fn remember(&mut self, board: &Board, shortest: &[Move]) {
        self.known.extend(board.along(shortest).zip((0..=shortest.len() as u32).rev()));
    }
}
