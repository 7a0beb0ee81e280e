//! Turning bytes into answers: by the general reader, and by templates where they fit.

use super::job::Job;
use super::read::{Chunk, Cursor, Halt, Reader, Record, Step};
use super::template::{Template, table};
use super::write::output::Output;
use super::write::value::Value;
use crate::error::Result;
use crate::puzzle::{Board, Shape};

/// The questions that are read before they are answered together.
const CHUNK: usize = 256;
/// The same for searches, which threads share out: enough that a slow one keeps few waiting.
const SEARCH_CHUNK: usize = 4096;

/// Where a reader stands in its input.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub reader: Reader,
    /// The number of the next line.
    pub line: u64,
    offset: u64,
    /// Where the last question ended, and how far that was from the end of the one before.
    last: Place,
    stride: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Place {
    offset: u64,
    line: u64,
}

impl State {
    pub fn new(reader: Reader) -> Self {
        Self {
            reader,
            line: 1,
            offset: 0,
            last: Place { offset: 0, line: 1 },
            stride: Place::default(),
        }
    }

    pub fn has_example(&self) -> bool {
        self.stride.offset > 0
    }

    /// Guesses where a question begins in `bytes`, which lie at `offset`, and the state there.
    ///
    /// If questions keep the length of the last one, that tells starts from goals.
    pub fn guess(&self, bytes: &[u8], offset: u64) -> Option<(usize, Self)> {
        let questions = (offset + 1 - self.last.offset).div_ceil(self.stride.offset);
        let in_step = (self.last.offset + questions * self.stride.offset - offset) as usize;
        let (from, reader) = self.reader.guess(bytes, in_step)?;
        let last = Place {
            offset: offset + from as u64,
            line: self.last.line + questions * self.stride.line,
        };
        Some((
            from,
            Self { reader, line: last.line, offset: last.offset, last, stride: self.stride },
        ))
    }

    /// Corrects a state that grew from a guess at the line number of `truth`.
    pub fn shift_lines(&mut self, drift: u64, truth: &Self) {
        self.line = self.line.wrapping_add(drift);
        self.last.line = self.last.line.wrapping_add(drift);
        if self.last.offset == truth.offset {
            (self.last, self.stride) = (truth.last, truth.stride);
        }
    }

    fn questions_end(&mut self, end: Place, count: u64) {
        let (bytes, lines) = (end.offset - self.last.offset, end.line - self.last.line);
        if count == 1 {
            self.stride = Place { offset: bytes, line: lines };
        }
        self.last = end;
    }
}

/// A job, at work on one input.
#[derive(Clone, Copy)]
pub(super) struct Worker<'a> {
    pub job: &'a Job<'a>,
    pub name: &'a str,
}

impl Worker<'_> {
    /// Answers every whole question in `bytes`, and returns how many bytes that took.
    pub fn read(
        self,
        state: &mut State,
        bytes: &[u8],
        ended: bool,
        output: &mut Output,
    ) -> Result<usize> {
        let (mut cursor, base) = (Cursor { rest: bytes, line: state.line, ended }, state.offset);
        let place = |cursor: &Cursor| Place {
            offset: base + (bytes.len() - cursor.rest.len()) as u64,
            line: cursor.line,
        };
        let mut chunk = Chunk::default();
        let use_templates =
            self.job.suits_templates(Shape::default()) && matches!(state.reader, Reader::Text(_));
        let mut limit = if use_templates { 1 } else { CHUNK };
        loop {
            chunk.clear();
            let mut halt = None;
            while halt.is_none() && chunk.records.len() < limit {
                match state.reader.next(&self.job.settings, &mut cursor, &mut chunk) {
                    Ok(Step::Record) => {
                        state.questions_end(place(&cursor), 1);
                        if chunk.records.len() == limit && self.ends_in_search(&chunk) {
                            limit = SEARCH_CHUNK;
                        }
                    }
                    Ok(Step::Header) => self.header(&state.reader, output),
                    Ok(Step::Skipped) => {}
                    Err(why) => halt = Some(why),
                }
            }
            self.answer(&mut chunk, state.reader.header(), output)?;
            match halt {
                Some(Halt::Fatal(error)) => return Err(error.within(self.name)),
                Some(Halt::Starved) => break,
                None if use_templates => {}
                None => continue,
            }
            // The last question is the template for those after it. While none fits, try less often.
            let example = bytes[..bytes.len() - cursor.rest.len()]
                .rchunks_exact(state.stride.offset as usize)
                .next();
            let template = example.zip(chunk.records.last()).and_then(|(text, record)| {
                let pair = record
                    .pair
                    .as_ref()
                    .ok()
                    .filter(|(start, _)| self.job.suits_templates(start.shape()))
                    .filter(|(start, _)| table(self.job, start.shape()).is_some())?;
                Template::new(text, pair, self.job.options.goal.is_some())
            });
            let matched = template
                .map_or(Ok(0), |template| template.answer(self.job, cursor.rest, output))?;
            if matched > 0 {
                cursor.rest = &cursor.rest[matched * state.stride.offset as usize..];
                cursor.line += matched as u64 * state.stride.line;
                state.questions_end(place(&cursor), matched as u64);
            }
            limit = if matched >= 16 { 1 } else { CHUNK.min(2 * limit) };
        }
        (state.line, state.offset) = (cursor.line, place(&cursor).offset);
        Ok(bytes.len() - cursor.rest.len())
    }

    fn ends_in_search(self, chunk: &Chunk) -> bool {
        let last = chunk.records.last().and_then(|record| record.pair.as_ref().ok());
        last.is_some_and(|(start, _)| table(self.job, start.shape()).is_none())
    }

    fn header(self, reader: &Reader, output: &mut Output) {
        if let Some((rows, header)) = self.job.rows.as_ref().zip(reader.header()) {
            rows.begin(header, &mut output.bytes);
        }
    }

    pub fn question(
        self,
        start: &str,
        goal: Option<&str>,
        moves: Option<&str>,
        output: &mut Output,
    ) -> Result<()> {
        let pair = self.job.settings.arguments(start, goal);
        let moves = moves.map(|moves| Value::Text(moves.as_bytes().into()));
        let records = vec![Record { moves, ..Record::new(0, pair) }];
        self.answer(&mut Chunk { records, fields: Vec::new() }, None, output)
    }

    pub fn pairs(
        self,
        mut pairs: impl Iterator<Item = Result<(Board, Board)>>,
        output: &mut Output,
    ) -> Result<()> {
        let mut chunk = Chunk::default();
        loop {
            chunk.records.extend(pairs.by_ref().take(CHUNK).map(|pair| Record::new(0, pair)));
            if chunk.records.is_empty() {
                return Ok(());
            }
            self.answer(&mut chunk, None, output)?;
            chunk.clear();
        }
    }
}
