//! From some nodes to their children, in stages.
//!
//! The [kernel](super::kernel) makes the moves and ranks the patterns. A lookup then waits for memory
//! twice: for the number of its class, and for its entry. So each stage runs for all the children, and
//! prefetches what the next one needs.

use fearless_simd::Simd;

use super::classes::{Class, ClassRef};
use super::kernel::{Column, Group, Indexes, LANES};
use super::node::{Arrival, Node};
use super::views::{View, Views};
use super::width::Width;
use crate::error::Result;
use crate::search::pattern::deepening::{MAX_CHILDREN, SearchNode};
use crate::search::pattern::entries::EntryRef;
use crate::sys::cpu::prefetch;
use crate::sys::simd::{Kernel, Vectorized};

const GROUPS: usize = MAX_CHILDREN / LANES;

/// Something for each child. A child's index is a byte, which needs no bounds check.
type ByChild<T> = [T; MAX_CHILDREN];

/// One thread's room for the children of a batch.
pub(super) struct Children<'a, W: Width> {
    /// Each begins as a copy of its parent.
    nodes: ByChild<Node<W>>,
    /// The [`Arrival`] of each move.
    arrivals: ByChild<u8>,
    len: usize,
    /// The first `kept_len` are the indexes of the children that have not been dropped.
    kept: ByChild<u8>,
    kept_len: usize,

    groups: [Group<W>; GROUPS],
    // What the stages pass on in one view.
    patterns: ByChild<u8>,
    cells: ByChild<u32>,
    blanks: ByChild<u8>,
    ranks: ByChild<u16>,
    classes: ByChild<ClassRef<'a>>,
    /// The views take turns with these.
    entries: [ByChild<EntryRef<'a>>; 2],
    bits: ByChild<u8>,
}

impl<'a, W: Width> Children<'a, W> {
    pub fn new(filler: Node<W>) -> Self {
        Self {
            arrivals: [0; _],
            len: 0,
            kept: [0; _],
            kept_len: 0,
            nodes: [filler; _],
            groups: [Group::EMPTY; _],
            patterns: [0; _],
            cells: [0; _],
            blanks: [0; _],
            ranks: [0; _],
            classes: [ClassRef::FIRST; _],
            entries: [[EntryRef { byte: &0, bit: 0 }; _]; _],
            bits: [0; _],
        }
    }

