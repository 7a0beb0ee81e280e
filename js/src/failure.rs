//! From the library's errors to the details of a `SlidebaseError`.

use std::fmt::Display;
use std::io::ErrorKind::OutOfMemory;

use js_sys::Array;
use slidebase::request::Setting;
use slidebase::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

use crate::object;

pub type Result<T> = std::result::Result<T, Failure>;

pub struct Failure {
    kind: &'static str,
    message: String,
    /// The message without its place and its hint.
    reason: String,
    /// The options that the hint names.
    settings: Array,
}

impl Failure {
    pub fn input(reason: String) -> Self {
        Self { kind: "input", message: reason.clone(), reason, settings: Array::new() }
    }

    pub fn limit(reason: String) -> Self {
        Self { kind: "limit", ..Self::input(reason) }
    }

    /// Adds the part of the call that caused the error, such as `row 3`.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let setting = |Setting { name, value, .. }| {
            object([("name", name.into()), ("value", value.map_or(JsValue::NULL, JsValue::from))])
        };
        Self {
            kind: match error.kind() {
                ErrorKind::Input => "input",
                ErrorKind::Limit | ErrorKind::MissingTable | ErrorKind::Io(OutOfMemory) => "limit",
                _ => "other",
            },
            reason: error.cause().into(),
            settings: error.settings().map(setting).collect(),
            message: error.worded(as_option).to_string(),
        }
    }
}

/// A setting as a caller writes it: `` `effort` `` or `` `shape: "2x4"` ``.
fn as_option(Setting { name, value, .. }: Setting) -> String {
    match value {
        None => format!("`{name}`"),
        Some(number) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
            format!("`{name}: {number}`")
        }
        Some(text) => format!("`{name}: \"{text}\"`"),
    }
}

#[wasm_bindgen(raw_module = "./error.js")]
extern "C" {
    type SlidebaseError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str, kind: &str, reason: &str, settings: Array) -> SlidebaseError;
}

impl From<Failure> for JsValue {
    fn from(Failure { kind, message, reason, settings }: Failure) -> Self {
        SlidebaseError::new(&message, kind, &reason, settings).into()
    }
}
