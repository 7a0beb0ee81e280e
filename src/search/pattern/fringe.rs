//! Iterative deepening that keeps its *fringe*: the nodes that one bound cut off begin the next.
//!
//! So no node is expanded twice, and the last pass begins with those nearest to the goal. Once the
//! fringe would outgrow its memory, each deeper pass begins from the last one that fitted.

use super::node::Node;
use super::pass::{End, Pass};
use super::seen::Seen;
use super::table::contradiction;
use super::views::Views;
use crate::error::Result;
use crate::search::Budget;
use crate::sys::threads;

/// A fringe takes up to 40 bytes a node, and so does the next one.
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
        self.seen.reserve(4 * self.last_pass);
        let before = budget.spent;
        match self.run_pass(budget)? {
            End::Goal(node) => return Ok(Outcome::Goal(node)),
            End::OutOfBudget => return Ok(Outcome::OutOfBudget),
            End::Exhausted(Some(nodes)) if !self.is_frozen => self.nodes = nodes,
            End::Exhausted(_) => self.is_frozen = true,
        }
        self.last_pass = budget.spent - before;
        // All solutions have the same parity.
        self.bound = self.bound.checked_add(2).ok_or_else(contradiction)?;
        Ok(Outcome::Farther)
    }

    fn run_pass(&self, budget: &mut Budget) -> Result<End<P>> {
        let is_shared = budget.limit.is_none() && self.nodes.len() >= LEAST_SHARED;
        let count = if is_shared { threads::count(budget.threads) } else { 1 };
        let pass = Pass {
            views: self.views,
            seen: &self.seen,
            bound: self.bound,
            fringe: &self.nodes,
            order: &by_promise(&self.nodes),
            taken: 0.into(),
            most_kept: if self.is_frozen { 0 } else { MOST_NODES / count },
        };
        if count == 1 {
            return pass.run(budget);
        }
        let part = |_| {
            let mut own = budget.clone();
            Ok((pass.run(&mut own)?, own.spent - budget.spent))
        };
        let parts: Vec<_> =
            threads::in_pool(count, || threads::map(0..count, part).into_iter().collect())?;
        budget.spent += parts.iter().map(|(_, spent)| spent).sum::<u64>();
        Ok(parts.into_iter().map(|(end, _)| end).reduce(End::and).expect("there are several parts"))
    }
}

/// The places of some nodes, the most promising first. A counting sort.
fn by_promise<const P: usize>(nodes: &[Node<P>]) -> Vec<u32> {
    let mut next = [0u32; 512];
    nodes.iter().for_each(|node| next[node.promise()] += 1);
    next.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    let mut order = vec![0; nodes.len()];
    for (at, node) in (0..).zip(nodes) {
        order[next[node.promise()] as usize] = at;
        next[node.promise()] += 1;
    }
    order
}
