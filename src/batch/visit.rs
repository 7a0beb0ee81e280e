//! Reading questions without answering them.

use std::io;
use std::sync::{Mutex, PoisonError};

use super::job::Job;
use super::read::Record;
use super::write::output::Output;
use super::write::value::Value;
use super::{Batch, Input, schedule};
use crate::error::{Error, Result};
use crate::puzzle::Board;

type Visit<'a> = dyn FnMut(&Board, &Board, Option<&[u8]>) -> Result<()> + Send + 'a;

impl Batch<'_> {
    /// Gives `visit` each start and goal in order, with any text in the place of moves. A bad
    /// record, or an error of `visit`, ends the run.
    pub(super) fn visit(
        self,
        inputs: Vec<Input>,
        reads_moves: bool,
        visit: &mut Visit,
    ) -> Result<()> {
        let (mut on_progress, mut bytes_done) = (self.on_progress, 0);
        let mut progress = |len| {
            bytes_done += len;
            on_progress.iter_mut().for_each(|tell| tell(bytes_done));
        };
        let job = Job::new(&self.options, &self.solver, &inputs, reads_moves)?;
        each_record(job, inputs, &mut progress, |record| {
            let (start, goal) = record.pair.as_ref().map_err(Error::clone)?;
            visit(start, goal, record.moves.as_ref().map(Value::text).as_deref())
        })
    }
}

/// Gives `visit` each record in order, good or bad.
pub(super) fn each_record(
    job: Job,
    inputs: Vec<Input>,
    progress: &mut (dyn FnMut(u64) + Send),
    visit: impl FnMut(&Record) -> Result<()> + Send,
) -> Result<()> {
    let visit = Mutex::new(visit);
    let visit = |record: &Record| visit.lock().unwrap_or_else(PoisonError::into_inner)(record);
    let job = Job { visit: Some(&visit), ..job };
    schedule::run(&job, inputs, &mut Output::to(&mut io::sink(), None), progress)
}
