//! Answering a chunk of questions: by lookup where there is a full table, and else by search.

mod kept;
mod lookup;
mod queue;
mod searches;
mod sheet;

pub(super) use searches::Searches;

use super::job::Job;
use super::read::{Chunk, Header, Record};
use super::worker::Worker;
use super::write::output::Output;
use super::write::value::Value;
use crate::error::{Error, Result};
use crate::puzzle::Attempt;
use sheet::Sheet;

impl Worker<'_> {
    /// Writes the answers of `chunk`. Those that take a search are only begun: see [`Searches`].
    pub fn answer(
        self,
        chunk: &mut Chunk,
        header: Option<&Header>,
        output: &mut Output,
    ) -> Result<()> {
        let job = self.job;
        job.solver.cancel.check()?;
        if let Some(visit) = job.visit {
            output.summary.questions += chunk.records.len() as u64;
            let visit = |record| visit(record).map_err(|error| placed(error, self.name, record));
            return chunk.records.iter().try_for_each(visit);
        }
        let filled = fill_in_answers(job, output.summary.questions, &mut chunk.records);
        let shape = |record: &Record| record.pair.as_ref().ok().map(|(start, _)| start.shape());
        for run in chunk.records.chunk_by(|a, b| shape(a).is_some() && shape(a) == shape(b)) {
            output.summary.note(run);
            let table = run[0].pair.clone().and_then(|(start, _)| job.table(start.shape()));
            if let Ok(None) = table {
                job.searches.begin(self, run, header, &chunk.fields, output)?;
                continue;
            }
            job.searches.finish(job, output)?;
            let mut sheet = Sheet::new(job, self.name, header, &chunk.fields, output);
            match table {
                Ok(table) => {
                    table.map_or(Ok(()), |table| lookup::answer(table, run, &mut sheet))?
                }
                Err(error) => {
                    run.iter().try_for_each(|record| sheet.fail(record, error.clone()))?
                }
            }
        }
        filled
    }
}

/// Gives each record its answer from the job's file, if it has one. If they run out and that is an
/// error, the records without one are dropped.
fn fill_in_answers(job: &Job, first: u64, records: &mut Vec<Record>) -> Result<()> {
    let Some(file) = &job.answers else { return Ok(()) };
    let filled = file.fill(first, records);
    if filled == records.len() || job.options.allows_missing() {
        return Ok(());
    }
    records.truncate(filled);
    Err(file.shortage())
}

/// `error`, with the file and the line of `record`.
fn placed(error: Error, name: &str, record: &Record) -> Error {
    match error.line().unwrap_or(record.line) {
        0 => error,
        line => error.within(name).at_line(line),
    }
}

/// Reads the answer that came with a question.
#[inline]
fn read_attempt(job: &Job, record: &Record, attempt: &mut Attempt) -> Result<()> {
    let options = job.options;
    let is_null = |moves: &Value| matches!(moves, Value::Json(json) if **json == *b"null");
    let Some(moves) = record.moves.as_ref().filter(|moves| !is_null(moves)) else {
        *attempt = match &record.moves {
            _ if options.allows_missing() => Attempt::missing(),
            Some(_) => Attempt::unreadable("the answer is null"),
            None => {
                let error = Error::input("there are no moves to check");
                return Err(error.hint("put them after a tab, or give {answers=FILE}"));
            }
        };
        return Ok(());
    };
    let text = moves.text();
    // Only a solved board has the empty solution.
    let is_open = || record.pair.as_ref().is_ok_and(|(start, goal)| start != goal);
    if options.is_gradebook && text.trim_ascii().is_empty() && is_open() {
        *attempt = Attempt::missing();
    } else if options.extract {
        *attempt = Attempt::extract(&String::from_utf8_lossy(&text), job.convention());
    } else {
        attempt.read(&text, job.convention());
    }
    Ok(())
}
