//! Watching and stopping long work from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::Distance;
use crate::sys::threads::lock;

/// Shows how far the work of a [`Solver`](crate::Solver::monitor) has come, and can stop it. Use it
/// from any thread while the work runs. Clones share one state.
///
/// ```
/// use slidebase::{ErrorKind, Monitor, Parser, Solver};
///
/// let (start, goal) = Parser::default().pair("15 14 13 12/11 10 9 8/7 6 5 4/3 1 2 0", "last")?;
/// let monitor = Monitor::new();
/// let solver = Solver::new().monitor(&monitor);
/// monitor.cancel();
/// assert_eq!(solver.distance(&start, &goal).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Monitor {
    state: Arc<State>,
    /// Set if this is the monitor of [a part](Self::for_part) of the work.
    is_part_cancelled: Option<Arc<AtomicBool>>,
}

#[derive(Debug, Default)]
struct State {
    is_cancelled: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
    boards: AtomicU64,
    bounds: Mutex<Option<Distance>>,
    /// The questions of a batch that need a search, and how many of those have been answered.
    questions: AtomicU64,
    answers: AtomicU64,
    /// The size of the input that those questions were read from.
    question_bytes: AtomicU64,
}

impl Monitor {
    /// A monitor that has seen no work yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work end soon, with [`ErrorKind::Cancelled`]. So does any later work.
    pub fn cancel(&self) {
        self.is_part_cancelled.as_deref().unwrap_or(&self.state.is_cancelled).store(true, Relaxed);
    }

    /// How much is done, and the total. These count the entries of a table that is generated or
    /// verified, or the boards of an audit. A batch counts its bytes of input, and has a total of 0.
    pub fn progress(&self) -> (u64, u64) {
        (self.state.done.load(Relaxed), self.state.total.load(Relaxed))
    }

    /// The number of boards that all searches have looked at, as the [effort](crate::Solver::effort)
    /// counts them. While a search runs, it may lag by some thousands.
    pub fn boards(&self) -> u64 {
        self.state.boards.load(Relaxed)
    }

    /// What the latest search has proved so far.
    pub fn bounds(&self) -> Option<Distance> {
        *lock(&self.state.bounds)
    }

    /// The number of searches that a batch has finished, and an estimate of how many it needs for
    /// `input_len` bytes of input.
    #[doc(hidden)] // For the program's progress bar.
    pub fn searches(&self, input_len: u64) -> (u64, u64) {
        let State { questions, answers, question_bytes, .. } = &*self.state;
        let (questions, bytes) = (questions.load(Relaxed), question_bytes.load(Relaxed));
        let expected = (u128::from(questions) * u128::from(input_len)).checked_div(bytes.into());
        (answers.load(Relaxed), questions.max(expected.unwrap_or(0) as u64))
    }

    /// A monitor whose `cancel` stops only the work that it is given to. It shares all else with this.
    pub(crate) fn for_part(&self) -> Self {
        Self { state: self.state.clone(), is_part_cancelled: Some(Arc::default()) }
    }

    /// Returns an error if the work has been cancelled.
    #[inline]
    pub(crate) fn check(&self) -> Result<()> {
        if self.state.is_cancelled.load(Relaxed)
            || self.is_part_cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed))
        {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }

    /// Begins to count the [progress](Self::progress) of a new job.
    pub(crate) fn begin(&self, total: usize) {
        self.state.done.store(0, Relaxed);
        self.state.total.store(total as u64, Relaxed);
    }

    pub(crate) fn advance(&self, count: usize) {
        self.state.done.fetch_add(count as u64, Relaxed);
    }

    pub(crate) fn add_questions(&self, count: usize, bytes: usize) {
        self.state.question_bytes.fetch_add(bytes as u64, Relaxed);
        self.state.questions.fetch_add(count as u64, Relaxed);
    }

    pub(crate) fn add_answer(&self) {
        self.state.answers.fetch_add(1, Relaxed);
    }

    pub(crate) fn add_boards(&self, boards: u64) {
        self.state.boards.fetch_add(boards, Relaxed);
    }

    pub(crate) fn set_bounds(&self, bounds: Distance) {
        *lock(&self.state.bounds) = Some(bounds);
    }
}
