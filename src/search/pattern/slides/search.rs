//! One question's search under `stm`.

use super::database::PatternDb;
use super::guide::PatternGuide;
use super::node::Node;
use super::partition::{Partitions, Pattern};
use super::views::Views;
use super::width::Width;
use crate::error::Result;
use crate::puzzle::{Board, Metric, Move};
use crate::search::pattern::deepening::{DeepenResult, Ends, SolutionLister, Space, trace};
use crate::search::pattern::search::PatternSearch;
use crate::search::short::{Aim, Shortener};
use crate::search::{Budget, Proof, Want};

/// On a wide board, beams look for a solution before each pass, once the last pass has examined
/// this many boards. If they find one at the lower bound, the longest pass is not needed.
const MIN_PASS_FOR_BEAMS: u64 = 100_000;
/// The last pass's boards, divided by this, are what those beams may examine.
const BEAM_SHARE: u64 = 4;

/// A start and a goal, with their databases. Index 0 is for a search from the start, and 1 from
/// the goal.
pub(super) struct Question<'a, W, const P: usize> {
    boards: [&'a Board; 2],
    views: [Views<'a, W, P>; 2],
    roots: [Node<W, P>; 2],
}

enum Outcome {
    /// The distance, and the first moves of a shortest solution, as far as they are known. For
    /// [`Want::Any`] they are all known.
    Exact(u8, Vec<Move>),
    /// The search stopped, and no solution is shorter than this.
    AtLeast(u8),
}

impl<'a, W: Width, const P: usize> Question<'a, W, P> {
    /// `partitions` divides a goal with its blank in a given cell, and `table` returns the database
    /// for a pattern.
    pub fn boxed(
        [start, goal]: [&'a Board; 2],
        partitions: impl Fn(usize) -> Partitions<P>,
        table: &dyn Fn(Pattern) -> Result<PatternDb<'a>>,
    ) -> Result<Box<dyn PatternSearch + 'a>> {
        let towards = |target: &'a Board| Views::new(target, partitions(target.blank()), table);
        let views = [towards(goal)?, towards(start)?];
        let roots = [views[0].root(start)?, views[1].root(goal)?];
        Ok(Box::new(Self { boards: [start, goal], views, roots }))
    }

    fn find_distance(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Outcome> {
        let mut ends = Ends::new(self.views.each_ref(), self.roots);
        let mut beams = None;
        loop {
            let lower = ends.lower();
            if u32::from(lower) >= stop_at {
                return Ok(Outcome::AtLeast(lower));
            }
            if W::IS_WIDE && ends.last_pass() >= MIN_PASS_FOR_BEAMS {
                let [start, goal] = self.boards;
                let beams = beams.get_or_insert_with(|| Shortener::new(start, goal, Metric::Stm));
                let aim = Aim { moves: lower.into(), boards: ends.last_pass() / BEAM_SHARE };
                self.shorten(beams, aim, budget)?;
                if beams.best.len() == usize::from(lower) {
                    return Ok(Outcome::Exact(lower, std::mem::take(&mut beams.best)));
                }
            }
            budget.report_bounds(lower.into(), beams.as_ref().map(|beams| beams.best.len() as u32));
            match ends.deepen(budget)? {
                DeepenResult::Goal(goal) if want == Want::Any => {
                    let moves = self.whole_solution(goal, ends.is_forward(), budget)?;
                    return Ok(
                        moves.map_or(Outcome::AtLeast(lower), |all| Outcome::Exact(lower, all))
                    );
                }
                DeepenResult::Goal(goal) if ends.is_forward() => {
                    return Ok(Outcome::Exact(lower, self.views[0].opening(&self.roots[0], &goal)));
                }
                DeepenResult::Goal(_) => return Ok(Outcome::Exact(lower, Vec::new())),
                DeepenResult::Farther => {}
                DeepenResult::OutOfBudget => return Ok(Outcome::AtLeast(lower)),
            }
        }
    }

    /// The moves from the start to the goal, once a search from either has ended on `last`.
    fn whole_solution(
        &self,
        last: Node<W, P>,
        is_forward: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>> {
        let end = usize::from(!is_forward);
        let moves = trace(&self.views[end], (self.roots[end], last), budget)?;
        let undo = |step: &Move| step.direction().opposite().into();
        Ok(moves.map(|all| if is_forward { all } else { all.iter().rev().map(undo).collect() }))
    }
}

impl<W: Width, const P: usize> PatternSearch for Question<'_, W, P> {
    fn prove(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Proof> {
        let (distance, opening) = match self.find_distance(want, stop_at, budget)? {
            Outcome::Exact(distance, opening) => (distance, opening),
            Outcome::AtLeast(lower) => return Ok(Proof::AtLeast(lower.into())),
        };
        let shortest = |solutions| Ok(Proof::Shortest { distance: distance.into(), solutions });
        let order = match want {
            Want::Distance => return shortest(Vec::new()),
            Want::Any => return shortest(vec![opening]),
            Want::First(order) | Want::All(order) => order,
        };
        budget.report_distance(distance.into());
        let mut lister = SolutionLister::new(&self.views[0], order, matches!(want, Want::All(_)));
        lister.record_solution(self.roots[0], &opening, distance)?;
        if lister.list(&self.roots[0], distance, budget)? {
            shortest(lister.solutions)
        } else {
            Ok(Proof::AtLeast(distance.into()))
        }
    }

    fn shorten(&self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()> {
        let [mut forward, mut backward] =
            [0, 1].map(|end| PatternGuide::new(&self.views[end], self.roots[end]));
        shortener.improve(aim, Some([&mut forward, &mut backward]), budget)
    }
}
