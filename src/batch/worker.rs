//! From bytes to answers: read a chunk of records, answer it, and try a template on what follows.

use super::fast::bulk;
use super::fast::template::{Scratch, Template};
use super::sink::Sink;
use crate::error::Result;
use crate::puzzle::{Board, PartialGoal, Shape};
use crate::records::outline::Example;
use crate::records::{Chunk, Cursor, Halt, Origin, Reader, Record, Step};

/// The most records that are read before they are answered together.
const CHUNK_LEN: usize = 256;
/// A template pays for itself once it has answered this many questions.
const MIN_TEMPLATE_RUN: u64 = 8;

/// Answers pairs that need no reading.
pub(super) fn answer_pairs(
    pairs: impl Iterator<Item = Result<(Board, Board)>>,
    sink: &mut Sink,
) -> Result<()> {
    let (mut pairs, mut records) = (pairs.fuse(), Vec::new());
    loop {
        records.clear();
        records.extend(pairs.by_ref().take(CHUNK_LEN).map(Record::from_boards));
        if records.is_empty() {
            return Ok(());
        }
        answer_chunk(Origin::NONE, &mut records, sink)?;
    }
}

fn answer_chunk(origin: Origin, mut records: &mut [Record], sink: &mut Sink) -> Result<()> {
    sink.job().solver.monitor.check()?;
    if sink.job().answers.is_none() {
        return answer_records(origin, records, sink);
    }
    while !records.is_empty() && !sink.is_abandoned() {
        let filled = sink.fill_in_moves(records)?;
        let (ready, rest) = records.split_at_mut(filled);
        answer_records(origin, ready, sink)?;
        // Free the moves now, since they may be long.
        ready.iter_mut().for_each(|record| record.moves = None);
        records = rest;
    }
    Ok(())
}

/// Looks up each record's answer, or has it searched.
fn answer_records(origin: Origin, records: &[Record], sink: &mut Sink) -> Result<()> {
    let job = sink.job();
    for run in records.chunk_by(|a, b| kind(a).is_some_and(|own| Some(own) == kind(b))) {
        sink.count_questions(run);
        // The general path reports an invalid record, and a table that cannot be used.
        match kind(&run[0]) {
            Some((shape, None)) => match job.plan.table(job.solver, shape) {
                Ok(None) => sink.search(origin, run)?,
                Ok(Some(table)) => bulk::answer(table, origin, run, sink.output()?)?,
                Err(_) => sink.output()?.answer_each(origin, run)?,
            },
            Some((_, Some(goal))) if job.solver.has_table_for(goal) => {
                bulk::answer_partial(goal, origin, run, sink.output()?)?
            }
            Some(_) => sink.search(origin, run)?,
            None => sink.output()?.answer_each(origin, run)?,
        }
    }
    Ok(())
}

/// What the valid records have in common that are answered together: their shape, and any partial goal.
#[inline]
fn kind<'a>(record: &'a Record) -> Option<(Shape, Option<&'a PartialGoal>)> {
    record.pair.as_ref().ok().map(|(start, goal)| (start.shape(), goal.partial()))
}

/// How far an input has been read, and the reader's state there.
#[derive(Clone, Debug)]
pub(super) struct ReadState {
    pub reader: Reader,
    pub position: Position,
    /// Where the last question ended, and the mean length of the last few. Guesses are based on these.
    pub question_end: Position,
    pub question_len: Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Position {
    pub offset: u64,
    pub line: u64,
}

impl ReadState {
    pub fn new(reader: Reader) -> Self {
        let start = Position { offset: 0, line: 1 };
        Self { reader, position: start, question_end: start, question_len: Position::default() }
    }

    /// Notes that `count` more questions have been read, up to `end`.
    fn end_questions(&mut self, count: u64, end: Position) {
        let last = self.question_end;
        self.question_len = Position {
            offset: (end.offset - last.offset) / count,
            line: (end.line - last.line) / count,
        };
        self.question_end = end;
    }
}

/// Answers every whole question at the front of `bytes`, and returns how many bytes those were.
/// `name` is the name of the input, and `ended` says whether it ends with these bytes.
pub(super) fn answer_bytes<'j>(
    name: &str,
    state: &mut ReadState,
    bytes: &[u8],
    ended: bool,
    templates: &mut Templates<'j>,
    sink: &mut Sink<'j>,
) -> Result<usize> {
    let cursor = Cursor { rest: bytes, line: state.position.line, ended };
    let end = state.position.offset + bytes.len() as u64;
    let mut worker = Worker { name, state, cursor, end, sink, templates };
    worker.run()?;
    worker.state.position = worker.position();
    Ok(bytes.len() - worker.cursor.rest.len())
}

struct Worker<'a, 'w, 'j> {
    name: &'w str,
    state: &'w mut ReadState,
    cursor: Cursor<'a>,
    /// The offset in the input at which the cursor's bytes end.
    end: u64,
    sink: &'w mut Sink<'j>,
    templates: &'w mut Templates<'j>,
}

/// What a thread keeps from one block of an input to the next.
#[derive(Default)]
pub(super) struct Templates<'j> {
    learned: Option<Learned<'j>>,
    scratch: Option<Scratch>,
}

