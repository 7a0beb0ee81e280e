//! Answers on their way out.

use std::io::Write;

use crate::batch::Summary;
use crate::error::{Error, ErrorKind, Result};

/// The bytes that are written at a time: few enough to be in the cache still.
const PIECE: usize = 1 << 17;
/// The most that is held back: bytes of answers, and reports of bad questions.
const MOST_BYTES: usize = 4 << 20;
const MOST_ERRORS: usize = 1 << 10;

type OnError<'a> = &'a mut (dyn FnMut(&Error) + Send);

/// Answers, with their totals. Those made on a guess have no writer, and are only held.
#[derive(Default)]
pub(in crate::batch) struct Output<'a> {
    pub bytes: Vec<u8>,
    pub errors: Vec<Error>,
    pub summary: Summary,
    writer: Option<&'a mut (dyn Write + Send)>,
    on_error: Option<OnError<'a>>,
}

impl<'a> Output<'a> {
    pub fn to(writer: &'a mut (dyn Write + Send), on_error: Option<OnError<'a>>) -> Self {
        Self { writer: Some(writer), on_error, ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.errors.clear();
        self.summary = Summary::default();
    }

    /// Keeps memory bounded: writes out what has piled up, or fails if it cannot be written yet.
    #[inline]
    pub fn relieve(&mut self) -> Result<()> {
        let most = if self.writer.is_some() { PIECE } else { MOST_BYTES };
        if self.bytes.len() > most || self.errors.len() > MOST_ERRORS {
            self.flush()
        } else {
            Ok(())
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.flush_with(&[])
    }

    /// Writes out everything so far, and then `more`.
    pub fn flush_with(&mut self, more: &[u8]) -> Result<()> {
        let Some(writer) = &mut self.writer else {
            return Err(Error::new(ErrorKind::Limit, "too many answers to hold back"));
        };
        let written = writer
            .write_all(&self.bytes)
            .and_then(|()| writer.write_all(more))
            .and_then(|()| writer.flush());
        self.bytes.clear();
        if let Some(on_error) = &mut self.on_error {
            self.errors.drain(..).for_each(|error| on_error(&error));
        }
        written.map_err(|error| Error::from(error).within("cannot write the answers"))
    }
}
