//! Joining blocks into one stream of answers.
//!
//! A block is cut wherever a read ended. A thread *attempts* it on a guess: of where its first
//! question begins, and of the reader's state there. The committer then reads the seam before that
//! point for real. If it arrives at just that point in just that state, the attempt stands.
//! Otherwise it reads the whole block itself. So a guess can cost time, but never an answer.

use std::io;
use std::ops::Range;

use memmap2::MmapMut;

use crate::batch::Format;
use crate::batch::read::source::{Claim, Source};
use crate::batch::read::{LONGEST, Reader};
use crate::batch::worker::{State, Worker};
use crate::batch::write::output::Output;
use crate::error::{Error, Result, counted};

/// The bytes of a block that usually suffice to finish the question before it.
const SEAM: usize = 256;
/// An unfinished record longer than this is read again only once it has doubled.
const PATIENCE: usize = 1 << 20;

pub(in crate::batch) struct Block {
    /// Page-aligned. AMD's Zen 3 copies five times slower to just past the source's page offset,
    /// which is where a large `Vec` would begin.
    pub buffer: MmapMut,
    pub number: u64,
    pub offset: u64,
    /// Counted only for a file of answers.
    pub lines_before: u64,
    len: usize,
    is_last: bool,
    failure: Option<io::Error>,
    attempt: Option<Draft>,
    output: Output<'static>,
}

struct Draft {
    answered: Range<usize>,
    before: State,
    after: State,
    /// The number of its first question. It matters only with a file of answers.
    question: u64,
}

/// Where the last commit ended: the ground for guesses.
#[derive(Clone)]
pub(in crate::batch) struct Known {
    state: State,
    questions: u64,
    lines_each: u64,
}

impl Known {
    /// Guesses the number of the question that begins in this line.
    fn question_at(&self, line: u64) -> u64 {
        self.questions + line.saturating_sub(self.state.line).div_ceil(self.lines_each)
    }
}

