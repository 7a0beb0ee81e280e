//! Handing a labelled stream to its consumer.

use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, SchemaRef};

use super::stream::LabelledStream;
use crate::work::lock;

pub const USED_UP: &str = "these labelled rows come from a stream, which has been read already: \
                           keep what the first read gave, or label a frame";

/// Keeps a stream that has been opened, but not read. It may be the only one that its source has.
#[derive(Clone)]
pub struct Unread(Arc<Mutex<Option<LabelledStream>>>);

impl Unread {
    pub fn new(stream: LabelledStream) -> Self {
        Self(Arc::new(Mutex::new(Some(stream))))
    }

    pub fn is_taken(&self) -> bool {
        lock(&self.0).is_none()
    }

    pub fn take(&self) -> Option<LabelledStream> {
        lock(&self.0).take()
    }
}

/// It takes its stream only at the first batch, since a consumer may want nothing but the schema.
pub struct Export {
    schema: SchemaRef,
    unread: Unread,
    stream: Option<LabelledStream>,
    /// The Python thread that asked for it.
    owner: ThreadId,
    /// An error is final. A consumer that reads ahead would otherwise restart an interrupted search.
    failure: Option<String>,
}

impl Export {
    pub fn new(schema: SchemaRef, unread: Unread) -> Self {
        Self { schema, unread, stream: None, owner: thread::current().id(), failure: None }
    }
}

impl Iterator for Export {
    type Item = Result<RecordBatch, ArrowError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(message) = &self.failure {
            return Some(Err(ArrowError::InvalidArgumentError(message.clone())));
        }
        if self.stream.is_none() {
            self.stream = self.unread.take();
        }
        let batch = match &mut self.stream {
            Some(stream) => stream.next_batch(self.owner == thread::current().id()),
            None => Err(ArrowError::InvalidArgumentError(USED_UP.into())),
        };
        batch.inspect_err(|error| self.failure = Some(error.to_string())).transpose()
    }
}

impl RecordBatchReader for Export {
    fn schema(&self) -> SchemaRef {
        self.schema.clone()
    }
}
