//! The general reader: from bytes to records, one at a time, in any format.
//!
//! A reader takes a record whole or not at all. Half a grid, a start without its goal and an open
//! quote stay in the input until more of it has arrived, so a reader's state is small.
//!
//! Each format has two steps. `read_simple` takes a valid record of [simple](crate::notation::simple)
//! boards that leaves the state as it is, which most records do. `next` takes anything else.

use std::sync::Arc;

use super::csv::CsvReader;
use super::cursor::count_line_ends;
use super::json::JsonReader;
use super::source::Source;
use super::step::{ReadSimple, Step};
use super::text::TextReader;
use super::{Chunk, Cursor, Halt, Header, MAX_RECORD_LEN, Settings, too_long};
use crate::error::{Error, Result, counted};
use crate::options::Format;
use crate::puzzle::Packed;

/// Two readers that are equal would read the same bytes in the same way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Reader {
    Text(TextReader),
    Csv(CsvReader),
    Json(JsonReader),
}

impl Reader {
    /// The reader at the beginning of `source`.
    pub fn new(format: Format, source: &Source) -> Self {
        match format {
            Format::Text => Self::Text(TextReader::new(source)),
            Format::Csv => Self::Csv(CsvReader::new(*b",;\t", source.has_bom)),
            Format::Tsv => Self::Csv(CsvReader::new(*b"\t,;", source.has_bom)),
            Format::Json => Self::Json(JsonReader::default()),
        }
    }

    /// Takes the next thing from `cursor`. If that is a record, it is added to `chunk`, and so may be
    /// some that follow, up to the chunk's [limit](Chunk::limit).
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        // Each format sees no more than one record of the greatest length and its line end, so the
        // limit is enforced only here.
        let (seen, unseen) = cursor.rest.split_at(cursor.rest.len().min(MAX_RECORD_LEN + 2));
        let mut view =
            Cursor { rest: seen, line: cursor.line, ended: cursor.ended && unseen.is_empty() };
        let step = match self {
            _ if self.read_simple_run(settings, &mut view, chunk) => Ok(Step::Record),
            Self::Text(text) => text.next(settings, &mut view, chunk),
            Self::Csv(csv) => csv.next(settings, &mut view, chunk),
            Self::Json(json) => json.next(settings, &mut view, chunk),
        };
        match step {
            Ok(_) => {
                cursor.rest = &cursor.rest[seen.len() - view.rest.len()..];
                cursor.line = view.line;
                step
            }
            Err(Halt::NeedMore) if !unseen.is_empty() => {
                Err(Halt::lost(too_long().at_line(cursor.line + lines_before_long(seen)), settings))
            }
            Err(_) => step,
        }
    }

    /// Returns whether there were any simple records.
    fn read_simple_run<'a>(
        &self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> bool {
        match self {
            Self::Text(text) => read_run(text, settings, cursor, chunk),
            Self::Csv(csv) => read_run(csv, settings, cursor, chunk),
            Self::Json(json) => read_run(json, settings, cursor, chunk),
        }
    }

    /// Guesses an offset in `bytes` where a record begins, and the reader's state there. It prefers
    /// the offset `likeliest`, which must be positive.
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

    pub fn header(&self) -> Option<&Arc<Header>> {
        match self {
            Self::Csv(csv) => csv.header.as_ref(),
            _ => None,
        }
    }

    /// At the end of an input that began with a count, checks that so many questions were `found`.
    pub fn check_count(&self, found: u64) -> Result<()> {
        let Self::Text(text) = self else { return Ok(()) };
        let Some((line, count)) = text.announced_count().filter(|&(_, count)| count != found)
        else {
            return Ok(());
        };
        let hint = if count == 2 * found { "if each board is a start, give {goal}" } else { "" };
        let count = counted(count, "question");
        let error = Error::input(format!("this line announces {count}, but the file has {found}"));
        Err(error.hint(hint).at_line(line))
    }
}

/// The number of lines before the one to blame for bytes that are too many for a record. That is the
/// last line if it holds most of them, and otherwise the first.
fn lines_before_long(bytes: &[u8]) -> u64 {
    let (front, back) = bytes.split_at(bytes.len() / 2);
    let is_one_line = memchr::memchr2(b'\n', b'\r', &back[..back.len() - 2]).is_none();
    if is_one_line { count_line_ends(front) } else { 0 }
}

#[inline(never)]
fn read_run<'a>(
    reader: &impl ReadSimple,
    settings: &Settings,
    cursor: &mut Cursor<'a>,
    chunk: &mut Chunk<'a>,
) -> bool {
    let Some(shape) = reader.settled_shape().filter(|shape| shape.cells() <= Packed::MAX_CELLS)
    else {
        return false;
    };
    let (mut ahead, before) = (*cursor, chunk.records.len());
    while chunk.records.len() < chunk.limit {
        let spans = chunk.spans.len();
        if reader.read_simple(shape, settings, &mut ahead, chunk).is_none() {
            chunk.spans.truncate(spans);
            break;
        }
        (cursor.rest, cursor.line) = (ahead.rest, ahead.line);
    }
    chunk.records.len() > before
}
