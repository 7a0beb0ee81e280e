//! Reading and decompressing a request body, with limits on its size and its transfer rate.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use tokio::time::{Instant, timeout};

use super::gzip::Decompressor;
use super::media::Media;
use super::reply::{BufferBudget, Reservation};
use crate::serve::limits::Limits;
use crate::serve::refusal::{Refusal, Result};

/// The maximum size of a body that is read into memory in full.
const MAX_TEXT_BYTES: u64 = 4_000_000;

/// A body's content.
pub struct LimitedBody<'a> {
    frames: Frames<'a>,
    /// Present until a compressed body has ended.
    gzip: Option<Decompressor>,
    len: u64,
}

impl<'a> LimitedBody<'a> {
    /// Fails at once if the declared `Content-Length` is over `max_len`.
    pub fn new(body: Body, media: &Media, limits: &'a Limits, max_len: u64) -> Result<Self> {
        check_size(body.size_hint().lower(), max_len)?;
        let frames = Frames { body, limits, max_len, len: 0, time_left: limits.body_timeout };
        Ok(Self { frames, gzip: media.is_gzip.then(Decompressor::new), len: 0 })
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let Some(gzip) = &mut self.gzip else { return self.frames.next().await };
        // Decompressing keeps this thread busy, so let other requests have their turn.
        tokio::task::yield_now().await;
        if gzip.input.is_empty() {
            let Some(frame) = self.frames.next().await? else {
                let last = self.gzip.take().map(Decompressor::finish).transpose()?;
                return self.count(last.unwrap_or_default());
            };
            gzip.input = frame;
        }
        let piece = gzip.next_piece()?;
        self.count(piece)
    }

    fn count(&mut self, piece: Bytes) -> Result<Option<Bytes>> {
        self.len += piece.len() as u64;
        check_size(self.len, self.frames.max_len)?;
        Ok(Some(piece))
    }

    /// Reads a compressed body to its end. Damage gives nonsense long before the checksum shows it,
    /// so this may find the true cause of an error in the text.
    pub async fn find_damage(&mut self) -> Result<()> {
        while self.gzip.is_some() {
            match self.next().await {
                Ok(_) => {}
                Err(damage) if damage.status == StatusCode::BAD_REQUEST => return Err(damage),
                // Another limit does not explain that error.
                Err(_) => break,
            }
        }
        Ok(())
    }
}

/// A body as it is sent.
struct Frames<'a> {
    body: Body,
    limits: &'a Limits,
    max_len: u64,
    len: u64,
    /// The timeout for the next frame. Waiting reduces it, and every `min_rate` bytes received add
    /// a second, up to `body_timeout`.
    time_left: Duration,
}

impl Frames<'_> {
    async fn next(&mut self) -> Result<Option<Bytes>> {
        let Limits { body_timeout, min_rate, .. } = *self.limits;
        let began = Instant::now();
        let frame = poll_fn(|context| Pin::new(&mut self.body).poll_frame(context));
        let frame = timeout(self.time_left, frame).await.map_err(|_| {
            let cause = format!("the body stalled: send at least {min_rate} bytes a second");
            Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
        })?;
        let Some(frame) = frame else { return Ok(None) };
        let frame =
            frame.map_err(|_| Refusal::bad_request("the body is cut short or malformed"))?;
        let bytes = frame.into_data().unwrap_or_default();

        let earned = Duration::from_secs_f64(bytes.len() as f64 / min_rate.max(1) as f64);
        self.time_left =
            (self.time_left + earned).saturating_sub(began.elapsed()).min(body_timeout);
        self.len += bytes.len() as u64;
        check_size(self.len, self.max_len)?;
        Ok(Some(bytes))
    }
}

fn check_size(len: u64, max_len: u64) -> Result<()> {
    if len <= max_len {
        return Ok(());
    }
    let cause =
        format!("the body is over this server's limit of {max_len} bytes: send it in parts");
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

/// Reads the whole body as text. Also returns the memory reserved for it from `budget`.
pub async fn text(
    request: Request,
    limits: &Limits,
    budget: &Arc<BufferBudget>,
) -> Result<(String, Reservation)> {
    let media = Media::of(request.headers())?;
    let max_len = MAX_TEXT_BYTES.min(limits.max_body).min(limits.max_buffered);
    let mut frames = LimitedBody::new(request.into_body(), &media, limits, max_len)?;
    let (mut bytes, mut reservation) = (Vec::new(), Reservation::of(budget));
    while let Some(frame) = frames.next().await? {
        reservation.grow(frame.len())?;
        bytes.extend_from_slice(&frame);
    }
    let text = io::read_to_string(media.decode(&*bytes)).map_err(|_| {
        Refusal::bad_request("the body is not valid text in its charset (UTF-8 by default)")
    })?;
    Ok((text.trim_start_matches('\u{feff}').into(), reservation))
}
