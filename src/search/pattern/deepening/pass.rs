//! One thread's depth-first pass over all nodes within a bound.
//!
//! Nearly every database lookup is a cache miss. So nodes are expanded in batches, in stages: a
//! [`Space`] computes and prefetches the entries of many children, and only then reads them. No
//! stage branches on the data that it reads.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::visited::Visited;
use super::{SearchNode, Space};
use crate::error::Result;
use crate::search::Budget;
use crate::sys::cpu::with_best_instructions;

/// The children of this many nodes nearly always fit in one vector.
const MIN_BATCH: u64 = 14;
/// The most nodes in a batch.
pub(crate) const MAX_BATCH: usize = 63;
/// A batch has fewer children than this, so that a byte can count them.
pub(crate) const MAX_CHILDREN: usize = 256;

/// A frontier is rarely more than this many times the size of the previous one.
const GROWTH: usize = 12;
const STOPPED: usize = usize::MAX / 2;

/// What the threads of a pass share.
pub(super) struct BoundedPass<'a, S: Space> {
    pub space: &'a S,
    pub visited: &'a Visited<S::Slot>,
    pub bound: u8,
    /// The nodes to start from. `order` lists their indexes, the most promising first.
    pub frontier: &'a [S::Node],
    pub order: &'a [u32],
    /// How many of `order` the threads have taken. Set to [`STOPPED`] to end the pass early.
    pub taken: AtomicUsize,
    /// How many nodes beyond the bound one thread may keep.
    pub max_kept: usize,
    /// Whether several threads run the pass.
    pub is_shared: bool,
}

/// Some nodes to expand together.
pub(crate) struct Batch<'a, N> {
    pub nodes: &'a [N],
    /// For each node: false if it has been expanded before, and so gets no children.
    pub is_new: &'a [bool; MAX_BATCH],
    pub bound: u8,
    /// Whether children beyond the bound are kept for the next pass. If not, a child may be dropped
    /// as soon as one lookup puts it there.
    pub keeps_all: bool,
}

/// How a thread's part of a pass ended.
pub(super) enum PassEnd<N> {
    Goal(N),
    /// Every node within the bound was searched. Holds the next frontier, unless it was too large.
    Exhausted(Option<Vec<N>>),
    OutOfBudget,
}

impl<N> PassEnd<N> {
    /// Combines the results of two threads.
    pub fn merge(self, other: Self) -> Self {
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

/// A stack with spare room above its top.
struct NodeStack<N> {
    nodes: Vec<N>,
    len: usize,
}

impl<N: Copy> NodeStack<N> {
    #[inline(always)]
    fn room(&mut self, filler: &N) -> &mut [N; MAX_CHILDREN] {
        if self.nodes.len() < self.len + MAX_CHILDREN {
            self.nodes.resize(self.len + MAX_CHILDREN, *filler);
        }
        self.nodes[self.len..].first_chunk_mut().expect("it was just made")
    }

    fn take(&mut self) -> Vec<N> {
        self.nodes.truncate(std::mem::take(&mut self.len));
        std::mem::take(&mut self.nodes)
    }
}

/// One thread's nodes: those that it has yet to expand, and those that are beyond the bound.
pub(crate) struct Stacks<N> {
    within: NodeStack<N>,
    beyond: NodeStack<N>,
    filler: N,
}

/// The room above both stacks, for pushing nodes without a branch.
pub(crate) struct Rooms<'a, N> {
    within: &'a mut [N; MAX_CHILDREN],
    beyond: &'a mut [N; MAX_CHILDREN],
    counts: [u8; 2],
}

impl<N> Rooms<'_, N> {
    /// The place for the next node.
    #[inline(always)]
    pub fn push(&mut self, is_within: bool) -> &mut N {
        let [within, beyond] = self.counts;
        self.counts =
            [within.wrapping_add(is_within.into()), beyond.wrapping_add((!is_within).into())];
        let places = (&mut self.within[usize::from(within)], &mut self.beyond[usize::from(beyond)]);
        select_unpredictable(is_within, places.0, places.1)
    }
}

