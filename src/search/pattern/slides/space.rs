//! The moves of `stm`, as the iterative deepening needs them.

use super::children::Children;
use super::node::Node;
use super::views::Views;
use super::width::Width;
use crate::error::Result;
use crate::puzzle::{Direction, Move};
use crate::search::Budget;
use crate::search::pattern::deepening::{Batch, Key, SearchNode, Space, Stacks};
use crate::sys::simd::Kernel;

/// A node with this estimate often leads to the goal, so a few such nodes get a *dive*: a plain
/// depth-first search of their own. In a batch, each of its steps would also expand all the other
/// nodes. Dives save about a tenth of a typical search.
const NEAR: u8 = 20;
const MAX_DIVES: usize = 32;

/// What one thread keeps from batch to batch.
pub(super) struct Expansion<'a, W: Width> {
    children: Children<'a, W>,
    /// The bound of the last batch, and the number of dives since the bound last changed.
    dives: (u8, usize),
}

impl<'a, W: Width> Space for Views<'a, W> {
    type Node = Node<W>;
    type Slot = W::Slot;
    type Children = Expansion<'a, W>;

    const MAX_FRONTIER: usize = if W::IS_WIDE { 1 << 16 } else { 1 << 20 };
    const MIN_GROWTH: usize = if W::IS_WIDE { 5 } else { 0 };
    const VISITED_PER_BOARD: u64 = if W::IS_WIDE { 4 } else { 2 };
    const MAX_VISITED_BYTES: usize = 128 << 20;

    #[inline(always)]
    fn key(&self, node: &Self::Node) -> Key {
        W::key(&node.0)
    }

    fn play(&self, node: &Self::Node, step: Move) -> Result<Option<Self::Node>> {
        if step.tiles() > 1 { Ok(None) } else { self.step_towards(node, step.direction()) }
    }

    fn opening(&self, _: &Self::Node, node: &Self::Node) -> Vec<Move> {
        node.opening().map(Move::from).collect()
    }

    fn max_children(&self) -> usize {
        Direction::ALL.len()
    }

    #[inline(always)]
    fn new_children(&self, filler: Self::Node) -> Self::Children {
        Expansion { children: Children::new(filler), dives: (0, 0) }
    }

    #[inline(always)]
    fn expand(&self, batch: Batch<Self::Node>, own: &mut Self::Children) -> Result<usize> {
        let count = own.children.list_all(self, batch.nodes, batch.is_new);
        let bound = (!batch.keeps_all).then_some(batch.bound);
        own.children.make(Kernel::chosen(), self, bound)?;
        Ok(count)
    }

    #[inline(always)]
    fn push_children(
        &self,
        Expansion { children, dives }: &mut Self::Children,
        bound: u8,
        stacks: &mut Stacks<Self::Node>,
        budget: &mut Budget,
    ) -> Result<Option<Self::Node>> {
        let mut min_estimate = u8::MAX;
        let within = stacks.push_with(
            #[inline(always)]
            |rooms| {
                for child in children.iter() {
                    let estimate = child.estimate();
                    *rooms.push(u32::from(estimate) + u32::from(child.moves()) <= bound.into()) =
                        *child;
                    min_estimate = min_estimate.min(estimate);
                }
            },
        );
        if min_estimate > NEAR {
            return Ok(None);
        }
        if dives.0 != bound {
            *dives = (bound, 0);
        }
        self.find_goal(within, bound, &mut dives.1, budget)
    }
}

impl<W: Width> Views<'_, W> {
    /// The node after one move, if `node` allows it.
    fn step_towards(&self, node: &Node<W>, direction: Direction) -> Result<Option<Node<W>>> {
        self.move_towards(node, direction).map(|arrival| self.step(*node, arrival)).transpose()
    }

    /// Looks for the goal among `nodes`, and dives from those that are [`NEAR`] it.
    fn find_goal(
        &self,
        nodes: &[Node<W>],
        bound: u8,
        dives: &mut usize,
        budget: &mut Budget,
    ) -> Result<Option<Node<W>>> {
        for node in nodes {
            if node.estimate() == 0 {
                return Ok(Some(*node));
            }
            if (node.estimate(), bound - node.moves()) == (NEAR, NEAR) && *dives < MAX_DIVES {
                *dives += 1;
                if let Some(goal) = self.dive(node, bound, &mut budget.spent)? {
                    return Ok(Some(goal));
                }
            }
        }
        Ok(None)
    }

    /// A plain depth-first search from one node. Adds the boards that it examines to `spent`.
    fn dive(&self, node: &Node<W>, bound: u8, spent: &mut u64) -> Result<Option<Node<W>>> {
        if node.estimate() == 0 {
            return Ok(Some(*node));
        }
        for direction in Direction::ALL {
            let Some(next) = self.step_towards(node, direction)? else { continue };
            *spent += 1;
            if next.estimate() <= bound - next.moves()
                && let Some(goal) = self.dive(&next, bound, spent)?
            {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }
}
