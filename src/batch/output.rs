//! Turning answers and errors into bytes, and writing those out.

use std::io::Write;

use super::job::Job;
use super::summary::Summary;
use crate::answer::{Answer, Solved, Task, ValueRef};
use crate::error::{Error, Result};
use crate::puzzle::Distance;
use crate::records::write::ChunkWriter;
use crate::records::{Origin, Record};

/// The bytes that are written at a time: few enough to be in the cache still.
const WRITE_LEN: usize = 1 << 17;
/// The most bytes that a draft may hold.
const MAX_DRAFT_LEN: usize = 4 << 20;
/// The most errors that wait to be reported.
const MAX_ERRORS: usize = 1 << 10;

/// The caller's writer, and its callback for bad questions.
pub(super) struct Destination<'a> {
    pub writer: &'a mut (dyn Write + Send),
    pub on_error: &'a mut (dyn FnMut(&Error) + Send),
}

impl Destination<'_> {
    pub fn reborrow(&mut self) -> Destination<'_> {
        Destination { writer: self.writer, on_error: self.on_error }
    }

    pub fn write(&mut self, pieces: &[&[u8]]) -> Result<()> {
        let written = pieces.iter().try_for_each(|piece| self.writer.write_all(piece));
        let flushed = written.and_then(|()| self.writer.flush());
        flushed.map_err(|error| Error::from(error).within("cannot write the answers"))
    }
}

pub(super) enum Mode<'a> {
    /// The answers are the next ones of the run, and are written out.
    Final(Destination<'a>),
    /// The answers rest on a guess, and are only collected. See [`schedule`](super::schedule).
    Draft,
    /// A draft that grew too large or needed a search. Its answers are thrown away.
    Abandoned,
}

/// Answers that have not been written out yet, and the totals of all so far.
#[derive(Default)]
pub(super) struct Buffer {
    pub bytes: Vec<u8>,
    pub errors: Vec<Error>,
    pub summary: Summary,
}

pub(super) struct Output<'a> {
    pub job: &'a Job<'a>,
    pub buffer: Buffer,
    pub mode: Mode<'a>,
}

impl<'a> Output<'a> {
    /// Prepares to write the answers to some records of one chunk.
    pub fn printer<'p>(&'p mut self, origin: Origin<'p>) -> Printer<'p, 'a> {
        let rows = self.job.rows.as_ref().map(|rows| ChunkWriter::new(rows, origin));
        Printer { output: self, name: origin.name, rows }
    }

    /// Answers the records one by one, on the general path.
    pub fn answer_each(&mut self, origin: Origin, records: &[Record]) -> Result<()> {
        let (job, mut printer) = (self.job, self.printer(origin));
        records.iter().try_for_each(|record| printer.print(record, job.answer(record)))
    }

    /// Counts the unread rest of an input as one invalid question.
    pub fn skip_input(&mut self, error: Error) {
        self.buffer.summary.questions += 1;
        self.report(error);
    }

    fn report(&mut self, error: Error) {
        self.buffer.summary.errors += 1;
        self.buffer.errors.push(error);
    }

    /// Keeps memory bounded.
    #[inline]
    pub fn flush_if_full(&mut self) -> Result<()> {
        let Buffer { bytes, errors, .. } = &self.buffer;
        let exceeds = |max_len| bytes.len() > max_len || errors.len() > MAX_ERRORS;
        match self.mode {
            Mode::Final(_) if exceeds(WRITE_LEN) => return self.flush_with(&[]),
            Mode::Draft | Mode::Abandoned if exceeds(MAX_DRAFT_LEN) => self.abandon(),
            _ => {}
        }
        Ok(())
    }

    /// Gives up a draft. Its block will be answered again when its turn comes.
    pub fn abandon(&mut self) {
        self.mode = Mode::Abandoned;
        self.buffer.bytes.clear();
        self.buffer.errors.clear();
    }

    /// Writes out the buffer and then `more`, and reports the errors so far. A draft keeps them.
    pub fn flush_with(&mut self, more: &[u8]) -> Result<()> {
        let Mode::Final(destination) = &mut self.mode else { return Ok(()) };
        let written = destination.write(&[&self.buffer.bytes, more]);
        self.buffer.bytes.clear();
        self.buffer.errors.drain(..).for_each(|error| (destination.on_error)(&error));
        written
    }
}