pub(in crate::batch) fn line_feeds(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

impl Block {
    pub fn new(len: usize) -> Result<Self> {
        let (buffer, output) = (MmapMut::map_anon(len)?, Output::default());
        Ok(Self {
            buffer,
            number: 0,
            offset: 0,
            lines_before: 0,
            len: 0,
            is_last: false,
            failure: None,
            attempt: None,
            output,
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    /// Reads the block, if that is still to be done.
    pub fn fill(&mut self, claim: Option<Claim>) {
        let Some(claim) = claim else { return };
        let read = claim.read(&mut self.buffer);
        (self.len, self.is_last) = *read.as_ref().unwrap_or(&(0, false));
        self.failure = read.err();
    }

    /// Answers what it can on a guess from `known`. Any error just voids the attempt.
    pub fn attempt(&mut self, worker: Worker, known: &Known) {
        let bytes = &self.buffer[..self.len];
        self.output.clear();
        self.attempt = known.state.guess(bytes, self.offset).and_then(|(from, before)| {
            let question = known.question_at(self.lines_before + line_feeds(&bytes[..from]) + 1);
            let mut after = before.clone();
            self.output.summary.questions = question;
            let used = worker.read(&mut after, &bytes[from..], false, &mut self.output).ok()?;
            self.output.summary.questions -= question;
            Some(Draft { answered: from..from + used, before, after, question })
        });
    }
}

pub(in crate::batch) struct Committer<'a, 'b> {
    pub worker: Worker<'a>,
    pub state: State,
    /// The beginning of a question that its block did not finish.
    carry: Vec<u8>,
    /// The length of `carry` when it was last read.
    tried: usize,
    questions_before: u64,
    /// Whether a read may have to wait for the input's writer.
    may_wait: bool,
    output: &'a mut Output<'b>,
    progress: &'a mut (dyn FnMut(u64) + Send),
}

impl<'a, 'b> Committer<'a, 'b> {
    pub fn new(
        worker: Worker<'a>,
        format: Format,
        source: &Source,
        output: &'a mut Output<'b>,
        progress: &'a mut (dyn FnMut(u64) + Send),
    ) -> Self {
        Self {
            worker,
            state: State::new(Reader::open(format, source)),
            carry: Vec::new(),
            tried: 0,
            questions_before: output.summary.questions,
            may_wait: source.len().is_none(),
            output,
            progress,
        }
    }

    pub fn known(&self) -> Known {
        let questions = self.output.summary.questions;
        let own = (questions - self.questions_before).max(1);
        let lines_each = ((self.state.line + own / 2) / own).max(1);
        Known { state: self.state.clone(), questions, lines_each }
    }

    /// Writes the answers of the next block, and says whether that was the last.
    pub fn commit(&mut self, block: &mut Block) -> Result<bool> {
        let job = self.worker.job;
        job.solver.cancel.check()?;
        if let Some(failure) = block.failure.take() {
            self.read_carry(false)?;
            return Err(Error::from(failure).within(self.worker.name));
        }
        let mut rest = &block.buffer[..block.len];
        if let Some(Draft { answered, before, mut after, question }) = block.attempt.take() {
            self.read(&rest[..answered.start])?;
            let lines_matter = job.rows.as_ref().is_some_and(|rows| rows.tells_place());
            let stands = self.carry.is_empty()
                && self.state.reader == before.reader
                && (self.state.line == before.line || !lines_matter)
                && (self.output.summary.questions == question || job.answers.is_none());
            if stands {
                job.searches.finish(job, self.output)?;
                let drift = self.state.line.wrapping_sub(before.line);
                let place = |error: Error| match error.line() {
                    Some(line) => error.at_line(line.wrapping_add(drift)),
                    None => error,
                };
                self.output.errors.extend(block.output.errors.drain(..).map(place));
                self.output.summary.add(&block.output.summary);
                self.output.flush_with(&block.output.bytes)?;
                after.shift_lines(drift, &self.state);
                self.state = after;
            }
            rest = &rest[if stands { answered.end } else { answered.start }..];
        }
        self.read(rest)?;
        if block.is_last {
            self.read_carry(true)?;
            self.match_count()?;
        }
        if let Some(answers) = &job.answers {
            answers.forget(self.output.summary.questions);
        }
        if self.may_wait {
            job.searches.finish(job, self.output)?;
        }
        self.output.flush()?;
        (self.progress)(block.len as u64);
        Ok(block.is_last)
    }

    fn read(&mut self, mut bytes: &[u8]) -> Result<()> {
        if !self.carry.is_empty() {
            let seam = bytes.len().min(SEAM);
            self.extend_carry(&bytes[..seam])?;
            // Once the carried bytes are used up, go on in the block itself and spare a copy.
            let Some(used) = seam.checked_sub(self.carry.len()) else {
                return self.extend_carry(&bytes[seam..]);
            };
            bytes = &bytes[used..];
        }
        let used = self.worker.read(&mut self.state, bytes, false, self.output)?;
        self.carry.clear();
        self.carry.extend_from_slice(&bytes[used..]);
        self.tried = self.carry.len();
        Ok(())
    }

    fn extend_carry(&mut self, bytes: &[u8]) -> Result<()> {
        self.carry.extend_from_slice(bytes);
        let due = self.tried <= PATIENCE || self.carry.len() > LONGEST.min(2 * self.tried);
        if due && !bytes.is_empty() { self.read_carry(false) } else { Ok(()) }
    }

    fn read_carry(&mut self, ended: bool) -> Result<()> {
        let used = self.worker.read(&mut self.state, &self.carry, ended, self.output)?;
        self.carry.drain(..used);
        self.tried = self.carry.len();
        Ok(())
    }

    fn match_count(&self) -> Result<()> {
        let found = self.output.summary.questions - self.questions_before;
        let Some((line, count)) =
            self.state.reader.announced().filter(|&(_, count)| count != found)
        else {
            return Ok(());
        };
        let hint = if count == 2 * found { "if each board is a start, give {goal}" } else { "" };
        let cause =
            format!("this line announces {}, but the file has {found}", counted(count, "question"));
        Err(Error::input(cause).hint(hint).within(self.worker.name).at_line(line))
    }
}
