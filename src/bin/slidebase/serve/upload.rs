//! A request's body, on its way from the async threads to the pipeline.

use std::future::poll_fn;
use std::io::{self, Read};
use std::pin::Pin;

use axum::body::{Body, HttpBody};
use axum::http::StatusCode;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::error::{Refusal, Reply};
use super::limits::Limits;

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

/// Refuses a body of `len` bytes if that is too many.
pub fn admit(len: u64, limits: &Limits) -> Reply<()> {
    if len <= limits.max_body {
        return Ok(());
    }
    let cause = format_args!(
        "the body is over this server's limit of {} bytes: send it in parts",
        limits.max_body
    );
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

impl Upload {
    /// Hands over all of `body`, or as much as the pipeline wants.
    pub async fn send(mut self, mut body: Body, limits: &Limits) -> Reply<()> {
        let (mut buffer, mut len) = (Vec::new(), 0);
        loop {
            let frame = poll_fn(|context| Pin::new(&mut body).poll_frame(context));
            let frame = tokio::time::timeout(limits.body_timeout, frame).await;
            let Some(frame) =
                frame.map_err(|_| Refusal::new(StatusCode::REQUEST_TIMEOUT, "the body stalled"))?
            else {
                let _ = self.full.send(buffer).await;
                return Ok(());
            };
            let frame =
                frame.map_err(|_| Refusal::bad_request("the body is cut short or badly framed"))?;
            let mut bytes = frame.into_data().unwrap_or_default();
            len += bytes.len() as u64;
            admit(len, limits)?;
            while !bytes.is_empty() {
                buffer
                    .extend_from_slice(&bytes.split_to(bytes.len().min(BUFFER_LEN - buffer.len())));
                if buffer.len() == BUFFER_LEN {
                    let _ = self.full.send(buffer).await;
                    let Some(empty) = self.empty.recv().await else { return Ok(()) };
                    buffer = empty;
                    buffer.clear();
                    buffer.reserve_exact(BUFFER_LEN);
                }
            }
        }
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
