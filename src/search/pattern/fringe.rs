//! Iterative deepening that keeps its *fringe*: the nodes that one bound cut off begin the next.
//!
//! So no node is expanded twice, and the last pass begins with those nearest to the goal. Once the
//! fringe would outgrow its memory, each deeper pass begins from the last one that fitted.

use rayon::prelude::*;

use super::node::{Node, Views, contradiction};
use super::pass::{End, Pass, tune};
use super::seen::Seen;
use crate::error::Result;
use crate::search::Budget;
use crate::sys::threads;

/// A fringe takes up to 40 bytes a node, three times over while the next one is sorted.
const MOST_NODES: usize = 1 << 20;
/// A pass from a smaller fringe is over before other threads could join it.
const LEAST_SHARED: usize = 1 << 12;

/// What one more pass showed.
pub(super) enum Outcome<const P: usize> {
    /// The goal is just [`Fringe::bound`] moves away. This is the node that reached it.
    Goal(Node<P>),
    /// It is farther: the bound has grown.
    Farther,
    OutOfBudget,
}

/// A search from one board.
pub(super) struct Fringe<'a, 'b, const P: usize> {
    views: &'a Views<'b, P>,
    /// No solution is shorter.
    pub bound: u8,
    nodes: Vec<Node<P>>,
    is_frozen: bool,
    seen: Seen,
    /// The boards that the last pass looked at.
    last_pass: u64,
}

impl<'a, 'b, const P: usize> Fringe<'a, 'b, P> {
    pub fn new(views: &'a Views<'b, P>, root: Node<P>) -> Self {
        let (bound, nodes) = (root.estimate(), vec![root]);
        Self { views, bound, nodes, is_frozen: false, seen: Seen::new(), last_pass: 0 }
    }

    /// The number of nodes that the next pass begins with.
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// Searches the current bound.
    pub fn deepen(&mut self, budget: &mut Budget) -> Result<Outcome<P>> {
        if self.bound == 0 {
            return Ok(Outcome::Goal(self.nodes[0]));
        }
        self.seen.reserve(tune(3) * self.last_pass);
        let (before, mut kept) = (budget.spent, Some(Vec::new()));
        let ends = self.run_pass(budget)?;
        self.last_pass = budget.spent - before;
        for end in ends {
            match end {
                End::Goal(node) => return Ok(Outcome::Goal(node)),
                End::OutOfBudget => return Ok(Outcome::OutOfBudget),
                End::Exhausted(Some(nodes)) => {
                    kept.iter_mut().zip([nodes]).for_each(|(kept, nodes)| kept.push(nodes))
                }
                End::Exhausted(None) => kept = None,
            }
        }
        match kept.filter(|_| !self.is_frozen) {
            Some(kept) => self.nodes = by_promise(&kept),
            None => self.is_frozen = true,
        }
        // All solutions have the same parity.
        self.bound = self.bound.checked_add(2).ok_or_else(contradiction)?;
        Ok(Outcome::Farther)
    }

    fn run_pass(&self, budget: &mut Budget) -> Result<Vec<End<P>>> {
        let is_shared = budget.limit.is_none() && self.nodes.len() >= LEAST_SHARED;
        let count = if is_shared { threads::count(budget.threads) } else { 1 };
        let pass = Pass {
            views: self.views,
            seen: &self.seen,
            bound: self.bound,
            fringe: &self.nodes,
            taken: 0.into(),
            most_kept: if self.is_frozen { 0 } else { MOST_NODES / count },
        };
        if count == 1 {
            return Ok(vec![pass.run(budget)?]);
        }
        let part = |_| {
            let mut own = budget.clone();
            Ok((pass.run(&mut own)?, own.spent - budget.spent))
        };
        let parts: Vec<_> =
            threads::share(count, || (0..count).into_par_iter().map(part).collect())?;
        budget.spent += parts.iter().map(|(_, spent)| spent).sum::<u64>();
        Ok(parts.into_iter().map(|(end, _)| end).collect())
    }
}

/// The nodes of some lists, the most promising first. A counting sort.
fn by_promise<const P: usize>(lists: &[Vec<Node<P>>]) -> Vec<Node<P>> {
    let mut next = [0u32; 512];
    lists.iter().flatten().for_each(|node| next[node.promise()] += 1);
    next.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    let mut sorted = lists.concat();
    for node in lists.iter().flatten() {
        sorted[next[node.promise()] as usize] = *node;
        next[node.promise()] += 1;
    }
    sorted
}
