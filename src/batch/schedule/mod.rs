//! Reading and answering blocks on several threads, and committing them in order.

mod commit;

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use rayon::ThreadPool;

use super::input::{Bytes, Kind};
use super::job::Job;
use super::read::source::Source;
use super::worker::Worker;
use super::write::output::Output;
use super::{Format, Input};
use crate::error::{ErrorKind, Result};
use crate::sys::threads;
use commit::{Block, Committer, Known, line_feeds};

/// An input of no more blocks than these is not worth starting threads for.
const SERIAL_BLOCKS: u64 = 2;

/// Answers `inputs`. It tells `progress` the length of each block that is done.
pub(super) fn run(
    job: &Job,
    inputs: Vec<Input>,
    output: &mut Output,
    progress: &mut (dyn FnMut(u64) + Send),
) -> Result<()> {
    let mut pool = None;
    let mut inputs = inputs.into_iter().peekable();
    while let Some(input) = inputs.next() {
        let outcome = answer(job, input, output, progress, &mut pool);
        let next = inputs.peek();
        if outcome.is_err() || !next.is_some_and(may_overlap) {
            job.searches.finish(job, output)?;
        }
        // With a file of answers, the rest of them would meet the wrong questions.
        let goes_on = job.settings.keep_going && next.is_some() && job.answers.is_none();
        match outcome {
            Err(error) if goes_on && error.kind() == ErrorKind::Input => {
                output.summary.questions += 1;
                output.summary.errors += 1;
                output.errors.push(error);
            }
            outcome => outcome?,
        }
    }
    Ok(())
}

/// Whether `input` may be read while searches are under way: it has no header to write, and reading
/// it waits for nobody.
fn may_overlap(input: &Input) -> bool {
    matches!(&input.kind, Kind::Bytes(Bytes::Path(path)) if input.format == Format::Text && path.is_file())
}

fn answer(
    job: &Job,
    Input { name, format, kind }: Input,
    output: &mut Output,
    progress: &mut (dyn FnMut(u64) + Send),
    pool: &mut Option<ThreadPool>,
) -> Result<()> {
    let worker = Worker { job, name: &name };
    match kind {
        Kind::Question { start, goal, moves } => worker.question(start, goal, moves, output),
        Kind::Pairs(pairs) => worker.pairs(pairs, output),
        Kind::Bytes(bytes) => {
            let source = bytes.open(&name)?;
            let committer = Committer::new(worker, format, &source, output, progress);
            let lines = job.answers.as_ref().map(|_| 0);
            read(Feed { source, blocks: 0, offset: 0, lines }, committer, pool)
        }
    }
}

struct Feed<'a> {
    source: Source<'a>,
    blocks: u64,
    offset: u64,
    /// The lines so far, where a guess needs them to find its place in a file of answers.
    lines: Option<u64>,
}

impl Feed<'_> {
    /// Claims the next block. The closure finishes reading it, and needs no lock.
    fn claim(&mut self, block: &mut Block) -> impl FnOnce(&mut Block) + use<> {
        let (claim, len) = self.source.claim(&mut block.buffer);
        (block.number, block.offset) = (self.blocks, self.offset);
        self.blocks += 1;
        self.offset += len as u64;
        let mut claim = Some(claim);
        if let Some(lines) = &mut self.lines {
            block.fill(claim.take());
            block.lines_before = *lines;
            *lines += line_feeds(block.bytes());
        }
        |block| block.fill(claim)
    }
}

