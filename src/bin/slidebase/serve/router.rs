//! Routing requests to handlers, and the middleware that all requests pass through.

use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{MatchedPath, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderValue, StatusCode, Version, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodFilter, get, on};
use slidebase::ErrorKind;

use super::answer::call::Call;
use super::answer::{batch, boards, questions};
use super::api::openapi;
use super::api::query::{self, Query};
use super::api::routes::*;
use super::http::connection::Routers;
use super::http::cors;
use super::page;
use super::refusal::{Refusal, Result};
use super::service::Service;

type AppState = Arc<Service>;

pub fn routers(service: &AppState, origins: &[HeaderValue]) -> Routers {
    let max = service.limits.max_connections;
    let full = Refusal::busy(format_args!("the server is at its limit of {max} connections"));
    let overload_router = Router::new().fallback(async || full);
    let [main_router, overload_router] = [main_router(service), overload_router]
        .map(|router| cors::allow(router, origins, batch::ERRORS));
    Routers { main_router, overload_router }
}

fn main_router(service: &AppState) -> Router {
    let description = Bytes::from(openapi::description().to_string());
    let no_route = Refusal::new(StatusCode::NOT_FOUND, "there is no such route: see /openapi.json");
    let no_method = "this route does not accept that method: see /openapi.json";
    Router::new()
        .merge(endpoint(MethodFilter::GET, &GET_DISTANCE, questions::distance))
        .merge(endpoint(MethodFilter::GET, &GET_SOLVE, questions::solve))
        .merge(endpoint(MethodFilter::GET, &GET_CHECK, questions::check))
        .merge(endpoint(MethodFilter::POST, &POST_CHECK, questions::check_body))
        .merge(endpoint(MethodFilter::GET, &GET_BOARD, boards::board))
        .merge(endpoint(MethodFilter::GET, &GET_PAIR, boards::pair))
        .merge(endpoint(MethodFilter::GET, &GET_SAMPLE, boards::sample))
        .merge(endpoint(MethodFilter::POST, &POST_BATCH, batch::batch))
        .route("/healthz", get(healthz))
        .route("/metrics", get(metrics))
        .route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], description)))
        .merge(page::router())
        .fallback(async || no_route)
        .method_not_allowed_fallback(async move || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, no_method)
        })
        .layer(middleware::from_fn_with_state(service.clone(), every_request))
        .with_state(service.clone())
}

/// Builds a route that parses the query parameters, calls `answer`, and formats any error.
fn endpoint<F: Future<Output = Result<Response>> + Send + 'static>(
    method: MethodFilter,
    route: &'static Route,
    answer: fn(Call, Request) -> F,
) -> Router<AppState> {
    let handler = async move |State(service): State<AppState>, request: Request| {
        let (tables, uri) = (service.tables.current(), request.uri().clone());
        let outcome = async {
            answer(Call::new(service, &tables.catalog, Query::read(route, &uri)?)?, request).await
        };
        let refusal = match outcome.await {
            Ok(response) => return response,
            Err(refusal) => refusal,
        };
        if refusal.kind() == Some(ErrorKind::BadTable) {
            tables.mark_damaged();
        }
        if query::wants_details(&uri) {
            refusal.into_detailed_response()
        } else {
            refusal.into_response()
        }
    };
    Router::new().route(route.path, on(method, handler))
}

async fn healthz(State(service): State<AppState>) -> Result<&'static str> {
    if service.tables.current().is_damaged() {
        let cause = "a table is damaged: see the server's log, and generate that table again";
        return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause));
    }
    Ok("ok\n")
}

async fn metrics(State(service): State<AppState>) -> Result<Response> {
    service.metrics.report(&service.tables.current().files)
}

/// Middleware that validates the `Host` header, then logs the request and records its metrics.
async fn every_request(State(service): State<AppState>, request: Request, next: Next) -> Response {
    // Use the matched route, not the raw path, so that clients cannot create new metric labels.
    let route =
        request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let (began, is_batch) = (Instant::now(), route == POST_BATCH.path);
    let response = if has_valid_host(&request) {
        next.run(request).await
    } else {
        Refusal::bad_request("a request needs one valid `Host` header").into_response()
    };
    let (status, seconds) = (response.status().as_u16(), began.elapsed().as_secs_f64());
    if is_batch {
        tracing::info!(route, status, seconds, "request");
    } else {
        tracing::debug!(route, status, seconds, "request");
    }
    service.metrics.observe(route, status, seconds);
    response
}

/// Checks the `Host` header as RFC 9112, section 3.2 requires.
fn has_valid_host(request: &Request) -> bool {
    let mut hosts = request.headers().get_all(header::HOST).iter().map(HeaderValue::as_bytes);
    match (hosts.next(), hosts.next()) {
        (None, _) => request.version() < Version::HTTP_11,
        (Some([]), None) => true,
        (Some(host), None) => !host.contains(&b'@') && Authority::try_from(host).is_ok(),
        (Some(_), Some(_)) => false,
    }
}
