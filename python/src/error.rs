//! From the library's errors to Python's exceptions.

use std::io;

use pyo3::exceptions::{PyFileNotFoundError, PyOSError, PyValueError};
use pyo3::prelude::*;
use slidebase::ErrorKind;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub enum Failure {
    /// Becomes a `ValueError`, once its place has been put before it.
    Input(String),
    Other(PyErr),
}

impl Failure {
    pub fn input(cause: impl Into<String>) -> Self {
        Self::Input(cause.into())
    }

    /// Puts `place` before the cause of bad input.
    pub fn after(self, place: &str) -> Self {
        match self {
            Self::Input(cause) => Self::Input(format!("{place}{cause}")),
            other => other,
        }
    }
}

impl From<slidebase::Error> for Failure {
    fn from(error: slidebase::Error) -> Self {
        let message = error.to_string();
        match error.kind() {
            // The library's cure names the command line's flag.
            ErrorKind::Input => Self::Input(match message.rsplit_once("such as --shape ") {
                Some((cause, shape)) if !shape.contains('`') => {
                    format!("{cause}such as shape=\"{shape}\"")
                }
                _ => message,
            }),
            ErrorKind::MissingTable => PyFileNotFoundError::new_err(message).into(),
            ErrorKind::Io(kind) => PyErr::from(io::Error::new(kind, message)).into(),
            _ => PyOSError::new_err(message).into(),
        }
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
            Failure::Other(error) => error,
        }
    }
}
