//! The state shared by all requests.

use std::sync::Arc;

use super::http::reply::BufferBudget;
use super::limits::Limits;
use super::metrics::Metrics;
use super::tables::Tables;
use super::work::JobLimiter;

pub struct Service {
    pub tables: Tables,
    pub limits: Limits,
    pub threads: usize,
    pub metrics: Metrics,
    pub budget: Arc<BufferBudget>,
    pub batches: JobLimiter,
    pub searches: JobLimiter,
    /// For jobs that need no search: loading a table, listing from one, and grading a posted
    /// answer.
    pub lists: JobLimiter,
}

impl Service {
    pub fn new(tables: Tables, limits: Limits, threads: usize) -> Self {
        let metrics = Metrics::new();
        let searches = limits.max_searches.map_or(2 * threads, usize::from);
        Self {
            batches: JobLimiter::new(limits.max_batches.into(), metrics.jobs("batch")),
            searches: JobLimiter::new(searches, metrics.jobs("search")),
            lists: JobLimiter::new(limits.max_batches.into(), metrics.jobs("list")),
            budget: Arc::new(BufferBudget::new(limits.max_buffered, metrics.buffered.clone())),
            tables,
            limits,
            threads,
            metrics,
        }
    }
}
