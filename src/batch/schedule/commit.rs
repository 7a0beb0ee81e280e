//! Joining blocks into one stream of answers.
//!
//! A block is cut wherever a read ended. A thread *drafts* its answers on a guess: of where its
//! first question begins, and of the reader's state there. The committer then reads the bytes before
//! that point for real. If it arrives at just that point in just that state, the draft stands.
//! Otherwise it reads the whole block itself. So a guess can cost time, but never an answer.

use std::io;
use std::ops::Range;

use memmap2::MmapMut;

use crate::batch::job::Job;
use crate::batch::output::Buffer;
use crate::batch::sink::Sink;
use crate::batch::worker::{Position, ReadState, Templates, answer_bytes};
use crate::batch::{Format, Summary};
use crate::error::{Error, Result};
use crate::records::Reader;
use crate::records::source::{Arrival, PendingRead, Source};
use crate::records::stream::Carry;

pub(super) struct Block {
    /// Page-aligned. AMD's Zen 3 copies five times slower to just past the source's page offset,
    /// which is where a large `Vec` would begin.
    pub buffer: MmapMut,
    pub number: u64,
    pub offset: u64,
    /// Counted only if there is a file of answers.
    pub lines_before: u64,
    len: usize,
    is_last: bool,
    read_error: Option<io::Error>,
    draft: Option<Draft>,
    /// The draft's answers. The memory is reused for the next draft.
    answers: Buffer,
}

struct Draft {
    /// The bytes of the block that it answers.
    answered: Range<usize>,
    /// The guess for the beginning of those, and what follows from it for their end.
    before: ReadState,
    after: ReadState,
    /// The guessed number of its first question. It matters only with a file of answers.
    first_question: u64,
}

/// Where the last commit ended. Guesses start from here.
#[derive(Clone)]
pub(super) struct Checkpoint {
    state: ReadState,
    questions: u64,
    lines_per_question: u64,
}

impl Checkpoint {
    /// Guesses where a question begins in `bytes`, which lie at `offset`, and the state there.
    /// It assumes that questions keep the length of the last one, which tells starts from goals.
    fn guess(&self, bytes: &[u8], offset: u64) -> Option<(usize, ReadState)> {
        let ReadState { question_end: last, question_len, .. } = self.state;
        let questions = (offset + 1 - last.offset).div_ceil(question_len.offset);
        let likeliest = (last.offset + questions * question_len.offset - offset) as usize;
        let (from, reader) = self.state.reader.guess(bytes, likeliest)?;
        let position = Position {
            offset: offset + from as u64,
            line: last.line + questions * question_len.line,
        };
        Some((from, ReadState { reader, position, question_end: position, question_len }))
    }

    /// Guesses the number of the question that begins in this line.
    fn question_at(&self, line: u64) -> u64 {
        let lines = line.saturating_sub(self.state.position.line);
        self.questions + lines.div_ceil(self.lines_per_question)
    }
}

pub(super) fn count_line_feeds(bytes: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', bytes).count() as u64
}

impl Block {
    pub fn new(len: usize) -> Result<Self> {
        Ok(Self {
            buffer: MmapMut::map_anon(len)?,
            number: 0,
            offset: 0,
            lines_before: 0,
            len: 0,
            is_last: false,
            read_error: None,
            draft: None,
            answers: Buffer::default(),
        })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    pub fn finish_read(&mut self, read: PendingRead) {
        let read = read.finish(&mut self.buffer);
        (self.len, self.is_last) = *read.as_ref().unwrap_or(&(0, false));
        self.read_error = read.err();
    }

    /// Answers what it can on a guess. If anything goes wrong there is simply no draft, and the
    /// committer meets the same problem in its turn.
    pub fn draft<'j>(
        &mut self,
        job: &'j Job<'j>,
        name: &str,
        checkpoint: &Checkpoint,
        templates: &mut Templates<'j>,
    ) {
        let bytes = &self.buffer[..self.len];
        let Some((from, before)) = checkpoint.guess(bytes, self.offset) else { return };
        let first_question =
            checkpoint.question_at(self.lines_before + count_line_feeds(&bytes[..from]) + 1);
        let mut answers = std::mem::take(&mut self.answers);
        answers.bytes.clear();
        answers.errors.clear();
        answers.summary = Summary { questions: first_question, ..Summary::default() };

        let (mut sink, mut after) = (Sink::draft(job, answers), before.clone());
        let used = answer_bytes(name, &mut after, &bytes[from..], false, templates, &mut sink);
        let used = used.ok().filter(|_| !sink.is_abandoned());
        self.draft =
            used.map(|used| Draft { answered: from..from + used, before, after, first_question });
        self.answers = sink.into_buffer();
        self.answers.summary.questions -= first_question;
    }
}

