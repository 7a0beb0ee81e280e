//! The one place where answers go, which keeps them in the order of their questions.
//!
//! Searches run in the background while reading goes on. The only way to write anything else is
//! through [`Sink::output`], which waits for them first.

use super::job::Job;
use super::output::{Buffer, Destination, Mode, Output};
use super::searches::Searches;
use super::summary::Summary;
use crate::error::Result;
use crate::records::{Origin, Record};
use crate::sys::threads;

pub(super) struct Sink<'a> {
    output: Output<'a>,
    /// Started when the first question needs a search.
    searches: Option<Searches>,
    questions_searched: u64,
    /// The size in the input of the records that are being answered, until a monitor is told of it.
    pub chunk_bytes: usize,
}

impl<'a> Sink<'a> {
    pub fn new(job: &'a Job<'a>, destination: Destination<'a>) -> Self {
        Self::with_output(Output { job, buffer: Buffer::default(), mode: Mode::Final(destination) })
    }

    /// A sink that only collects answers in `buffer`. See [`Mode::Draft`].
    pub fn draft(job: &'a Job<'a>, buffer: Buffer) -> Self {
        Self::with_output(Output { job, buffer, mode: Mode::Draft })
    }

    fn with_output(output: Output<'a>) -> Self {
        Self { output, searches: None, questions_searched: 0, chunk_bytes: 0 }
    }

    pub fn job(&self) -> &'a Job<'a> {
        self.output.job
    }

    pub fn is_abandoned(&self) -> bool {
        matches!(self.output.mode, Mode::Abandoned)
    }

    /// The number of questions so far, including those that are still being searched.
    pub fn questions(&self) -> u64 {
        self.output.buffer.summary.questions
    }

    pub fn questions_searched(&self) -> u64 {
        self.questions_searched
    }

    pub fn count_questions(&mut self, records: &[Record]) {
        self.output.buffer.summary.count_questions(records);
    }

    /// Gives the next `records` their moves from the file of answers, if there is one. Returns how
    /// many are now ready to be graded. A draft that is too far ahead gets none, and is abandoned.
    pub fn fill_in_moves(&mut self, records: &mut [Record]) -> Result<usize> {
        let job = self.job();
        let Some(file) = &job.answers else { return Ok(records.len()) };
        if matches!(self.output.mode, Mode::Final(_)) {
            file.forget(self.questions());
        }
        match file.fill(self.questions(), records) {
            Some(0) => {
                self.output.abandon();
                Ok(0)
            }
            Some(filled) => Ok(filled),
            None if job.settings.allows_missing_moves => Ok(records.len()),
            None => Err(file.too_few()),
        }
    }

    pub fn has_pending_searches(&self) -> bool {
        self.searches.as_ref().is_some_and(|searches| !searches.is_empty())
    }

    /// The output, once the answers of all searches so far are in it.
    #[inline]
    pub fn output(&mut self) -> Result<&mut Output<'a>> {
        self.wait_for_searches()?;
        Ok(&mut self.output)
    }

    /// Starts a search for each record. Their answers may be written later.
    pub fn search(&mut self, origin: Origin, records: &[Record]) -> Result<()> {
        // A guess is not worth a search, which may take long.
        if !matches!(self.output.mode, Mode::Final(_)) {
            self.output.abandon();
            return Ok(());
        }
        self.questions_searched += records.len() as u64;
        self.flush()?;
        let job = self.job();
        job.solver.monitor.add_questions(records.len(), std::mem::take(&mut self.chunk_bytes));
        if self.searches.is_none() && threads::count(job.solver.threads) == 1 {
            return records.iter().try_for_each(|record| {
                job.solver.monitor.check()?;
                self.output.printer(origin).print(record, job.answer(record))?;
                job.solver.monitor.add_answer();
                self.flush()
            });
        }
        // If this fails, dropping the searches cancels them.
        let mut searches = self.searches.take().map_or_else(|| Searches::new(job), Ok)?;
        searches.start(origin, records, &mut self.output)?;
        self.searches = Some(searches);
        Ok(())
    }

    /// Waits for every search that has been started, and writes its answer.
    #[inline]
    pub fn wait_for_searches(&mut self) -> Result<()> {
        if let Some(mut searches) = self.searches.take_if(|searches| !searches.is_empty()) {
            searches.write_all_but(0, &mut self.output)?;
            self.searches = Some(searches);
        }
        Ok(())
    }

    /// Writes out the answers that are ready.
    pub fn flush(&mut self) -> Result<()> {
        self.output.flush_with(&[])
    }

    pub fn into_buffer(self) -> Buffer {
        self.output.buffer
    }

    pub fn into_summary(self) -> Summary {
        self.output.buffer.summary
    }
}
