//! A transposition table, so that a search does not expand the same board twice.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::sys::cpu::prefetch;

const MIN_SLOTS: usize = 1 << 8;
/// 128 MiB.
const MAX_SLOTS: usize = 1 << 24;

/// A lossy cache of visited boards. It may forget one, which costs time, but never confuses two.
///
/// A board's hash is a one-to-one function of its key. The hash's top bits select a slot, which
/// stores its lower 56 bits and the number of moves that were left at the visit.
pub(super) struct Visited {
    slots: Vec<AtomicU64>,
    shift: u32,
}

impl Visited {
    pub fn new() -> Self {
        Self::with_slots(MIN_SLOTS)
    }

    fn with_slots(len: usize) -> Self {
        Self { slots: (0..len).map(|_| AtomicU64::new(0)).collect(), shift: 64 - len.ilog2() }
    }

    #[inline(always)]
    fn hash(key: u64) -> u64 {
        (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    }

    /// Makes room for about this many boards.
    pub fn reserve(&mut self, boards: u64) {
        let len = (boards.min(MAX_SLOTS as u64) as usize).next_power_of_two();
        if len <= self.slots.len() {
            return;
        }
        let old = std::mem::replace(self, Self::with_slots(len));
        for (at, slot) in (0u64..).zip(old.slots) {
            let entry = slot.into_inner();
            let hash = at << old.shift | entry >> 8;
            *self.slots[(hash >> self.shift) as usize].get_mut() = entry;
        }
    }

    /// Prefetches the slots for `keys`, unless the whole table is small enough for the CPU cache.
    #[inline(always)]
    pub fn prefetch(&self, keys: impl Iterator<Item = u64>) {
        if self.slots.len() > 1 << 14 {
            keys.for_each(|key| prefetch(&self.slots[(Self::hash(key) >> self.shift) as usize]));
        }
    }

    /// Records a visit with `left` moves remaining, which must be at least 1. Returns false if the
    /// board is known to have been visited with at least that many.
    #[inline(always)]
    pub fn is_new(&self, key: u64, left: u8) -> bool {
        let hash = Self::hash(key);
        let slot = &self.slots[(hash >> self.shift) as usize];
        let (old, new) = (slot.load(Relaxed), hash << 8 | u64::from(left));
        let is_new = old.wrapping_sub(new) > u64::from(u8::MAX - left);
        slot.store(std::hint::select_unpredictable(is_new, new, old), Relaxed);
        is_new
    }
}
