//! Letting pages from other origins call the service.

use axum::Router;
use axum::http::{HeaderName, HeaderValue, Method, Uri, header};
use tower_http::cors::{AllowOrigin, CorsLayer};

/// Parses an origin and normalizes it as browsers do, since it is compared byte for byte:
/// `HTTPS://Example.com:443/` becomes `https://example.com`.
pub fn origin(text: &str) -> Result<HeaderValue, &'static str> {
    let origin = match text {
        "*" | "null" => Some(text.into()),
        _ => normalize(&text.to_ascii_lowercase()),
    };
    origin.and_then(|origin| origin.parse().ok()).ok_or(
        "write a scheme, a host and an optional port, such as https://example.com:8443; or * for any",
    )
}

fn normalize(text: &str) -> Option<String> {
    let uri: Uri = text.parse().ok()?;
    let (scheme, authority) = (uri.scheme_str()?, uri.authority()?);
    let is_bare = uri.path_and_query()? == "/" && !text.contains(['@', '*', ',', '#']);
    let host = authority.host();
    if !is_bare || host.is_empty() {
        return None;
    }
    match (scheme, authority.port_u16()) {
        ("http", Some(80)) | ("https", Some(443)) => Some(format!("{scheme}://{host}")),
        (_, Some(port)) => Some(format!("{scheme}://{host}:{port}")),
        (_, None) => (authority == host).then(|| format!("{scheme}://{host}")),
    }
}

/// Lets `origins` call `router`, and read the header `exposed`.
pub fn allow(router: Router, origins: &[HeaderValue], exposed: HeaderName) -> Router {
    let origins = match origins {
        [] => return router,
        _ if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
        _ => origins.to_vec().into(),
    };
    let cors = CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE, header::CONTENT_ENCODING])
        .expose_headers([exposed, header::RETRY_AFTER]);
    router.layer(cors)
}
