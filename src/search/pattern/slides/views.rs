//! The databases of one goal, and the moves of one node at a time.

use std::marker::PhantomData;

use super::lens::{ByteMap, Lens};
use super::node::{Arrival, Node};
use super::width::Width;
use crate::error::Result;
use crate::puzzle::{Direction, Shape};
use crate::sys::cpu::with_best_instructions;

/// One partition of the goal's tiles.
pub(super) struct View<'a> {
    pub lenses: Vec<Lens<'a>>,
    /// For each tile, the index of its lens.
    pub patterns: ByteMap,
    /// Where a node has the value of the first lens.
    pub values: usize,
}

/// The moves that may follow an [`Arrival`].
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct NextMoves {
    pub arrivals: [u8; 4],
    pub count: u8,
}

pub(super) struct Views<'a, W> {
    pub shape: Shape,
    pub views: Vec<View<'a>>,
    next_moves: [NextMoves; Arrival::COUNT],
    width: PhantomData<W>,
}

impl<'a, W: Width> Views<'a, W> {
    pub fn new(shape: Shape, partitions: Vec<Vec<Lens<'a>>>) -> Self {
        let (mut views, mut values) = (Vec::new(), Node::<W>::VALUES);
        for lenses in partitions {
            let mut patterns = ByteMap::default();
            for (at, lens) in (0..).zip(&lenses) {
                lens.tiles().iter().for_each(|&tile| patterns[usize::from(tile)] = at);
            }
            let count = lenses.len();
            views.push(View { lenses, patterns, values });
            values += count;
        }
        assert!(values <= Node::<W>::OPENING, "a node has room for every value");
        Self { shape, views, next_moves: next_moves(shape), width: PhantomData }
    }

    pub fn lenses(&self) -> impl Iterator<Item = &Lens<'a>> {
        self.views.iter().flat_map(|view| &view.lenses)
    }

    /// Gives `node` its value for each [lens](Self::lenses), from the front of `values`.
    pub fn set_values(&self, node: &mut Node<W>, values: &mut impl Iterator<Item = u8>) {
        let own = &mut node.bytes_mut()[Node::<W>::VALUES..][..self.lenses().count()];
        own.iter_mut().zip(values).for_each(|(own, value)| *own = value);
        self.update_estimate(node);
    }

    #[inline(always)]
    fn update_estimate(&self, node: &mut Node<W>) {
        let values = |view: &View| &node.bytes()[view.values..][..view.lenses.len()];
        let sum = |view| values(view).iter().fold(0u8, |sum, &value| sum.wrapping_add(value));
        node.bytes_mut()[Node::<W>::ESTIMATE] = self.views.iter().map(sum).fold(0, u8::max);
    }

    #[inline(always)]
    pub fn next_moves(&self, node: &Node<W>) -> &NextMoves {
        &self.next_moves[node.arrival().number()]
    }

    /// The move in `direction`, if `node` allows it.
    #[inline(always)]
    pub fn move_towards(&self, node: &Node<W>, direction: Direction) -> Option<Arrival> {
        let NextMoves { arrivals, count } = self.next_moves(node);
        let allowed = &arrivals[..usize::from(*count)];
        allowed.iter().copied().map(Arrival).find(|own| own.direction() == direction)
    }

    /// The node after one move. This is the plain twin of the [kernel](super::kernel).
    pub fn step(&self, mut node: Node<W>, arrival: Arrival) -> Result<Node<W>> {
        with_best_instructions(
            #[inline(always)]
            || {
                let tile = node.slide(arrival);
                for view in &self.views {
                    let pattern = usize::from(view.patterns[tile]);
                    let (class, rank) = view.lenses[pattern].locate(node.cells());
                    let entry = view.lenses[pattern].table.entry(class, rank)?;
                    let value = &mut node.bytes_mut()[view.values + pattern];
                    *value = entry.value_beside(*value);
                }
                self.update_estimate(&mut node);
                Ok(node)
            },
        )
    }
}

fn next_moves(shape: Shape) -> [NextMoves; Arrival::COUNT] {
    let mut all = [NextMoves::default(); _];
    for (blank, direction) in
        (0..shape.cells()).flat_map(|cell| Direction::ALL.map(|way| (cell, way)))
    {
        let Some(next) = shape.neighbour(blank, direction) else { continue };
        let lasts = Direction::ALL.into_iter().filter(|&last| last != direction.opposite());
        for before in lasts.map(|last| Arrival::new(blank, last)).chain([Arrival::at_root(blank)]) {
            let NextMoves { arrivals, count } = &mut all[before.number()];
            arrivals[usize::from(*count)] = Arrival::new(next, direction).0;
            *count += 1;
        }
    }
    all
}
