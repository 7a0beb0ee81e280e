//! What all requests share.

use std::collections::HashSet;
use std::sync::{Arc, PoisonError, RwLock};

use slidebase::{Catalog, Metric, Shape, Table};
use tokio::sync::{Semaphore, oneshot};

use super::error::{Refusal, Reply};
use super::limits::Limits;
use super::metrics::Metrics;
use super::reply::Budget;

pub struct Service {
    pub catalog: Catalog,
    pub limits: Limits,
    pub threads: usize,
    pub metrics: Metrics,
    pub budget: Arc<Budget>,
    pub batches: Arc<Semaphore>,
    /// Long lists take turns, and wait for them rather than fail.
    lists: Arc<Semaphore>,
    loaded: RwLock<HashSet<(Shape, Metric)>>,
}

impl Service {
    pub fn new(catalog: Catalog, limits: Limits, threads: usize) -> Self {
        let metrics = Metrics::new();
        let budget = Arc::new(Budget::new(limits.max_buffered, metrics.buffered.clone()));
        let [batches, lists] =
            [(); 2].map(|()| Arc::new(Semaphore::new(limits.max_batches.into())));
        Self {
            catalog,
            limits,
            threads,
            metrics,
            budget,
            batches,
            lists,
            loaded: RwLock::default(),
        }
    }

    /// The table for a shape. A first use may build it, so that happens off the async threads.
    pub async fn table(self: &Arc<Self>, shape: Shape, metric: Metric) -> Reply<&Table> {
        if !self.loaded.read().unwrap_or_else(PoisonError::into_inner).contains(&(shape, metric)) {
            let service = self.clone();
            self.in_turn(move || Ok(service.catalog.get(shape, metric).map(drop)?)).await?;
            self.loaded.write().unwrap_or_else(PoisonError::into_inner).insert((shape, metric));
        }
        Ok(self.catalog.get(shape, metric)?)
    }

    /// Runs `job` in the background once it is its turn.
    pub async fn in_turn<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Reply<T> + Send + 'static,
    ) -> Reply<T> {
        let turn = self.lists.clone().acquire_owned().await.map_err(Refusal::internal)?;
        in_background(move || {
            let _turn = turn;
            job()
        })
        .await
    }

    /// Refuses a list of more than the most `things` that one reply may hold.
    pub fn admit(&self, count: u128, things: &str) -> Reply<()> {
        match self.limits.max_n {
            most if count <= most.into() => Ok(()),
            most => Err(Refusal::bad_request(format_args!(
                "{count} {things} are over this server's limit of {most}"
            ))),
        }
    }
}

/// Starts `job` on a thread of its own, which gives way to the threads that answer single queries.
pub fn in_background<T: Send + 'static>(
    job: impl FnOnce() -> Reply<T> + Send + 'static,
) -> impl Future<Output = Reply<T>> {
    let (done, outcome) = oneshot::channel();
    let started = std::thread::Builder::new().spawn(move || {
        // On Linux this holds for the one thread, and for those that it starts.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(5);
        let _ = done.send(job());
    });
    async {
        started.map_err(Refusal::internal)?;
        outcome.await.map_err(Refusal::internal)?
    }
}
