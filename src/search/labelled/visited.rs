//! The boards that a search has expanded. A new one may push out an old one, which only costs time.
//!
//! Most tiles of a partial goal are alike, so a board can be reached in a great many ways. A way that is
//! longer than one seen before cannot be part of a shortest solution. One that is just as long can be
//! skipped if the same pass has already failed from there.

use crate::error::Result;
use crate::sys::memory;

/// 128 MiB.
const MAX_SLOTS: usize = 1 << 23;

/// A slot has 96 bits of a board's hash, the moves that led to it, and the bound of the pass that failed
/// from it. With so many bits, even years of search are most unlikely to confuse two boards.
pub(super) struct Visited {
    slots: Vec<u128>,
    insertions: usize,
}

impl Visited {
    pub fn new() -> Self {
        Self { slots: vec![0; 64], insertions: 0 }
    }

    #[inline]
    fn place(&self, hash: u128) -> usize {
        (hash >> 64) as usize & (self.slots.len() - 1)
    }

    /// Whether a board that is reached in this many `moves` needs no visit in the pass for `bound`.
    #[inline]
    pub fn rules_out(&self, hash: u128, moves: u16, bound: u16) -> bool {
        let slot = self.slots[self.place(hash)];
        let (own_moves, failed_at) = ((slot >> 16) as u16, slot as u16);
        slot >> 32 == hash >> 32 && (own_moves < moves || own_moves == moves && failed_at == bound)
    }

    #[inline]
    pub fn insert(&mut self, hash: u128, moves: u16, failed_at: Option<u16>) {
        let place = self.place(hash);
        self.insertions += usize::from(self.slots[place] >> 32 != hash >> 32);
        self.slots[place] =
            hash >> 32 << 32 | u128::from(moves) << 16 | u128::from(failed_at.unwrap_or(0));
    }

    /// Makes room for the next pass, which may visit several times as many boards as all before it.
    pub fn grow(&mut self) -> Result<()> {
        let len = MAX_SLOTS.min((4 * self.insertions).next_power_of_two());
        if len > self.slots.len() {
            for slot in std::mem::replace(&mut self.slots, memory::zeroed(len)?) {
                let place = self.place(slot);
                self.slots[place] = self.slots[place].max(slot);
            }
        }
        Ok(())
    }
}
