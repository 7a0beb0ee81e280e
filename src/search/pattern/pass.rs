//! One thread's depth-first pass over all nodes within a bound.
//!
//! Nearly every entry is a cache miss. So nodes are expanded many at a time, in stages: by the time
//! an entry is read, it was asked for long ago. No stage branches on what it finds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::{Child, Node, Views};
use super::seen::Seen;
use crate::error::Result;
use crate::puzzle::Direction;
use crate::search::Budget;
use crate::sys::cpu::with_best_instructions;

/// The most nodes that are expanded together, and the most children that they have.
const MOST_NODES: usize = 64;
const MOST_CHILDREN: usize = 4 * MOST_NODES;

/// A node with this estimate so often leads to the goal that a few are worth a dive of their own:
/// in a batch, all other nodes would keep step with it. That spares a tenth of a usual search.
const NEAR: u8 = 20;
const MOST_DIVES: usize = 8;

/// A fringe is seldom more than this many times the one before.
const GROWTH: usize = 12;

/// What the threads of a pass share.
pub(super) struct Pass<'a, 'b, const P: usize> {
    pub views: &'a Views<'b, P>,
    pub seen: &'a Seen,
    pub bound: u8,
    /// Where to begin, and in what order.
    pub fringe: &'a [Node<P>],
    pub order: &'a [u32],
    /// How many of those are taken. It passes their number once the pass is to end.
    pub taken: AtomicUsize,
    /// How many nodes beyond the bound one thread may keep.
    pub most_kept: usize,
}

/// How a thread's part of a pass ended.
pub(super) enum End<const P: usize> {
    Goal(Node<P>),
    /// With the nodes that were just beyond the bound, unless they were too many.
    Exhausted(Option<Vec<Node<P>>>),
    OutOfBudget,
}

impl<const P: usize> End<P> {
    /// How a pass ended, if two of its parts ended so.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Exhausted(Some(mut nodes)), Self::Exhausted(Some(more))) => {
                nodes.extend(more);
                Self::Exhausted(Some(nodes))
            }
            (Self::Exhausted(_), Self::Exhausted(_)) => Self::Exhausted(None),
            (Self::Exhausted(_), end) | (end, _) => end,
        }
    }
}

/// A stack with room beyond its top, so that a push can be written first and counted or not later.
struct Pile<const P: usize> {
    nodes: Vec<Node<P>>,
    len: usize,
}

impl<const P: usize> Pile<P> {
    #[inline(always)]
    fn room(&mut self, filler: &Node<P>) -> &mut [Node<P>; MOST_CHILDREN] {
        if self.nodes.len() < self.len + MOST_CHILDREN {
            self.nodes.resize(self.len + MOST_CHILDREN, *filler);
        }
        self.nodes[self.len..].first_chunk_mut().expect("it was just made")
    }
}

const STOPPED: usize = usize::MAX / 2;

