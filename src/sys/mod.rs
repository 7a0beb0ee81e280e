//! What depends on the platform: threads, mapped memory, files and vector instructions.

pub(crate) mod cpu;
pub(crate) mod crc;
pub(crate) mod memory;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod replace;
pub(crate) mod simd;
pub(crate) mod threads;
pub(crate) mod window;

use std::path::PathBuf;

/// Where table files are kept: `$SLIDEBASE_DIR`, or else in the user's cache folder.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    #[cfg(target_family = "wasm")]
    return None;
    #[cfg(not(target_family = "wasm"))]
    match std::env::var_os("SLIDEBASE_DIR").filter(|folder| !folder.is_empty()) {
        // Unit tests must not depend on the tables that a developer has generated.
        _ if cfg!(test) => None,
        Some(folder) => Some(folder.into()),
        None => Some(dirs::cache_dir()?.join("slidebase")),
    }
}
