//! From the library's errors to Python's exceptions.

use std::io;

use arrow_schema::ArrowError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use slidebase::ErrorKind;
use slidebase::request::Setting;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pyo3::create_exception!(
    slidebase,
    EffortError,
    PyValueError,
    "The effort did not suffice to prove an answer. The message has the bounds so far."
);

pub enum Failure {
    /// The message of a `ValueError`. It is kept as text, so that a place can be put before it.
    Input(String),
    /// The message of an `EffortError`.
    Effort(String),
    /// The message of an `OSError`. It is kept as text, which needs no GIL.
    Io(io::ErrorKind, String),
    Other(PyErr),
}

impl Failure {
    pub fn input(cause: impl Into<String>) -> Self {
        Self::Input(cause.into())
    }

    /// Puts `place`, such as `row 3: `, before the message of an error in a question.
    pub fn with_prefix(self, place: &str) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}{cause}")),
            Self::Effort(cause) => Self::Effort(format!("{place}{cause}")),
            other => other,
        }
    }
}

/// A setting as Python's callers write it.
pub fn keyword(setting: Setting) -> String {
    match (setting.name, setting.value) {
        ("all", _) => r#"n="all""#.into(),
        ("count", None) => "n".into(),
        (switch @ ("approx" | "each" | "extract"), _) => format!("{switch}=True"),
        (name, Some(value)) => format!(r#"{name}="{value}""#),
        (name, None) => name.replace('-', "_"),
    }
}

impl From<slidebase::Error> for Failure {
    fn from(error: slidebase::Error) -> Self {
        let (kind, message) = (error.kind(), error.worded(keyword).to_string());
        match kind {
            ErrorKind::Input => Self::Input(message),
            ErrorKind::Limit => Self::Effort(message),
            ErrorKind::MissingTable => Self::Io(io::ErrorKind::NotFound, message),
            ErrorKind::Io(kind) => Self::Io(kind, message),
            _ => Self::Io(io::ErrorKind::Other, message),
        }
    }
}

impl From<ArrowError> for Failure {
    fn from(error: ArrowError) -> Self {
        Self::Input(format!("cannot read the Arrow data: {error}"))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self::Other(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Input(message) => PyValueError::new_err(message),
            Failure::Effort(message) => EffortError::new_err(message),
            Failure::Io(kind, message) => io::Error::new(kind, message).into(),
            Failure::Other(error) => error,
        }
    }
}
