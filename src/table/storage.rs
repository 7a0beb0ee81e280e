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
        let header = format::read(bytes.all()).map_err(|error| bytes.with_path(error))?;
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

    /// The number of boards at each distance in a section.
    pub fn counts(&self, section: usize) -> Vec<u64> {
        let file = self.store.bytes.all();
        let counts = (0..LEVELS).map(|distance| format::count(file, section, distance));
        counts.take_while(|&count| count > 0).map(u64::from).collect()
    }
}

/// Access to a table's entries. Each block's checksum is checked before an entry is returned.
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

    /// ORs the entry at each index into `out`, stopping at the first in a damaged block. Returns
    /// how many were done, and the error if any. A byte of `out` that is already `u8::MAX`
    /// (unreachable) does not depend on its entry, so it never fails.
    #[inline]
    pub fn gather(self, indexes: &[u32], out: &mut [u8]) -> (usize, Result<()>) {
        let damage = self.guard.and_then(|guard| {
            indexes.iter().enumerate().find_map(|(at, &index)| {
                let error = guard.check_once(index as usize / BLOCK).err()?;
                (out[at] != u8::MAX).then_some((at, Err(error)))
            })
        });
        let (sound, outcome) = damage.unwrap_or((indexes.len(), Ok(())));
        // Keep this loop minimal, so that its cache misses overlap.
        let (outs, last_outs) = out[..sound].as_chunks_mut::<8>();
        let (eights, last) = indexes[..sound].as_chunks::<8>();
        for (outs, eight) in outs.iter_mut().zip(eights) {
            let add = |all, &index| all << 8 | u64::from(self.bytes[index as usize]);
            *outs = (u64::from_le_bytes(*outs) | eight.iter().rfold(0, add)).to_le_bytes();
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
