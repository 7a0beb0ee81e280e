//! One question's search under `mtm`.
//!
//! A solution's first push goes along a row or a column, and so does its last. That makes four
//! searches, each from one class of the start to one of the goal. They take turns, the one with the
//! lowest bound first. A path of n steps between classes is a solution of n + 1 pushes.

use super::target::{Lookup, Node, Target};
use crate::error::Result;
use crate::puzzle::{Board, Move, Order};
use crate::search::grid::Axis;
use crate::search::pattern::deepening::{DeepenResult, Ends, SolutionLister, Space, contradiction};
use crate::search::pattern::search::PatternSearch;
use crate::search::short::{Aim, Shortener};
use crate::search::{Budget, Proof, Want};

/// See [`Ends::new`].
const TELLING_FRONTIER: usize = 100;

/// A start and a goal, with their databases.
struct Question<'a> {
    boards: [&'a Board; 2],
    /// The classes of the start and of the goal, each in the order of [`Axis::BOTH`].
    targets: [[Target<'a>; 2]; 2],
}

/// The search for the solutions whose first and last pushes go along two given axes.
struct Route<'a, 'b> {
    first: Axis,
    target: &'a Target<'b>,
    root: Node,
    ends: Ends<'a, Target<'b>>,
    /// The first moves of a shortest solution, as far as they are known.
    opening: Vec<Move>,
}

pub(crate) fn prepare<'a>(
    boards: [&'a Board; 2],
    lookup: Lookup<'a, '_>,
) -> Result<Box<dyn PatternSearch + 'a>> {
    let classes = |board| -> Result<_> {
        let [first, second] = Axis::BOTH.map(|axis| Target::new(board, axis, lookup));
        Ok([first?, second?])
    };
    Ok(Box::new(Question { boards, targets: [classes(boards[0])?, classes(boards[1])?] }))
}

impl<'b> Question<'b> {
    fn routes(&self) -> Result<Vec<Route<'_, 'b>>> {
        let ([start, goal], [of_start, of_goal]) = (self.boards, &self.targets);
        let mut routes = Vec::new();
        for (first, source) in Axis::BOTH.into_iter().zip(of_start) {
            for (last, target) in Axis::BOTH.into_iter().zip(of_goal) {
                let roots = [target.root(start, first)?, source.root(goal, last)?];
                let ends = Ends::new([target, source], roots, TELLING_FRONTIER);
                routes.push(Route { first, target, root: roots[0], ends, opening: Vec::new() });
            }
        }
        Ok(routes)
    }

    /// The solutions of `steps + 1` pushes, or `None` if the budget runs out.
    fn list(
        &self,
        routes: Vec<Route>,
        steps: u8,
        (order, wants_all): (Order, bool),
        budget: &mut Budget,
    ) -> Result<Option<Vec<Vec<Move>>>> {
        // Only one route for each first axis has the right parity. Their frontiers are freed here.
        let mut listers = Vec::new();
        for route in routes.into_iter().filter(|route| route.ends.lower() == steps) {
            let mut lister = SolutionLister::new(route.target, route.root, order, wants_all);
            lister.record_solution(route.root, &route.opening, steps)?;
            listers.push((route.first, route.root, lister));
        }
        let mut solutions = vec![Vec::new(); usize::from(steps == 0)];
        for direction in order.directions.into_iter().filter(|_| steps > 0) {
            let own = listers.iter_mut().find(|(first, ..)| *first == Axis::of(direction));
            if let Some((_, root, lister)) = own.filter(|_| wants_all || solutions.is_empty()) {
                if !lister.list_towards(root, direction, steps, budget)? {
                    return Ok(None);
                }
                solutions.append(&mut lister.solutions);
            }
        }
        solutions.iter_mut().try_for_each(|moves| self.add_last_push(moves))?;
        Ok(Some(solutions))
    }

    /// Completes `moves`, which lead from the start to one of the goal's classes.
    fn add_last_push(&self, moves: &mut Vec<Move>) -> Result<()> {
        let [start, goal] = self.boards;
        let board = moves.iter().try_fold(*start, |board, &step| board.play(step));
        let (from, to) = (board.ok_or_else(contradiction)?.blank(), goal.blank());
        let cols = goal.shape().cols();
        let (axis, stride) =
            if from / cols == to / cols { (Axis::Horizontal, 1) } else { (Axis::Vertical, cols) };
        moves.push(Move::new(
            axis.ways()[usize::from(to > from)],
            (from.abs_diff(to) / stride) as u8,
        ));
        Ok(())
    }
}

impl PatternSearch for Question<'_> {
    fn prove(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Proof> {
        if self.boards[0] == self.boards[1] {
            let solutions = vec![Vec::new(); usize::from(want != Want::Distance)];
            return Ok(Proof::Shortest { distance: 0, solutions });
        }
        let mut routes = self.routes()?;
        let (steps, distance) = loop {
            let route = routes.iter_mut().min_by_key(|route| route.ends.lower());
            let Route { target, root, ends, opening, .. } = route.expect("there are four");
            let (steps, lower) = (ends.lower(), u32::from(ends.lower()) + 1);
            if lower >= stop_at {
                return Ok(Proof::AtLeast(lower));
            }
            budget.report_bounds(lower, None);
            match ends.deepen(stop_at - 2, budget)? {
                DeepenResult::Goal(goal) => {
                    if ends.is_forward() {
                        *opening = target.opening(root, &goal);
                    }
                    break (steps, lower);
                }
                DeepenResult::Farther => {}
                DeepenResult::OutOfBudget => return Ok(Proof::AtLeast(lower)),
            }
        };
        let Some(order) = want.order() else {
            return Ok(Proof::Shortest { distance, solutions: Vec::new() });
        };
        budget.report_distance(distance);
        Ok(match self.list(routes, steps, (order, matches!(want, Want::All(_))), budget)? {
            Some(solutions) => Proof::Shortest { distance, solutions },
            None => Proof::AtLeast(distance),
        })
    }

    fn shorten(&self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()> {
        shortener.improve(aim, None, budget)
    }
}