/// A template, with the reader state that it holds for and the lines in each of its questions.
struct Learned<'j> {
    template: Template<'j>,
    reader: Reader,
    lines: u64,
}

/// Where a question began: just after the one before it, and at its own first byte.
#[derive(Clone, Copy)]
struct QuestionStart<'a> {
    text: Cursor<'a>,
    record: Cursor<'a>,
}

impl<'a, 'j> Worker<'a, '_, 'j> {
    fn position(&self) -> Position {
        Position { offset: self.end - self.cursor.rest.len() as u64, line: self.cursor.line }
    }

    fn run(&mut self) -> Result<()> {
        let uses_templates = self.sink.job().fast_paths.wants_only_distance;
        let (mut chunk, mut len) = (Chunk::default(), if uses_templates { 1 } else { CHUNK_LEN });
        self.apply_template()?;
        while !self.sink.is_abandoned() {
            chunk.clear();
            let bytes_left = self.cursor.rest.len();
            let read = self.read_chunk(len, &mut chunk);
            self.sink.chunk_bytes = bytes_left.saturating_sub(self.cursor.rest.len());
            let origin =
                Origin { name: self.name, header: self.state.reader.header(), spans: &chunk.spans };
            answer_chunk(origin, &mut chunk.records, self.sink)?;
            let matched = match read {
                Err(Halt::Fatal(error)) => return Err(error.within(self.name)),
                Err(Halt::NeedMore) => break,
                Ok(last) if uses_templates => self.answer_alike(last, &chunk)?,
                Ok(_) => 0,
            };
            // While templates do not fit, try them less and less often.
            len = if matched >= MIN_TEMPLATE_RUN { 1 } else { CHUNK_LEN.min(2 * len) };
        }
        Ok(())
    }

    /// Reads `len` records. Returns where the last one began, if reading it left the reader's state
    /// unchanged, so that another like it would be read in the same way.
    fn read_chunk(
        &mut self,
        len: usize,
        chunk: &mut Chunk<'a>,
    ) -> Result<Option<QuestionStart<'a>>, Halt> {
        self.read_until(len - 1, chunk)?;
        let (text, reader_before) = (self.cursor, self.state.reader.clone());
        let record = self.read_until(len, chunk)?;
        Ok((self.state.reader == reader_before).then_some(QuestionStart { text, record }))
    }

    /// Reads until the chunk has `len` records. Returns where the reader's last step began.
    fn read_until(&mut self, len: usize, chunk: &mut Chunk<'a>) -> Result<Cursor<'a>, Halt> {
        let (job, mut start) = (self.sink.job(), self.cursor);
        chunk.limit = len;
        while chunk.records.len() < len {
            let before = chunk.records.len();
            start = self.cursor;
            match self.state.reader.next(&job.settings, &mut self.cursor, chunk)? {
                Step::Record => {
                    self.state.end_questions((chunk.records.len() - before) as u64, self.position())
                }
                Step::Header => self.write_header().map_err(Halt::Fatal)?,
                Step::Skipped => {}
            }
        }
        Ok(start)
    }

    fn write_header(&mut self) -> Result<()> {
        if let (Some(rows), Some(header)) = (&self.sink.job().rows, self.state.reader.header()) {
            rows.write_header(header, &mut self.sink.output()?.buffer.bytes);
        }
        Ok(())
    }

    /// Answers the questions ahead for as long as they fit a template, and returns how many did.
    fn answer_alike(&mut self, last: Option<QuestionStart>, chunk: &Chunk) -> Result<u64> {
        // After one odd question, the old template is more likely to fit than a new one.
        let matched = self.apply_template()?;
        if matched == 0
            && let Some(learned) = last.and_then(|last| self.learn_template(last, chunk))
        {
            self.templates.learned = Some(learned);
            return self.apply_template();
        }
        Ok(matched)
    }

    fn learn_template(&self, start: QuestionStart, chunk: &Chunk) -> Option<Learned<'j>> {
        let (reader, record, text) = (&self.state.reader, chunk.records.last()?, start.text.rest);
        let origin = Origin { name: self.name, header: reader.header(), spans: &chunk.spans };
        let example = Example {
            reader,
            text: &text[..text.len() - self.cursor.rest.len()],
            record_start: text.len() - start.record.rest.len(),
            fields: origin.fields(record),
            pair: record.boards().ok()?,
        };
        let template = Template::new(self.sink.job(), &example, origin, record)?;
        Some(Learned {
            template,
            reader: reader.clone(),
            lines: self.cursor.line - start.text.line,
        })
    }

    fn apply_template(&mut self) -> Result<u64> {
        let Templates { learned, scratch } = self.templates;
        let Some(learned) = learned else { return Ok(0) };
        // Asking for the output would wait for the searches, even if no question fits.
        if learned.reader != self.state.reader || self.sink.has_pending_searches() {
            return Ok(0);
        }
        let before = self.sink.questions();
        learned.template.answer(&mut self.cursor.rest, scratch, self.sink.output()?)?;
        let count = self.sink.questions() - before;
        if count > 0 {
            self.cursor.line += count * learned.lines;
            self.state.end_questions(count, self.position());
        }
        Ok(count)
    }
}
