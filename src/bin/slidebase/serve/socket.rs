//! A connection's socket, with the deadlines that hyper does not keep.

use std::io::{self, IoSlice};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep, timeout};

/// The longest that a refused client's bytes are thrown away for.
const DRAIN_TIME: Duration = Duration::from_secs(30);

pub struct Socket {
    stream: TcpStream,
    write_timeout: Duration,
    /// Runs while a write waits for the client to read.
    stalled: Option<Pin<Box<Sleep>>>,
    /// Whether bytes have come since the last reply.
    pub mid_request: bool,
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        let _ = stream.set_nodelay(true);
        Self { stream, write_timeout, stalled: None, mid_request: false }
    }

    /// Says `last_words`, then reads to the end, or until a pause of `patience`.
    ///
    /// Closing a socket with unread bytes resets it, and a client that sends its whole body before
    /// it reads would never see why it was refused.
    pub async fn drain(mut self, last_words: &str, patience: Duration) {
        let _ = timeout(DRAIN_TIME, async {
            let _ = self.write_all(last_words.as_bytes()).await;
            let _ = self.shutdown().await;
            let mut waste = vec![0; 1 << 15];
            while let Ok(Ok(1..)) = timeout(patience, self.stream.read(&mut waste)).await {}
        })
        .await;
    }
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        self.mid_request = true;
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        pieces: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        if let Poll::Ready(written) =
            Pin::new(&mut self.stream).poll_write_vectored(context, pieces)
        {
            (self.stalled, self.mid_request) = (None, false);
            return Poll::Ready(written);
        }
        let limit = self.write_timeout;
        ready!(self.stalled.get_or_insert_with(|| Box::pin(sleep(limit))).as_mut().poll(context));
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
