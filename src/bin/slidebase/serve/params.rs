//! Query parameters, read by the library's own parsers.

use std::fmt::Display;
use std::str::FromStr;

use axum::extract::{FromRequestParts, Query};
use axum::http::request::Parts;
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use slidebase::{Board, BoardStyle, Notation};

use super::error::{Refusal, Reply};

/// A route's parameters. An unknown one is refused, so that a typo cannot change an answer unseen.
pub struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Reply<Self> {
        let query = Query::try_from_uri(&parts.uri).map_err(|rejection| {
            let text = rejection.body_text();
            let cause = text.split_once(": ").map_or(&*text, |(_, cause)| cause);
            Refusal::bad_request(
                cause.chars().take(400).collect::<String>().replace(" field `", " parameter `"),
            )
        })?;
        Ok(Self(query.0))
    }
}

/// A value that the library parses from text.
#[derive(Clone, Copy, Default)]
pub struct Parsed<T>(pub T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Parsed<T> {
    fn deserialize<D: Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
        String::deserialize(text)?.parse().map(Self).map_err(D::Error::custom)
    }
}

pub fn given<T>(value: Option<Parsed<T>>) -> Option<T> {
    value.map(|Parsed(value)| value)
}

/// The `notation` and `blank` of a reply's boards.
#[derive(Clone, Copy)]
pub struct Boards {
    pub style: BoardStyle,
    is_list: bool,
}

impl Boards {
    pub fn new(notation: Option<Parsed<Notation>>, blank: Option<char>) -> Reply<Self> {
        let notation = given(notation).unwrap_or(Notation::Rows);
        let style = BoardStyle::default().notation(notation);
        Ok(Self {
            style: blank.map_or(Ok(style), |blank| style.blank(blank))?,
            is_list: notation == Notation::List,
        })
    }

    pub fn json(self, board: &Board) -> Value {
        let text = self.style.format(board);
        self.is_list.then(|| text.parse().ok()).flatten().unwrap_or(Value::String(text))
    }
}

/// The patterns of the API's description.
pub mod schema {
    use utoipa::openapi::{ObjectBuilder, Type};

    fn one_of(values: &[&str]) -> ObjectBuilder {
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(values.iter().copied()))
    }

    pub fn shape() -> ObjectBuilder {
        let sides = (2..=6).flat_map(|rows| {
            (2..=6).filter_map(move |cols| slidebase::Shape::new(rows, cols).ok())
        });
        let shapes = sides.map(|shape| shape.to_string());
        ObjectBuilder::new().schema_type(Type::String).enum_values(Some(shapes))
    }

    pub fn metric() -> ObjectBuilder {
        one_of(&["stm", "mtm"])
    }

    pub fn convention() -> ObjectBuilder {
        one_of(&["blank", "tile", "number"])
    }

    pub fn notation() -> ObjectBuilder {
        one_of(&["compact", "rows", "spaced", "grid", "list"])
    }

    pub fn blank() -> ObjectBuilder {
        one_of(&["0", ".", "x", "X", "_", "*"])
    }

    pub fn format() -> ObjectBuilder {
        one_of(&["text", "csv", "tsv", "json", "jsonl", "ndjson"])
    }
}
