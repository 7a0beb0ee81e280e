//! `serve`: the HTTP service and its page.

mod batch;
mod connection;
mod error;
mod limits;
mod metrics;
mod page;
mod params;
mod questions;
mod reply;
mod routes;
mod sample;
mod service;
mod socket;
mod upload;

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;

use axum::http::HeaderValue;
use slidebase::{Catalog, Table};
use tokio::net::TcpSocket;

use crate::failure::{Failure, Outcome};
use limits::Limits;
use service::Service;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidebase serve
  curl 'http://127.0.0.1:8309/v1/distance?start=13524678.&goal=46758123.'
  curl --data-binary @pairs.txt http://127.0.0.1:8309/v1/batch")]
pub struct Args {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8309")]
    listen: String,
    /// Serve this table file too, besides those in the cache folder; may be repeated
    #[arg(long, value_name = "FILE", env = "SLIDEBASE_TABLE", value_hint = clap::ValueHint::FilePath)]
    table: Vec<OsString>,
    /// Let pages from this origin, or from any (*), call the service; may be repeated
    #[arg(long, value_name = "ORIGIN")]
    cors: Vec<HeaderValue>,
    /// The least level of the JSON logs on standard error; debug logs every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: tracing::level_filters::LevelFilter,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args, threads: usize) -> Outcome {
    let tables = args.table.iter().filter(|path| !path.is_empty()).map(Table::open);
    let catalog =
        tables.collect::<Result<Vec<_>, _>>()?.into_iter().fold(Catalog::new(), Catalog::with);
    let logs = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
    logs.with_max_level(args.log_level).log_internal_errors(false).with_writer(io::stderr).init();
    allow_many_sockets();

    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if threads > 0 {
        runtime.worker_threads(threads.min(256));
    }
    runtime.enable_all().build()?.block_on(async {
        let listener = listen(&args.listen).await.map_err(|error| {
            Failure::Message(format!(
                "cannot listen on {}: {error}; choose another address with --listen",
                args.listen
            ))
        })?;
        let (stop, insist) = (stop_signals(1)?, stop_signals(2)?);
        let url = format!("http://{}", listener.local_addr()?);
        let service = Arc::new(Service::new(catalog, args.limits, threads));
        let router = routes::router(&service, args.cors);
        writeln!(io::stdout(), "{url}")?;
        tracing::info!(url, "listening");
        tokio::select! {
            () = connection::accept_all(listener, router, &service, stop) => {}
            () = insist => tracing::warn!("dropping the requests under way"),
        }
        tracing::info!("stopped");
        Ok(())
    })
}

async fn listen(address: &str) -> io::Result<tokio::net::TcpListener> {
    let address =
        tokio::net::lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the same option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // Room for a burst of new connections, which would otherwise wait a second to retry.
    socket.listen(4096)
}

/// Waits for `count` requests to stop. It listens from now on, so that none is missed.
#[cfg(unix)]
fn stop_signals(count: usize) -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        for _ in 0..count {
            tokio::select! {
                _ = terminate.recv() => {}
                _ = interrupt.recv() => {}
            }
        }
    })
}

#[cfg(not(unix))]
fn stop_signals(count: usize) -> io::Result<impl Future<Output = ()>> {
    Ok(async move {
        for _ in 0..count {
            let _ = tokio::signal::ctrl_c().await;
        }
    })
}

/// The usual soft limit of 1,024 open files is below the limit on connections.
fn allow_many_sockets() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
