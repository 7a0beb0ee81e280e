//! Refusals, and their statuses.

use std::fmt::Display;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use slidebase::ErrorKind;
use utoipa::ToSchema;

/// Why a request was not answered.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    /// The place, the cause and, where there is one, the cure.
    error: String,
}

pub type Reply<T> = Result<T, Refusal>;

impl Refusal {
    pub fn new(status: StatusCode, error: impl Display) -> Self {
        Self { status, error: error.to_string() }
    }

    pub fn bad_request(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, error)
    }

    pub fn busy(what: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, format_args!("{what}: try again shortly"))
    }

    /// The cause goes to the log alone, since it may name the server's files.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "cannot answer");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the server cannot answer this: its log says why",
        )
    }

    /// The whole response, for a connection that has no request to respond to.
    pub fn to_http(&self) -> String {
        let body = serde_json::json!(self).to_string();
        let (status, len) = (self.status, body.len());
        format!(
            "HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {len}\r\nconnection: close\r\n\r\n{body}"
        )
    }
}

impl From<slidebase::Error> for Refusal {
    fn from(error: slidebase::Error) -> Self {
        match error.kind() {
            ErrorKind::Input | ErrorKind::Io(std::io::ErrorKind::InvalidData) => {
                Self::bad_request(error)
            }
            ErrorKind::MissingTable => Self::new(StatusCode::NOT_FOUND, error),
            _ => Self::internal(error),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut response = (self.status, Json(self)).into_response();
        if response.status() == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}
