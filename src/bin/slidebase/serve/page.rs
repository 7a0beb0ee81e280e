//! The web page, compiled into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// The page runs only its own files, so no typed text can become code.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Each file's route, type and content.
const FILES: &[(&str, &str, &str)] =
    &[("/", "text/html; charset=utf-8", include_str!("page/index.html"))];

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(route, content_type, content)| {
        let headers = [
            (header::CONTENT_TYPE, content_type),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        router.route(route, get((headers, content)))
    })
}
