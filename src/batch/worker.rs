//! Turning bytes into answers: by the general reader, and by templates where they fit.

use super::job::Job;
use super::read::outline::Example;
use super::read::{Chunk, Cursor, Halt, Reader, Record, Step};
use super::template::{Scratch, Template};
use super::write::output::Output;
use super::write::value::Value;
use crate::error::Result;
use crate::puzzle::{Board, Shape};

/// The questions that are read before they are answered together.
const CHUNK: usize = 256;
/// The questions that a template must fit to repay the try.
const WORTH_A_TEMPLATE: u64 = 8;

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
        let cursor = Cursor { rest: bytes, line: state.line, ended };
        let end = state.offset + bytes.len() as u64;
        let mut pass = Pass { worker: self, state, cursor, end, known: None, scratch: None };
        let mut chunk = Chunk::default();
        let may_fit =
            self.job.wants_only_distance() || self.job.wants_only_letters(Shape::default());
        let mut limit = if may_fit { 1 } else { CHUNK };
        loop {
            chunk.clear();
            let read = pass.read_chunk(limit, &mut chunk, output);
            self.answer(&mut chunk, pass.state.reader.header(), output)?;
            let matched = match read {
                Err(Halt::Fatal(error)) => return Err(error.within(self.name)),
                Err(Halt::Starved) => break,
                Ok(last) if may_fit => pass.read_alike(last, &chunk, output)?,
                Ok(_) => 0,
            };
            // While templates do not fit, try them less often.
            limit = if matched >= WORTH_A_TEMPLATE { 1 } else { CHUNK.min(2 * limit) };
        }
        (pass.state.line, pass.state.offset) = (pass.cursor.line, pass.place().offset);
        Ok(bytes.len() - pass.cursor.rest.len())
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
        pairs: impl Iterator<Item = Result<(Board, Board)>>,
        output: &mut Output,
    ) -> Result<()> {
        let (mut pairs, mut left) = (pairs.fuse(), Vec::new());
        loop {
            let records = left.drain(..).chain(pairs.by_ref().take(CHUNK));
            let records = records.map(|pair| Record::new(0, pair)).collect();
            let mut chunk = Chunk { records, fields: Vec::new() };
            self.answer(&mut chunk, None, output)?;
            let Some(last) = chunk.records.last() else { return Ok(()) };
            let Some(template) = Template::of_pairs(self.job, last) else { continue };
            left = loop {
                self.job.solver.cancel.check()?;
                if let Some(left) = template.answer_pairs(&mut pairs, output)? {
                    break left;
                }
            };
        }
    }
}

/// A worker on its way through some bytes.
struct Pass<'a, 'w> {
    worker: Worker<'w>,
    state: &'w mut State,
    cursor: Cursor<'a>,
    /// Where in the input the bytes end.
    end: u64,
    known: Option<Known<'w>>,
    scratch: Option<Scratch>,
}

/// A template, with the reader that it holds for and the lines of each of its questions.
struct Known<'w> {
    template: Template<'w>,
    reader: Reader,
    lines: u64,
}

impl<'a, 'w> Pass<'a, 'w> {
    fn place(&self) -> Place {
        Place { offset: self.end - self.cursor.rest.len() as u64, line: self.cursor.line }
    }

    /// Reads `len` questions. Says where the last began, if it left the reader as it was, so that
    /// another like it would be read the same way.
    fn read_chunk(
        &mut self,
        len: usize,
        chunk: &mut Chunk<'a>,
        output: &mut Output,
    ) -> Result<Option<Cursor<'a>>, Halt> {
        self.fill(len - 1, chunk, output)?;
        let (last, before) = (self.cursor, self.state.reader.clone());
        self.fill(len, chunk, output)?;
        Ok((self.state.reader == before).then_some(last))
    }

    fn fill(&mut self, len: usize, chunk: &mut Chunk<'a>, output: &mut Output) -> Result<(), Halt> {
        let job = self.worker.job;
        while chunk.records.len() < len {
            match self.state.reader.next(&job.settings, &mut self.cursor, chunk)? {
                Step::Record => self.state.questions_end(self.place(), 1),
                Step::Skipped => {}
                Step::Header => {
                    if let Some((rows, header)) = job.rows.as_ref().zip(self.state.reader.header())
                    {
                        rows.begin(header, &mut output.bytes);
                    }
                }
            }
        }
        Ok(())
    }

    /// Answers the questions that are like earlier ones or the chunk's `last`, and counts them.
    fn read_alike(
        &mut self,
        last: Option<Cursor>,
        chunk: &Chunk,
        output: &mut Output,
    ) -> Result<u64> {
        // After one odd question, the old template is likelier to fit than its own.
        let matched = self.read_known(output)?;
        if matched == 0
            && let Some(known) = last.and_then(|last| self.learn(last, chunk))
        {
            self.known = Some(known);
            return self.read_known(output);
        }
        Ok(matched)
    }

    fn learn(&self, last: Cursor, chunk: &Chunk) -> Option<Known<'w>> {
        let (Worker { job, name }, reader) = (self.worker, &self.state.reader);
        let record = chunk.records.last()?;
        let example = Example {
            reader,
            text: &last.rest[..last.rest.len() - self.cursor.rest.len()],
            fields: &chunk.fields[record.fields.clone()],
            pair: record.pair.as_ref().ok()?,
        };
        let origin =
            job.rows.as_ref().map(|rows| rows.origin(name, reader.header(), &chunk.fields));
        let template = Template::new(job, &example, record, origin)?;
        Some(Known { template, reader: reader.clone(), lines: self.cursor.line - last.line })
    }

    fn read_known(&mut self, output: &mut Output) -> Result<u64> {
        let Some(known) = self.known.as_ref().filter(|known| known.reader == self.state.reader)
        else {
            return Ok(0);
        };
        let before = output.summary.questions;
        known.template.answer(&mut self.cursor.rest, &mut self.scratch, output)?;
        let count = output.summary.questions - before;
        if count > 0 {
            self.cursor.line += count * known.lines;
            self.state.questions_end(self.place(), count);
        }
        Ok(count)
    }
}
