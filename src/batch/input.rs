//! Where questions come from.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use super::Format;
use super::read::source::Source;
use crate::error::{Error, Result};
use crate::puzzle::Board;

/// A source of questions.
pub struct Input<'a> {
    pub(super) name: String,
    pub(super) format: Format,
    pub(super) kind: Kind<'a>,
}

pub(super) enum Kind<'a> {
    Bytes(Bytes<'a>),
    Question { start: &'a str, goal: Option<&'a str>, moves: Option<&'a str> },
    Pairs(Box<dyn Iterator<Item = Result<(Board, Board)>> + 'a>),
}

pub(super) enum Bytes<'a> {
    Path(PathBuf),
    Stdin,
    Reader(Box<dyn Read + Send + 'a>),
}

impl<'a> Input<'a> {
    fn new(name: impl Into<String>, kind: Kind<'a>) -> Self {
        Self { name: name.into(), format: Format::Text, kind }
    }

    /// A file, opened when its turn comes. Its extension tells the format, or else it is text.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let format = Format::of_path(&path);
        Self::new(path.display().to_string(), Kind::Bytes(Bytes::Path(path))).format(format)
    }

    /// Standard input, as text.
    pub fn stdin() -> Self {
        Self::new("<stdin>", Kind::Bytes(Bytes::Stdin))
    }

    /// Any stream, as text. Errors call it `name`.
    ///
    /// Several threads read ahead, so a run that fails returns once its last read has.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        Self::new(name, Kind::Bytes(Bytes::Reader(Box::new(reader))))
    }

    /// One question, in any notation.
    pub fn question(start: &'a str, goal: Option<&'a str>, moves: Option<&'a str>) -> Self {
        Self::new("", Kind::Question { start, goal, moves })
    }

    /// Starts and goals that need no reading, such as [`Samples`](crate::Samples).
    pub fn pairs(pairs: impl IntoIterator<Item = Result<(Board, Board)>> + 'a) -> Self {
        Self::new("", Kind::Pairs(Box::new(pairs.into_iter())))
    }

    /// Reads a file or a stream in this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }
}

impl<'a> Bytes<'a> {
    pub fn open(self, name: &str) -> Result<Source<'a>> {
        let source = match self {
            Self::Path(path) => File::open(path).map_err(Error::from).and_then(Source::file),
            Self::Stdin => Source::stdin(),
            Self::Reader(reader) => Source::stream(reader),
        };
        source.map_err(|error| error.within(name))
    }
}

impl fmt::Debug for Input<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input")
            .field("name", &self.name)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
