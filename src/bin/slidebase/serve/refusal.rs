//! Refusals, and their statuses.

use std::fmt::Display;
use std::io;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use slidebase::{Error, ErrorKind, Setting};

/// Why a request was not answered.
#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// The place, the cause and, where there is one, the hint.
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

    /// The cause goes to the log alone, since it may name the server's files.
    pub fn internal(cause: impl Display) -> Self {
        tracing::error!(%cause, "cannot answer");
        Self::new(
            StatusCode::INTERNAL_SERVER_ERROR,
            "the server cannot answer this: its log says why",
        )
    }

    /// What went wrong in the library, if anything did.
    pub fn kind(&self) -> Option<ErrorKind> {
        self.source.as_ref().map(Error::kind)
    }

    pub fn body(&self) -> Value {
        json!({"error": self.message})
    }

    /// The response that also has the cause and the hint's settings, as data.
    pub fn into_detailed_response(self) -> Response {
        let source = self.source.as_ref().filter(|_| self.status.is_client_error());
        let settings = source.into_iter().flat_map(Error::settings);
        let settings =
            settings.map(|Setting { name, value, .. }| json!({"name": name, "value": value}));
        let mut body = self.body();
        body["cause"] = source.map_or(&*self.message, Error::cause).into();
        body["settings"] = settings.collect();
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

/// The message, naming parameters and not flags. The one at fault, which leads, needs no quotes.
fn with_parameters(error: &Error) -> String {
    let is_in_hint = |setting: Setting| error.settings().any(|named| named == setting);
    let name = |setting: Setting| match is_in_hint(setting) {
        true => as_parameter(setting),
        false => setting.name.into(),
    };
    error.clone().worded(name).to_string()
}

pub fn as_parameter(setting: Setting) -> String {
    match setting.value {
        Some(value) => format!("`{}={value}`", setting.name),
        None => format!("`{}`", setting.name),
    }
}
