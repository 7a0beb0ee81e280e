//! Error responses, and the mapping from library errors to HTTP statuses.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use slidebase::request::Setting;
use slidebase::{Error, ErrorKind};

/// An HTTP error response: a 4xx or 5xx status and a message.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// The full message: the location, the cause and any hint.
    message: String,
    source: Option<Error>,
}

pub type Result<T, E = Refusal> = std::result::Result<T, E>;

impl Refusal {
    pub fn new(status: StatusCode, message: impl Display) -> Self {
        Self { status, message: message.to_string(), source: None }
    }

    pub fn bad_request(message: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn busy(what: impl Display) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, format_args!("{what}: try again shortly"))
    }

    /// A 500 response. The cause is only logged, since it may contain paths on the server.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "cannot answer");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal error: see the server's log")
    }

    /// The kind of the underlying library error, if there is one.
    pub fn kind(&self) -> Option<ErrorKind> {
        self.source.as_ref().map(Error::kind)
    }

    pub fn body(&self) -> Value {
        json!({"error": self.message})
    }

    /// The response for `details=true`, which adds the fields `cause` and `settings`.
    pub fn into_detailed_response(self) -> Response {
        let source = self.source.as_ref().filter(|_| self.status.is_client_error());
        let to_json = |Setting { name, value, .. }| json!({"name": name, "value": value});
        let mut body = self.body();
        body["cause"] = source.map_or(&*self.message, Error::cause).into();
        body["settings"] = match source {
            Some(error) => error.settings().map(to_json).collect(),
            None => json!([]),
        };
        self.respond(body)
    }

    fn respond(self, body: Value) -> Response {
        let mut response = (self.status, Json(body)).into_response();
        if self.status == StatusCode::SERVICE_UNAVAILABLE {
            response.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("1"));
        }
        response
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let body = self.body();
        self.respond(body)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Input
            | ErrorKind::Io(io::ErrorKind::InvalidData | io::ErrorKind::UnexpectedEof) => {
                StatusCode::BAD_REQUEST
            }
            ErrorKind::MissingTable => StatusCode::NOT_FOUND,
            ErrorKind::Limit => StatusCode::UNPROCESSABLE_ENTITY,
            ErrorKind::Cancelled => StatusCode::SERVICE_UNAVAILABLE,
            _ => return Self { source: Some(error.clone()), ..Self::internal(error) },
        };
        let message = with_parameters(&error);
        Self { status, message, source: Some(error) }
    }
}

/// Formats `error` with query parameters in place of command-line flags. Those in the hint are
/// quoted; the one that prefixes the message, as in `shape: ...`, is not.
fn with_parameters(error: &Error) -> String {
    let is_in_hint = |setting: Setting| error.settings().any(|named| named == setting);
    let name = |setting: Setting| {
        if is_in_hint(setting) { as_parameter(setting) } else { setting.name.into() }
    };
    error.clone().worded(name).to_string()
}

pub fn as_parameter(setting: Setting) -> String {
    match setting.value {
        Some(value) => format!("`{}={value}`", setting.name),
        None => format!("`{}`", setting.name),
    }
}
