//! A request's body, within the limits on its size and its pace.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, Bytes, HttpBody};
use axum::extract::Request;
use axum::http::StatusCode;
use tokio::time::{Instant, timeout};

use super::media::Media;
use super::reply::{Budget, Share};
use crate::serve::limits::Limits;
use crate::serve::refusal::{Refusal, Result};

/// The largest body that is held whole.
const MOST_TEXT: u64 = 4_000_000;

pub struct Frames<'a> {
    body: Body,
    limits: &'a Limits,
    most: u64,
    len: u64,
    /// How long the client may still keep the server waiting. Its bytes earn some back.
    patience: Duration,
}

impl<'a> Frames<'a> {
    /// Refuses at once a body that says it has over `most` bytes.
    pub fn new(body: Body, limits: &'a Limits, most: u64) -> Result<Self> {
        admit(body.size_hint().lower(), most)?;
        Ok(Self { body, limits, most, len: 0, patience: limits.body_timeout })
    }

    pub async fn next(&mut self) -> Result<Option<Bytes>> {
        let (began, Limits { body_timeout, min_rate, .. }) = (Instant::now(), *self.limits);
        let frame = poll_fn(|context| Pin::new(&mut self.body).poll_frame(context));
        let frame = timeout(self.patience, frame).await.map_err(|_| {
            let cause = format!("the body stalled: send at least {min_rate} bytes a second");
            Refusal::new(StatusCode::REQUEST_TIMEOUT, cause)
        })?;
        let Some(frame) = frame else { return Ok(None) };
        let frame =
            frame.map_err(|_| Refusal::bad_request("the body is cut short or badly framed"))?;
        let bytes = frame.into_data().unwrap_or_default();

        let earned = Duration::from_secs_f64(bytes.len() as f64 / min_rate.max(1) as f64);
        self.patience = (self.patience + earned).saturating_sub(began.elapsed()).min(body_timeout);
        self.len += bytes.len() as u64;
        admit(self.len, self.most)?;
        Ok(Some(bytes))
    }
}

fn admit(len: u64, most: u64) -> Result<()> {
    if len <= most {
        return Ok(());
    }
    let cause = format!("the body is over this server's limit of {most} bytes: send it in parts");
    Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause))
}

/// The whole body as text, and the share of `budget` that it takes.
pub async fn text(
    request: Request,
    limits: &Limits,
    budget: &Arc<Budget>,
) -> Result<(String, Share)> {
    let media = Media::of(request.headers())?;
    let most = MOST_TEXT.min(limits.max_body).min(limits.max_buffered);
    let mut frames = Frames::new(request.into_body(), limits, most)?;
    let (mut bytes, mut share) = (Vec::new(), Share::of(budget));
    while let Some(frame) = frames.next().await? {
        share.grow(frame.len())?;
        bytes.extend_from_slice(&frame);
    }
    let text = io::read_to_string(media.decode(&*bytes)).map_err(|_| {
        Refusal::bad_request("the body is not text in its charset, which by default is UTF-8")
    })?;
    Ok((text.trim_start_matches('\u{feff}').into(), share))
}
