//! A channel that carries a request body from the async runtime to the blocking batch pipeline.

use std::io::{self, Read};

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{Instant, timeout};

use super::body::LimitedBody;
use crate::serve::limits::Limits;
use crate::serve::refusal::Result;

/// The body is copied into a few large, recycled buffers. Sending each frame separately would cost
/// more in wake-ups and page faults than the copy does.
const BUFFERS: usize = 4;
const BUFFER_LEN: usize = 1 << 19;

/// The sending, async end. A buffer that is not full marks the end of the body.
pub struct BodySender {
    full: Sender<Vec<u8>>,
    empty: Receiver<Vec<u8>>,
}

/// The receiving end, which the pipeline reads as a blocking [`Read`].
pub struct BodyReader {
    full: Receiver<Vec<u8>>,
    empty: Sender<Vec<u8>>,
    buffer: Option<io::Cursor<Vec<u8>>>,
}

pub fn channel() -> (BodySender, BodyReader) {
    let (to_pipeline, full) = mpsc::channel(BUFFERS);
    let (to_upload, empty) = mpsc::channel(BUFFERS);
    // `send` creates the first buffer itself.
    for _ in 1..BUFFERS {
        let _ = to_upload.try_send(Vec::new());
    }
    (BodySender { full: to_pipeline, empty }, BodyReader { full, empty: to_upload, buffer: None })
}

impl BodySender {
    /// Sends the whole body, or stops early if the pipeline stops reading.
    ///
    /// While the pipeline applies backpressure, a disconnect cannot be detected, because it is
    /// queued behind the unread bytes. So the total time spent waiting is limited to `--max-time`.
    pub async fn send(mut self, mut frames: LimitedBody<'_>, limits: &Limits) -> Result<()> {
        let (mut buffer, mut time_left) = (Vec::new(), limits.max_time);
        while let Some(mut bytes) = frames.next().await? {
            while !bytes.is_empty() {
                let room = BUFFER_LEN - buffer.len();
                buffer.extend_from_slice(&bytes.split_to(bytes.len().min(room)));
                if buffer.len() < BUFFER_LEN {
                    continue;
                }
                let began = Instant::now();
                let next = timeout(time_left, self.exchange(buffer)).await;
                let Some(empty) = next.map_err(|_| limits.timeout_error())? else { return Ok(()) };
                (buffer, time_left) = (empty, time_left.saturating_sub(began.elapsed()));
            }
        }
        let _ = self.full.send(buffer).await;
        Ok(())
    }

    /// Sends a full buffer and waits for an empty one. Returns `None` if the pipeline has ended.
    async fn exchange(&mut self, full: Vec<u8>) -> Option<Vec<u8>> {
        self.full.send(full).await.ok()?;
        let mut buffer = self.empty.recv().await?;
        buffer.clear();
        buffer.reserve_exact(BUFFER_LEN);
        Some(buffer)
    }
}

impl Read for BodyReader {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        if let Some(used) = self.buffer.take_if(|buffer| buffer.position() == BUFFER_LEN as u64) {
            let _ = self.empty.try_send(used.into_inner());
        }
        let buffer = match &mut self.buffer {
            Some(buffer) => buffer,
            none => none.insert(io::Cursor::new(
                self.full.blocking_recv().ok_or(io::ErrorKind::UnexpectedEof)?,
            )),
        };
        buffer.read(bytes)
    }
}
