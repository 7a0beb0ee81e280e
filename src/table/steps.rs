//! Moving from an entry to its neighbours without ranking anything.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, AtomicU16};

use super::layout::{Layout, Location};
use crate::puzzle::Direction;
use crate::puzzle::rank::{Digits, FACTORIAL};

/// Tables of more entries are too large to keep notes on, and too rarely walked the same way twice.
const MOST_NOTES: usize = 1 << 23;

/// What each move does to a [`Location`].
///
/// A move changes at most `cols` neighbouring digits of the rank, in a way that depends on those
/// digits alone. So its whole effect fits a small table, and a step needs no branch.
pub(crate) struct Steps {
    /// By the blank's cell, then by direction.
    rules: [[Rule; 4]; 16],
    edits: Vec<Edit>,
    entries: usize,
    notes: OnceLock<Box<[AtomicU8]>>,
    tallies: OnceLock<Box<[AtomicU16]>>,
}

#[derive(Clone, Copy, Default)]
struct Rule {
    /// Where this rule's edits begin; the digits under `mask` choose among them.
    first: u32,
    mask: u16,
    shift: u8,
    blank: u8,
}

#[derive(Clone, Copy, Default)]
struct Edit {
    /// Added to the index, wrapping.
    index: u32,
    /// The bits of the digits that flip.
    digits: u32,
}

impl Steps {
    pub(super) fn new(layout: Layout) -> Self {
        let mut steps = Self {
            rules: Default::default(),
            edits: Vec::new(),
            entries: layout.entries(),
            notes: OnceLock::new(),
            tallies: OnceLock::new(),
        };
        for from in 0..layout.shape.cells() {
            for direction in Direction::ALL {
                steps.add_rule(layout, from, direction);
            }
        }
        steps
    }

    fn add_rule(&mut self, layout: Layout, from: usize, direction: Direction) {
        let to = layout.shape.neighbour(from, direction).unwrap_or(from);
        // The tiles from `place` on that trade places: none unless the move is vertical.
        let place = from.min(to);
        let width = Some(from.abs_diff(to)).filter(|&width| width > 1).unwrap_or(0);
        let (first, windows) = (self.edits.len(), 1 << (4 * width));
        self.rules[from][direction as usize] = Rule {
            first: first as u32,
            mask: (windows - 1) as u16,
            shift: 4 * place as u8,
            blank: to as u8,
        };
        // The gap staggers the rules, whose edits would otherwise compete for a few cache sets.
        self.edits.resize(first + windows + 72 * usize::from(width > 0), Edit::default());

        let len = layout.tiles() - place;
        let index =
            |blank, digits: Digits| (blank * layout.plane_len() + digits.rank(len) / 2) as u32;
        for rank in (0..FACTORIAL[len]).step_by(FACTORIAL[len - width]) {
            let before = Digits::from_rank(rank, len);
            let mut order = before.permutation(len);
            match direction {
                _ if width == 0 => {}
                Direction::Down => order[..width].rotate_right(1),
                _ => order[..width].rotate_left(1),
            }
            let after = Digits::of(&order[..len]);
            self.edits[first + before.0 as usize] = Edit {
                index: index(to, after).wrapping_sub(index(from, before)),
                digits: (before.0 ^ after.0) as u32,
            };
        }
    }

    /// A byte for each entry, at first 0, in which walks note the ways down from it. A large table
    /// has none.
    pub fn notes(&self) -> &[AtomicU8] {
        self.notes.get_or_init(|| self.blank_notes())
    }

    /// The same for the notes of [`Table::tally_each`](super::Table::tally_each).
    pub fn tallies(&self) -> &[AtomicU16] {
        self.tallies.get_or_init(|| self.blank_notes())
    }

    fn blank_notes<T: Default>(&self) -> Box<[T]> {
        let len = if self.entries <= MOST_NOTES { self.entries } else { 0 };
        (0..len).map(|_| T::default()).collect()
    }

    /// The location after the blank moves one cell. At an edge it stays where it is.
    #[inline(always)]
    pub fn step(&self, location: Location, direction: Direction) -> Location {
        let rule = self.rules[usize::from(location.blank & 15)][direction as usize];
        let window = (location.digits.0 >> rule.shift) as u32 & u32::from(rule.mask);
        let edit = self.edits[(rule.first + window) as usize];
        Location {
            index: location.index.wrapping_add(edit.index),
            blank: rule.blank,
            digits: Digits(location.digits.0 ^ u64::from(edit.digits) << rule.shift),
        }
    }
}
