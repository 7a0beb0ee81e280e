//! The routes, and their description.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{HeaderName, HeaderValue, Method, StatusCode, header};
use axum::routing::{get, post};
use axum::{Router, middleware};
use tower_http::cors::{AllowOrigin, CorsLayer};
use utoipa::openapi::{Content, Ref, RefOr, Response, ResponseBuilder};
use utoipa::{IntoResponses, OpenApi};

use super::error::Refusal;
use super::service::Service;
use super::{batch, metrics, page, questions, sample};

#[derive(OpenApi)]
#[openapi(
    paths(
        questions::distance,
        questions::solve,
        questions::check,
        questions::board,
        sample::sample,
        batch::batch,
        healthz,
        metrics::metrics
    ),
    components(schemas(Refusal))
)]
struct Api;

/// The refusals that any question may meet.
pub struct Refusals;

impl IntoResponses for Refusals {
    fn responses() -> BTreeMap<String, RefOr<Response>> {
        let refusals = [
            ("400", "A board or a parameter is not valid"),
            ("404", "The server has no table for this shape and metric"),
            ("413", "The body or its reply is over a limit"),
            ("500", "A table is damaged"),
            ("503", "The server is at one of its limits"),
        ];
        let content = || Content::new(Some(Ref::from_schema_name("Refusal")));
        let response = |text| {
            ResponseBuilder::new().description(text).content("application/json", content()).into()
        };
        refusals.into_iter().map(|(status, text)| (status.into(), response(text))).collect()
    }
}

/// Whether the service is alive.
#[utoipa::path(get, path = "/healthz", responses((status = 200, description = "It is", body = String, content_type = "text/plain")))]
async fn healthz() -> &'static str {
    "ok\n"
}

pub fn router(service: &Arc<Service>, origins: Vec<HeaderValue>) -> Router {
    let description = Bytes::from(serde_json::json!(Api::openapi()).to_string());
    let router = Router::new()
        .route("/v1/distance", get(questions::distance))
        .route("/v1/solve", get(questions::solve))
        .route("/v1/check", get(questions::check))
        .route("/v1/board", get(questions::board))
        .route("/v1/sample", get(sample::sample))
        .route("/v1/batch", post(batch::batch))
        .route("/healthz", get(healthz))
        .route("/metrics", get(metrics::metrics))
        .route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], description)))
        .merge(page::router())
        .fallback(async || {
            Refusal::new(StatusCode::NOT_FOUND, "there is no such route: see /openapi.json")
        })
        .method_not_allowed_fallback(async || {
            Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "this route takes another method: see /openapi.json",
            )
        })
        .layer(middleware::from_fn_with_state(service.clone(), metrics::observe))
        .with_state(service.clone());
    if origins.is_empty() {
        return router;
    }
    let origins = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        origins.into()
    };
    let cors = CorsLayer::new().allow_origin(origins).allow_methods([Method::GET, Method::POST]);
    router.layer(
        cors.allow_headers([header::CONTENT_TYPE])
            .expose_headers([HeaderName::from_static("slidebase-errors")]),
    )
}
