//! Decompressing a request body a piece at a time, so that a small body cannot fill the memory.

use std::io::{self, Write};
use std::mem;

use axum::body::Bytes;
use flate2::write::MultiGzDecoder;

use crate::serve::refusal::{Refusal, Result};

/// A piece is complete once it has this many bytes.
const PIECE_LEN: usize = 1 << 16;

pub struct Decompressor {
    decoder: MultiGzDecoder<Vec<u8>>,
    /// The compressed bytes that have arrived, and are not decompressed yet.
    pub input: Bytes,
}

impl Decompressor {
    pub fn new() -> Self {
        Self { decoder: MultiGzDecoder::new(Vec::new()), input: Bytes::new() }
    }

    /// Decompresses some of the input.
    pub fn next_piece(&mut self) -> Result<Bytes> {
        while !self.input.is_empty() && self.decoder.get_ref().len() < PIECE_LEN {
            let used = self.decoder.write(&self.input).map_err(damaged)?;
            self.input = self.input.slice(used..);
        }
        Ok(mem::take(self.decoder.get_mut()).into())
    }

    /// Checks the checksum at the end of the body, and returns the last piece.
    pub fn finish(self) -> Result<Bytes> {
        Ok(self.decoder.finish().map_err(damaged)?.into())
    }
}

fn damaged(cause: io::Error) -> Refusal {
    Refusal::bad_request(format_args!("the body is cut short or is not valid gzip data ({cause})"))
}
