//! Accepting connections, serving them, and closing them.

use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::{HeaderValue, Request, StatusCode, header};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};

use super::socket::Socket;
use crate::serve::limits::Limits;
use crate::serve::metrics::Metrics;
use crate::serve::refusal::Refusal;

/// The maximum size of a connection's read buffer. A request's headers may take half of it.
const MAX_BUFFER: usize = 1 << 17;
/// How many connections over the limit can be sent a 503 at once. Any more are just closed.
const MAX_REFUSALS: usize = 256;
/// How long a client whose request is rejected may stay silent before its connection is closed.
const REJECT_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Routers {
    pub main_router: Router,
    /// Answers every request with a 503. It serves the connections over the limit.
    pub overload_router: Router,
}

/// Serves until `stop`, and then until the requests under way are finished.
pub async fn accept_all(
    listener: TcpListener,
    routers: Routers,
    limits: Limits,
    metrics: &Metrics,
    stop: impl Future<Output = ()>,
) {
    let [permits, refusals] = [limits.max_connections as usize, MAX_REFUSALS]
        .map(|count| Arc::new(Semaphore::new(count)));
    let (stopping, mut stop) = (watch::Sender::new(()), pin!(stop));
    loop {
        let socket = tokio::select! {
            stream = accept(&listener) => Socket::new(stream, limits.write_timeout),
            () = &mut stop => break,
        };
        if let Ok(permit) = permits.clone().try_acquire_owned() {
            let (router, open) = (routers.main_router.clone(), metrics.connections.clone());
            let served =
                serve(socket, router, http_builder(limits.header_timeout), stopping.subscribe());
            tokio::spawn(async move {
                open.inc();
                served.await;
                open.dec();
                drop(permit);
            });
            continue;
        }
        metrics.refused_connections.inc();
        if let Ok(permit) = refusals.clone().try_acquire_owned() {
            let mut http = http_builder(REJECT_TIMEOUT);
            http.keep_alive(false);
            let refused =
                serve(socket, routers.overload_router.clone(), http, stopping.subscribe());
            tokio::spawn(async move {
                refused.await;
                drop(permit);
            });
        }
    }
    drop(listener);
    tracing::info!("finishing the requests under way");
    stopping.send_replace(());
    stopping.closed().await;
}

async fn accept(listener: &TcpListener) -> tokio::net::TcpStream {
    loop {
        match listener.accept().await {
            Ok((stream, _)) => return stream,
            Err(cause) => tracing::warn!(%cause, "cannot accept a connection"),
        }
        // Most likely no file descriptor is free: wait for some to be.
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
}

fn http_builder(header_timeout: Duration) -> http1::Builder {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new())
        .header_read_timeout(header_timeout)
        .max_buf_size(MAX_BUFFER)
        .max_header_size(MAX_BUFFER / 2)
        .half_close(true);
    http
}

async fn serve(
    socket: Socket,
    router: Router,
    http: http1::Builder,
    mut stopping: watch::Receiver<()>,
) {
    let router = TowerToHyperService::new(router);
    let unread_body = AtomicBool::new(false);
    let respond = |request: Request<Incoming>| {
        let has_body = !request.body().is_end_stream();
        let (unread_body, socket) = (&unread_body, &socket);
        let response = router.call(request);
        async move {
            // If the client disconnects, the response future is dropped, which cancels its work.
            let Ok(mut response) = tokio::select! {
                biased;
                response = response => response,
                () = socket.hung_up() => return Err(io::Error::from(io::ErrorKind::BrokenPipe)),
            };
            if has_body && !response.status().is_success() {
                unread_body.store(true, Relaxed);
                let close = HeaderValue::from_static("close");
                response.headers_mut().insert(header::CONNECTION, close);
            }
            Ok(response)
        }
    };
    let mut connection = pin!(http.serve_connection(TokioIo::new(&socket), service_fn(respond)));
    let outcome = tokio::select! {
        biased;
        outcome = &mut connection => outcome,
        _ = stopping.changed() => {
            connection.as_mut().graceful_shutdown();
            connection.await
        }
    };
    match outcome {
        Err(error) if error.is_timeout() && socket.is_mid_request() => {
            socket.drain(&header_timeout_response(), Duration::ZERO).await;
        }
        Err(error) if error.is_parse() => socket.drain("", REJECT_TIMEOUT).await,
        _ if unread_body.load(Relaxed) => socket.drain("", REJECT_TIMEOUT).await,
        _ => {}
    }
}

/// The raw 408 response for a header timeout. hyper sends none, as it has no complete request.
fn header_timeout_response() -> String {
    let refusal = Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's headers took too long");
    let (status, body) = (refusal.status, refusal.body().to_string());
    let (date, len) = (httpdate::fmt_http_date(SystemTime::now()), body.len());
    format!(
        "HTTP/1.1 {status}\r\ncontent-type: application/json\r\ncontent-length: {len}\r\n\
         connection: close\r\ndate: {date}\r\n\r\n{body}"
    )
}
