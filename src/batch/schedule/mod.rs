//! Sharing the blocks of one input among threads. Each thread reads a block, drafts its answers,
//! and then commits every block whose turn has come. See [`commit`] for what a draft is.

mod commit;

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use commit::{Block, Checkpoint, Committer, count_line_feeds};
use rayon::ThreadPool;

use super::Format;
use super::job::Job;
use super::sink::Sink;
use super::worker::Templates;
use crate::error::Result;
use crate::records::source::{PendingRead, Source};
use crate::sys::threads::{self, lock};

/// An input of at most this many blocks is not worth starting threads for.
const SERIAL_BLOCKS: u64 = 2;

/// Keeps its threads from one input to the next.
#[derive(Default)]
pub(super) struct Scheduler {
    pool: Option<ThreadPool>,
}

impl Scheduler {
    /// Answers every question of one input.
    pub fn run(
        &mut self,
        name: &str,
        format: Format,
        source: Source,
        sink: &mut Sink,
    ) -> Result<()> {
        let (job, searched_before) = (sink.job(), sink.questions_searched());
        let mut committer = Committer::new(name, format, &source, sink);
        let mut feed =
            Feed { source, blocks: 0, offset: 0, lines: job.answers.as_ref().map(|_| 0) };
        let mut block = Block::new(job.fast_paths.block_len)?;
        loop {
            feed.read_next(&mut block);
            if committer.commit(&mut block)? {
                return Ok(());
            }
            // Searches have threads of their own, so an input that needs them is read by one.
            let has_searches = committer.sink.questions_searched() > searched_before;
            if job.solver.threads != 1
                && !has_searches
                && feed.blocks >= SERIAL_BLOCKS
                && committer.can_guess()
            {
                return self.run_in_parallel(feed, committer, block);
            }
        }
    }

    fn run_in_parallel(&mut self, feed: Feed, committer: Committer, block: Block) -> Result<()> {
        let job = committer.sink.job();
        let pool = match &mut self.pool {
            Some(pool) => pool,
            none => none.insert(threads::pool(job.solver.threads)?),
        };
        let more_blocks =
            (0..=pool.current_num_threads()).map(|_| Block::new(job.fast_paths.block_len));
        let queue = Queue {
            next: feed.blocks,
            checkpoint: committer.checkpoint(),
            free: more_blocks.chain([Ok(block)]).collect::<Result<_>>()?,
            ready: BTreeMap::new(),
            outcome: None,
        };
        let pipeline = Pipeline {
            job,
            name: committer.name,
            feed: Mutex::new(Some(feed)),
            committer: Mutex::new(committer),
            queue: Mutex::new(queue),
            changed: Condvar::new(),
        };
        pool.broadcast(|_| pipeline.work());
        lock(&pipeline.queue).outcome.take().expect("the threads end only once there is an outcome")
    }
}

/// Hands out the blocks of an input.
struct Feed<'a> {
    source: Source<'a>,
    blocks: u64,
    offset: u64,
    /// The lines so far. They are counted only if a guess needs them to index a file of answers.
    lines: Option<u64>,
}

impl Feed<'_> {
    fn read_next(&mut self, block: &mut Block) {
        if let Some(read) = self.start_next(block) {
            block.finish_read(read);
        }
    }

    /// Makes `block` the next one. Returns any reading that is left, which does not need the feed.
    fn start_next(&mut self, block: &mut Block) -> Option<PendingRead> {
        let (read, len) = self.source.start_read(&mut block.buffer);
        (block.number, block.offset) = (self.blocks, self.offset);
        self.blocks += 1;
        self.offset += len as u64;
        let Some(lines) = &mut self.lines else { return Some(read) };
        block.finish_read(read);
        block.lines_before = *lines;
        *lines += count_line_feeds(block.bytes());
        None
    }
}

/// What the threads share.
struct Pipeline<'a, 'j, 's> {
    job: &'j Job<'j>,
    name: &'a str,
    /// `None` once the last block has been handed out.
    feed: Mutex<Option<Feed<'s>>>,
    committer: Mutex<Committer<'a, 'j>>,
    queue: Mutex<Queue>,
    changed: Condvar,
}

struct Queue {
    /// The number of the next block to commit. It is not in `ready` while a thread commits it.
    next: u64,
    checkpoint: Checkpoint,
    /// The unused blocks. Their fixed number bounds the memory.
    free: Vec<Block>,
    ready: BTreeMap<u64, Block>,
    /// Set when the run has ended.
    outcome: Option<Result<()>>,
}

impl Pipeline<'_, '_, '_> {
    fn work(&self) {
        let _guard = StopOnPanic(self);
        let mut templates = Templates::default();
        while let Some(mut block) = self.read_block() {
            let checkpoint = lock(&self.queue).checkpoint.clone();
            block.draft(self.job, self.name, &checkpoint, &mut templates);
            self.submit(block);
        }
    }

    /// Waits until `condition` holds. Returns `None` if the run ends first.
    fn wait_until(&self, condition: impl Fn(&Queue) -> bool) -> Option<MutexGuard<'_, Queue>> {
        let waits = |queue: &mut Queue| queue.outcome.is_none() && !condition(queue);
        let queue = self
            .changed
            .wait_while(lock(&self.queue), waits)
            .unwrap_or_else(PoisonError::into_inner);
        queue.outcome.is_none().then_some(queue)
    }

    fn read_block(&self) -> Option<Block> {
        let mut block = self.wait_until(|queue| !queue.free.is_empty())?.free.pop()?;
        let mut slot = lock(&self.feed);
        let feed = slot.as_mut()?;
        // A thread that is blocked in a read cannot be told about an error. So before such a read,
        // wait until all earlier blocks have been committed.
        let would_block = feed.source.would_block();
        drop(self.wait_until(|queue| !would_block || queue.next == feed.blocks)?);
        let read = feed.start_next(&mut block);
        let has_ended = feed.offset == block.offset;
        if has_ended {
            *slot = None;
        }
        drop(slot);
        if let Some(read) = read {
            block.finish_read(read);
        }
        Some(block)
    }

    /// Queues a block, and commits every block whose turn has come.
    fn submit(&self, block: Block) {
        let mut queue = lock(&self.queue);
        queue.ready.insert(block.number, block);
        while let (next, None) = (queue.next, &queue.outcome)
            && let Some(mut block) = queue.ready.remove(&next)
        {
            drop(queue);
            let mut committer = lock(&self.committer);
            let was_last = committer.commit(&mut block);
            queue = lock(&self.queue);
            queue.checkpoint = committer.checkpoint();
            queue.next += 1;
            queue.free.push(block);
            if was_last != Ok(false) {
                queue.outcome = Some(was_last.map(drop));
            }
            self.changed.notify_all();
        }
    }
}

/// Releases the other threads if a caller's reader, writer or callback panics.
struct StopOnPanic<'p, 'a, 'j, 's>(&'p Pipeline<'a, 'j, 's>);

impl Drop for StopOnPanic<'_, '_, '_, '_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).outcome = Some(Ok(()));
            self.0.changed.notify_all();
        }
    }
}
