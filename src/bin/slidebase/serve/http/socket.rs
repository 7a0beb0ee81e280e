//! A connection's socket, with what hyper does not watch: a reader who stalls or hangs up.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

/// The longest that a refused client's bytes are thrown away for.
const DRAIN_TIME: Duration = Duration::from_secs(30);
/// How often a client that waits for its reply is looked at.
const LOOK_EVERY: Duration = Duration::from_millis(50);

/// hyper and the watch for a hang-up share it. They are one task, so nobody waits for the lock.
pub struct Socket(Mutex<State>);

struct State {
    stream: TcpStream,
    write_timeout: Duration,
    /// Runs while a write waits for the client to read.
    stalled: Option<Pin<Box<Sleep>>>,
    /// Whether bytes have come since the last reply.
    is_mid_request: bool,
    /// Whether the next reply's first byte has been sent already.
    is_ahead: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        let _ = stream.set_nodelay(true);
        let state =
            State { stream, write_timeout, stalled: None, is_mid_request: false, is_ahead: false };
        Self(state.into())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_mid_request(&self) -> bool {
        self.state().is_mid_request
    }

    /// Waits until the client is gone. It may only run while a reply is being worked out.
    ///
    /// A client that has left looks just like one that has shut its sending side and still reads,
    /// until something is sent: then the first resets the connection. Every reply begins with the
    /// `H` of `HTTP`, so that much can be sent early.
    pub async fn hung_up(&self) {
        loop {
            sleep(LOOK_EVERY).await;
            let mut state = self.state();
            if !matches!(state.stream.take_error(), Ok(None)) {
                return;
            }
            if !state.is_ahead && state.stalled.is_none() && state.has_sent_all() {
                match state.stream.try_write(b"H") {
                    Ok(_) => state.is_ahead = true,
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    Err(_) => return,
                }
            }
        }
    }

    /// Says `last_words`, then reads to the end, or until a pause of `patience`.
    ///
    /// Closing a socket with unread bytes resets it, and a client that sends its whole body before
    /// it reads would never see why it was refused.
    pub async fn drain(mut self: &Self, last_words: &str, patience: Duration) {
        let _ = timeout(DRAIN_TIME, async {
            let _ = self.write_all(last_words.as_bytes()).await;
            let _ = self.shutdown().await;
            let mut waste = vec![0; 1 << 15];
            while let Ok(Ok(1..)) = timeout(patience, self.read(&mut waste)).await {}
        })
        .await;
    }
}

impl State {
    /// Whether the client has shut its sending side.
    fn has_sent_all(&self) -> bool {
        let ready = pin!(self.stream.ready(Interest::READABLE));
        let ready = ready.poll(&mut Context::from_waker(Waker::noop()));
        matches!(ready, Poll::Ready(Ok(ready)) if ready.is_read_closed())
    }
}

impl AsyncRead for &Socket {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let mut state = self.state();
        ready!(Pin::new(&mut state.stream).poll_read(context, buffer))?;
        state.is_mid_request = true;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for &Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let mut state = self.state();
        if std::mem::take(&mut state.is_ahead) {
            return Poll::Ready(Ok(1));
        }
        let written = Pin::new(&mut state.stream).poll_write_vectored(context, pieces);
        if written.is_ready() {
            (state.stalled, state.is_mid_request) = (None, false);
            return written;
        }
        let limit = state.write_timeout;
        ready!(state.stalled.get_or_insert_with(|| Box::pin(sleep(limit))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.state().stream).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.state().stream).poll_shutdown(context)
    }
}
