//! Thread pools. Each job makes its own, because rayon's global one hangs in a forked child.

use std::io;
use std::num::NonZero;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, Result};

/// More than this would only cost memory.
const MOST: usize = 256;

/// The number of threads meant by `asked`, where 0 is one for each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        _ if cfg!(target_family = "wasm") => 1,
        0 => std::thread::available_parallelism().map_or(1, NonZero::get).min(MOST),
        _ => asked.min(MOST),
    }
}

pub(crate) fn pool(threads: usize) -> Result<ThreadPool> {
    let threads = count(threads);
    ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
        Error::from(io::Error::other(format!("cannot start {threads} threads: {error}")))
            .cure("ask for fewer with {threads}")
    })
}

/// Runs `job` so that rayon's parallel calls within it have this many threads.
pub(crate) fn install<T: Send>(
    threads: usize,
    job: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    // There rayon has just the calling thread.
    if cfg!(target_family = "wasm") {
        return job();
    }
    let pool = pool(threads)?;
    if rayon::current_thread_index().is_none() {
        return pool.install(job);
    }
    // A thread of another pool would take on that pool's jobs while it waits, and one of those may
    // need a lock that it holds. A plain thread only waits.
    std::thread::scope(|scope| {
        let waiter = std::thread::Builder::new().spawn_scoped(scope, || pool.install(job))?;
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// The same, but a job that runs in a pool already shares that pool.
pub(crate) fn share<T: Send>(threads: usize, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    match rayon::current_thread_index() {
        Some(_) => job(),
        None => install(threads, job),
    }
}

/// `job` for each of `0..len`, where each may take long. It gives the results before the first
/// error, and that error.
pub(crate) fn each<T: Send>(
    threads: usize,
    len: usize,
    job: impl Fn(usize) -> Result<T> + Sync,
) -> (Vec<T>, Result<()>) {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    let first_failure = AtomicUsize::new(usize::MAX);
    let attempt = |at| {
        let outcome = (at < first_failure.load(Relaxed)).then(|| job(at))?;
        if outcome.is_err() {
            first_failure.fetch_min(at, Relaxed);
        }
        Some(outcome)
    };
    let outcomes: Result<Vec<_>> = match len > 1 && count(threads) > 1 {
        true => {
            share(threads, || Ok((0..len).into_par_iter().with_max_len(1).map(attempt).collect()))
        }
        false => Ok((0..len).map(attempt).collect()),
    };
    let mut done = Vec::with_capacity(len);
    let outcome = outcomes.and_then(|outcomes| {
        outcomes.into_iter().flatten().try_for_each(|outcome| outcome.map(|value| done.push(value)))
    });
    (done, outcome)
}
