//! The bytes of a table file, with lazy checksums: each block is checked before its first use. So a
//! large file opens at once, and damage gives an error, never a wrong answer.

pub(crate) mod header;

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};

use header::Blocks;

use crate::error::{Error, Result};
use crate::puzzle::{Metric, Shape};
use crate::sys::crc;
use crate::sys::memory::{self, Mapping};
use crate::sys::threads;

/// The command that writes the file of `shape` and `metric`, for a message.
pub(crate) fn generate_command(shape: Shape, metric: Metric) -> String {
    let flag = if metric == Metric::Stm { String::new() } else { format!(" --metric {metric}") };
    format!("slidebase generate --shape {shape}{flag}")
}

/// The contents of a table file.
pub(crate) enum Bytes {
    /// Built in or generated in memory, so its checksums need no checking.
    Trusted(Cow<'static, [u8]>),
    Mapped(Mapping, PathBuf),
}

impl Bytes {
    pub fn map(path: &Path) -> Result<Self> {
        let map = memory::map(path).map_err(|error| error.within(path.display()))?;
        Ok(Self::Mapped(map, path.into()))
    }

    #[inline]
    pub fn all(&self) -> &[u8] {
        match self {
            Self::Trusted(file) => file,
            Self::Mapped(file, _) => file,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Trusted(_) => None,
            Self::Mapped(_, path) => Some(path),
        }
    }

    /// Asks the kernel for huge pages, which speed up random access.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        if let Self::Mapped(map, _) = self {
            let _ = map.advise(memmap2::Advice::HugePage);
        }
    }

    /// Adds the file's path, if it has one, to `error`.
    pub fn with_path(&self, error: Error) -> Error {
        match self.path() {
            Some(path) => error.within(path.display()),
            None => error,
        }
    }
}

/// A table file whose header and index have been validated.
pub(crate) struct Store {
    pub bytes: Bytes,
    blocks: Blocks,
    /// One bit for each block of a mapped file, set once its checksum has passed.
    checked: Box<[AtomicU32]>,
    unchecked: AtomicUsize,
}

impl Store {
    pub fn new(bytes: Bytes, blocks: Blocks) -> Self {
        let count = if bytes.path().is_some() { blocks.count() } else { 0 };
        let checked = (0..count.div_ceil(32)).map(|_| AtomicU32::new(0)).collect();
        Self { bytes, blocks, checked, unchecked: AtomicUsize::new(count) }
    }

    /// Returns the entries, with a guard if any block is still unchecked.
    #[inline]
    pub fn entries(&self) -> (&[u8], Option<Guard<'_>>) {
        let guard = (self.unchecked.load(Relaxed) > 0)
            .then_some(Guard { store: self, checked: &self.checked });
        (&self.bytes.all()[self.blocks.entries_start..], guard)
    }

    /// Checks every checksum, runs `prove` on the entries, and compares their hash with `digest`.
    /// It uses the current thread pool.
    pub fn verify(&self, digest: u64, prove: impl FnOnce(&[u8]) -> Result<()>) -> Result<()> {
        let (_, checked) =
            threads::map_until_error(0..self.blocks.count(), |block| self.check(block));
        checked?;
        let (entries, _) = self.entries();
        prove(entries)?;
        if xxhash_rust::xxh3::xxh3_64(entries) != digest {
            return Err(self.corrupt("the table's digest does not match its entries"));
        }
        Ok(())
    }

    /// Compares a block with its checksum.
    #[cold]
    fn check(&self, block: usize) -> Result<()> {
        let file = self.bytes.all();
        let start = self.blocks.entries_start + block * self.blocks.block_len;
        let end = file.len().min(start + self.blocks.block_len);
        let expected = header::u32_at(file, self.blocks.checksums_start + 4 * block);
        if crc::hash(&file[start..end]) != expected {
            let cause = format!("the table is damaged: bytes {start} to {end} fail their checksum");
            return Err(self.corrupt(&cause));
        }
        let bit = 1 << (block % 32);
        if self.checked.get(block / 32).is_some_and(|bits| bits.fetch_or(bit, Relaxed) & bit == 0) {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }

    /// The error for corruption in this file, with its path.
    pub fn corrupt(&self, cause: &str) -> Error {
        self.bytes.with_path(header::corrupt(cause))
    }
}

/// Checks a block's checksum on first use. Call it before trusting an entry.
#[derive(Clone, Copy)]
pub(crate) struct Guard<'a> {
    store: &'a Store,
    checked: &'a [AtomicU32],
}

impl Guard<'_> {
    /// Checks every block that is still unchecked, and returns the guard if it is still needed. A
    /// damaged block stays unchecked, so the lookup that needs it reports the error.
    pub fn check_all(self) -> Option<Self> {
        let blocks = 0..self.store.blocks.count();
        let damaged = blocks.filter(|&block| self.check_once(block).is_err()).count();
        (damaged > 0).then_some(self)
    }

    #[inline]
    pub fn check_once(self, block: usize) -> Result<()> {
        let is_checked = self.checked[block / 32].load(Relaxed) >> (block % 32) & 1 == 1;
        if is_checked { Ok(()) } else { self.store.check(block) }
    }
}
