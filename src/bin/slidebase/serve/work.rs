//! Slow jobs. Each runs on its own thread, and is cancelled when its request is dropped.

use std::sync::Arc;

use prometheus_client::metrics::gauge::Gauge;
use slidebase::Monitor;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use super::refusal::{Refusal, Result};

/// A semaphore that limits how many jobs of one kind run at once. Each kind has its own, so that
/// searches, for example, cannot block batches.
pub struct JobLimiter {
    permits: Arc<Semaphore>,
    running: Gauge,
}

/// A permit to run one job. Dropping it releases it.
pub struct JobPermit {
    _permit: OwnedSemaphorePermit,
    running: Gauge,
}

/// A handle to a running job. Dropping the handle cancels the job.
pub struct JobHandle<T> {
    outcome: oneshot::Receiver<Result<T>>,
    monitor: Monitor,
}

impl JobLimiter {
    pub fn new(permits: usize, running: Gauge) -> Self {
        Self { permits: Arc::new(Semaphore::new(permits)), running }
    }

    /// Waits for a permit. Permits are granted first come, first served.
    pub async fn acquire(&self) -> JobPermit {
        let permit =
            self.permits.clone().acquire_owned().await.expect("the semaphore is never closed");
        self.running.inc();
        JobPermit { _permit: permit, running: self.running.clone() }
    }
}

impl JobPermit {
    /// Runs `work` on a new thread. On Linux it has a lower priority, so that lookups stay fast.
    pub fn start<T: Send + 'static>(
        self,
        work: impl FnOnce(Monitor) -> Result<T> + Send + 'static,
    ) -> Result<JobHandle<T>> {
        let (done, outcome) = oneshot::channel();
        let job = JobHandle { outcome, monitor: Monitor::new() };
        let monitor = job.monitor.clone();
        let run = move || {
            // On Linux, `nice` affects only this thread and the threads that it starts.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(5);
            let outcome = work(monitor);
            // Release the permit before replying, so that the client's next request can get it.
            drop(self);
            let _ = done.send(outcome);
        };
        std::thread::Builder::new().spawn(run).map_err(Refusal::internal)?;
        Ok(job)
    }
}

impl Drop for JobPermit {
    fn drop(&mut self) {
        self.running.dec();
    }
}

impl<T> JobHandle<T> {
    pub async fn outcome(&mut self) -> Result<T> {
        (&mut self.outcome).await.map_err(Refusal::internal)?
    }

    /// Cancels the job, and waits until it has released its permit.
    pub async fn stop(mut self) {
        self.monitor.cancel();
        let _ = self.outcome().await;
    }
}

impl<T> Drop for JobHandle<T> {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
