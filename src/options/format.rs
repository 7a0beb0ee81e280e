//! The kinds of input and output.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result, choose};

/// A kind of input or output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Boards as people write them; one answer a line.
    #[default]
    Text,
    /// A header and rows, with commas or semicolons.
    Csv,
    /// A header and rows, with tabs.
    Tsv,
    /// JSON Lines. As input, also one array of objects.
    Json,
}

impl Format {
    pub(crate) fn of_path(path: &Path) -> Self {
        let extension = path.extension().and_then(|extension| extension.to_str());
        extension.and_then(|extension| extension.parse().ok()).unwrap_or_default()
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Format::{Csv, Json, Text, Tsv};
        let names = [
            ("text", Text),
            ("csv", Csv),
            ("tsv", Tsv),
            ("json", Json),
            ("jsonl", Json),
            ("ndjson", Json),
        ];
        choose("a format", text, &names)
    }
}
