//! Large replies. Each is buffered in full before it is sent, and all share one memory limit.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use encoding_rs::{DecoderResult, UTF_8};
use hyper::body::{Frame, SizeHint};
use prometheus_client::metrics::gauge::Gauge;

use crate::serve::refusal::{Refusal, Result};

/// A reply is stored in chunks of this size, so that memory is freed as each one is sent.
const CHUNK_LEN: usize = 1 << 16;

/// The `--max-buffered` limit, and how many of its bytes are in use.
pub struct BufferBudget {
    limit: u64,
    used: Gauge,
}

impl BufferBudget {
    pub fn new(limit: u64, used: Gauge) -> Self {
        Self { limit, used }
    }
}

/// Bytes reserved from the budget. They are released when this is dropped.
pub struct Reservation {
    budget: Arc<BufferBudget>,
    len: i64,
}

impl Reservation {
    pub fn of(budget: &Arc<BufferBudget>) -> Self {
        Self { budget: budget.clone(), len: 0 }
    }

    pub fn grow(&mut self, len: usize) -> Result<()> {
        let BufferBudget { limit, used } = &*self.budget;
        let len = len as i64;
        if (used.inc_by(len) + len) as u64 > *limit {
            used.dec_by(len);
            return Err(Refusal::busy("the server's buffers are full"));
        }
        self.len += len;
        Ok(())
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.used.dec_by(self.len);
    }
}

struct ReplyChunk {
    bytes: Vec<u8>,
    reservation: Reservation,
}

impl AsRef<[u8]> for ReplyChunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

pub struct BufferedReply {
    budget: Arc<BufferBudget>,
    chunks: VecDeque<ReplyChunk>,
    len: u64,
    /// The response for the first failed write, which `io::Write` cannot return itself.
    pub refusal: Option<Refusal>,
}

impl BufferedReply {
    pub fn new(budget: &Arc<BufferBudget>) -> Self {
        Self { budget: budget.clone(), chunks: VecDeque::new(), len: 0, refusal: None }
    }

    pub fn json(budget: &Arc<BufferBudget>, value: &impl serde::Serialize) -> Result<Response> {
        let mut reply = Self::new(budget);
        match serde_json::to_writer(&mut reply, value) {
            Ok(()) => Ok(reply.into_response("application/json")),
            Err(error) => Err(reply.refusal.unwrap_or_else(|| Refusal::internal(error))),
        }
    }

    pub fn into_response(self, content_type: &'static str) -> Response {
        ([(header::CONTENT_TYPE, content_type)], Body::new(self)).into_response()
    }

    pub fn is_utf8(&self) -> bool {
        // Use a streaming decoder, since a character may span two chunks.
        let (mut decoder, mut text) =
            (UTF_8.new_decoder_without_bom_handling(), vec![0; 2 * CHUNK_LEN]);
        self.chunks.iter().enumerate().all(|(at, chunk)| {
            let is_last = at + 1 == self.chunks.len();
            let decoded =
                decoder.decode_to_utf8_without_replacement(&chunk.bytes, &mut text, is_last);
            decoded.0 == DecoderResult::InputEmpty
        })
    }

    /// Appends as much of `bytes` as fits in one chunk, and returns how many bytes that was.
    fn add(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut chunk = (self.chunks.pop_back_if(|chunk| chunk.bytes.len() < CHUNK_LEN))
            .unwrap_or_else(|| ReplyChunk {
                bytes: Vec::with_capacity(CHUNK_LEN.min(bytes.len() + self.len as usize)),
                reservation: Reservation::of(&self.budget),
            });
        let bytes = &bytes[..bytes.len().min(CHUNK_LEN - chunk.bytes.len())];
        let limit = self.budget.limit;
        self.len += bytes.len() as u64;
        if self.len > limit {
            let cause = format_args!(
                "the reply would be over this server's limit of {limit} bytes: ask for less at a time"
            );
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        chunk.reservation.grow(bytes.len())?;
        chunk.bytes.extend_from_slice(bytes);
        self.chunks.push_back(chunk);
        Ok(bytes.len())
    }
}

impl Write for BufferedReply {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes).map_err(|refusal| {
            self.refusal.get_or_insert(refusal);
            io::ErrorKind::OutOfMemory.into()
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl hyper::body::Body for BufferedReply {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let Some(chunk) = self.chunks.pop_front() else { return Poll::Ready(None) };
        self.len -= chunk.bytes.len() as u64;
        Poll::Ready(Some(Ok(Frame::data(Bytes::from_owner(chunk)))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.len)
    }
}
