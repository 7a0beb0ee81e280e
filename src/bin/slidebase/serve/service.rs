//! The state shared by all requests.

use std::sync::Arc;

use super::http::reply::BufferBudget;
use super::limits::Limits;
use super::metrics::Metrics;
use super::tables::Tables;
use super::work::Lane;

pub struct Service {
    pub tables: Tables,
    pub limits: Limits,
    pub threads: usize,
    pub metrics: Metrics,
    pub budget: Arc<BufferBudget>,
    pub batches: Lane,
    pub searches: Lane,
    /// For jobs that need no search: loading a table, listing from one, and grading a posted
    /// answer.
    pub lists: Lane,
}

impl Service {
    pub fn new(tables: Tables, limits: Limits, threads: usize) -> Self {
        let metrics = Metrics::new();
        let searches = limits.max_searches.map_or(2 * threads, usize::from);
        Self {
            batches: Lane::new(limits.max_batches.into(), metrics.jobs("batch")),
            searches: Lane::new(searches, metrics.jobs("search")),
            lists: Lane::new(limits.max_batches.into(), metrics.jobs("list")),
            budget: Arc::new(BufferBudget::new(limits.max_buffered, metrics.buffered.clone())),
            tables,
            limits,
            threads,
            metrics,
        }
    }
}
