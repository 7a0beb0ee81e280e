//! Long work: it runs off the async threads, a few jobs at a time, and stops once nobody waits.

use std::sync::Arc;

use prometheus_client::metrics::gauge::Gauge;
use slidebase::Cancel;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::refusal::{Refusal, Result};

/// Places for jobs of one kind, so that no kind holds up another.
pub struct Lane {
    places: Arc<Semaphore>,
    taken: Gauge,
}

/// The right to run one job.
pub struct Place {
    _permit: OwnedSemaphorePermit,
    taken: Gauge,
}

/// A running job. Dropping it cancels it.
pub struct Job<T> {
    outcome: oneshot::Receiver<Result<T>>,
    cancel: Cancel,
}

impl Lane {
    pub fn new(places: usize, taken: Gauge) -> Self {
        Self { places: Arc::new(Semaphore::new(places)), taken }
    }

    /// Waits for a place. They are given in the order of asking.
    pub async fn enter(&self) -> Place {
        let permit = self.places.clone().acquire_owned().await.expect("a lane never closes");
        self.taken.inc();
        Place { _permit: permit, taken: self.taken.clone() }
    }
}

impl Place {
    /// Runs `work` on a thread of its own, which gives way to the threads that do lookups.
    pub fn start<T: Send + 'static>(
        self,
        work: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<Job<T>> {
        let (done, outcome) = oneshot::channel();
        let job = Job { outcome, cancel: Cancel::new() };
        let cancel = job.cancel.clone();
        let run = move || {
            // On Linux this holds for the one thread, and for those that it starts.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(5);
            let outcome = work(cancel);
            // First, so that the client's next request finds the place free.
            drop(self);
            let _ = done.send(outcome);
        };
        std::thread::Builder::new().spawn(run).map_err(Refusal::internal)?;
        Ok(job)
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.taken.dec();
    }
}

impl<T> Job<T> {
    pub async fn outcome(&mut self) -> Result<T> {
        (&mut self.outcome).await.map_err(Refusal::internal)?
    }

    /// Cancels it, and waits until its place is free.
    pub async fn stop(mut self) {
        self.cancel.cancel();
        let _ = self.outcome().await;
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}
