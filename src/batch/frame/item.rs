//! One value of a data frame.

use std::borrow::Cow;

/// One value of a data frame.
pub enum Item<'a> {
    /// A missing value.
    Null,
    /// A whole number.
    Number(i128),
    /// Text.
    Text(Cow<'a, str>),
    /// A list of values.
    List(Vec<Item<'a>>),
}

impl<'a> Item<'a> {
    pub(super) fn has_null(&self) -> bool {
        match self {
            Self::Null => true,
            Self::List(items) => items.iter().any(Self::has_null),
            _ => false,
        }
    }

    /// The value as a CSV field would have it. A list is JSON.
    pub(super) fn into_text(self) -> Cow<'a, [u8]> {
        match self {
            Self::Null => Cow::default(),
            Self::Text(Cow::Borrowed(text)) => text.as_bytes().into(),
            Self::Text(Cow::Owned(text)) => text.into_bytes().into(),
            other => other.to_json().into_bytes().into(),
        }
    }

    fn to_json(&self) -> String {
        match self {
            Self::Null => "null".into(),
            Self::Number(number) => number.to_string(),
            Self::Text(text) => serde_json::Value::from(&**text).to_string(),
            Self::List(items) => {
                format!("[{}]", items.iter().map(Self::to_json).collect::<Vec<_>>().join(","))
            }
        }
    }
}
