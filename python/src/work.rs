//! Long work: without the GIL, and ended by Ctrl-C.
//!
//! Python runs signal handlers only when its main thread asks for that. So the calling thread
//! asks regularly: between chunks of its own work, or while it waits for another thread.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use pyo3::prelude::*;
use slidebase::{Monitor, Solver};

use crate::error::{Failure, Result};

/// How often signals are checked. Checking needs the GIL, which may take milliseconds to get.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The number of jobs that are running without the GIL.
static JOBS: AtomicUsize = AtomicUsize::new(0);

/// Locks `mutex`, even if a thread panicked while holding it. That panic is reported anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// After a fork, resets the count of jobs. Returns whether any were running in the parent.
pub fn forget_jobs() -> bool {
    JOBS.swap(0, SeqCst) > 0
}

/// Runs `job` on another thread, with a solver that is cancelled if a signal handler raises.
pub fn in_background<T: Send>(
    py: Python,
    solver: &Solver,
    job: impl FnOnce(&Solver) -> Result<T> + Send,
) -> Result<T> {
    without_gil(py, |signals| supervise(solver, job, || signals.check()))
}

/// Runs `job` on another thread, with a solver that is cancelled as soon as `check` fails.
pub fn supervise<T: Send>(
    solver: &Solver,
    job: impl FnOnce(&Solver) -> Result<T> + Send,
    mut check: impl FnMut() -> Result<()>,
) -> Result<T> {
    let monitor = Monitor::new();
    let solver = solver.clone().monitor(&monitor);
    thread::scope(|scope| {
        let (alive, end) = mpsc::channel::<()>();
        let worker = thread::Builder::new().spawn_scoped(scope, || {
            let _alive = alive;
            job(&solver)
        });
        let worker = worker.map_err(|error| Failure::Io(error.kind(), error.to_string()))?;
        let mut checked = Ok(());
        while checked.is_ok() && end.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
        {
            checked = check().inspect_err(|_| monitor.cancel());
        }
        let outcome = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
        checked.and(outcome)
    })
}

/// Runs `job` on this thread. It must check the signals often.
pub fn without_gil<T: Send>(
    py: Python,
    job: impl FnOnce(&mut Signals) -> Result<T> + Send,
) -> Result<T> {
    counted(|| py.detach(|| job(&mut Signals::new())))
}

/// Runs a `job` that may hold a lock while another thread has the GIL. See [`forget_jobs`].
pub fn counted<T>(job: impl FnOnce() -> T) -> T {
    JOBS.fetch_add(1, SeqCst);
    let outcome = job();
    // A job that forks goes on in the child, where the count has been cleared.
    let _ = JOBS.fetch_update(SeqCst, SeqCst, |jobs| jobs.checked_sub(1));
    outcome
}

/// Makes an object of each answer, which needs the GIL.
pub fn objects<'py, T>(
    py: Python<'py>,
    answers: impl IntoIterator<Item = T>,
    object: impl Fn(T) -> PyResult<Bound<'py, PyAny>>,
) -> Result<Vec<Bound<'py, PyAny>>> {
    answers
        .into_iter()
        .map(|answer| Ok(py.check_signals().and_then(|()| object(answer))?))
        .collect()
}

pub struct Signals {
    checked: Instant,
}

impl Signals {
    pub fn new() -> Self {
        Self { checked: Instant::now() }
    }

    /// Runs Python's signal handlers, unless they ran very recently.
    pub fn check(&mut self) -> Result<()> {
        if self.checked.elapsed() >= SIGNAL_INTERVAL {
            Python::try_attach(|py| py.check_signals()).transpose()?;
            self.checked = Instant::now();
        }
        Ok(())
    }
}
