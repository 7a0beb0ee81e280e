//! A reply's fields and their values.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use crate::error::{Error, Result, choose};

/// A part of an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Field {
    /// The fewest moves, or -1 if there is no way.
    Distance,
    /// A proved lower bound on the distance.
    Lower,
    /// The length of a real solution.
    Upper,
    /// The first shortest solution, or `unsolvable`.
    Solution,
    /// The number of shortest solutions.
    SolutionCount,
    /// Every optimal first move.
    BestMoves,
    /// Every shortest solution.
    Solutions,
    /// How good somebody's answer is.
    Verdict,
    /// The number of its moves that could be played.
    Length,
    /// The start's distance.
    Optimal,
    /// The distance from where play stopped.
    Remaining,
    /// The text that was graded.
    Extracted,
    /// Why an answer is unreadable, illegal or wrong.
    Reason,
    /// The name of the file that the answer came from.
    Answers,
}

const NAMES: [(&str, Field); 14] = [
    ("distance", Field::Distance),
    ("lower", Field::Lower),
    ("upper", Field::Upper),
    ("solution", Field::Solution),
    ("solution_count", Field::SolutionCount),
    ("best_moves", Field::BestMoves),
    ("solutions", Field::Solutions),
    ("verdict", Field::Verdict),
    ("length", Field::Length),
    ("optimal", Field::Optimal),
    ("remaining", Field::Remaining),
    ("extracted", Field::Extracted),
    ("reason", Field::Reason),
    ("answers", Field::Answers),
];

impl Field {
    /// Its name, such as `best_moves`.
    pub fn as_str(self) -> &'static str {
        NAMES[self as usize].0
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("a field", text.trim(), &NAMES)
    }
}

/// What a field holds: the kinds of value that every front end has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// Not known, or not proved: `null`, `None` or an empty field.
    Unknown,
    /// A whole number.
    Number(i128),
    /// Text.
    Text(String),
    /// Several texts.
    List(Vec<String>),
}

impl From<Option<i32>> for Value {
    fn from(number: Option<i32>) -> Self {
        number.map_or(Self::Unknown, |number| Self::Number(number.into()))
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unknown => to.serialize_none(),
            Self::Number(number) => number.serialize(to),
            Self::Text(text) => text.serialize(to),
            Self::List(texts) => texts.serialize(to),
        }
    }
}

/// The answer to one question, field by field. It serializes as an object.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reply(pub(super) Vec<(Field, Value)>);

impl Reply {
    /// The fields, in order.
    pub fn fields(&self) -> &[(Field, Value)] {
        &self.0
    }

    /// The value of a field, if the reply has it.
    pub fn get(&self, field: Field) -> Option<&Value> {
        self.0.iter().find(|(own, _)| *own == field).map(|(_, value)| value)
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(field, value)| (field.as_str(), value)))
    }
}
