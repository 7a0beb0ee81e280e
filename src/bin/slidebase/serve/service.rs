//! What all requests share.

use std::sync::Arc;

use super::http::reply::Budget;
use super::limits::Limits;
use super::metrics::Metrics;
use super::tables::Tables;
use super::work::Lane;

pub struct Service {
    pub tables: Tables,
    pub limits: Limits,
    pub threads: usize,
    pub metrics: Metrics,
    pub budget: Arc<Budget>,
    pub batches: Lane,
    pub searches: Lane,
    /// For loading a table, and for long lists out of one.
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
            budget: Arc::new(Budget::new(limits.max_buffered, metrics.buffered.clone())),
            tables,
            limits,
            threads,
            metrics,
        }
    }
}
