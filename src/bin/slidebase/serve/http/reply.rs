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
use encoding_rs::{DecoderResult, UTF_8};
use hyper::body::{Frame, SizeHint};
use prometheus_client::metrics::gauge::Gauge;

use crate::serve::refusal::{Refusal, Result};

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

/// A part of the budget, which goes back when this is dropped.
pub struct Share {
    budget: Arc<Budget>,
    len: i64,
}

impl Share {
    pub fn of(budget: &Arc<Budget>) -> Self {
        Self { budget: budget.clone(), len: 0 }
    }

    pub fn grow(&mut self, len: usize) -> Result<()> {
        let (Budget { limit, used }, len) = (&*self.budget, len as i64);
        if (used.inc_by(len) + len) as u64 > *limit {
            used.dec_by(len);
            return Err(Refusal::busy("other replies fill the server's buffers"));
        }
        self.len += len;
        Ok(())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.budget.used.dec_by(self.len);
    }
}

struct Piece {
    bytes: Vec<u8>,
    share: Share,
}

impl AsRef<[u8]> for Piece {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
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

    pub fn json(budget: &Arc<Budget>, value: &impl serde::Serialize) -> Result<Response> {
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
        // A character may lie across two pieces.
        let (mut decoder, mut text) =
            (UTF_8.new_decoder_without_bom_handling(), vec![0; 2 * PIECE]);
        self.pieces.iter().enumerate().all(|(at, piece)| {
            let is_last = at + 1 == self.pieces.len();
            let decoded =
                decoder.decode_to_utf8_without_replacement(&piece.bytes, &mut text, is_last);
            decoded.0 == DecoderResult::InputEmpty
        })
    }

    /// Adds as much of `bytes` as fits one piece.
    fn add(&mut self, bytes: &[u8]) -> Result<usize> {
        let mut piece = (self.pieces.pop_back_if(|piece| piece.bytes.len() < PIECE))
            .unwrap_or_else(|| Piece {
                bytes: Vec::with_capacity(PIECE.min(bytes.len() + self.len as usize)),
                share: Share::of(&self.budget),
            });
        let (bytes, limit) =
            (&bytes[..bytes.len().min(PIECE - piece.bytes.len())], self.budget.limit);
        self.len += bytes.len() as u64;
        if self.len > limit {
            let cause = format_args!(
                "the reply would be over this server's limit of {limit} bytes: ask for less at a time"
            );
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
        }
        piece.share.grow(bytes.len())?;
        piece.bytes.extend_from_slice(bytes);
        self.pieces.push_back(piece);
        Ok(bytes.len())
    }
}

impl Write for Buffered {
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
