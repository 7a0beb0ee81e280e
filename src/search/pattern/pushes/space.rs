//! Expands a batch of line classes, in rounds. A round looks each child up in one more view, and
//! drops those that are beyond the bound.
//!
//! A lookup is a cache miss, and most children are dropped. Only a view that is already at the bound
//! in the parent can drop a child, so those views go first.

use super::target::{Node, OPENING_MOVES, Target, VIEWS, crossing_number};
use crate::error::Result;
use crate::puzzle::{Direction, Move};
use crate::search::Budget;
use crate::search::grid::Axis;
use crate::search::pattern::deepening::{Batch, Key, MAX_CHILDREN, ShortSlot, Space, Stacks};
use crate::search::pattern::entries::EntryRef;
use crate::sys::cpu::prefetch;

pub(super) struct Children<'a> {
    /// Each has its parent's strings and values, until it has been looked up in that view.
    nodes: [Node; MAX_CHILDREN],
    /// The first `len` are the children that have not been dropped.
    kept: [Kept; MAX_CHILDREN],
    entries: [EntryRef<'a>; MAX_CHILDREN],
    len: usize,
}

/// A child's index, and the views that it has yet to be looked up in.
#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Kept {
    index: u8,
    /// A bit for each urgent view, and above those a bit for each of the others.
    views: u16,
}

impl Kept {
    #[inline(always)]
    fn next_view(self) -> usize {
        self.views.trailing_zeros() as usize % VIEWS
    }
}

impl<'a> Space for Target<'a> {
    type Node = Node;
    type Slot = ShortSlot;
    type Children = Children<'a>;

    const MAX_FRONTIER: usize = 1 << 12;
    const MIN_GROWTH: usize = 7;
    const VISITED_PER_BOARD: u64 = 4;
    /// A question has four searches at once.
    const MAX_VISITED_BYTES: usize = 64 << 20;

    #[inline(always)]
    fn key(&self, node: &Node) -> Key {
        (u64::from(node.tiles[0]) | u64::from(node.tiles[1]) << 30 | u64::from(node.line) << 60)
            .into()
    }

    fn play(&self, node: &Node, step: Move) -> Result<Option<Node>> {
        let (lines, line) = (&self.tables.layout.lines, usize::from(node.line));
        let direction = self.symmetry.direction(step.direction());
        let next = match direction {
            Direction::Up | Direction::Left => usize::from(node.back).wrapping_sub(step.tiles()),
            Direction::Down | Direction::Right => usize::from(node.back) + step.tiles(),
        };
        let is_along = (Axis::of(direction) == Axis::Horizontal) == lines.is_row(line);
        if !is_along || !lines.crossing(line).contains(&next) {
            return Ok(None);
        }
        let mut child = *node;
        begin(&mut child, node, next as u8);
        for view in 0..VIEWS {
            let entry = self.advance(&mut child, view)?;
            update_value(&mut child, view, entry);
        }
        (child.tiles, child.estimate) = self.finish(&child);
        Ok(Some(child))
    }

    fn opening(&self, root: &Node, node: &Node) -> Vec<Move> {
        let (mut line, mut back) = (root.line, root.back);
        let push = |at: u8| {
            let next = (node.opening >> (4 * at) & 15) as u8;
            let is_row = self.tables.layout.lines.is_row(line.into());
            let axis = if is_row { Axis::Horizontal } else { Axis::Vertical };
            let direction =
                self.symmetry.inverse().direction(axis.ways()[usize::from(next > back)]);
            let step = Move::new(direction, next.abs_diff(back));
            (line, back) = (next, line);
            step
        };
        (0..node.moves.min(OPENING_MOVES)).map(push).collect()
    }

    fn max_children(&self) -> usize {
        let shape = self.tables.layout.lines.shape;
        shape.rows().max(shape.cols()) - 1
    }

