//! A socket wrapper that adds what hyper lacks: a write timeout, and detecting a disconnect.

use std::io::{self, IoSlice};
use std::pin::{Pin, pin};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

/// The maximum time spent discarding the rest of a rejected request.
const MAX_DRAIN_TIME: Duration = Duration::from_secs(30);
/// How often to check whether a client that waits for its reply has disconnected.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Shared by hyper and [`Socket::hung_up`]. Both run in one task, so the lock is never contended.
pub struct Socket(Mutex<SocketState>);

struct SocketState {
    stream: TcpStream,
    write_timeout: Duration,
    /// The timer for `write_timeout`. It is set while a write is blocked.
    write_timer: Option<Pin<Box<Sleep>>>,
    /// Whether anything was read since the last write.
    is_mid_request: bool,
    /// Whether the next reply's first byte has been sent already.
    sent_probe: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        let _ = stream.set_nodelay(true);
        let state = SocketState {
            stream,
            write_timeout,
            write_timer: None,
            is_mid_request: false,
            sent_probe: false,
        };
        Self(state.into())
    }

    fn state(&self) -> MutexGuard<'_, SocketState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_mid_request(&self) -> bool {
        self.state().is_mid_request
    }

    /// Completes when the client disconnects. Poll it only while a reply is being computed.
    ///
    /// A closed connection looks the same as a half-closed one, whose client is still reading,
    /// until we send something: a closed one then responds with a reset. Every reply begins with
    /// the `H` of `HTTP`, so that byte is sent early as a probe.
    pub async fn hung_up(&self) {
        loop {
            sleep(POLL_INTERVAL).await;
            let mut state = self.state();
            if !matches!(state.stream.take_error(), Ok(None)) {
                return;
            }
            if !state.sent_probe && state.write_timer.is_none() && state.is_read_closed() {
                match state.stream.try_write(b"H") {
                    Ok(_) => state.sent_probe = true,
                    Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                    Err(_) => return,
                }
            }
        }
    }

    /// Sends `response`, then discards input until it ends or pauses for `idle_timeout`.
    ///
    /// Closing a socket with unread bytes resets it, and a client that sends its whole body before
    /// it reads would never see why it was refused.
    pub async fn drain(mut self: &Self, response: &str, idle_timeout: Duration) {
        let _ = timeout(MAX_DRAIN_TIME, async {
            let _ = self.write_all(response.as_bytes()).await;
            let _ = self.shutdown().await;
            let mut discarded = vec![0; 1 << 15];
            while let Ok(Ok(1..)) = timeout(idle_timeout, self.read(&mut discarded)).await {}
        })
        .await;
    }
}

impl SocketState {
    /// Whether the client has closed its sending half of the connection.
    fn is_read_closed(&self) -> bool {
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
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let mut state = self.state();
        if std::mem::take(&mut state.sent_probe) {
            return Poll::Ready(Ok(1));
        }
        let written = Pin::new(&mut state.stream).poll_write_vectored(context, slices);
        if written.is_ready() {
            (state.write_timer, state.is_mid_request) = (None, false);
            return written;
        }
        let limit = state.write_timeout;
        let timer = state.write_timer.get_or_insert_with(|| Box::pin(sleep(limit)));
        ready!(timer.as_mut().poll(context));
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
