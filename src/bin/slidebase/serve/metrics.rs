//! Counting and logging requests.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::{MatchedPath, Request, State};
use axum::http::header;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use super::error::{Refusal, Reply};
use super::service::Service;

#[derive(Clone, Debug, Hash, PartialEq, Eq, EncodeLabelSet)]
struct Labels {
    route: String,
    status: u16,
}

pub struct Metrics {
    registry: Registry,
    requests: Family<Labels, Counter>,
    seconds: Family<Labels, Histogram, fn() -> Histogram>,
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
        metrics
    }
}

pub async fn observe(
    State(service): State<Arc<Service>>,
    request: Request,
    next: Next,
) -> Response {
    // Never the path as it was sent: clients must not be able to add labels.
    let route =
        request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let began = Instant::now();
    let response = next.run(request).await;
    let (labels, seconds) =
        (Labels { route, status: response.status().as_u16() }, began.elapsed().as_secs_f64());
    service.metrics.requests.get_or_create(&labels).inc();
    service.metrics.seconds.get_or_create(&labels).observe(seconds);
    if labels.route == "/v1/batch" {
        tracing::info!(route = labels.route, status = labels.status, seconds, "request");
    } else {
        tracing::debug!(route = labels.route, status = labels.status, seconds, "request");
    }
    response
}

/// Metrics in Prometheus' text format.
#[utoipa::path(get, path = "/metrics", responses((status = 200, description = "The metrics", body = String, content_type = "text/plain")))]
pub async fn metrics(State(service): State<Arc<Service>>) -> Reply<Response> {
    let mut text = String::new();
    prometheus_client::encoding::text::encode(&mut text, &service.metrics.registry)
        .map_err(Refusal::internal)?;
    Ok(([(header::CONTENT_TYPE, "text/plain; version=0.0.4; charset=utf-8")], text).into_response())
}