    #[inline(always)]
    fn new_children(&self, filler: Node) -> Children<'a> {
        let entries = [EntryRef { byte: &0, bit: 0 }; _];
        Children { nodes: [filler; _], kept: [Kept::default(); _], entries, len: 0 }
    }

    #[inline(always)]
    fn expand(&self, batch: Batch<Node>, children: &mut Children<'a>) -> Result<usize> {
        let Children { nodes, kept, entries, len } = children;
        let mut count = 0u8;
        for (node, &is_new) in batch.nodes.iter().zip(batch.is_new) {
            let crossing = self.tables.layout.lines.crossing(node.line.into());
            let views = views_in_order(node, batch.bound - node.moves);
            // All but the line that leads back. Writing even for an old node avoids a branch.
            for next in crossing.start as u8..crossing.end as u8 - 1 {
                begin(&mut nodes[usize::from(count)], node, next + u8::from(next >= node.back));
                kept[usize::from(count)] = Kept { index: count, views };
                count += u8::from(is_new);
            }
        }
        let bound = if batch.keeps_all { u32::MAX } else { batch.bound.into() };
        let mut left = count;
        for _ in 0..VIEWS {
            let looked_up = usize::from(std::mem::take(&mut left));
            for (own, entry) in kept[..looked_up].iter().zip(&mut *entries) {
                *entry = self.advance(&mut nodes[usize::from(own.index)], own.next_view())?;
                prefetch(entry.byte);
            }
            for (place, &entry) in entries[..looked_up].iter().enumerate() {
                let own = kept[place];
                let child = &mut nodes[usize::from(own.index)];
                let value = update_value(child, own.next_view(), entry);
                kept[usize::from(left)] =
                    Kept { views: own.views & own.views.wrapping_sub(1), ..own };
                left =
                    left.wrapping_add((u32::from(value) + u32::from(child.moves) <= bound).into());
            }
        }
        *len = left.into();
        Ok(count.into())
    }

    #[inline(always)]
    fn push_children(
        &self,
        children: &mut Children<'a>,
        bound: u8,
        stacks: &mut Stacks<Node>,
        _: &mut Budget,
    ) -> Result<Option<Node>> {
        let within = stacks.push_with(
            #[inline(always)]
            |rooms| {
                for own in &children.kept[..children.len] {
                    let child = &children.nodes[usize::from(own.index)];
                    let (tiles, estimate) = self.finish(child);
                    let place = rooms.push(estimate.saturating_add(child.moves) <= bound);
                    *place = *child;
                    (place.tiles, place.estimate) = (tiles, estimate);
                }
            },
        );
        Ok(within.iter().find(|node| node.estimate == 0).copied())
    }
}

impl<'a> Target<'a> {
    /// Updates a child's string in one view, and finds its new entry without reading it.
    #[inline(always)]
    fn advance(&self, child: &mut Node, view: usize) -> Result<EntryRef<'a>> {
        let crossing = self.crossings[view % 2][crossing_number(child.back, child.line)];
        let string = crossing.turn.apply(child.strings[view]);
        child.strings[view] = string;
        self.tables.entry(view / 2, crossing.line, string)
    }

    /// The tiles and the estimate of a child that has been looked up in every view.
    #[inline(always)]
    fn finish(&self, child: &Node) -> ([u32; 2], u8) {
        let turn = self.crossings[0][crossing_number(child.back, child.line)].turn;
        let tiles = [turn.apply(child.tiles[0]), turn.apply(child.tiles[1])];
        (tiles, self.estimate(child.values, tiles))
    }
}

/// Makes `child` a copy of `parent` that has moved on to the line `next`.
#[inline(always)]
fn begin(child: &mut Node, parent: &Node, next: u8) {
    *child = *parent;
    child.opening |= (u64::from(next) << (4 * parent.moves.min(OPENING_MOVES))) as u32;
    (child.line, child.back, child.moves) = (next, parent.line, parent.moves + 1);
}

/// Reads a child's new entry in one view, and returns its new value.
#[inline(always)]
fn update_value(child: &mut Node, view: usize, entry: EntryRef) -> u8 {
    let value = &mut child.values[view];
    *value = entry.value_beside(*value);
    *value
}

/// The [`Kept::views`] for the children of a node with this many moves `left`.
#[inline(always)]
fn views_in_order(node: &Node, left: u8) -> u16 {
    let urgent =
        node.values.iter().rfold(0u8, |views, &value| views << 1 | u8::from(value >= left));
    u16::from_le_bytes([urgent, !urgent])
}
