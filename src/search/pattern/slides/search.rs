//! One question's search under `stm`.

use super::database::PatternDb;
use super::guide::PatternGuide;
use super::lens::{self, Lens};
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
pub(super) struct Question<'a, W: Width> {
    pub boards: [&'a Board; 2],
    pub views: [Views<'a, W>; 2],
    pub roots: [Node<W>; 2],
}

/// A proof that is under way. It can go on with other views than it began with.
pub(super) struct Proving<'q, 'a, W: Width> {
    /// The question whose views guide the beams.
    first: &'q Question<'a, W>,
    want: Want,
    stop_at: u32,
    /// No solution is shorter than this.
    pub lower: u8,
    beams: Option<Shortener<'a>>,
    /// Up to this many boards, the beams may examine as many as the last pass did.
    pub full_beams: u64,
    /// See [`Ends::new`].
    pub telling_frontier: usize,
}

impl<'a, W: Width> Question<'a, W> {
    /// `partitions` divides a goal with its blank in a given cell, and `table` returns the database
    /// for a pattern.
    pub fn new<const P: usize>(
        [start, goal]: [&'a Board; 2],
        partitions: impl Fn(usize) -> Partitions<P>,
        table: &dyn Fn(Pattern) -> Result<PatternDb<'a>>,
    ) -> Result<Self> {
        let towards = |target: &Board| -> Result<_> {
            let lens = |&own: &Pattern| Ok(Lens::new(target, own.symmetry, table(own)?));
            let views = partitions(target.blank()).map(|view| view.iter().map(lens).collect());
            Ok(Views::new(target.shape(), views.into_iter().collect::<Result<_>>()?))
        };
        Self::with_views([start, goal], [towards(goal)?, towards(start)?])
    }

    pub fn with_views(boards: [&'a Board; 2], views: [Views<'a, W>; 2]) -> Result<Self> {
        let mut roots = boards.map(Node::new);
        let ends = views.iter().zip(&roots);
        let lookups =
            ends.flat_map(|(views, root)| views.lenses().map(|lens| (lens, root.cells())));
        let values = &mut lens::values(lookups)?.into_iter();
        views.iter().zip(&mut roots).for_each(|(views, root)| views.set_values(root, values));
        Ok(Self { boards, views, roots })
    }

    /// As much of a solution as is worth having for `want`, once a search has ended on `last`. `None`
    /// means that the budget does not allow it.
    fn known_moves(
        &self,
        want: Want,
        last: Node<W>,
        is_forward: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>> {
        Ok(match want {
            Want::Any => self.whole_solution(last, is_forward, budget)?,
            _ if is_forward => Some(self.views[0].opening(&self.roots[0], &last)),
            // Any one solution shortens the search for the first.
            Want::First(_) => self.whole_solution(last, is_forward, budget)?.or(Some(Vec::new())),
            Want::Distance | Want::All(_) => Some(Vec::new()),
        })
    }

    /// The moves from the start to the goal, once a search from either has ended on `last`.
    fn whole_solution(
        &self,
        last: Node<W>,
        is_forward: bool,
        budget: &Budget,
    ) -> Result<Option<Vec<Move>>> {
        let end = usize::from(!is_forward);
        let moves = trace(&self.views[end], (self.roots[end], last), budget)?;
        let undo = |step: &Move| step.reversed();
        Ok(moves.map(|all| if is_forward { all } else { all.iter().rev().map(undo).collect() }))
    }
}

impl<'q, 'a, W: Width> Proving<'q, 'a, W> {
    pub fn new(first: &'q Question<'a, W>, want: Want, stop_at: u32) -> Self {
        let telling_frontier = if W::IS_WIDE { 5000 } else { 30 };
        Self { first, want, stop_at, lower: 0, beams: None, full_beams: 0, telling_frontier }
    }

    /// Takes the proof to its end, with the views of `question`.
    pub fn finish(&mut self, question: &Question<W>, budget: &mut Budget) -> Result<Proof> {
        let proof = self.run_until(question, u64::MAX, budget)?;
        Ok(proof.expect("no pass is that long"))
    }

    /// The same, but it returns `None` if the proof is still open after a pass of `long_pass` boards.
    pub fn run_until(
        &mut self,
        question: &Question<W>,
        long_pass: u64,
        budget: &mut Budget,
    ) -> Result<Option<Proof>> {
        let mut ends = Ends::new(question.views.each_ref(), question.roots, self.telling_frontier);
        let moves = loop {
            self.lower = self.lower.max(ends.lower());
            if u32::from(self.lower) >= self.stop_at {
                break None;
            }
            if let Some(moves) = self.run_beams(ends.last_pass(), budget)? {
                break Some(moves);
            }
            if ends.last_pass() >= long_pass {
                return Ok(None);
            }
            let upper = self.beams.as_ref().map(|beams| beams.best.len() as u32);
            budget.report_bounds(self.lower.into(), upper);
            match ends.deepen(self.stop_at - 1, budget)? {
                DeepenResult::Goal(last) => {
                    break question.known_moves(self.want, last, ends.is_forward(), budget)?;
                }
                DeepenResult::Farther => {}
                DeepenResult::OutOfBudget => break None,
            }
        };
        drop(ends);
        Ok(Some(match moves {
            Some(moves) => self.list(question, moves, budget)?,
            None => Proof::AtLeast(self.lower.into()),
        }))
    }

    /// Looks for a solution at the lower bound, if the passes have become long enough for that.
    fn run_beams(&mut self, last_pass: u64, budget: &mut Budget) -> Result<Option<Vec<Move>>> {
        if !W::IS_WIDE || last_pass < MIN_PASS_FOR_BEAMS {
            return Ok(None);
        }
        let [start, goal] = self.first.boards;
        let beams = self.beams.get_or_insert_with(|| Shortener::new(start, goal, Metric::Stm));
        let boards = last_pass.min(self.full_beams).max(last_pass / BEAM_SHARE);
        let aim = Aim { moves: self.lower.into(), boards };
        self.first.shorten(beams, aim, budget)?;
        Ok((beams.best.len() == usize::from(self.lower)).then(|| beams.best.clone()))
    }

    /// The solutions that are wanted, once the lower bound is known to be the distance. `moves` are
    /// the first moves of one of them, or for [`Want::Any`] all of its moves.
    fn list(&self, question: &Question<W>, moves: Vec<Move>, budget: &mut Budget) -> Result<Proof> {
        let (distance, root) = (self.lower, question.roots[0]);
        let shortest = |solutions| Ok(Proof::Shortest { distance: distance.into(), solutions });
        let (order, wants_all) = match self.want {
            Want::Distance => return shortest(Vec::new()),
            Want::Any => return shortest(vec![moves]),
            Want::First(order) => (order, false),
            Want::All(order) => (order, true),
        };
        budget.report_distance(distance.into());
        let mut lister = SolutionLister::new(&question.views[0], root, order, wants_all);
        lister.record_solution(root, &moves, distance)?;
        if lister.list(&root, distance, budget)? {
            shortest(lister.solutions)
        } else {
            Ok(Proof::AtLeast(distance.into()))
        }
    }
}

impl<W: Width> PatternSearch for Question<'_, W> {
    fn prove(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Proof> {
        Proving::new(self, want, stop_at).finish(self, budget)
    }

    fn shorten(&self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()> {
        let [mut forward, mut backward] =
            [0, 1].map(|end| PatternGuide::new(&self.views[end], self.roots[end]));
        shortener.improve(aim, Some([&mut forward, &mut backward]), budget)
    }
}
