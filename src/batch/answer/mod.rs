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
use crate::solver::Attempt;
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
        let filled = job.answers.as_ref().map_or(Ok(()), |file| file.fill(&mut chunk.records));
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
    let Some(moves) = &record.moves else {
        return Err(Error::input("there are no moves to check")
            .cure("put them after a tab, or give {answers=FILE}"));
    };
    attempt.read(&moves.text(), job.convention());
    // `null` is no answer, not the empty one.
    if matches!(moves, Value::Json(json) if **json == *b"null") {
        attempt.refuse("the answer is null");
    }
    Ok(())
}
