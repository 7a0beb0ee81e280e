//! From a request to its handler, and what every request passes on the way.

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

type Shared = Arc<Service>;

pub fn routers(service: &Shared, origins: &[HeaderValue]) -> Routers {
    let most = service.limits.max_connections;
    let full = Refusal::busy(format_args!("the server has its {most} connections"));
    let refusing = Router::new().fallback(async || full);
    let [usual, refusing] =
        [usual(service), refusing].map(|router| cors::allow(router, origins, batch::ERRORS));
    Routers { usual, refusing }
}

fn usual(service: &Shared) -> Router {
    let description = Bytes::from(openapi::description().to_string());
    let no_route = Refusal::new(StatusCode::NOT_FOUND, "there is no such route: see /openapi.json");
    let no_method = "this route takes another method: see /openapi.json";
    Router::new()
        .merge(endpoint(MethodFilter::GET, &GET_DISTANCE, questions::distance))
        .merge(endpoint(MethodFilter::GET, &GET_SOLVE, questions::solve))
        .merge(endpoint(MethodFilter::GET, &GET_CHECK, questions::check))
        .merge(endpoint(MethodFilter::POST, &POST_CHECK, questions::check_body))
        .merge(endpoint(MethodFilter::GET, &GET_BOARD, boards::board))
        .merge(endpoint(MethodFilter::GET, &GET_SAMPLE, boards::sample))
        .merge(endpoint(MethodFilter::POST, &POST_BATCH, batch::batch))
        .route("/healthz", get(healthz))
        .route("/metrics", get(async |State(service): State<Shared>| service.metrics.report()))
        .route("/openapi.json", get(([(header::CONTENT_TYPE, "application/json")], description)))
        .merge(page::router())
        .fallback(async || no_route)
        .method_not_allowed_fallback(async move || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, no_method)
        })
        .layer(middleware::from_fn_with_state(service.clone(), every_request))
        .with_state(service.clone())
}

/// Reads the route's parameters for `answer`, and words what it refuses.
fn endpoint<F: Future<Output = Result<Response>> + Send + 'static>(
    method: MethodFilter,
    route: &'static Route,
    answer: fn(Call, Request) -> F,
) -> Router<Shared> {
    let handler = async move |State(service): State<Shared>, request: Request| {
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
        match query::wants_details(&uri) {
            true => refusal.into_detailed_response(),
            false => refusal.into_response(),
        }
    };
    Router::new().route(route.path, on(method, handler))
}

async fn healthz(State(service): State<Shared>) -> Result<&'static str> {
    if service.tables.current().is_damaged() {
        let cause = "a table is damaged: the server's log says which to generate again";
        return Err(Refusal::new(StatusCode::SERVICE_UNAVAILABLE, cause));
    }
    Ok("ok\n")
}

async fn every_request(State(service): State<Shared>, request: Request, next: Next) -> Response {
    // Never the path as it was sent: clients must not be able to add labels.
    let route =
        request.extensions().get::<MatchedPath>().map_or("other", MatchedPath::as_str).to_owned();
    let (began, is_batch) = (Instant::now(), route == POST_BATCH.path);
    let response = match names_its_host(&request) {
        true => next.run(request).await,
        false => Refusal::bad_request("a request needs one valid `Host` header").into_response(),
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

/// The rule of RFC 9112, section 3.2.
fn names_its_host(request: &Request) -> bool {
    let mut hosts = request.headers().get_all(header::HOST).iter().map(HeaderValue::as_bytes);
    match (hosts.next(), hosts.next()) {
        (None, _) => request.version() < Version::HTTP_11,
        (Some([]), None) => true,
        (Some(host), None) => !host.contains(&b'@') && Authority::try_from(host).is_ok(),
        (Some(_), Some(_)) => false,
    }
}
