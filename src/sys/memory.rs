//! Large buffers.

use std::io;

/// Bytes that begin on a page.
#[cfg(not(target_family = "wasm"))]
pub(crate) type Buffer = memmap2::MmapMut;
#[cfg(target_family = "wasm")]
pub(crate) type Buffer = Vec<u8>;

/// Zeros that will be read or written all over. Large pages spare that many TLB misses.
pub(crate) fn scattered(len: usize) -> io::Result<Buffer> {
    #[cfg(target_family = "wasm")]
    let buffer = vec![0; len];
    #[cfg(not(target_family = "wasm"))]
    let buffer = Buffer::map_anon(len)?;
    // Only a hint.
    #[cfg(target_os = "linux")]
    let _ = buffer.advise(memmap2::Advice::HugePage);
    Ok(buffer)
}
