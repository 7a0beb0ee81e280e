//! Reading an input block by block. A block ends wherever a read ended, often within a record.

use super::source::Source;
use super::{Chunk, Cursor, Halt, MAX_RECORD_LEN, Reader, Record, Settings};
use crate::error::Result;
use crate::options::Format;

/// This many bytes of a block are usually enough to finish the record before it.
const USUAL_REMAINDER: usize = 256;
/// An unfinished record longer than this is read again only once it has doubled, to keep the time
/// linear.
const LONG_RECORD: usize = 1 << 20;

/// Takes the whole records at the front of some bytes, and returns how many bytes those were. The
/// flag says whether the input ends with these bytes.
pub(crate) type Consume<'a> = &'a mut dyn FnMut(&[u8], bool) -> Result<usize>;

/// The beginning of a record that its block did not finish.
#[derive(Default)]
pub(crate) struct Carry {
    bytes: Vec<u8>,
    /// How many bytes it had when they were last offered.
    offered: usize,
}

impl Carry {
    pub fn is_empty(&self) -> bool {
        self.bytes.is_empty()
    }

    /// Offers the carried bytes and then `block`, and carries what is left.
    pub fn feed(&mut self, mut block: &[u8], consume: Consume) -> Result<()> {
        if !self.is_empty() {
            let copied = block.len().min(USUAL_REMAINDER);
            self.extend(&block[..copied], consume)?;
            // Once the carried record is done, go on in the block itself, which saves copying it.
            let Some(used) = copied.checked_sub(self.bytes.len()) else {
                return self.extend(&block[copied..], consume);
            };
            block = &block[used..];
        }
        let used = consume(block, false)?;
        self.bytes.clear();
        self.bytes.extend_from_slice(&block[used..]);
        self.offered = self.bytes.len();
        Ok(())
    }

    /// Offers just the carried bytes.
    pub fn offer(&mut self, ended: bool, consume: Consume) -> Result<()> {
        let used = consume(&self.bytes, ended)?;
        self.bytes.drain(..used);
        self.offered = self.bytes.len();
        Ok(())
    }

    fn extend(&mut self, more: &[u8], consume: Consume) -> Result<()> {
        self.bytes.extend_from_slice(more);
        let has_doubled = self.bytes.len() > MAX_RECORD_LEN.min(2 * self.offered);
        let is_worth_it = !more.is_empty() && (self.offered <= LONG_RECORD || has_doubled);
        if is_worth_it { self.offer(false, consume) } else { Ok(()) }
    }
}

/// Calls `visit` with each record of an input in order, on this thread.
pub(crate) fn for_each_record(
    mut source: Source,
    format: Format,
    settings: &Settings,
    visit: &mut dyn FnMut(&Record) -> Result<()>,
) -> Result<()> {
    let (mut reader, mut line, mut count) = (Reader::new(format, &source), 1, 0);
    let consume: Consume = &mut |bytes, ended| {
        let (mut cursor, mut chunk) = (Cursor { rest: bytes, line, ended }, Chunk::default());
        loop {
            match reader.next(settings, &mut cursor, &mut chunk) {
                Ok(_) => chunk.records.iter().try_for_each(&mut *visit)?,
                Err(Halt::NeedMore) => break,
                Err(Halt::Fatal(error)) => return Err(error),
            }
            count += chunk.records.len() as u64;
            chunk.clear();
        }
        line = cursor.line;
        Ok(bytes.len() - cursor.rest.len())
    };
    let (mut block, mut carry) = (vec![0; 1 << 16], Carry::default());
    loop {
        let (len, is_last) = source.read(&mut block)?;
        carry.feed(&block[..len], consume)?;
        if is_last {
            carry.offer(true, consume)?;
            return reader.check_count(count);
        }
    }
}
