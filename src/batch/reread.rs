//! Questions that can be read more than once. A file is opened again; a stream is kept in memory.

use std::io::{self, Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;

use super::input::{ByteStream, Input, InputKind};
use crate::error::{Error, Result};
use crate::options::Format;
use crate::puzzle::Board;

/// Inputs that can be read more than once.
pub struct Rereadable<'a> {
    /// The inputs as they were given, until the first copy is made.
    given: Vec<Input<'a>>,
    stored: Vec<Stored<'a>>,
}

struct Stored<'a> {
    name: String,
    format: Format,
    content: Content<'a>,
}

enum Content<'a> {
    File(PathBuf),
    Bytes(Arc<[u8]>),
    Question(&'a str, Option<&'a str>, Option<&'a str>),
    Pairs(Vec<Result<(Board, Board)>>),
}

impl<'a> Rereadable<'a> {
    /// Reads nothing yet.
    pub fn new(inputs: Vec<Input<'a>>) -> Self {
        Self { given: inputs, stored: Vec::new() }
    }

    /// The inputs, for the last time.
    pub(super) fn take(&mut self) -> Vec<Input<'a>> {
        self.stored.iter().map(Stored::input).chain(self.given.drain(..)).collect()
    }

    /// The inputs, which can then be taken again.
    pub fn copy(&mut self) -> Result<Vec<Input<'a>>> {
        for input in self.given.drain(..) {
            self.stored.push(Stored::new(input)?);
        }
        Ok(self.take())
    }
}

impl<'a> Stored<'a> {
    fn new(Input { name, format, kind }: Input<'a>) -> Result<Self> {
        let content = match kind {
            InputKind::Bytes(ByteStream::Path(path)) if path.is_file() => Ok(Content::File(path)),
            InputKind::Bytes(stream) => stream.into_reader().and_then(read),
            InputKind::Question { start, goal, moves } => Ok(Content::Question(start, goal, moves)),
            InputKind::Pairs(pairs) => Ok(Content::Pairs(pairs.collect())),
        };
        let content = content.map_err(|error| Error::from(error).within(&name))?;
        Ok(Self { name, format, content })
    }

    fn input(&self) -> Input<'a> {
        let input = match &self.content {
            Content::File(path) => Input::path(path),
            Content::Bytes(bytes) => Input::document(&self.name, Cursor::new(bytes.clone())),
            Content::Question(start, goal, moves) => Input::question(start, *goal, *moves),
            Content::Pairs(pairs) => Input::pairs(pairs.clone()),
        };
        input.format(self.format)
    }
}

fn read(mut reader: impl Read) -> io::Result<Content<'static>> {
    let mut bytes = Vec::new();
    reader.read_to_end(&mut bytes)?;
    Ok(Content::Bytes(bytes.into()))
}
