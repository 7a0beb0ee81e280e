//! The web page, compiled into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// The Content-Security-Policy: only the page's own scripts run, so user input cannot inject code.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

/// Each file of `web/`, by name, with its content.
macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("../../../../web/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "backend.js",
    "board.css",
    "coach.js",
    "deal.js",
    "dom.js",
    "draft.js",
    "entry-events.js",
    "entry.js",
    "farthest.js",
    "fields.js",
    "game.js",
    "gestures.js",
    "icon.svg",
    "index.html",
    "labels.js",
    "layout.css",
    "line.js",
    "link.js",
    "listing.js",
    "main.js",
    "model.js",
    "phases.js",
    "print.css",
    "puzzle.js",
    "questions.js",
    "requests.js",
    "search.js",
    "setup.js",
    "shelf.js",
    "solutions.js",
    "stage.js",
    "storage.js",
    "style.css",
    "takeaway.js",
    "tiles.js",
    "verdict.css",
    "verdict.js",
    "words.js"
];

fn content_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

pub fn router<S: Clone + Send + Sync + 'static>() -> Router<S> {
    FILES.iter().fold(Router::new(), |router, &(name, content)| {
        let headers = [
            (header::CONTENT_TYPE, content_type(name)),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::CACHE_CONTROL, "no-cache"),
        ];
        let route = format!("/{}", name.strip_suffix("index.html").unwrap_or(name));
        router.route(&route, get((headers, content)))
    })
}
