//! A request's body, on its way from the async threads to the pipeline.

use std::io::{self, Read};

use tokio::sync::mpsc::{self, Receiver, Sender};
use tokio::time::{Instant, timeout};

use super::body::Frames;
use crate::serve::limits::Limits;
use crate::serve::refusal::Result;

/// The body travels in a few large buffers that go round. Handing over each frame as it came
/// would cost more in wake-ups and page faults than the copy does.
const BUFFERS: usize = 4;
const BUFFER_LEN: usize = 1 << 19;

/// The async end. A buffer that is not full is the body's last.
pub struct Upload {
    full: Sender<Vec<u8>>,
    empty: Receiver<Vec<u8>>,
}

/// The pipeline's end.
pub struct Received {
    full: Receiver<Vec<u8>>,
    empty: Sender<Vec<u8>>,
    buffer: Option<io::Cursor<Vec<u8>>>,
}

pub fn channel() -> (Upload, Received) {
    let [(to_pipeline, full), (to_upload, empty)] = [(); 2].map(|()| mpsc::channel(BUFFERS));
    (1..BUFFERS).for_each(|_| drop(to_upload.try_send(Vec::new())));
    (Upload { full: to_pipeline, empty }, Received { full, empty: to_upload, buffer: None })
}

impl Upload {
    /// Hands over all of the body, or as much as the pipeline wants.
    ///
    /// While the pipeline holds the body up, a client's leaving cannot be seen, since that news
    /// waits behind its unread bytes. So these waits together have a limit.
    pub async fn send(mut self, mut frames: Frames<'_>, limits: &Limits) -> Result<()> {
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
                let Some(empty) = next.map_err(|_| limits.out_of_time())? else { return Ok(()) };
                (buffer, time_left) = (empty, time_left.saturating_sub(began.elapsed()));
            }
        }
        let _ = self.full.send(buffer).await;
        Ok(())
    }

    /// An empty buffer for a full one, unless the pipeline has ended.
    async fn exchange(&mut self, full: Vec<u8>) -> Option<Vec<u8>> {
        self.full.send(full).await.ok()?;
        let mut buffer = self.empty.recv().await?;
        buffer.clear();
        buffer.reserve_exact(BUFFER_LEN);
        Some(buffer)
    }
}

impl Read for Received {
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
