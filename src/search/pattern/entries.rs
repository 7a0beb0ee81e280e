//! The entries of a pattern database, under either metric.
//!
//! Each move changes a *value*, the distance that a database records, by exactly 1, and a node
//! determines its parity. So an entry stores only bit 1 of the value, which is enough to tell
//! whether a move raised or lowered it.

use crate::error::Result;
use crate::store::Guard;

/// The number of bytes that one checksum covers. It is small because a search reads at random.
pub(super) const BLOCK: usize = 1 << 12;

/// Entries in a file or in memory. They begin at `first`.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    pub bytes: &'a [u8],
    pub first: usize,
    pub guard: Option<Guard<'a>>,
}

impl<'a> Entries<'a> {
    pub fn in_memory(bytes: &'a [u8]) -> Self {
        Self { bytes, first: 0, guard: None }
    }

    /// The same entries, once every block of their file has been checked. If all are sound, these
    /// need no guard.
    pub fn checked(self) -> Self {
        Self { guard: self.guard.and_then(Guard::check_all), ..self }
    }

    /// The entry with this `number` in the row that begins at the byte `row`.
    #[inline(always)]
    pub fn bit(&self, row: usize, number: usize) -> Result<EntryRef<'a>> {
        let at = self.first + row + number / 8;
        if let Some(guard) = self.guard {
            guard.check_once(at / BLOCK)?;
        }
        Ok(EntryRef { byte: &self.bytes[at], bit: number as u32 % 8 })
    }
}

/// An entry that has not been read yet.
#[derive(Clone, Copy)]
pub(crate) struct EntryRef<'a> {
    pub byte: &'a u8,
    pub bit: u32,
}

impl EntryRef<'_> {
    /// The lowest two bits of this entry's value, given its parity.
    pub fn low_bits(self, is_odd: bool) -> u8 {
        2 * (self.byte >> self.bit & 1) + u8::from(is_odd)
    }

    /// This entry's value, given the `value` of a neighbouring entry.
    #[inline(always)]
    pub fn value_beside(self, value: u8) -> u8 {
        value.wrapping_add(1).wrapping_sub(2 * u8::from(self.is_below(value)))
    }

    /// Whether this entry's value is lower than `value`, the value of a neighbouring entry.
    #[inline(always)]
    pub fn is_below(self, value: u8) -> bool {
        (*self.byte >> self.bit ^ value.wrapping_add(1) >> 1) & 1 == 1
    }
}
