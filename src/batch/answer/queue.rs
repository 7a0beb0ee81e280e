//! Slow tasks that run on a pool of threads, and whose results are taken in order.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

use rayon::ThreadPool;

/// The longest that a result waits to be noticed.
const TICK: Duration = Duration::from_millis(20);

/// Each task has a label `L`, which stays on the caller's thread, and a result `T`.
pub(super) struct Queue<L, T> {
    pool: ThreadPool,
    tasks: VecDeque<Task<L, T>>,
}

struct Task<L, T> {
    label: L,
    receiver: Receiver<thread::Result<T>>,
    result: Option<thread::Result<T>>,
}

impl<L, T> Task<L, T> {
    fn is_done_within(&mut self, patience: Duration) -> bool {
        if self.result.is_none() {
            self.result = self.receiver.recv_timeout(patience).ok();
        }
        self.result.is_some()
    }
}

impl<L, T: Send + 'static> Queue<L, T> {
    pub fn new(pool: ThreadPool) -> Self {
        Self { pool, tasks: VecDeque::new() }
    }

    pub fn len(&self) -> usize {
        self.tasks.len()
    }

    pub fn push(&mut self, label: L, task: impl FnOnce() -> T + Send + 'static) {
        let (sender, receiver) = sync_channel(1);
        // Nobody receives it if the run has failed meanwhile.
        self.pool.spawn_fifo(move || _ = sender.send(catch_unwind(AssertUnwindSafe(task))));
        self.tasks.push_back(Task { label, receiver, result: None });
    }

    /// Waits a moment for the first `count` tasks. Waking for each would take time from the pool.
    pub fn wait(&mut self, count: usize) {
        let mut first = self.tasks.iter_mut().take(count).rev();
        if let Some(last_open) = first.find_map(|task| match task.is_done_within(Duration::ZERO) {
            true => None,
            false => Some(task),
        }) {
            last_open.is_done_within(TICK);
        }
    }

    /// The first task, if it is done.
    pub fn pop(&mut self) -> Option<(L, T)> {
        let task = self.tasks.pop_front_if(|task| task.is_done_within(Duration::ZERO))?;
        Some((task.label, task.result?.unwrap_or_else(|panic| resume_unwind(panic))))
    }
}