impl<N: Copy> Stacks<N> {
    /// Lets `fill` push the children of one batch. Returns those that are within the bound.
    #[inline(always)]
    pub fn push_with(&mut self, fill: impl FnOnce(&mut Rooms<N>)) -> &[N] {
        let (within, beyond) = (self.within.room(&self.filler), self.beyond.room(&self.filler));
        let mut rooms = Rooms { within, beyond, counts: [0; 2] };
        fill(&mut rooms);
        let ([within, beyond], first) = (rooms.counts.map(usize::from), self.within.len);
        self.within.len += within;
        self.beyond.len += beyond;
        &self.within.nodes[first..][..within]
    }
}

/// The memory that a thread works in. Passes are often short, so it is kept from one to the next.
pub(crate) struct Workspace<S: Space> {
    children: Box<S::Children>,
    stacks: Stacks<S::Node>,
}

impl<S: Space> Workspace<S> {
    /// `filler` is any node.
    pub fn new(space: &S, filler: S::Node) -> Self {
        let [within, beyond] = [(); 2].map(|()| NodeStack { nodes: Vec::new(), len: 0 });
        Self {
            children: Box::new(space.new_children(filler)),
            stacks: Stacks { within, beyond, filler },
        }
    }
}

impl<S: Space> BoundedPass<'_, S> {
    pub fn run(
        &self,
        workspace: &mut Workspace<S>,
        budget: &mut Budget,
    ) -> Result<PassEnd<S::Node>> {
        let end = with_best_instructions(
            #[inline(always)]
            || self.descend(workspace, budget),
        );
        if !matches!(end, Ok(PassEnd::Exhausted(_))) {
            self.taken.store(STOPPED, Relaxed);
        }
        end
    }

    #[inline(always)]
    fn descend(
        &self,
        Workspace { children, stacks }: &mut Workspace<S>,
        budget: &mut Budget,
    ) -> Result<PassEnd<S::Node>> {
        let Self { space, bound, .. } = *self;
        (stacks.within.len, stacks.beyond.len) = (0, 0);
        let expected = self.max_kept.min(GROWTH * self.frontier.len());
        stacks.beyond.nodes.reserve(expected + 2 * MAX_CHILDREN);
        let (mut keys, mut is_new) = ([0; MAX_BATCH], [false; MAX_BATCH]);
        let mut keeps_all = self.max_kept > 0;
        let max_width = MAX_BATCH.min((MAX_CHILDREN - 1) / space.max_children());
        loop {
            // Wider batches hide more memory latency, but waste more work just before the goal.
            let width = (budget.spent / 256).clamp(MIN_BATCH, max_width as u64) as usize;
            let Stacks { within, beyond, .. } = stacks;
            if !self.refill(within, width) {
                return Ok(PassEnd::Exhausted(keeps_all.then(|| beyond.take())));
            }
            let top = within.len;
            within.len = top.saturating_sub(width);
            let nodes = &within.nodes[within.len..top];

            keys.iter_mut().zip(nodes).for_each(|(key, node)| *key = space.key(node));
            self.visited.prefetch(&keys[..nodes.len()]);
            for ((is_new, &key), node) in is_new.iter_mut().zip(&keys).zip(nodes) {
                *is_new = self.visited.is_new(key, bound - node.moves(), self.is_shared);
            }

            let batch = Batch { nodes, is_new: &is_new, bound, keeps_all };
            if !budget.spend(space.expand(batch, children)? as u64)? {
                return Ok(PassEnd::OutOfBudget);
            }
            if let Some(goal) = space.push_children(children, bound, stacks, budget)? {
                return Ok(PassEnd::Goal(goal));
            }
            if stacks.beyond.len > self.max_kept {
                (stacks.beyond.len, keeps_all) = (0, false);
            }
        }
    }

    /// Tops up the stack from the frontier. Returns whether there is work left.
    #[inline(always)]
    fn refill(&self, stack: &mut NodeStack<S::Node>, width: usize) -> bool {
        if let Some(filler) = self.frontier.first().filter(|_| stack.len < width) {
            let wanted = width - stack.len;
            let rest = self.order.get(self.taken.fetch_add(wanted, Relaxed)..).unwrap_or_default();
            let new = &rest[..wanted.min(rest.len())];
            for (node, &at) in stack.room(filler).iter_mut().zip(new) {
                *node = self.frontier[at as usize];
            }
            stack.len += new.len();
        }
        stack.len > 0 && self.taken.load(Relaxed) < STOPPED
    }
}