impl<'b, const P: usize> Pass<'_, 'b, P> {
    pub fn run(&self, budget: &mut Budget) -> Result<End<P>> {
        let end = with_best_instructions(
            #[inline(always)]
            || self.descend(budget),
        );
        if !matches!(end, Ok(End::Exhausted(_))) {
            self.taken.store(STOPPED, Relaxed);
        }
        end
    }

    #[inline(always)]
    fn descend(&self, budget: &mut Budget) -> Result<End<P>> {
        let Some(filler) = self.fringe.first() else { return Ok(End::Exhausted(Some(Vec::new()))) };
        let expected = self.most_kept.min(GROWTH * self.fringe.len());
        let [mut stack, mut beyond] = [0, expected]
            .map(|len| Pile { nodes: Vec::with_capacity(len + 2 * MOST_CHILDREN), len: 0 });
        let (mut children, mut keeps_all) = ([Child::placeholder(*filler); MOST_CHILDREN], true);
        let mut dives = 0;
        loop {
            // Wide batches hide more waiting, but look at more boards on the last dive to the goal.
            let width = (budget.spent / 256).clamp(12, MOST_NODES as u64) as usize;
            if !self.refill(&mut stack, width) {
                beyond.nodes.truncate(beyond.len);
                return Ok(End::Exhausted(keeps_all.then_some(beyond.nodes)));
            }
            let batch = stack.len.saturating_sub(width)..stack.len;
            stack.len = batch.start;
            let count = self.expand(&stack.nodes[batch], &mut children)?;
            if !budget.spend(count as u64)? {
                return Ok(End::OutOfBudget);
            }
            let first_new = stack.len;
            if self.settle(&children[..count], &mut stack, &mut beyond)
                && let Some(goal) =
                    self.finish(&stack.nodes[first_new..stack.len], &mut dives, budget)?
            {
                return Ok(End::Goal(goal));
            }
            if beyond.len > self.most_kept {
                (beyond.len, keeps_all) = (0, false);
            }
        }
    }

    /// Tops the stack up from the fringe, and says whether there is anything left to do.
    #[inline(always)]
    fn refill(&self, stack: &mut Pile<P>, width: usize) -> bool {
        if stack.len < width {
            let wanted = width - stack.len;
            let rest = self.order.get(self.taken.fetch_add(wanted, Relaxed)..).unwrap_or_default();
            let new = &rest[..wanted.min(rest.len())];
            for (node, &at) in stack.room(&self.fringe[0]).iter_mut().zip(new) {
                *node = self.fringe[at as usize];
            }
            stack.len += new.len();
        }
        stack.len > 0 && self.taken.load(Relaxed) < STOPPED
    }

    /// Begins every move of the nodes that are new, and counts those.
    #[inline(always)]
    fn expand(
        &self,
        nodes: &[Node<P>],
        children: &mut [Child<'b, P>; MOST_CHILDREN],
    ) -> Result<usize> {
        let mut hashes = [0; MOST_NODES];
        for (hash, node) in hashes.iter_mut().zip(nodes) {
            *hash = Seen::hash(node.key());
            self.seen.prefetch(*hash);
        }
        // The vertical moves and the horizontal ones, each as 4 * node + direction.
        let (mut moves, mut counts) = ([[0u8; MOST_CHILDREN]; 2], [0; 2]);
        for (at, (node, &hash)) in nodes.iter().zip(&hashes).enumerate() {
            let ways = node.ways * u8::from(self.seen.is_new(hash, self.bound - node.moves));
            for direction in 0..4 {
                moves[direction / 2][counts[direction / 2] % MOST_CHILDREN] =
                    (4 * at + direction) as u8;
                counts[direction / 2] += usize::from(ways >> direction & 1);
            }
        }
        let (vertical, horizontal) = children[..counts[0] + counts[1]].split_at_mut(counts[0]);
        for (children, moves) in [(&mut *vertical, &moves[0]), (&mut *horizontal, &moves[1])] {
            for (child, &step) in children.iter_mut().zip(moves) {
                self.views.begin(&nodes[usize::from(step / 4)], usize::from(step % 4), child);
            }
        }
        // Vertical moves lead to other pages, so they take longest and go first.
        self.slide::<0, true>(vertical)?;
        self.slide::<1, true>(horizontal)?;
        self.slide::<1, false>(vertical)?;
        self.slide::<0, false>(horizontal)?;
        Ok(counts[0] + counts[1])
    }

    #[inline(always)]
    fn slide<const VIEW: usize, const VERTICAL: bool>(
        &self,
        children: &mut [Child<'b, P>],
    ) -> Result<()> {
        for child in &mut *children {
            self.views.slide::<VIEW, VERTICAL>(child)?;
        }
        // A prefetch waits for its page to be found. In a bare loop, many do so at once.
        children.iter().for_each(|child| child.prefetch(VIEW));
        Ok(())
    }

    /// Puts each child on the stack or beyond the bound. Says whether any on the stack is the goal,
    /// or [`NEAR`] it.
    #[inline(always)]
    fn settle(&self, children: &[Child<P>], stack: &mut Pile<P>, beyond: &mut Pile<P>) -> bool {
        let (within_room, beyond_room) =
            (stack.room(&self.fringe[0]), beyond.room(&self.fringe[0]));
        let (mut within, mut any_near) = (0, false);
        for (at, child) in children.iter().enumerate() {
            let places = (
                &mut within_room[within % MOST_CHILDREN],
                &mut beyond_room[(at - within) % MOST_CHILDREN],
            );
            let (is_within, estimate) = child.settle(self.bound, places.0, places.1);
            within += usize::from(is_within);
            any_near |= is_within & ((estimate == 0) | (estimate == NEAR));
        }
        stack.len += within;
        beyond.len += children.len() - within;
        any_near
    }

    /// Looks for the goal among `nodes`, and by a few `dives` from those that are near it.
    fn finish(
        &self,
        nodes: &[Node<P>],
        dives: &mut usize,
        budget: &mut Budget,
    ) -> Result<Option<Node<P>>> {
        for node in nodes {
            if node.estimate() == 0 {
                return Ok(Some(*node));
            }
            if (node.estimate(), self.bound - node.moves) == (NEAR, NEAR) && *dives < MOST_DIVES {
                *dives += 1;
                if let Some(goal) = self.dive(node, &mut budget.spent)? {
                    return Ok(Some(goal));
                }
            }
        }
        Ok(None)
    }

    /// A plain search from one node, which counts the boards that it looks at.
    fn dive(&self, node: &Node<P>, spent: &mut u64) -> Result<Option<Node<P>>> {
        if node.estimate() == 0 {
            return Ok(Some(*node));
        }
        for direction in Direction::ALL {
            let Some(next) = self.views.play(node, direction)? else { continue };
            *spent += 1;
            if next.estimate() <= self.bound - next.moves
                && let Some(goal) = self.dive(&next, spent)?
            {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }
}
