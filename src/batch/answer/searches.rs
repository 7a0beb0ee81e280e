//! Answers by search: read in order, searched on all threads, and written in order when ready.
//!
//! One pool serves the whole run, and the reader goes on meanwhile, into the next file too. So
//! whoever writes anything else, or waits for input, must first call [`Searches::finish`].

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::kept::Kept;
use super::queue::Queue;
use super::read_attempt;
use super::sheet::Sheet;
use crate::batch::Task;
use crate::batch::job::Job;
use crate::batch::read::{Field as RawField, Header, Record};
use crate::batch::worker::Worker;
use crate::batch::write::output::Output;
use crate::error::Result;
use crate::grade::{Assessment, DistanceCache, Wanted};
use crate::puzzle::{Attempt, Distance};
use crate::puzzle::{Board, Order};
use crate::request::{Field, Finding};
use crate::search::{Cancel, astar};
use crate::solver::Solver;
use crate::sys::threads;

/// The questions under way for each thread: enough that one slow search leaves no thread idle.
const AHEAD: usize = 256;

/// The searches of a run.
#[derive(Default)]
pub(in crate::batch) struct Searches {
    running: Mutex<Option<Running>>,
    are_begun: AtomicBool,
    memo: Arc<DistanceCache>,
}

struct Running {
    queue: Queue<Kept, Result<Answer>>,
    most: usize,
    searcher: Arc<Searcher>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.searcher.solver.cancel.cancel();
    }
}

/// What a search needs of its job.
struct Searcher {
    solver: Solver,
    task: Task,
    allows_unproved: bool,
    order: Order,
    fields: Vec<Field>,
    memo: Option<Arc<DistanceCache>>,
}

enum Answer {
    Distance(Distance),
    Finding(Finding),
    /// With whether the moves would solve the board under the other convention.
    Grade(Assessment, Attempt, bool),
}

impl Searches {
    /// Whether any were begun since the last call.
    pub fn were_begun(&self) -> bool {
        self.are_begun.swap(false, Relaxed)
    }

    fn lock(&self) -> MutexGuard<'_, Option<Running>> {
        self.running.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Begins a search for each record, and writes the answers that are ready.
    pub(super) fn begin(
        &self,
        Worker { job, name }: Worker,
        run: &[Record],
        header: Option<&Header>,
        fields: &[RawField],
        output: &mut Output,
    ) -> Result<()> {
        // A block that is read on a guess has no writer, so it ends here and searches nothing.
        output.flush()?;
        self.are_begun.store(true, Relaxed);
        if job.searches_in_place() {
            let searcher = Searcher::new(job, job.solver.clone());
            return run.iter().try_for_each(|record| {
                let answer = question(job, record).and_then(|asked| searcher.answer(asked));
                write(Sheet::new(job, name, header, fields, output), record, answer)?;
                output.flush()
            });
        }
        let mut slot = self.lock();
        let mut running = slot.take().map_or_else(|| Running::new(job), Ok)?;
        for record in run {
            let (asked, searcher) = (question(job, record), running.searcher.clone());
            let kept = Kept::new(name, header, record, fields);
            running.queue.push(kept, move || searcher.answer(asked?));
            if running.queue.len() >= running.most {
                running.write_all_but(running.most * 3 / 4, job, output)?;
            }
        }
        running.write_ready(job, output)?;
        *slot = Some(running);
        Ok(())
    }

    /// Waits for every search that was begun, and writes its answer. An error ends them all.
    pub fn finish(&self, job: &Job, output: &mut Output) -> Result<()> {
        let mut slot = self.lock();
        if slot.as_ref().is_none_or(|running| running.queue.len() == 0) {
            return Ok(());
        }
        output.flush()?;
        let outcome = slot.iter_mut().try_for_each(|running| running.write_all_but(0, job, output));
        outcome.inspect_err(|_| *slot = None)
    }
}

impl Running {
    fn new(job: &Job) -> Result<Self> {
        let pool = threads::pool(job.options.threads)?;
        let most = AHEAD * pool.current_num_threads();
        // With a switch of their own, the searches can be ended when the run fails.
        let searcher = Searcher::new(job, job.solver.clone().cancel(Cancel::new()));
        Ok(Self { queue: Queue::new(pool), most, searcher: Arc::new(searcher) })
    }

    fn write_all_but(&mut self, left: usize, job: &Job, output: &mut Output) -> Result<()> {
        while self.queue.len() > left {
            job.solver.cancel.check()?;
            self.queue.wait(self.queue.len() - left);
            self.write_ready(job, output)?;
        }
        Ok(())
    }

    fn write_ready(&mut self, job: &Job, output: &mut Output) -> Result<()> {
        while let Some((kept, answer)) = self.queue.pop() {
            let (record, fields) = kept.record();
            let sheet = Sheet::new(job, &kept.name, kept.header.as_ref(), &fields, output);
            write(sheet, &record, answer)?;
        }
        output.flush()
    }
}

fn question(job: &Job, record: &Record) -> Result<(Board, Board, Attempt)> {
    let ((start, goal), mut attempt) = (record.pair.clone()?, Attempt::default());
    if let Task::Check(_) = job.options.task {
        read_attempt(job, record, &mut attempt)?;
    }
    Ok((start, goal, attempt))
}

impl Searcher {
    fn new(job: &Job, solver: Solver) -> Self {
        let (task, order) = (job.options.task, job.style.order());
        let memo = job.options.names_answers.then(|| job.searches.memo.clone());
        Self {
            solver,
            task,
            allows_unproved: job.options.allows_unproved,
            order,
            fields: job.sought(),
            memo,
        }
    }

    fn answer(&self, (start, goal, attempt): (Board, Board, Attempt)) -> Result<Answer> {
        let Self { solver, fields, .. } = self;
        solver.cancel.check()?;
        Ok(match self.task {
            Task::Search => Answer::Distance(astar(&start, &goal)?.into()),
            _ if self.allows_unproved => {
                Answer::Distance(solver.engine(start.shape())?.bounds(&start, &goal)?)
            }
            Task::Check(_) => {
                let (wanted, memo) = (Wanted::by(fields), self.memo.as_deref());
                let assessment = crate::grade::grade(
                    solver.engine(start.shape())?,
                    (&start, &goal),
                    &attempt,
                    wanted,
                    memo,
                )?;
                let reversed = assessment.remaining != Distance::Exact(0)
                    && attempt.solves_reversed(&start, &goal, solver.metric);
                Answer::Grade(assessment, attempt, reversed)
            }
            _ => Answer::Finding(Finding::new(solver, (&start, &goal), self.order, fields)?),
        })
    }
}

fn write(mut sheet: Sheet, record: &Record, answer: Result<Answer>) -> Result<()> {
    match answer {
        Ok(Answer::Distance(distance)) => sheet.solved(record, &distance.into()),
        Ok(Answer::Finding(finding)) => sheet.finding(record, &finding),
        Ok(Answer::Grade(assessment, attempt, reversed)) => {
            sheet.output.summary.reversed += u64::from(reversed);
            sheet.graded(record, &assessment, attempt.extracted())
        }
        Err(error) => sheet.fail(record, error),
    }
}
