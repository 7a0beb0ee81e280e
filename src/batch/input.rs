//! Where questions come from.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::error::{Error, ErrorKind, Result};
use crate::options::Format;
use crate::puzzle::Board;
use crate::records::file::FileReader;
use crate::records::gzip::{self, GzipReader};
use crate::records::source::Source;

/// A source of questions.
pub struct Input<'a> {
    pub(super) name: String,
    pub(super) format: Format,
    pub(super) kind: InputKind<'a>,
}

pub(super) enum InputKind<'a> {
    Bytes(ByteStream<'a>),
    Question { start: &'a str, goal: Option<&'a str>, moves: Option<&'a str> },
    Pairs(Box<dyn Iterator<Item = Result<(Board, Board)>> + 'a>),
}

pub(super) enum ByteStream<'a> {
    Path(PathBuf),
    Stdin,
    Reader { reader: Box<dyn Read + Send + 'a>, is_interactive: bool },
}

impl<'a> Input<'a> {
    fn new(name: impl Into<String>, kind: InputKind<'a>) -> Self {
        Self { name: name.into(), format: Format::Text, kind }
    }

    /// A file, opened when its turn comes. Its extension tells the format, or else it is text.
    ///
    /// A file whose name ends in `.gz` is decompressed, and the extension before that tells the format.
    pub fn path(path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        let plain_name = if gzip::is_compressed(&path) { &path.with_extension("") } else { &path };
        let format = Format::of_path(plain_name);
        Self::new(path.display().to_string(), InputKind::Bytes(ByteStream::Path(path)))
            .format(format)
    }

    /// Standard input, as text.
    pub fn stdin() -> Self {
        Self::new("<stdin>", InputKind::Bytes(ByteStream::Stdin))
    }

    /// Any stream, as text. Errors call it `name`.
    ///
    /// Its writer may wait for each answer, so a question is answered as soon as its shape is
    /// certain. Unless the shape is known, the first grid must be followed by another line for that.
    ///
    /// Several threads read ahead, so a run that fails returns only when any read in progress ends.
    pub fn reader(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        let stream = ByteStream::Reader { reader: Box::new(reader), is_interactive: true };
        Self::new(name, InputKind::Bytes(stream))
    }

    /// Like [`reader`](Self::reader), for a stream whose writer never waits for an answer, such as an
    /// upload. It is read exactly as a file is, however slowly it arrives.
    pub fn document(name: impl Into<String>, reader: impl Read + Send + 'a) -> Self {
        let stream = ByteStream::Reader { reader: Box::new(reader), is_interactive: false };
        Self::new(name, InputKind::Bytes(stream))
    }

    /// One question, in any notation.
    #[doc(hidden)] // For the program.
    pub fn question(start: &'a str, goal: Option<&'a str>, moves: Option<&'a str>) -> Self {
        Self::new("", InputKind::Question { start, goal, moves })
    }

    /// Starts and goals that need no reading, such as those of a [sample](crate::Solver::sample).
    pub fn pairs(pairs: impl IntoIterator<Item = Result<(Board, Board)>> + 'a) -> Self {
        Self::new("", InputKind::Pairs(Box::new(pairs.into_iter())))
    }

    /// Reads a file or a stream in this format.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Whether it is a regular file, so that reading it never waits for another program.
    pub(super) fn is_file(&self) -> bool {
        matches!(&self.kind, InputKind::Bytes(ByteStream::Path(path)) if path.is_file())
    }
}

impl<'a> ByteStream<'a> {
    pub fn open(self, name: &str) -> Result<Source<'a>> {
        let source = match self {
            Self::Path(path) if !gzip::is_compressed(&path) => File::open(path)
                .and_then(FileReader::new)
                .map_err(Error::from)
                .and_then(Source::file),
            #[cfg(unix)]
            Self::Stdin => FileReader::stdin().map_err(Error::from).and_then(Source::file),
            other => {
                let is_interactive =
                    matches!(other, Self::Stdin | Self::Reader { is_interactive: true, .. });
                let reader = other.into_reader().map_err(Error::from);
                reader.and_then(|reader| Source::stream(reader, is_interactive))
            }
        };
        source.map_err(|error| error.within(name))
    }

    pub fn into_reader(self) -> io::Result<Box<dyn Read + Send + 'a>> {
        Ok(match self {
            Self::Path(path) if gzip::is_compressed(&path) => Box::new(GzipReader::open(&path)?),
            Self::Path(path) => Box::new(FileReader::new(File::open(path)?)?),
            #[cfg(unix)]
            Self::Stdin => Box::new(FileReader::stdin()?),
            #[cfg(not(unix))]
            Self::Stdin => Box::new(io::stdin()),
            Self::Reader { reader, .. } => reader,
        })
    }

    /// Returns a function that finds the true cause of an error in this stream's text.
    ///
    /// A damaged gzip file gives nonsense long before its checksum shows the damage. So after such an
    /// error the whole file is checked, and any damage is reported instead.
    pub fn cause_finder(&self, name: &str) -> impl Fn(Error) -> Error + use<> {
        let path = match self {
            Self::Path(path) if gzip::is_compressed(path) && path.is_file() => Some(path.clone()),
            _ => None,
        };
        let name = name.to_owned();
        move |error| {
            let path = path.as_ref().filter(|_| error.kind() == ErrorKind::Input);
            match path.map(|path| GzipReader::open(path).and_then(GzipReader::verify)) {
                Some(Err(damage)) => Error::from(damage).within(&name),
                _ => error,
            }
        }
    }

    /// Opens the stream for `read`, and reports the [true cause](Self::cause_finder) of an error.
    pub fn read_with(self, name: &str, read: impl FnOnce(Source<'a>) -> Result<()>) -> Result<()> {
        let true_cause = self.cause_finder(name);
        self.open(name).and_then(read).map_err(true_cause)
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
