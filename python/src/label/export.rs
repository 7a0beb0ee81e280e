//! Handing a labelled stream to its consumer.

use std::sync::{Arc, Mutex, PoisonError};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};

use super::stream::LabelledStream;

/// Keeps a stream that has been opened, but not read. It may be the only one that its source has.
#[derive(Clone, Default)]
pub struct Unread(Arc<Mutex<Option<LabelledStream>>>);

impl Unread {
    /// Puts `stream` in, and returns what was there.
    pub fn replace(&self, stream: Option<LabelledStream>) -> Option<LabelledStream> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), stream)
    }
}

/// A stream that goes back to where it came from, if its consumer wanted only the schema.
///
/// DuckDB does that while it holds a connection's lock. Closing a stream of the same connection there
/// would wait for that lock forever.
pub struct Export {
    stream: Option<LabelledStream>,
    /// `None` once reading has begun.
    unread: Option<Unread>,
}

impl Export {
    pub fn new(stream: LabelledStream, unread: &Unread) -> Self {
        Self { stream: Some(stream), unread: Some(unread.clone()) }
    }
}

impl Iterator for Export {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.unread = None;
        self.stream.as_mut()?.next()
    }
}

impl RecordBatchReader for Export {
    fn schema(&self) -> SchemaRef {
        self.stream.as_ref().expect("only dropping takes the stream").schema()
    }
}

impl Drop for Export {
    fn drop(&mut self) {
        if let Some(unread) = &self.unread {
            unread.replace(self.stream.take());
        }
    }
}
