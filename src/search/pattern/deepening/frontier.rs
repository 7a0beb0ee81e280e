//! Iterative deepening that keeps its *frontier* (also known as fringe search): the nodes that
//! exceeded one pass's bound are the starting points of the next pass.
//!
//! This avoids repeating the earlier passes, and lets the last pass begin with the most promising
//! nodes. Once the frontier would exceed its memory limit it is *frozen*, and every later pass
//! starts from the last frontier that fitted.

use std::sync::RwLock;

use super::pass::{BoundedPass, PassEnd, Workspace};
use super::visited::Visited;
use super::{PRIORITIES, SearchNode, Space, contradiction};
use crate::error::Result;
use crate::search::Budget;
use crate::sys::threads;

/// After a shorter pass, the next finishes too quickly to be worth sharing between threads.
const MIN_PARALLEL_BOARDS: u64 = 1 << 13;

/// The result of searching one more bound.
pub(crate) enum DeepenResult<N> {
    /// The goal is exactly [`Frontier::bound`] moves away. This is the node that reached it.
    Goal(N),
    /// The goal is farther away, and the bound has been raised.
    Farther,
    OutOfBudget,
}

/// A search from one board.
pub(super) struct Frontier<'a, S: Space> {
    space: &'a S,
    root: S::Node,
    /// A lower bound on the distance, and the limit for the next pass.
    pub bound: u8,
    nodes: Vec<S::Node>,
    is_frozen: bool,
    visited: Visited<S::Slot>,
    /// The number of boards that the last pass examined.
    pub last_pass: u64,
}

impl<'a, S: Space> Frontier<'a, S> {
    pub fn new(space: &'a S, root: S::Node) -> Self {
        let (bound, nodes) = (root.estimate(), vec![root]);
        Self { space, root, bound, nodes, is_frozen: false, visited: Visited::new(), last_pass: 0 }
    }

    /// How large the frontier is, or would be if it were not frozen. About half of the boards that a
    /// pass examines are beyond its bound.
    pub fn size(&self) -> usize {
        if self.is_frozen { (self.last_pass / 2) as usize } else { self.nodes.len() }
    }

    /// Says that no pass will have a higher bound than `last`, so that one need not keep a frontier.
    pub fn end_at(&mut self, last: u32) {
        self.is_frozen |= u32::from(self.bound) + 2 > last;
    }

    /// Searches the current bound.
    pub fn deepen(
        &mut self,
        workspace: &mut Workspace<S>,
        budget: &mut Budget,
    ) -> Result<DeepenResult<S::Node>> {
        if self.bound == 0 {
            return Ok(DeepenResult::Goal(self.root));
        }
        self.visited.reserve(S::VISITED_PER_BOARD * self.last_pass, S::MAX_VISITED_BYTES)?;
        self.is_frozen |= S::MIN_GROWTH * self.nodes.len() > S::MAX_FRONTIER;
        let before = budget.spent;
        match self.run_pass(workspace, budget)? {
            PassEnd::Goal(node) => return Ok(DeepenResult::Goal(node)),
            PassEnd::OutOfBudget => return Ok(DeepenResult::OutOfBudget),
            PassEnd::Exhausted(Some(nodes)) if !self.is_frozen => self.nodes = nodes,
            PassEnd::Exhausted(_) => self.is_frozen = true,
        }
        self.last_pass = budget.spent - before;
        // All solutions have the same parity.
        self.bound = self.bound.checked_add(2).ok_or_else(contradiction)?;
        Ok(DeepenResult::Farther)
    }

    fn run_pass(
        &self,
        workspace: &mut Workspace<S>,
        budget: &mut Budget,
    ) -> Result<PassEnd<S::Node>> {
        let is_shared = budget.limit.is_none() && self.last_pass >= MIN_PARALLEL_BOARDS;
        let count = if is_shared { threads::count(budget.threads) } else { 1 };
        let pass = BoundedPass {
            space: self.space,
            visited: &self.visited,
            bound: self.bound,
            frontier: &self.nodes,
            order: &by_priority(&self.nodes),
            taken: 0.into(),
            max_kept: if self.is_frozen { 0 } else { S::MAX_FRONTIER / count },
            is_shared: count > 1,
        };
        if count == 1 {
            return pass.run(workspace, budget);
        }
        let running = RwLock::new(());
        let part = |number| {
            let (mut own, is_running) = (budget.for_part(), running.read());
            let end = pass.run(&mut Workspace::new(self.space, self.root), &mut own);
            drop(is_running);
            if number == 0 {
                // This is the calling thread. If it waited in the pool instead, it would take up
                // another question meanwhile, and hold the memory of both.
                drop(running.write());
            }
            Ok((end?, own.spent - budget.spent))
        };
        let parts: Vec<_> =
            threads::in_pool(count, || threads::map(0..count, part).into_iter().collect())?;
        budget.add_part(parts.iter().map(|(_, spent)| spent).sum());
        Ok(parts
            .into_iter()
            .map(|(end, _)| end)
            .reduce(PassEnd::merge)
            .expect("there are several parts"))
    }
}

/// At most `len` of the nodes that the pass for `bound` would begin with, evenly spread. It costs
/// little, because each pass on the way begins with only a part of its frontier. It proves
/// nothing, and merely stops if it meets the goal.
pub(crate) fn sample_frontier<S: Space>(
    space: &S,
    root: S::Node,
    (bound, len): (u8, usize),
    budget: &mut Budget,
) -> Result<Vec<S::Node>> {
    /// The nodes that each pass begins with, for each one in the sample.
    const SPARE: usize = 20;
    let thinned = |nodes: &[S::Node], len: usize| {
        nodes.iter().copied().step_by(nodes.len().div_ceil(len).max(1)).collect()
    };
    let (mut frontier, workspace) = (Frontier::new(space, root), &mut Workspace::new(space, root));
    while frontier.bound < bound
        && matches!(frontier.deepen(workspace, budget)?, DeepenResult::Farther)
    {
        frontier.nodes = thinned(&frontier.nodes, SPARE * len);
    }
    Ok(thinned(&frontier.nodes, len))
}

/// Returns the indexes of `nodes`, the most promising first, using a counting sort.
fn by_priority(nodes: &[impl SearchNode]) -> Vec<u32> {
    let priorities = Vec::from_iter(nodes.iter().map(|node| node.priority() as u16));
    let mut next = [0u32; PRIORITIES];
    priorities.iter().for_each(|&priority| next[usize::from(priority)] += 1);
    next.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    let mut order = vec![0; nodes.len()];
    for (at, &priority) in (0..).zip(&priorities) {
        let place = &mut next[usize::from(priority)];
        order[*place as usize] = at;
        *place += 1;
    }
    order
}
