//! A table's bytes, and the guard that checks each block of a file before its first use.

use std::borrow::Cow;
use std::fs::{self, File};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use memmap2::Mmap;

use super::format::{self, BLOCK, Header, LEVELS};
use crate::error::{Error, Result};

pub(super) struct Storage {
    pub header: Header,
    bytes: Bytes,
    entries_start: usize,
    /// For each block of a file: whether its checksum was found right.
    checked: Box<[AtomicBool]>,
    unchecked: AtomicUsize,
}

enum Bytes {
    Trusted(Cow<'static, [u8]>),
    Mapped(Mmap, PathBuf),
}

impl Storage {
    fn new(header: Header, bytes: Bytes, blocks: usize) -> Self {
        let checked = (0..blocks).map(|_| AtomicBool::new(false)).collect();
        let entries_start = format::entries_start(header.layout);
        Self { header, bytes, entries_start, checked, unchecked: AtomicUsize::new(blocks) }
    }

    /// Bytes that come straight from the generator.
    pub fn trusted(file: Cow<'static, [u8]>) -> Self {
        let header = format::read(&file).expect("the generator writes valid tables");
        Self::new(header, Bytes::Trusted(file), 0)
    }

    pub fn map(path: &Path) -> Result<Self> {
        let open = || {
            // Asked before opening, which would block on a named pipe.
            let kind = fs::metadata(path)?.file_type();
            if !kind.is_file() {
                let what = if kind.is_dir() { "a folder" } else { "a pipe or a device" };
                return Err(Error::bad_table(format!("this is {what}, not a table file")));
            }
            // SAFETY: mapping has no safe form, because another process could write to the file
            // or cut it short. Tables are only ever replaced by renaming, which leaves a mapping
            // whole, and `Table::open` tells its callers to do the same.
            #[allow(unsafe_code)]
            let map = unsafe { Mmap::map(&File::open(path)?) }?;
            let header = format::read(&map)?;
            let blocks = header.layout.entries().div_ceil(BLOCK);
            Ok(Self::new(header, Bytes::Mapped(map, path.into()), blocks))
        };
        open().map_err(|error: Error| error.within(path.display()))
    }

    #[inline]
    fn file(&self) -> &[u8] {
        match &self.bytes {
            Bytes::Trusted(file) => file,
            Bytes::Mapped(file, _) => file,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match &self.bytes {
            Bytes::Trusted(_) => None,
            Bytes::Mapped(_, path) => Some(path),
        }
    }

    #[inline]
    pub fn entries(&self) -> Entries<'_> {
        let guard = (self.unchecked.load(Relaxed) > 0).then_some(self);
        Entries { bytes: &self.file()[self.entries_start..], guard }
    }

    /// A section's counts by distance, up to the greatest.
    pub fn counts(&self, section: usize) -> Vec<u64> {
        let counts = (0..LEVELS).map(|distance| format::count(self.file(), section, distance));
        counts.take_while(|&count| count > 0).map(u64::from).collect()
    }

    #[inline]
    fn guard(&self, block: usize) -> Result<()> {
        if self.checked[block].load(Relaxed) { Ok(()) } else { self.check(block) }
    }

    /// Compares a block with its checksum.
    #[cold]
    pub fn check(&self, block: usize) -> Result<()> {
        let start = self.entries_start + block * BLOCK;
        let end = self.file().len().min(start + BLOCK);
        let expected = format::checksum(self.file(), self.header.layout, block);
        if crc32fast::hash(&self.file()[start..end]) != expected {
            let cause = format!("the table is damaged: bytes {start} to {end} fail their checksum");
            return Err(self.fault(&cause));
        }
        if self.checked.get(block).is_some_and(|checked| !checked.swap(true, Relaxed)) {
            self.unchecked.fetch_sub(1, Relaxed);
        }
        Ok(())
    }

    pub fn fault(&self, cause: &str) -> Error {
        let error = Error::bad_table(format!("{cause}: generate the table again"));
        match self.path() {
            Some(path) => error.within(path.display()),
            None => error,
        }
    }
}

/// The only way to a table's entries: it hands out none whose block is unchecked.
#[derive(Clone, Copy)]
pub(crate) struct Entries<'a> {
    bytes: &'a [u8],
    /// Present while some blocks remain unchecked.
    guard: Option<&'a Storage>,
}

impl<'a> Entries<'a> {
    #[inline]
    pub fn get(self, index: u32) -> Result<u8> {
        if let Some(storage) = self.guard {
            storage.guard(index as usize / BLOCK)?;
        }
        Ok(self.bytes[index as usize])
    }

    /// ORs each indexed entry into `out`, up to the first in a damaged block, and says how many
    /// it did. Bytes that are all ones already need no entry, so they cannot fail.
    #[inline]
    pub fn gather(self, indexes: &[u32], out: &mut [u8]) -> (usize, Result<()>) {
        let damage = self.guard.and_then(|storage| {
            indexes.iter().enumerate().find_map(|(at, &index)| {
                let error = storage.guard(index as usize / BLOCK).err()?;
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
        if let Some(storage) = self.guard {
            (range.start / BLOCK..range.end.div_ceil(BLOCK)).try_for_each(|b| storage.guard(b))?;
        }
        Ok(&self.bytes[range])
    }
}
