//! Steps from an entry to its neighbours by updating the rank instead of recomputing it.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicUsize, Ordering::Relaxed};

use super::endings::Endings;
use super::layout::{Layout, Location};
use crate::puzzle::Direction;
use crate::puzzle::rank::{Digits, FACTORIAL};

/// Larger tables get no cache for each entry, which would take too much memory and would rarely hit.
const MAX_CACHED_ENTRIES: usize = 1 << 23;
/// Clearing the cache of endings takes as long as a few thousand walks.
const WALKS_BEFORE_ENDINGS: usize = 1 << 15;

/// What each move does to a [`Location`].
///
/// A move changes at most `cols` neighbouring digits of the rank, in a way that depends on those
/// digits alone. So its whole effect fits a small table, and a step needs no branch.
pub(crate) struct Steps {
    /// By the blank's cell, then by direction.
    rules: [[Rule; 4]; 16],
    edits: Vec<Edit>,
    entries: usize,
    direction_cache: OnceLock<Box<[AtomicU8]>>,
    tally_cache: OnceLock<Box<[AtomicU16]>>,
    endings: OnceLock<Endings>,
    walks: AtomicUsize,
}

#[derive(Clone, Copy, Default)]
struct Rule {
    /// The index of this rule's first edit. The rank's digits under `mask` are added to it.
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
            direction_cache: OnceLock::new(),
            tally_cache: OnceLock::new(),
            endings: OnceLock::new(),
            walks: 0.into(),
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
        // A vertical move rotates `width` tiles, starting at `place`. Other moves rotate none.
        let place = from.min(to);
        let width = Some(from.abs_diff(to)).filter(|&width| width > 1).unwrap_or(0);
        let first = self.edits.len();
        let windows = 1 << (4 * width);
        self.rules[from][direction as usize] = Rule {
            first: first as u32,
            mask: (windows - 1) as u16,
            shift: 4 * place as u8,
            blank: to as u8,
        };
        // The padding keeps the edits of different rules from competing for the same cache sets.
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

    /// For each entry, a bitmask of the directions that lead closer to the goal, or 0 if it has not
    /// been computed yet. The slice is empty for a large table.
    pub fn direction_cache(&self) -> &[AtomicU8] {
        self.direction_cache.get_or_init(|| self.empty_cache())
    }

    /// For each entry, the result cached by [`Table::tally_each`](super::Table::tally_each), or 0
    /// if it has not been computed yet. The slice is empty for a large table.
    pub fn tally_cache(&self) -> &[AtomicU16] {
        self.tally_cache.get_or_init(|| self.empty_cache())
    }

    /// The cache of endings, once there have been enough `walks` in all to be worth its memory.
    pub(super) fn endings(&self, walks: usize) -> Option<&Endings> {
        self.endings.get().or_else(|| {
            let is_due = self.walks.fetch_add(walks, Relaxed) >= WALKS_BEFORE_ENDINGS;
            is_due.then(|| self.endings.get_or_init(Endings::new))
        })
    }

    fn empty_cache<T: Default>(&self) -> Box<[T]> {
        let len = if self.entries <= MAX_CACHED_ENTRIES { self.entries } else { 0 };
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
