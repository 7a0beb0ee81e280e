//! Thread pools. Each job makes its own, because rayon's global one hangs in a forked child.

use std::io;
use std::num::NonZero;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::Result;

/// More than this would only cost memory.
const MOST: usize = 256;

/// The number of threads meant by `asked`, where 0 is one for each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST),
        _ => asked.min(MOST),
    }
}

pub(crate) fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(count(threads)).build().map_err(io::Error::other)?)
}