    /// Lists these moves, each with its parent.
    #[inline(always)]
    pub fn list<'n>(&mut self, moves: impl Iterator<Item = (&'n Node<W>, Arrival)>) {
        let places = self.nodes.iter_mut().zip(&mut self.arrivals).zip(moves);
        self.len = places
            .map(|((node, own), (parent, arrival))| (*node, *own) = (*parent, arrival.0))
            .count();
    }

    /// Lists every move of the parents that are new, and returns how many those are.
    #[inline(always)]
    pub fn list_all(&mut self, views: &Views<W>, parents: &[Node<W>], is_new: &[bool]) -> usize {
        let mut len = 0;
        for (parent, &is_new) in parents.iter().zip(is_new) {
            // Writing the most moves for every node avoids a branch.
            let next = views.next_moves(parent);
            self.nodes[len..][..4].fill(*parent);
            self.arrivals[len..][..4].copy_from_slice(&next.arrivals);
            len += usize::from(next.count & u8::from(is_new).wrapping_neg());
        }
        self.len = len;
        len
    }

    /// Makes the listed moves. With a `bound`, it drops each child at the first view that puts it
    /// beyond that.
    #[inline(always)]
    pub fn make(&mut self, kernel: Kernel, views: &Views<'a, W>, bound: Option<u8>) -> Result<()> {
        kernel.run(MakeJob { children: self, views, bound })
    }

    /// The children that have not been dropped, in the order of their moves.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = &Node<W>> {
        self.kept[..self.kept_len].iter().map(|&at| &self.nodes[usize::from(at)])
    }

    #[inline(always)]
    fn make_with<S: Simd>(
        &mut self,
        simd: S,
        views: &Views<'a, W>,
        bound: Option<u8>,
    ) -> Result<()> {
        let groups = self.len.div_ceil(LANES);
        let moves = self.nodes.as_chunks().0.iter().zip(self.arrivals.as_chunks().0);
        for (group, (parents, arrivals)) in self.groups[..groups].iter_mut().zip(moves) {
            group.load(simd, parents);
            group.slide(simd, views.shape.cells(), arrivals);
        }
        (self.kept, self.kept_len) = (std::array::from_fn(|at| at as u8), self.len);

        // The entries of one view have time to arrive while the next is being located. With a bound,
        // they are read before the next view's are loaded, since a dropped child needs no more.
        let mut unread = None;
        for view in views.views.iter().enumerate() {
            self.locate(simd, view.1);
            if let Some(last) = unread.take_if(|_| bound.is_some()) {
                self.read_entries(simd, last, bound);
            }
            self.find_entries(view)?;
            if let Some(last) = unread.replace(view) {
                self.read_entries(simd, last, bound);
            }
        }
        if let Some(last) = unread {
            self.read_entries(simd, last, bound);
        }
        for (group, nodes) in self.groups[..groups].iter().zip(self.nodes.as_chunks_mut().0) {
            group.store(simd, nodes);
        }
        Ok(())
    }

    #[inline(always)]
    fn locate<S: Simd>(&mut self, simd: S, view: &View) {
        for (at, group) in self.groups[..self.len.div_ceil(LANES)].iter().enumerate() {
            let out = Indexes {
                patterns: &mut self.patterns.as_chunks_mut().0[at],
                cells: &mut self.cells.as_chunks_mut().0[at],
                blanks: &mut self.blanks.as_chunks_mut().0[at],
                ranks: &mut self.ranks.as_chunks_mut().0[at],
            };
            group.locate(simd, view, out);
        }
    }

    /// Finds the entries of the children that are kept, and begins to load them.
    #[inline(always)]
    fn find_entries(&mut self, (turn, view): (usize, &View<'a>)) -> Result<()> {
        let (kept, lenses) = (&self.kept[..self.kept_len], &view.lenses[..]);
        for (at, found) in kept.iter().copied().map(usize::from).zip(&mut self.classes) {
            let class = Class { cells: self.cells[at], blank: self.blanks[at].into() };
            *found =
                lenses[usize::from(self.patterns[at])].table.layout.classes.find(class, W::IS_WIDE);
            found.prefetch();
        }
        for ((at, class), entry) in kept
            .iter()
            .copied()
            .map(usize::from)
            .zip(&self.classes)
            .zip(&mut self.entries[turn % 2])
        {
            let table = &lenses[usize::from(self.patterns[at])].table;
            *entry = table.numbered_entry(class.number(W::IS_WIDE), self.ranks[at])?;
            prefetch(entry.byte);
        }
        Ok(())
    }

    /// Updates the children's values, and drops those that are beyond `bound`.
    #[inline(always)]
    fn read_entries<S: Simd>(&mut self, simd: S, (turn, view): (usize, &View), bound: Option<u8>) {
        for (&at, entry) in self.kept[..self.kept_len].iter().zip(&self.entries[turn % 2]) {
            self.bits[usize::from(at)] = (u32::from(*entry.byte) >> (entry.bit % 32)) as u8;
        }
        let mut within = [0; GROUPS];
        let groups = self.groups[..self.len.div_ceil(LANES)].iter_mut().zip(&mut within);
        for ((group, within), bits) in groups.zip::<&[Column]>(self.bits.as_chunks().0) {
            *within = group.update(simd, view, bits, bound.unwrap_or(u8::MAX));
        }
        if bound.is_some() {
            let mut len = 0u8;
            for place in 0..self.kept_len {
                let at = usize::from(self.kept[place % MAX_CHILDREN]);
                self.kept[usize::from(len)] = at as u8;
                len += (within[at / LANES] >> (at % LANES) & 1) as u8;
            }
            self.kept_len = len.into();
        }
    }

    fn make_plainly(&mut self, views: &Views<W>, bound: Option<u8>) -> Result<()> {
        self.kept_len = 0;
        for at in 0..self.len {
            let node = views.step(self.nodes[at], Arrival(self.arrivals[at]))?;
            (self.nodes[at], self.kept[self.kept_len]) = (node, at as u8);
            self.kept_len +=
                usize::from(bound.is_none_or(|bound| node.estimate() <= bound - node.moves()));
        }
        Ok(())
    }
}

struct MakeJob<'j, 'a, W: Width> {
    children: &'j mut Children<'a, W>,
    views: &'j Views<'a, W>,
    bound: Option<u8>,
}

impl<W: Width> Vectorized for MakeJob<'_, '_, W> {
    type Output = Result<()>;

    fn run<S: Simd>(self, simd: S) -> Result<()> {
        simd.vectorize(
            #[inline(always)]
            || self.children.make_with(simd, self.views, self.bound),
        )
    }

    fn run_scalar(self) -> Result<()> {
        self.children.make_plainly(self.views, self.bound)
    }
}
