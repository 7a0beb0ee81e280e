//! Accepting connections, and seeing each to its end.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Request, StatusCode, header};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::{Service as _, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::{Semaphore, watch};

use super::error::Refusal;
use super::limits::Limits;
use super::service::Service;
use super::socket::Socket;

/// The most of a request that a connection holds. Its headers may take half.
const BUFFER: usize = 1 << 17;
/// The connections over the limit that are told so at once. Any more are just closed.
const REFUSALS: usize = 256;
/// How long a refused client may pause before its connection closes.
const PATIENCE: Duration = Duration::from_secs(2);

/// Serves until `stop`, and then until the requests under way are finished.
pub async fn accept_all(
    listener: TcpListener,
    router: Router,
    service: &Arc<Service>,
    stop: impl Future<Output = ()>,
) {
    let limits = service.limits;
    let [places, refusals] =
        [limits.max_connections as usize, REFUSALS].map(|count| Arc::new(Semaphore::new(count)));
    let (stopping, mut stop) = (watch::Sender::new(()), pin!(stop));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            () = &mut stop => break,
        };
        let socket = match accepted {
            Ok((stream, _)) => Socket::new(stream, limits.write_timeout),
            Err(cause) => {
                // Most likely no file descriptor is free: wait for some to be.
                tracing::warn!(%cause, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        if let Ok(place) = places.clone().try_acquire_owned() {
            let (served, open) = (
                serve(socket, router.clone(), limits, stopping.subscribe()),
                service.metrics.connections.clone(),
            );
            tokio::spawn(async move {
                open.inc();
                served.await;
                open.dec();
                drop(place);
            });
            continue;
        }
        service.metrics.refused_connections.inc();
        if let Ok(place) = refusals.clone().try_acquire_owned() {
            let refusal = Refusal::busy(format_args!(
                "the server has its {} connections",
                limits.max_connections
            ));
            tokio::spawn(async move {
                socket.drain(&refusal.to_http(), PATIENCE).await;
                drop(place);
            });
        }
    }
    drop(listener);
    tracing::info!("finishing the requests under way");
    stopping.send_replace(());
    stopping.closed().await;
}

async fn serve(
    mut socket: Socket,
    router: Router,
    limits: Limits,
    mut stopping: watch::Receiver<()>,
) {
    let (router, unread_body) = (TowerToHyperService::new(router), AtomicBool::new(false));
    let respond = |request: Request<Incoming>| {
        let (has_body, unread_body) = (!request.body().is_end_stream(), &unread_body);
        let response = router.call(request);
        async move {
            response.await.map(|mut response| {
                if has_body && !response.status().is_success() {
                    unread_body.store(true, Ordering::Relaxed);
                    response
                        .headers_mut()
                        .insert(header::CONNECTION, HeaderValue::from_static("close"));
                }
                response
            })
        }
    };
    let outcome = {
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(limits.header_timeout)
            .max_buf_size(BUFFER)
            .max_header_size(BUFFER / 2)
            .half_close(true);
        let mut connection =
            pin!(http.serve_connection(TokioIo::new(&mut socket), service_fn(respond)));
        tokio::select! {
            biased;
            outcome = &mut connection => outcome,
            _ = stopping.changed() => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        }
    };
    match outcome {
        Err(error) if error.is_timeout() && socket.mid_request => {
            let refusal =
                Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's headers took too long");
            socket.drain(&refusal.to_http(), Duration::ZERO).await;
        }
        Err(error) if error.is_parse() => socket.drain("", PATIENCE).await,
        _ if unread_body.into_inner() => socket.drain("", PATIENCE).await,
        _ => {}
    }
}
