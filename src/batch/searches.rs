//! Searches on a pool of threads. They may end in any order, and are written in the order in which
//! they were started.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

use rayon::ThreadPool;

use super::job::Job;
use super::output::Output;
use crate::answer::{Answer, Plan, ValueRef};
use crate::error::Result;
use crate::puzzle::Attempt;
use crate::records::{FieldSpan, Header, Origin, Record};
use crate::solver::Solver;
use crate::sys::threads;

/// The questions under way for each thread: enough that one slow search leaves no thread idle.
const QUEUE_PER_THREAD: usize = 256;
/// The most bytes in the records of those questions, unless a single one has more.
const BYTES_PER_THREAD: usize = 8 << 20;
/// The longest that a finished search waits to be written.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Searches {
    pool: ThreadPool,
    queue: VecDeque<Pending>,
    /// The sum of the queue's sizes.
    bytes: usize,
    plan: Arc<Plan>,
    /// It has a monitor of its own, so that dropping the searches stops them and nothing else.
    solver: Arc<Solver>,
}

type Outcome = thread::Result<Result<Answer<'static>>>;

/// A search, with a copy of its record, since it outlives the block that the record was read from.
struct Pending {
    receiver: Receiver<Outcome>,
    outcome: Option<Outcome>,
    record: Record<'static>,
    raw: Vec<u8>,
    spans: Vec<FieldSpan>,
    name: String,
    header: Option<Arc<Header>>,
    /// The bytes that were copied.
    size: usize,
}

impl Pending {
    fn is_done_within(&mut self, timeout: Duration) -> bool {
        if self.outcome.is_none() {
            self.outcome = self.receiver.recv_timeout(timeout).ok();
        }
        self.outcome.is_some()
    }

    fn write(self, output: &mut Output) -> Result<()> {
        let answer = self.outcome.expect("it is done").unwrap_or_else(|panic| resume_unwind(panic));
        let origin = Origin { name: &self.name, header: self.header.as_ref(), spans: &self.spans };
        let record = Record { raw: &self.raw, fields: 0..self.spans.len(), ..self.record };
        output.printer(origin).print(&record, answer)
    }
}

impl Searches {
    pub fn new(job: &Job) -> Result<Self> {
        Ok(Self {
            pool: threads::pool(job.solver.threads)?,
            queue: VecDeque::new(),
            bytes: 0,
            plan: Arc::new(job.plan.clone()),
            solver: Arc::new(job.solver.clone().monitor(&job.solver.monitor.for_part())),
        })
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// Starts a search for each record, and writes the answers that are ready.
    pub fn start(&mut self, origin: Origin, records: &[Record], output: &mut Output) -> Result<()> {
        let threads = self.pool.current_num_threads();
        for record in records {
            self.push(origin, record, output.job);
            if self.queue.len() >= QUEUE_PER_THREAD * threads {
                self.write_all_but(self.queue.len() * 3 / 4, output)?;
            }
            while self.bytes > BYTES_PER_THREAD * threads && self.queue.len() >= threads {
                self.write_all_but(self.queue.len() - 1, output)?;
            }
        }
        self.write_ready(output)
    }

    fn push(&mut self, origin: Origin, record: &Record, job: &Job) {
        let moves = record.moves.as_ref().map(|moves| moves.text().into_owned());
        let spans = origin.fields(record).spans;
        let size = record.raw.len() + size_of_val(spans) + moves.as_ref().map_or(0, Vec::len);
        let moves = moves.map(|moves| ValueRef::Text(moves.into()));
        self.bytes += size;
        self.queue.push_back(Pending {
            receiver: self.spawn(job, record),
            outcome: None,
            record: Record { moves, ..Record::new(record.line, record.pair.clone()) },
            raw: record.raw.to_vec(),
            spans: spans.to_vec(),
            name: origin.name.into(),
            header: origin.header.cloned(),
            size,
        });
    }

    fn spawn(&self, job: &Job, record: &Record) -> Receiver<Outcome> {
        let (plan, solver, mut attempt) =
            (self.plan.clone(), self.solver.clone(), Attempt::default());
        let question = job.read_attempt(record, &mut attempt).and(record.question());
        let search = move || {
            solver.monitor.check()?;
            let answer = question.and_then(|question| plan.answer(&solver, &question, &attempt));
            solver.monitor.add_answer();
            answer
        };
        let (sender, receiver) = sync_channel(1);
        // Sending fails only if the run has failed in the meantime.
        self.pool.spawn_fifo(move || _ = sender.send(catch_unwind(AssertUnwindSafe(search))));
        receiver
    }

    /// Writes answers as they become ready, until at most `left` searches remain.
    pub fn write_all_but(&mut self, left: usize, output: &mut Output) -> Result<()> {
        self.write_ready(output)?;
        while self.queue.len() > left {
            self.solver.monitor.check()?;
            // Waking up for each answer would take time from the pool, so wait for the last one.
            let due = self.queue.len() - left;
            if let Some(last) = (0..due).rfind(|&at| !self.queue[at].is_done_within(Duration::ZERO))
            {
                self.queue[last].is_done_within(POLL_INTERVAL);
            }
            self.write_ready(output)?;
        }
        Ok(())
    }

    fn write_ready(&mut self, output: &mut Output) -> Result<()> {
        while let Some(first) =
            self.queue.pop_front_if(|first| first.is_done_within(Duration::ZERO))
        {
            self.bytes -= first.size;
            first.write(output)?;
        }
        output.flush_with(&[])
    }
}

impl Drop for Searches {
    fn drop(&mut self) {
        self.solver.monitor.cancel();
    }
}
