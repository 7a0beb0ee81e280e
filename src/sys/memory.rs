//! Large buffers, and mapped files.
//!
//! A table is allocated here, so that one that does not fit in memory is an error and not an abort.

use std::fs::{self, File};
use std::io;
use std::path::Path;

pub(crate) use memmap2::Mmap as Mapping;

use crate::error::{Error, Result, megabytes};

/// The size of a huge page, in bytes.
pub(crate) const HUGE_PAGE: usize = 2 << 20;

/// A byte buffer. Outside WebAssembly, it is page-aligned.
#[cfg(not(target_family = "wasm"))]
pub(crate) type Buffer = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
pub(crate) type Buffer = Vec<u8>;

/// Allocates a zeroed buffer for random access. Huge pages, where available, avoid TLB misses.
pub(crate) fn random_access_buffer(len: usize) -> io::Result<Buffer> {
    #[cfg(target_family = "wasm")]
    let buffer = zeroed(len)?;
    #[cfg(not(target_family = "wasm"))]
    let buffer = Buffer::map_anon(len).map_err(|_| no_room::<u8>(len))?;
    // This is only a hint, so a failure does not matter.
    #[cfg(target_os = "linux")]
    let _ = buffer.advise(memmap2::Advice::HugePage);
    Ok(buffer)
}

/// Like `vec![0; len]`.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> io::Result<Vec<T>> {
    bytemuck::try_zeroed_vec(len).map_err(|()| no_room::<T>(len))
}

/// Like [`Vec::with_capacity`].
pub(crate) fn with_capacity<T>(len: usize) -> io::Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| no_room::<T>(len))?;
    Ok(items)
}

/// Like [`with_capacity`], with the huge pages of a [`random_access_buffer`].
pub(crate) fn random_access_vec<T>(len: usize) -> io::Result<Vec<T>> {
    let items = with_capacity::<T>(len)?;
    #[cfg(target_os = "linux")]
    {
        let skipped = items.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let whole_pages = (len * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if whole_pages > 0 {
            let first = items.as_ptr().wrapping_byte_add(skipped).cast_mut().cast();
            // SAFETY: the pages are part of `items`, and this advice leaves their contents as they are.
            // It takes 7% off a long search. A mapped buffer would be safe, but cannot hold atomics.
            #[allow(unsafe_code)]
            let _ = unsafe {
                rustix::mm::madvise(first, whole_pages, rustix::mm::Advice::LinuxHugepage)
            };
        }
    }
    Ok(items)
}

fn no_room<T>(len: usize) -> io::Error {
    let size = megabytes((len as u64).saturating_mul(size_of::<T>() as u64));
    io::Error::new(io::ErrorKind::OutOfMemory, format!("not enough memory for {size} more"))
}

/// Maps a table file.
pub(crate) fn map(path: &Path) -> Result<Mapping> {
    // Check the type first, because opening a named pipe would block.
    let kind = fs::metadata(path)?.file_type();
    if !kind.is_file() {
        let what = if kind.is_dir() { "a folder" } else { "a pipe or a device" };
        return Err(Error::bad_table(format!("this is {what}, not a table file")));
    }
    // SAFETY: mapping has no safe form, because another process could write to the file or cut it
    // short. Tables are only ever replaced by renaming, which leaves a mapping whole, and
    // `Table::open` tells its callers to do the same.
    #[allow(unsafe_code)]
    Ok(unsafe { Mapping::map(&File::open(path)?) }?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_does_not_fit_is_an_error() {
        let len = isize::MAX as usize / 16;
        let errors = [
            zeroed::<u64>(len).err(),
            with_capacity::<u64>(len).err(),
            random_access_buffer(len).err(),
        ];
        assert_eq!(errors.map(|error| error.unwrap().kind()), [io::ErrorKind::OutOfMemory; 3]);
    }
}
