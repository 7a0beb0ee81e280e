//! A transposition table, so that a search does not expand the same board twice.

use std::hint::select_unpredictable;
use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use crate::sys::cpu::prefetch;
use crate::sys::memory;

const MIN_SLOTS: usize = 1 << 8;

/// Identifies a board.
pub(crate) type Key = u128;

/// A lossy cache of visited boards. It may forget one, which costs time, but never confuses two.
///
/// For a given high half of a key, its hash is a one-to-one function of the low half. The hash's top
/// bits select a slot. The slot stores a *mark*, which is the hash's lower 56 bits and the number of
/// moves that were left at the visit, and the high half if keys have one.
pub(super) struct Visited<S> {
    slots: Vec<S>,
    shift: u32,
}

/// Remembers one visit. Threads share it.
pub(crate) trait Slot: Default + Send + Sync {
    /// The number of bits in a key.
    const KEY_LEN: usize;

    fn mark(&mut self) -> u64;

    /// Records a visit, unless the slot holds one that [covers] it. Returns whether it was new.
    /// `is_shared` says whether another thread may be using the slot.
    fn visit(&self, mark: u64, high_half: u64, is_shared: bool) -> bool;
}

/// Whether `old` is the mark of the same hash as `new`, with at least as many moves left.
#[inline(always)]
fn covers(old: u64, new: u64) -> bool {
    old.wrapping_sub(new) <= u64::from(u8::MAX - new as u8)
}

/// A slot for keys with no high half.
#[derive(Default)]
pub(crate) struct ShortSlot(AtomicU64);

impl Slot for ShortSlot {
    const KEY_LEN: usize = 64;

    fn mark(&mut self) -> u64 {
        *self.0.get_mut()
    }

    #[inline(always)]
    fn visit(&self, mark: u64, _: u64, _: bool) -> bool {
        let old = self.0.load(Relaxed);
        let is_new = !covers(old, mark);
        self.0.store(select_unpredictable(is_new, mark, old), Relaxed);
        is_new
    }
}

/// A slot of two words. They must belong to the same visit, so a thread locks the slot to use it.
#[derive(Default)]
#[repr(align(16))]
pub(crate) struct LongSlot {
    mark: AtomicU64,
    high_half: AtomicU64,
}

impl LongSlot {
    /// No visit has this mark, because it has no moves left.
    const LOCKED: u64 = 1 << 8;
}

impl Slot for LongSlot {
    const KEY_LEN: usize = 128;

    fn mark(&mut self) -> u64 {
        *self.mark.get_mut()
    }

    #[inline(always)]
    fn visit(&self, mark: u64, high_half: u64, is_shared: bool) -> bool {
        let old =
            if is_shared { self.mark.swap(Self::LOCKED, Acquire) } else { self.mark.load(Relaxed) };
        if old == Self::LOCKED {
            return true;
        }
        let is_new = !covers(old, mark) | (self.high_half.load(Relaxed) != high_half);
        self.high_half.store(high_half, Relaxed);
        self.mark.store(select_unpredictable(is_new, mark, old), Release);
        is_new
    }
}

impl<S: Slot> Visited<S> {
    pub fn new() -> Self {
        Self::with_slots(Vec::new(), MIN_SLOTS)
    }

    fn with_slots(mut slots: Vec<S>, len: usize) -> Self {
        slots.resize_with(len, S::default);
        Self { slots, shift: 64 - len.ilog2() }
    }

    #[inline(always)]
    fn hash(key: Key) -> u64 {
        const ODD: u64 = 0x9E37_79B9_7F4A_7C15;
        let high_half = if S::KEY_LEN > 64 { (key >> 64) as u64 } else { 0 };
        let mixed = key as u64 ^ high_half.wrapping_mul(ODD);
        (mixed ^ mixed >> 29).wrapping_mul(ODD)
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> &S {
        &self.slots[(hash >> self.shift) as usize]
    }

    /// Makes room for about this many boards, in at most `max_bytes`.
    pub fn reserve(&mut self, boards: u64, max_bytes: usize) -> io::Result<()> {
        let len = (boards.min((max_bytes / size_of::<S>()) as u64) as usize).next_power_of_two();
        if len <= self.slots.len() {
            return Ok(());
        }
        let old = std::mem::replace(self, Self::with_slots(memory::random_access_vec(len)?, len));
        for (at, mut slot) in (0u64..).zip(old.slots) {
            let hash = at << old.shift | slot.mark() >> 8;
            self.slots[(hash >> self.shift) as usize] = slot;
        }
        Ok(())
    }

    /// Prefetches the slots for `keys`, unless the whole table is small enough for the CPU cache.
    #[inline(always)]
    pub fn prefetch(&self, keys: &[Key]) {
        if self.slots.len() > 1 << 14 {
            keys.iter().for_each(|&key| prefetch(self.slot(Self::hash(key))));
        }
    }

    /// Records a visit with `left` moves remaining, which must be at least 1. Returns false if the
    /// board is known to have been visited with at least that many.
    #[inline(always)]
    pub fn is_new(&self, key: Key, left: u8, is_shared: bool) -> bool {
        let hash = Self::hash(key);
        self.slot(hash).visit(hash << 8 | u64::from(left), (key >> 64) as u64, is_shared)
    }
}
