//! One thread's depth-first pass over all nodes within a bound.
//!
//! Nearly every entry is a cache miss. So nodes are expanded many at a time, in stages: by the time
//! an entry is read, it was asked for long ago. No stage branches on what it finds.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::{Node, OPTIONS, Options};
use super::seen::Seen;
use super::views::{Child, Views};
use crate::error::Result;
use crate::puzzle::Direction;
use crate::search::Budget;
use crate::sys::cpu::{prefetch, with_best_instructions};

/// The most nodes that are expanded together. Their children can be counted in a byte.
const MOST_NODES: usize = 63;
const MOST_CHILDREN: usize = 256;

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

/// Moves, each as its node's place in a batch and its number.
#[derive(Clone, Copy)]
struct MoveList {
    nodes: [u8; MOST_CHILDREN + 1],
    numbers: [u8; MOST_CHILDREN + 1],
    len: usize,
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
        let (mut lists, mut dives) = ([MoveList { nodes: [0; _], numbers: [0; _], len: 0 }; 2], 0);
        loop {
            // Wide batches hide more waiting, but look at more boards on the last dive to the goal.
            let width = (budget.spent / 256).clamp(12, MOST_NODES as u64) as usize;
            if !self.refill(&mut stack, width) {
                beyond.nodes.truncate(beyond.len);
                return Ok(End::Exhausted(keeps_all.then_some(beyond.nodes)));
            }
            let batch = stack.len.saturating_sub(width)..stack.len;
            stack.len = batch.start;
            self.list_moves(&stack.nodes[batch.clone()], &mut lists);
            let children = &mut children[..lists[0].len + lists[1].len];
            self.expand(&stack.nodes[batch], &lists, children)?;
            if !budget.spend(children.len() as u64)? {
                return Ok(End::OutOfBudget);
            }
            let first_new = stack.len;
            if self.settle(children, &mut stack, &mut beyond)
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

    /// Lists the moves of the nodes that are new: the vertical ones, and the horizontal ones.
    #[inline(always)]
    fn list_moves(&self, nodes: &[Node<P>], lists: &mut [MoveList; 2]) {
        self.seen.prefetch(nodes.iter().map(Node::key));
        let mut lens = [0u8; 2];
        for (at, node) in (0..).zip(nodes) {
            let is_new = self.seen.is_new(node.key(), self.bound - node.moves());
            let options =
                &OPTIONS[usize::from(select_unpredictable(is_new, node.trail.state(), 0))];
            for ((list, len), Options { numbers, count }) in
                lists.iter_mut().zip(&mut lens).zip(options)
            {
                list.nodes[usize::from(*len)..][..2].copy_from_slice(&[at; 2]);
                list.numbers[usize::from(*len)..][..2].copy_from_slice(numbers);
                *len += count;
            }
        }
        let lens = lens.map(usize::from);
        (lists[0].len, lists[1].len) = (lens[0], lens[1]);
    }

    /// Makes the listed moves, as far as that goes without reading an entry.
    #[inline(always)]
    fn expand(
        &self,
        nodes: &[Node<P>],
        lists: &[MoveList; 2],
        children: &mut [Child<'b, P>],
    ) -> Result<()> {
        let (vertical, horizontal) = children.split_at_mut(lists[0].len);
        for (children, list) in [(&mut *vertical, &lists[0]), (&mut *horizontal, &lists[1])] {
            for ((child, &node), &number) in children.iter_mut().zip(&list.nodes).zip(&list.numbers)
            {
                self.views.begin(&nodes[usize::from(node)], number, child);
            }
        }
        // A new rank is on another page, so those take longest and go first.
        slide::<P, 0, true>(self.views, &lists[0], vertical)?;
        slide::<P, 1, true>(self.views, &lists[1], horizontal)?;
        slide::<P, 1, false>(self.views, &lists[0], vertical)?;
        slide::<P, 0, false>(self.views, &lists[1], horizontal)
    }

    /// Puts each child on the stack or beyond the bound. Says whether any is [`NEAR`] the goal.
    #[inline(always)]
    fn settle(&self, children: &[Child<P>], stack: &mut Pile<P>, beyond: &mut Pile<P>) -> bool {
        let (within_room, beyond_room) =
            (stack.room(&self.fringe[0]), beyond.room(&self.fringe[0]));
        let (bound, mut counts, mut least) = (u32::from(self.bound), [0u8; 2], u32::MAX);
        for child in children {
            let tallies = child.tallies();
            let estimate = tallies[0].sum().max(tallies[1].sum());
            let is_within = estimate + u32::from(child.node.moves()) <= bound;
            let places = (
                &mut within_room[usize::from(counts[0])],
                &mut beyond_room[usize::from(counts[1])],
            );
            *select_unpredictable(is_within, places.0, places.1) = Node { tallies, ..child.node };
            counts = [
                counts[0].wrapping_add(is_within.into()),
                counts[1].wrapping_add((!is_within).into()),
            ];
            least = least.min(estimate);
        }
        stack.len += usize::from(counts[0]);
        beyond.len += usize::from(counts[1]);
        least <= NEAR.into()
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
            if (node.estimate(), self.bound - node.moves()) == (NEAR, NEAR) && *dives < MOST_DIVES {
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
            if next.estimate() <= self.bound - next.moves()
                && let Some(goal) = self.dive(&next, spent)?
            {
                return Ok(Some(goal));
            }
        }
        Ok(None)
    }
}

/// Moves each child's tile in one view, and asks memory for its new entry.
#[inline(always)]
fn slide<'a, const P: usize, const VIEW: usize, const VERTICAL: bool>(
    views: &Views<'a, P>,
    list: &MoveList,
    children: &mut [Child<'a, P>],
) -> Result<()> {
    for (child, &number) in children.iter_mut().zip(&list.numbers) {
        views.slide::<VIEW, VERTICAL>(number, child)?;
    }
    // A prefetch waits for its page to be found. In a bare loop, many do so at once.
    children.iter().for_each(|child| prefetch(child.pending[VIEW].byte));
    Ok(())
}
