//! The general reader: from bytes to records, one at a time.
//!
//! A reader takes a record whole or not at all. Half a grid, a start without its goal and an open
//! quote stay in the input until more of it has come, so a reader's state is small.

pub(super) mod answers;
mod columns;
mod delimited;
mod json;
pub(super) mod outline;
mod settings;
pub(super) mod source;
mod text;
mod utf16;

use std::ops::Range;

pub(super) use delimited::Header;
pub(super) use json::scan;
pub(super) use settings::Settings;

use source::Source;

use super::Format;
use super::write::value::Value;
use crate::error::{Error, Result};
use crate::puzzle::Board;

/// The most bytes in a line or a record.
pub(super) const LONGEST: usize = 16 << 20;
/// The most fields in a record: four times what a spreadsheet has.
const MOST_FIELDS: usize = 1 << 16;

pub(super) fn too_long() -> Error {
    Error::input("this line or record is over the limit of 16 MiB")
}

/// One question, good or bad.
#[derive(Debug)]
pub(super) struct Record<'a> {
    /// Where it begins; 0 if it has no line.
    pub line: u64,
    pub pair: Result<(Board, Board)>,
    pub moves: Option<Value<'a>>,
    /// A row or an object as it was written; empty for text.
    pub raw: &'a [u8],
    /// Its part of the chunk's fields.
    pub fields: Range<usize>,
}

impl Record<'_> {
    #[inline]
    pub fn new(line: u64, pair: Result<(Board, Board)>) -> Self {
        Self { line, pair, moves: None, raw: &[], fields: 0..0 }
    }
}

/// A field as it was written. In CSV the header has its name, and `key` is empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub key: &'a [u8],
    pub value: &'a [u8],
}

#[derive(Default)]
pub(super) struct Chunk<'a> {
    pub records: Vec<Record<'a>>,
    pub fields: Vec<Field<'a>>,
}

impl Chunk<'_> {
    pub fn clear(&mut self) {
        self.records.clear();
        self.fields.clear();
    }
}

/// What a reader took.
pub(super) enum Step {
    Record,
    Header,
    Skipped,
}

/// Why it took nothing.
pub(super) enum Halt {
    /// It needs more bytes, or they have ended.
    Starved,
    Fatal(Error),
}

impl Halt {
    /// The end of a run after `error`, which leaves it unknown where the next question begins.
    fn lost(error: Error, settings: &Settings) -> Self {
        Self::Fatal(match settings.keep_going {
            true => error.map_cause(|cause| {
                format!("{cause}; record boundaries are lost here, so the rest of this input is not read")
            }),
            false => error,
        })
    }
}

/// The unread part of some bytes.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a [u8],
    /// The number of the line that `rest` begins in.
    pub line: u64,
    /// Whether the input ends with `rest`.
    pub ended: bool,
}

impl<'a> Cursor<'a> {
    /// Takes a line that ends in LF, CRLF or CR. `None` at the end of the input.
    #[inline]
    pub fn line(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        if self.rest.is_empty() && self.ended {
            return Ok(None);
        }
        let len = memchr::memchr2(b'\n', b'\r', self.rest).unwrap_or(self.rest.len());
        self.take_line(len).map(Some)
    }

    /// Takes `len` bytes, and the line end after them.
    #[inline]
    fn take_line(&mut self, len: usize) -> Result<&'a [u8], Halt> {
        let (line, after) = self.rest.split_at(len);
        self.rest = match after {
            [] | [b'\r'] if !self.ended => return Err(Halt::Starved),
            [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
        };
        self.line += 1;
        Ok(line)
    }
}

/// The number of line ends in `bytes`, which do not end between a CR and its LF.
#[inline]
fn line_ends(bytes: &[u8]) -> u64 {
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&at| !bytes[at..].starts_with(b"\r\n")).count() as u64
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Reader {
    Text(text::Text),
    Delimited(delimited::Delimited),
    Json(json::Json),
}

impl Reader {
    /// The reader at the beginning of `source`.
    pub fn open(format: Format, source: &Source) -> Self {
        let delimited =
            |order| Self::Delimited(delimited::Delimited::new(order, source.has_mark()));
        match format {
            Format::Text => Self::Text(text::Text::new(source.len())),
            Format::Csv => delimited(*b",;\t"),
            Format::Tsv => delimited(*b"\t,;"),
            Format::Json => Self::Json(Default::default()),
        }
    }

    /// Takes the next thing from `cursor`. A record goes to `chunk`.
    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        // Showing a reader no more than one longest record keeps the limit in one place.
        let (seen, unseen) = cursor.rest.split_at(cursor.rest.len().min(LONGEST + 2));
        let mut view =
            Cursor { rest: seen, line: cursor.line, ended: cursor.ended && unseen.is_empty() };
        let step = match self {
            Self::Text(text) => text.next(settings, &mut view, chunk),
            Self::Delimited(delimited) => delimited.next(settings, &mut view, chunk),
            Self::Json(json) => json.next(settings, &mut view, chunk),
        };
        match step {
            Ok(_) => {
                (cursor.rest, cursor.line) =
                    (&cursor.rest[seen.len() - view.rest.len()..], view.line)
            }
            Err(Halt::Starved) if !unseen.is_empty() => {
                return Err(Halt::Fatal(too_long().at_line(cursor.line)));
            }
            Err(_) => {}
        }
        step
    }

    /// Guesses a place in `bytes` where one question has ended, and the reader there.
    pub fn guess(&self, bytes: &[u8], likeliest: usize) -> Option<(usize, Self)> {
        if let Self::Json(json) = self {
            return json.guess(bytes).map(|(at, json)| (at, Self::Json(json)));
        }
        let at = match bytes.get(likeliest - 1) {
            Some(b'\n') => likeliest,
            _ => memchr::memchr(b'\n', bytes)? + 1,
        };
        Some((at, self.clone()))
    }

    pub fn header(&self) -> Option<&Header> {
        match self {
            Self::Delimited(delimited) => delimited.header.as_deref(),
            _ => None,
        }
    }

    /// The line that gives the number of questions, and that number.
    pub fn announced(&self) -> Option<(u64, u64)> {
        match self {
            Self::Text(text) => text.announced,
            _ => None,
        }
    }
}
