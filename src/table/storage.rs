//! A full table's bytes, and its checked entries.

use std::borrow::Cow;
use std::ops::Range;

use super::format::{self, BLOCK, Header, LEVELS};
use crate::error::Result;
use crate::store::{Bytes, Guard, Store};

pub(super) struct Storage {
    pub header: Header,
    pub store: Store,
}

impl Storage {
    pub fn new(bytes: Bytes) -> Result<Self> {
        let header = format::read(bytes.all()).map_err(|error| bytes.blame(error))?;
        Ok(Self { header, store: Store::new(bytes, format::blocks(header.layout)) })
    }

    /// Bytes that come straight from the generator.
    pub fn trusted(file: Cow<'static, [u8]>) -> Self {
        Self::new(Bytes::Trusted(file)).expect("the generator writes valid tables")
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        let (bytes, guard) = self.store.entries();
        Entries { bytes, guard }
    }

    /// A section's counts by distance, up to the greatest.
    pub fn counts(&self, section: usize) -> Vec<u64> {
        let file = self.store.bytes.all();
        let counts = (0..LEVELS).map(|distance| format::count(file, section, distance));
        counts.take_while(|&count| count > 0).map(u64::from).collect()
    }
}

/// The only way to a table's entries: it hands out none whose block is unchecked.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    bytes: &'a [u8],
    /// Present while some blocks remain unchecked.
    guard: Option<Guard<'a>>,
}

impl<'a> Entries<'a> {
    #[inline]
    pub fn get(self, index: u32) -> Result<u8> {
        if let Some(guard) = self.guard {
            guard.check_once(index as usize / BLOCK)?;
        }
        Ok(self.bytes[index as usize])
    }

    /// ORs each indexed entry into `out`, up to the first in a damaged block, and says how many
    /// it did. Bytes that are all ones already need no entry, so they cannot fail.
    #[inline]
    pub fn gather(self, indexes: &[u32], out: &mut [u8]) -> (usize, Result<()>) {
        let damage = self.guard.and_then(|guard| {
            indexes.iter().enumerate().find_map(|(at, &index)| {
                let error = guard.check_once(index as usize / BLOCK).err()?;
                (out[at] != u8::MAX).then_some((at, Err(error)))
            })
        });
        let (sound, outcome) = damage.unwrap_or((indexes.len(), Ok(())));
        // A bare loop, so that the cache misses overlap.
        let ((outs, last_outs), (eights, last)) =
            (out[..sound].as_chunks_mut::<8>(), indexes[..sound].as_chunks::<8>());
        for (outs, eight) in outs.iter_mut().zip(eights) {
            let entries = u64::from_ne_bytes(eight.map(|index| self.bytes[index as usize]));
            *outs = (u64::from_ne_bytes(*outs) | entries).to_ne_bytes();
        }
        last_outs.iter_mut().zip(last).for_each(|(out, &index)| *out |= self.bytes[index as usize]);
        (sound, outcome)
    }

    pub fn slice(self, range: Range<usize>) -> Result<&'a [u8]> {
        if let Some(guard) = self.guard {
            (range.start / BLOCK..range.end.div_ceil(BLOCK))
                .try_for_each(|b| guard.check_once(b))?;
        }
        Ok(&self.bytes[range])
    }
}
