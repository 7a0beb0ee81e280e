//! A channel that carries a request body from the async runtime to the blocking batch pipeline.
//!
//! A client's disconnect is queued behind the bytes that it has sent, so the server sees it only
//! after reading those. When the pipeline falls behind, as it does with searches, the rest of the
//! body therefore goes into a temporary file.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::time::Duration;

use axum::body::Bytes;
use tokio::io::{AsyncSeekExt, AsyncWriteExt};
use tokio::sync::mpsc::{self, Receiver, Sender, UnboundedReceiver, UnboundedSender};
use tokio::time::{Instant, timeout};

use super::body::LimitedBody;
use crate::serve::limits::Limits;
use crate::serve::refusal::{Refusal, Result};

/// The body is copied into a few large, recycled buffers. Sending each frame separately would cost
/// more in wake-ups and page faults than the copy does.
const BUFFERS: usize = 4;
const BUFFER_LEN: usize = 1 << 19;
/// The pipeline has fallen behind if it takes this long to use up a buffer.
const STALL: Duration = Duration::from_millis(200);

/// A part of the body. More parts follow only a buffer that is full.
enum Part {
    Buffer(Cursor<Vec<u8>>),
    Rest(File),
}

/// The sending, async end.
pub struct BodySender {
    parts: UnboundedSender<Part>,
    empty: Receiver<Vec<u8>>,
}

/// The receiving end, which the pipeline reads as a blocking [`Read`].
pub struct BodyReader {
    parts: UnboundedReceiver<Part>,
    empty: Sender<Vec<u8>>,
    part: Option<Part>,
}

pub fn channel() -> (BodySender, BodyReader) {
    let (to_pipeline, parts) = mpsc::unbounded_channel();
    let (to_upload, empty) = mpsc::channel(BUFFERS);
    // `send` creates the first buffer itself.
    for _ in 1..BUFFERS {
        let _ = to_upload.try_send(Vec::new());
    }
    (BodySender { parts: to_pipeline, empty }, BodyReader { parts, empty: to_upload, part: None })
}

impl BodySender {
    /// Sends the whole body, or stops early if the pipeline stops reading.
    ///
    /// Where no temporary file can be made, it waits for the pipeline, for `--max-time` in all.
    pub async fn send(mut self, frames: &mut LimitedBody<'_>, limits: &Limits) -> Result<()> {
        let (mut buffer, mut time_left) = (Vec::new(), limits.max_time);
        while let Some(mut bytes) = frames.next().await? {
            while !bytes.is_empty() {
                let room = BUFFER_LEN - buffer.len();
                buffer.extend_from_slice(&bytes.split_to(bytes.len().min(room)));
                if buffer.len() < BUFFER_LEN {
                    continue;
                }
                let _ = self.parts.send(Part::Buffer(Cursor::new(buffer)));
                let began = Instant::now();
                let next = match timeout(STALL, self.empty_buffer()).await {
                    Ok(next) => next,
                    Err(_) => match tempfile::tempfile() {
                        Ok(file) => return self.send_through(file, bytes, frames).await,
                        Err(_) => (timeout(time_left, self.empty_buffer()).await)
                            .map_err(|_| limits.timeout_error())?,
                    },
                };
                let Some(empty) = next else { return Ok(()) };
                (buffer, time_left) = (empty, time_left.saturating_sub(began.elapsed()));
            }
        }
        let _ = self.parts.send(Part::Buffer(Cursor::new(buffer)));
        Ok(())
    }

    /// Returns `None` if the pipeline has ended.
    async fn empty_buffer(&mut self) -> Option<Vec<u8>> {
        let mut buffer = self.empty.recv().await?;
        buffer.clear();
        buffer.reserve_exact(BUFFER_LEN);
        Some(buffer)
    }

    /// Writes `first` and the remaining `frames` to `file`, and sends that.
    async fn send_through(
        self,
        file: File,
        first: Bytes,
        frames: &mut LimitedBody<'_>,
    ) -> Result<()> {
        let cannot_store = |cause| Refusal::busy(format_args!("cannot store the body: {cause}"));
        let (mut file, mut next) = (tokio::fs::File::from_std(file), Some(first));
        while let Some(bytes) = next {
            file.write_all(&bytes).await.map_err(cannot_store)?;
            next = frames.next().await?;
        }
        file.flush().await.map_err(cannot_store)?;
        file.rewind().await.map_err(cannot_store)?;
        let _ = self.parts.send(Part::Rest(file.into_std().await));
        Ok(())
    }
}

impl Read for BodyReader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if let Some(Part::Buffer(buffer)) = &mut self.part
            && buffer.position() == BUFFER_LEN as u64
        {
            let _ = self.empty.try_send(std::mem::take(buffer.get_mut()));
            self.part = None;
        }
        let part = match &mut self.part {
            Some(part) => part,
            none => none.insert(self.parts.blocking_recv().ok_or(io::ErrorKind::UnexpectedEof)?),
        };
        match part {
            Part::Buffer(buffer) => buffer.read(bytes),
            Part::Rest(file) => file.read(bytes),
        }
    }
}
