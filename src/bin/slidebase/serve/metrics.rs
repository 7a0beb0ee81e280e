//! The service's Prometheus metrics.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::{EncodeLabelSet, prometheus_text};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::refusal::{Refusal, Result};
use super::tables::FileStatus;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    seconds: Family<Labels, Histogram, fn() -> Histogram>,
    jobs: Family<[(&'static str, &'static str); 1], Gauge>,
    table_files: Family<[(&'static str, String); 2], Gauge>,
    pub batch_questions: Counter,
    pub connections: Gauge,
    pub refused_connections: Counter,
    pub buffered: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut metrics = Self {
            registry: Registry::with_prefix("slidebase"),
            requests: Family::default(),
            seconds: Family::new_with_constructor(|| {
                Histogram::new(exponential_buckets(1e-5, 4.0, 11))
            }),
            jobs: Family::default(),
            table_files: Family::default(),
            batch_questions: Counter::default(),
            connections: Gauge::default(),
            refused_connections: Counter::default(),
            buffered: Gauge::default(),
        };
        let registry = &mut metrics.registry;
        registry.register("requests", "Requests, by route and status", metrics.requests.clone());
        registry.register(
            "request_seconds",
            "Time until the reply was ready",
            metrics.seconds.clone(),
        );
        registry.register(
            "batch_questions",
            "Questions answered in batches",
            metrics.batch_questions.clone(),
        );
        registry.register("connections", "Open connections", metrics.connections.clone());
        registry.register(
            "refused_connections",
            "Connections over the limit",
            metrics.refused_connections.clone(),
        );
        registry.register(
            "buffered_bytes",
            "Bytes of replies not yet sent",
            metrics.buffered.clone(),
        );
        registry.register("jobs", "Long work under way, by kind", metrics.jobs.clone());
        registry.register(
            "table_file_loaded",
            "Whether a shape and a metric have their table file",
            metrics.table_files.clone(),
        );
        metrics
    }

    /// The gauge of the running jobs of one kind.
    pub fn jobs(&self, kind: &'static str) -> Gauge {
        self.jobs.get_or_create(&[("kind", kind)]).clone()
    }

    pub fn observe(&self, route: String, status: u16, seconds: f64) {
        let labels = Labels { route, status };
        self.requests.get_or_create(&labels).inc();
        self.seconds.get_or_create(&labels).observe(seconds);
    }

    pub fn report(&self, files: &[FileStatus]) -> Result<Response> {
        for FileStatus { shape, metric, file } in files {
            let labels = [("shape", shape.to_string()), ("metric", metric.to_string())];
            self.table_files.get_or_create(&labels).set(file.is_ok().into());
        }
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry).map_err(Refusal::internal)?;
        Ok(([(header::CONTENT_TYPE, prometheus_text::CONTENT_TYPE)], text).into_response())
    }
}