/// Takes the blocks of one input in order, and sends their answers to the sink.
pub(super) struct Committer<'a, 'j> {
    pub name: &'a str,
    pub sink: &'a mut Sink<'j>,
    state: ReadState,
    carry: Carry,
    templates: Templates<'j>,
    /// The questions of earlier inputs.
    questions_before: u64,
    /// Whether a read may have to wait for the input's writer.
    is_stream: bool,
}

impl<'a, 'j> Committer<'a, 'j> {
    pub fn new(name: &'a str, format: Format, source: &Source, sink: &'a mut Sink<'j>) -> Self {
        Self {
            name,
            state: ReadState::new(Reader::new(format, source)),
            carry: Carry::default(),
            templates: Templates::default(),
            questions_before: sink.questions(),
            is_stream: !matches!(source.arrival(), Arrival::File { .. }),
            sink,
        }
    }

    /// Whether a question has been read, so that there is something to base a guess on.
    pub fn can_guess(&self) -> bool {
        self.state.question_len.offset > 0
    }

    pub fn checkpoint(&self) -> Checkpoint {
        let questions = self.sink.questions();
        let own = (questions - self.questions_before).max(1);
        let lines_per_question = ((self.state.position.line + own / 2) / own).max(1);
        Checkpoint { state: self.state.clone(), questions, lines_per_question }
    }

    /// Writes the answers of the next block. Returns whether that was the last block.
    pub fn commit(&mut self, block: &mut Block) -> Result<bool> {
        let job = self.sink.job();
        job.solver.monitor.check()?;
        if let Some(error) = block.read_error.take() {
            self.read_carry(false)?;
            return Err(Error::from(error).within(self.name));
        }
        let mut done = 0;
        if let Some(draft) = block.draft.take() {
            done = draft.answered.start;
            self.read(&block.bytes()[..done])?;
            if self.confirms(&draft) {
                done = draft.answered.end;
                self.accept(draft, &mut block.answers)?;
            }
        }
        self.read(&block.bytes()[done..])?;
        if block.is_last {
            self.read_carry(true)?;
            let found = self.sink.questions() - self.questions_before;
            self.state.reader.check_count(found).map_err(|error| error.within(self.name))?;
        }
        if let Some(answers) = &job.answers {
            answers.forget(self.sink.questions());
        }
        // The stream's writer may wait for these answers before it sends more.
        if self.is_stream {
            self.sink.wait_for_searches()?;
        }
        self.sink.flush()?;
        job.solver.monitor.advance(block.len / job.passes);
        Ok(block.is_last)
    }

    /// Whether the guess was right, in everything that the answers depend on.
    fn confirms(&self, Draft { before, first_question, .. }: &Draft) -> bool {
        let job = self.sink.job();
        let writes_lines = job.rows.as_ref().is_some_and(|rows| rows.writes_place);
        self.carry.is_empty()
            && self.state.reader == before.reader
            && (!writes_lines || self.state.position.line == before.position.line)
            && (job.answers.is_none() || self.sink.questions() == *first_question)
    }

    /// Writes a draft's answers, and moves to its end. Its line numbers may all be off by the same
    /// amount, which is corrected here.
    fn accept(
        &mut self,
        Draft { before, mut after, .. }: Draft,
        answers: &mut Buffer,
    ) -> Result<()> {
        let drift = self.state.position.line.wrapping_sub(before.position.line);
        let output = self.sink.output()?;
        output.buffer.errors.extend(answers.errors.drain(..).map(|error| match error.line() {
            Some(line) => error.at_line(line.wrapping_add(drift)),
            None => error,
        }));
        output.buffer.summary.add(&answers.summary);
        output.flush_with(&answers.bytes)?;

        after.position.line = after.position.line.wrapping_add(drift);
        after.question_end.line = after.question_end.line.wrapping_add(drift);
        // A draft without a whole question knows less about the last one than the committer does.
        if after.question_end.offset == self.state.position.offset {
            after.question_end = self.state.question_end;
            after.question_len = self.state.question_len;
        }
        self.state = after;
        Ok(())
    }

    fn read(&mut self, bytes: &[u8]) -> Result<()> {
        let Self { name, state, sink, carry, templates, .. } = self;
        carry.feed(bytes, &mut |bytes, ended| {
            answer_bytes(name, state, bytes, ended, templates, sink)
        })
    }

    fn read_carry(&mut self, ended: bool) -> Result<()> {
        let Self { name, state, sink, carry, templates, .. } = self;
        carry.offer(ended, &mut |bytes, ended| {
            answer_bytes(name, state, bytes, ended, templates, sink)
        })
    }
}