fn read(mut feed: Feed, mut committer: Committer, pool: &mut Option<ThreadPool>) -> Result<()> {
    let (worker, job) = (committer.worker, committer.worker.job);
    let mut alone = job.visit.is_some() || job.options.threads == 1;
    job.searches.were_begun();
    let mut block = Block::new(job.block_len())?;
    // Guessing where a block's first question begins takes an example: so begin alone.
    while alone || feed.blocks < SERIAL_BLOCKS || !committer.state.has_example() {
        feed.claim(&mut block)(&mut block);
        if committer.commit(&mut block)? {
            return Ok(());
        }
        // Searches have threads of their own.
        alone |= job.searches.were_begun();
    }
    let pool = match pool {
        Some(pool) => pool,
        None => pool.insert(threads::pool(job.options.threads)?),
    };
    let spare = (0..=pool.current_num_threads()).map(|_| Block::new(job.block_len()));
    let free = spare.chain([Ok(block)]).collect::<Result<_>>()?;
    let queue = Queue {
        next: feed.blocks,
        known: committer.known(),
        free,
        ready: BTreeMap::new(),
        outcome: None,
    };
    let shared = Shared {
        worker,
        feed: Mutex::new(Some(feed)),
        committer: Mutex::new(committer),
        queue: Mutex::new(queue),
        changed: Condvar::new(),
    };
    pool.broadcast(|_| shared.work());
    lock(&shared.queue).outcome.take().expect("the threads end only with an outcome")
}

struct Shared<'a, 'b, 'c> {
    worker: Worker<'a>,
    /// `None` once the last block is claimed.
    feed: Mutex<Option<Feed<'c>>>,
    committer: Mutex<Committer<'a, 'b>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

struct Queue {
    /// The block whose turn it is. It leaves `ready` while a thread commits it.
    next: u64,
    known: Known,
    /// These bound the bytes in flight.
    free: Vec<Block>,
    ready: BTreeMap<u64, Block>,
    outcome: Option<Result<()>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared<'_, '_, '_> {
    fn work(&self) {
        let _guard = StopOnPanic(self);
        while let Some(mut block) = self.take() {
            let known = lock(&self.queue).known.clone();
            block.attempt(self.worker, &known);
            self.hand_in(block);
        }
    }

    /// Waits until `until` holds; `None` if the run ends first.
    fn wait(&self, until: impl Fn(&Queue) -> bool) -> Option<MutexGuard<'_, Queue>> {
        let queue = self
            .changed
            .wait_while(lock(&self.queue), |queue| queue.outcome.is_none() && !until(queue));
        Some(queue.unwrap_or_else(PoisonError::into_inner)).filter(|queue| queue.outcome.is_none())
    }

    fn take(&self) -> Option<Block> {
        let mut block = self.wait(|queue| !queue.free.is_empty())?.free.pop()?;
        let mut slot = lock(&self.feed);
        let feed = slot.as_mut()?;
        // A thread that is stuck in a read cannot be told of an error: so first see all others out.
        let must_drain = feed.source.would_block();
        drop(self.wait(|queue| !must_drain || queue.next == feed.blocks)?);
        let fill = feed.claim(&mut block);
        slot.take_if(|feed| feed.offset == block.offset);
        drop(slot);
        fill(&mut block);
        Some(block)
    }

    /// Queues a block, and commits every block whose turn has come.
    fn hand_in(&self, block: Block) {
        let mut queue = lock(&self.queue);
        queue.ready.insert(block.number, block);
        while let (next, None) = (queue.next, &queue.outcome)
            && let Some(mut block) = queue.ready.remove(&next)
        {
            drop(queue);
            let mut committer = lock(&self.committer);
            let ended = committer.commit(&mut block);
            queue = lock(&self.queue);
            queue.known = committer.known();
            queue.next += 1;
            queue.free.push(block);
            if ended != Ok(false) {
                queue.outcome = Some(ended.map(drop));
            }
            self.changed.notify_all();
        }
    }
}

/// Lets the other threads go if a caller's reader, writer or callback panics.
struct StopOnPanic<'s, 'a, 'b, 'c>(&'s Shared<'a, 'b, 'c>);

impl Drop for StopOnPanic<'_, '_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).outcome = Some(Ok(()));
            self.0.changed.notify_all();
        }
    }
}
