//! One thread's depth-first pass over all nodes within a bound.
//!
//! Nearly every entry is a cache miss. So nodes are expanded many at a time, in stages: by the time
//! an entry is read, it was asked for long ago. No stage branches on what it finds.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::node::{Child, Node, Views};
use super::seen::Seen;
use crate::error::Result;
use crate::search::Budget;
use crate::sys::cpu::with_best_instructions;

/// The most nodes that are expanded together, and the most children that they have.
const MOST_NODES: usize = 64;
const MOST_CHILDREN: usize = 4 * MOST_NODES;

/// What the threads of a pass share.
pub(super) struct Pass<'a, 'b, const P: usize> {
    pub views: &'a Views<'b, P>,
    pub seen: &'a Seen,
    pub bound: u8,
    /// Where to begin, the most promising first.
    pub fringe: &'a [Node<P>],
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
        let [mut stack, mut beyond] = [(); 2].map(|()| Pile { nodes: Vec::new(), len: 0 });
        let (mut children, mut keeps_all) = ([Child::placeholder(*filler); MOST_CHILDREN], true);
        loop {
            // Wide batches hide more waiting, but look at more boards on the last dive to the goal.
            let width = (budget.spent / tune(0)).clamp(tune(1), MOST_NODES as u64) as usize;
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
            if let Some(goal) = self.settle(&children[..count], &mut stack, &mut beyond) {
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
            let rest = self.fringe.get(self.taken.fetch_add(wanted, Relaxed)..).unwrap_or_default();
            let new = &rest[..wanted.min(rest.len())];
            stack.room(&self.fringe[0])[..new.len()].copy_from_slice(new);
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
        let (vertical, horizontal) = children.split_at_mut(counts[0]);
        for (child, &step) in vertical.iter_mut().zip(&moves[0]) {
            self.views.begin::<true>(
                &nodes[usize::from(step / 4)],
                usize::from(step % 4),
                child,
            )?;
        }
        for (child, &step) in horizontal.iter_mut().zip(&moves[1][..counts[1]]) {
            self.views.begin::<false>(
                &nodes[usize::from(step / 4)],
                usize::from(step % 4),
                child,
            )?;
        }
        Ok(counts[0] + counts[1])
    }

    /// Puts each child on the stack or beyond the bound, unless it is the goal.
    #[inline(always)]
    fn settle(
        &self,
        children: &[Child<P>],
        stack: &mut Pile<P>,
        beyond: &mut Pile<P>,
    ) -> Option<Node<P>> {
        let (within_room, beyond_room) =
            (stack.room(&self.fringe[0]), beyond.room(&self.fringe[0]));
        let mut within = 0;
        for (at, child) in children.iter().enumerate() {
            let places = (
                &mut within_room[within % MOST_CHILDREN],
                &mut beyond_room[(at - within) % MOST_CHILDREN],
            );
            let (is_within, estimate) = child.settle(self.bound, places.0, places.1);
            if estimate == 0 {
                return Some(within_room[within % MOST_CHILDREN]);
            }
            within += usize::from(is_within);
        }
        stack.len += within;
        beyond.len += children.len() - within;
        None
    }
}

#[inline(always)]
pub fn tune(at: usize) -> u64 {
    static T: std::sync::LazyLock<Vec<u64>> = std::sync::LazyLock::new(|| {
        std::env::var("TUNE")
            .unwrap_or("256 8 1000 8 1".into())
            .split(' ')
            .map(|x| x.parse().unwrap())
            .collect()
    });
    T[at]
}