/// Writes answers as lines of text, or as rows.
pub(super) struct Printer<'p, 'a> {
    output: &'p mut Output<'a>,
    /// The name of the records' input.
    name: &'p str,
    /// `None` for text.
    rows: Option<ChunkWriter<'p>>,
}

impl Printer<'_, '_> {
    /// Writes the answer to `record`. If there is none, this marks its place or ends the run.
    #[inline]
    pub fn print(&mut self, record: &Record, answer: Result<Answer>) -> Result<()> {
        if let Err(error) = answer.and_then(|answer| self.write_answer(record, &answer)) {
            self.write_error(record, error)?;
        }
        let Job { plan, options, .. } = self.output.job;
        let draws = matches!(plan.task, Task::Solve | Task::Check) && options.show.is_some();
        let takes_several_lines = plan.lists_all || draws;
        if takes_several_lines && self.rows.is_none() {
            self.output.buffer.bytes.push(b'\n');
        }
        self.output.flush_if_full()
    }

    /// Like [`print`](Self::print), where the only field is a distance from a table.
    #[inline]
    pub fn print_distance(&mut self, record: &Record, distance: Distance) -> Result<()> {
        let Some(rows) = &mut self.rows else {
            return self.print(record, Ok(Answer::Solved(distance.into())));
        };
        let number = |_| ValueRef::Number(distance.lower().into());
        if let Err(error) = rows.write(record, number, &mut self.output.buffer.bytes) {
            self.write_error(record, error)?;
        }
        self.output.flush_if_full()
    }

    #[inline]
    fn write_answer(&mut self, record: &Record, answer: &Answer) -> Result<()> {
        self.write_fields(record, answer)?;
        let Output { job, buffer, .. } = self.output;
        match answer {
            Answer::Graded(grade) => buffer.summary.count_grade(grade),
            Answer::Counted(..) => {}
            Answer::Solved(solved) => {
                buffer.summary.unproved += u64::from(solved.distance.number().is_none());
                if job.plan.lists_all {
                    self.write_other_solutions(record, solved)?;
                }
            }
        }
        Ok(())
    }

    fn write_other_solutions(&mut self, record: &Record, first: &Solved) -> Result<()> {
        let job = self.output.job;
        for moves in first.routes.iter().flat_map(|routes| routes.iter()).skip(1) {
            job.solver.monitor.check()?;
            self.output.flush_if_full()?;
            if matches!(self.output.mode, Mode::Abandoned) {
                break;
            }
            if job.options.show.is_some() {
                self.output.buffer.bytes.push(b'\n');
            }
            let (moves, best_moves) = (Some(moves?.into()), first.best_moves.clone());
            let other = Solved { moves, best_moves, routes: None, ..*first };
            self.write_fields(record, &Answer::Solved(other))?;
        }
        Ok(())
    }

    /// Writes one line or row, and any drawing.
    #[inline]
    fn write_fields(&mut self, record: &Record, answer: &Answer) -> Result<()> {
        let (plan, out) = (&self.output.job.plan, &mut self.output.buffer.bytes);
        let (start, _) = record.pair.as_ref().map_err(Error::clone)?;
        let value = |at: usize| plan.value(answer, plan.fields[at], start);
        if let Some(rows) = &mut self.rows {
            return rows.write(record, value, out);
        }
        for at in 0..plan.fields.len() {
            if at > 0 {
                out.push(b' ');
            }
            value(at).write_word(out);
        }
        out.push(b'\n');
        if let Some(screen) = self.output.job.options.show
            && let Some((moves, wasted)) = answer.moves_to_draw()
        {
            crate::picture::draw(start, moves, wasted, &plan.style, screen, out)?;
        }
        Ok(())
    }

    /// With `keep_going`, writes a mark in place of the answer. Otherwise it returns the error.
    #[cold]
    fn write_error(&mut self, record: &Record, error: Error) -> Result<()> {
        if !error.is_about_question() {
            return Err(error);
        }
        let (job, out) = (self.output.job, &mut self.output.buffer.bytes);
        let error = job.options.reword(record.locate(error, self.name));
        match &self.rows {
            _ if !job.settings.keep_going() => return Err(error),
            Some(rows) => rows.write_error(record, &error, out)?,
            None => out.extend_from_slice(b"error\n"),
        }
        self.output.report(error);
        Ok(())
    }
}
