//! Long replies. Each is made whole before its first byte is sent, within one budget for all.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{self, Write};
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use axum::body::{Body, Bytes};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::body::{Frame, SizeHint};
use prometheus_client::metrics::gauge::Gauge;

use super::error::{Refusal, Reply};

/// A reply is held in pieces of this size, so that its memory goes back as it is sent.
const PIECE: usize = 1 << 16;

pub struct Budget {
    limit: u64,
    used: Gauge,
}

impl Budget {
    pub fn new(limit: u64, used: Gauge) -> Self {
        Self { limit, used }
    }
}

/// Bytes that count against the budget for as long as they live.
struct Piece {
    bytes: Vec<u8>,
    budget: Arc<Budget>,
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Piece {
    fn drop(&mut self) {
        self.budget.used.dec_by(self.bytes.len() as i64);
    }
}

pub struct Buffered {
    budget: Arc<Budget>,
    pieces: VecDeque<Piece>,
    len: u64,
    /// Why a write failed.
    pub refusal: Option<Refusal>,
}

impl Buffered {
    pub fn new(budget: &Arc<Budget>) -> Self {
        Self { budget: budget.clone(), pieces: VecDeque::new(), len: 0, refusal: None }
    }

    pub fn json(budget: &Arc<Budget>, value: &impl serde::Serialize) -> Reply<Response> {
        let mut reply = Self::new(budget);
        match serde_json::to_writer(&mut reply, value) {
            Ok(()) => Ok(reply.into_response("application/json")),
            Err(error) => Err(reply.refusal.unwrap_or_else(|| Refusal::internal(error))),
        }
    }

    pub fn into_response(self, content_type: &'static str) -> Response {
        ([(header::CONTENT_TYPE, content_type)], Body::new(self)).into_response()
    }

    fn reserve(&mut self, len: usize) -> Reply<()> {
        let Budget { limit, used } = &*self.budget;
        if self.len + len as u64 > *limit {
            let cause = format_args!(
                "the reply would be over this server's limit of {limit} bytes: ask for less at a time"
            );
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        if used.inc_by(len as i64) as u64 + len as u64 > *limit {
            used.dec_by(len as i64);
            return Err(Refusal::busy("other replies fill the server's buffers"));
        }
        self.len += len as u64;
        Ok(())
    }
}

impl Write for Buffered {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut piece = (self.pieces.pop_back_if(|piece| piece.bytes.len() < PIECE))
            .unwrap_or_else(|| Piece {
                bytes: Vec::with_capacity(PIECE.min(bytes.len() + self.len as usize)),
                budget: self.budget.clone(),
            });
        let bytes = &bytes[..bytes.len().min(PIECE - piece.bytes.len())];
        if let Err(refusal) = self.reserve(bytes.len()) {
            self.refusal = Some(refusal);
            return Err(io::ErrorKind::OutOfMemory.into());
        }
        piece.bytes.extend_from_slice(bytes);
        self.pieces.push_back(piece);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl hyper::body::Body for Buffered {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        let piece = self.pieces.pop_front().inspect(|piece| self.len -= piece.bytes.len() as u64);
        Poll::Ready(piece.map(|piece| Ok(Frame::data(Bytes::from_owner(piece)))))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.len)
    }
}
