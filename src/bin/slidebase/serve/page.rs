//! The web page, compiled into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

/// The page runs only its own files, so no typed text can become code.
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Each file's route, type and content.
const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("../../../../web/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("../../../../web/icon.svg")),
    ("/board.css", STYLE, include_str!("../../../../web/board.css")),
    ("/layout.css", STYLE, include_str!("../../../../web/layout.css")),
    ("/style.css", STYLE, include_str!("../../../../web/style.css")),
    ("/api.js", SCRIPT, include_str!("../../../../web/api.js")),
    ("/dom.js", SCRIPT, include_str!("../../../../web/dom.js")),
    ("/editor.js", SCRIPT, include_str!("../../../../web/editor.js")),
    ("/game.js", SCRIPT, include_str!("../../../../web/game.js")),
    ("/main.js", SCRIPT, include_str!("../../../../web/main.js")),
    ("/puzzle.js", SCRIPT, include_str!("../../../../web/puzzle.js")),
    ("/stage.js", SCRIPT, include_str!("../../../../web/stage.js")),
    ("/tiles.js", SCRIPT, include_str!("../../../../web/tiles.js")),
    ("/verdict.js", SCRIPT, include_str!("../../../../web/verdict.js")),
];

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
