//! Thread pools and parallel loops. WebAssembly has one thread, so there the loops run in order.
//!
//! Each job makes a pool of its own, because rayon's global pool hangs in a forked child process.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use backend::for_each_index;
#[cfg(not(target_family = "wasm"))]
pub(crate) use backend::pool;
pub(crate) use backend::{in_new_pool, in_pool};

use crate::error::Result;

/// More threads than this would only cost memory.
const MAX_THREADS: usize = 256;

/// The number of threads to use when a caller asks for `asked`. Zero means one for each core.
pub(crate) fn count(asked: usize) -> usize {
    match asked {
        _ if cfg!(target_family = "wasm") => 1,
        0 => std::thread::available_parallelism().map_or(1, NonZero::get).min(MAX_THREADS),
        _ => asked.min(MAX_THREADS),
    }
}

/// Locks `mutex`, even if a thread panicked while holding it. That panic is reported anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the tasks on the current pool, and returns their results in order.
pub(crate) fn map<T: Send, R: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    // Handing out only indexes means that rayon's loop is compiled once, not once for each caller.
    let slots: Vec<_> = tasks.into_iter().map(|task| Mutex::new((Some(task), None))).collect();
    for_each_index(slots.len(), &|index| {
        let (task, result) = &mut *lock(&slots[index]);
        *result = task.take().map(&run);
    });
    slots.iter().filter_map(|slot| lock(slot).1.take()).collect()
}

/// Like [`map`], but skips the tasks after one that fails. The results end with the first error.
pub(crate) fn map_until_error<T: Send, R: Send, E: Send>(
    tasks: impl IntoIterator<Item = T>,
    run: impl Fn(T) -> Result<R, E> + Sync,
) -> (Vec<R>, Result<(), E>) {
    let first_failure = AtomicUsize::new(usize::MAX);
    let results = map(tasks.into_iter().enumerate(), |(index, task)| {
        let is_needed = index < first_failure.load(Relaxed);
        is_needed.then(|| run(task).inspect_err(|_| _ = first_failure.fetch_min(index, Relaxed)))
    });
    collect_until_error(results.into_iter().flatten())
}

/// [`map_until_error`] over `0..len` on this many threads. One thread or one task needs no pool.
pub(crate) fn map_indexes<R: Send>(
    threads: usize,
    len: usize,
    run: impl Fn(usize) -> Result<R> + Sync,
) -> (Vec<R>, Result<()>) {
    if len <= 1 || count(threads) == 1 {
        return collect_until_error((0..len).map(run));
    }
    let results = in_pool(threads, || Ok(map_until_error(0..len, &run)));
    results.unwrap_or_else(|error| (Vec::new(), Err(error)))
}

fn collect_until_error<R, E>(
    mut results: impl Iterator<Item = Result<R, E>>,
) -> (Vec<R>, Result<(), E>) {
    let mut values = Vec::new();
    let outcome = results.try_for_each(|result| result.map(|value| values.push(value)));
    (values, outcome)
}

#[cfg(not(target_family = "wasm"))]
mod backend {
    use std::{io, panic, thread};

    use rayon::prelude::*;
    use rayon::{ThreadPool, ThreadPoolBuilder};

    use crate::error::{Error, Result};

    pub(crate) fn pool(threads: usize) -> Result<ThreadPool> {
        let threads = super::count(threads);
        ThreadPoolBuilder::new().num_threads(threads).build().map_err(|error| {
            Error::from(io::Error::other(format!("cannot start {threads} threads: {error}")))
                .hint("ask for fewer with {threads}")
        })
    }

    /// Runs `job` so that the parallel loops within it have this many threads.
    pub(crate) fn in_new_pool<T: Send>(
        threads: usize,
        job: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        let (mut job, mut result) = (Some(job), None);
        install(&pool(threads)?, &mut || result = job.take().map(|job| job()))?;
        result.expect("the job has run")
    }

    fn install(pool: &ThreadPool, job: &mut (dyn FnMut() + Send)) -> io::Result<()> {
        if rayon::current_thread_index().is_none() {
            pool.install(job);
            return Ok(());
        }
        // While a thread of another pool waits, it runs that pool's other jobs, and one of those may
        // need a lock that the thread already holds. So a plain thread does the waiting.
        thread::scope(|scope| {
            let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(job))?;
            waiter.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            Ok(())
        })
    }

    /// Like [`in_new_pool`], but a caller that already runs in a pool stays in that one.
    pub(crate) fn in_pool<T: Send>(
        threads: usize,
        job: impl FnOnce() -> Result<T> + Send,
    ) -> Result<T> {
        if rayon::current_thread_index().is_some() { job() } else { in_new_pool(threads, job) }
    }

    pub(super) fn for_each_index(len: usize, run: &(dyn Fn(usize) + Sync)) {
        (0..len).into_par_iter().with_max_len(1).for_each(run);
    }
}

#[cfg(target_family = "wasm")]
mod backend {
    pub(crate) use in_new_pool as in_pool;

    use crate::error::Result;

    pub(crate) fn in_new_pool<T>(_threads: usize, job: impl FnOnce() -> Result<T>) -> Result<T> {
        job()
    }

    pub(super) fn for_each_index(len: usize, run: &(dyn Fn(usize) + Sync)) {
        (0..len).for_each(run);
    }
}
