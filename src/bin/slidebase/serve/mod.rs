//! `serve`: the HTTP service and its page.

mod answer;
mod api;
mod http;
mod limits;
mod metrics;
mod page;
mod refusal;
mod router;
mod service;
mod tables;
mod work;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZero;
use std::sync::Arc;
use std::thread;

use axum::http::HeaderValue;
use tokio::net::TcpSocket;

use crate::failure::{Failure, Outcome};
use crate::flags::short_help;
use limits::Limits;
use service::Service;
use tables::Tables;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  slidebase serve
  curl 'http://127.0.0.1:8309/v1/distance?start=13524678.&goal=46758123.'
  curl --data-binary @pairs.txt http://127.0.0.1:8309/v1/batch")]
#[command(mut_args = short_help(&["listen", "cors"]))]
pub struct Args {
    /// The address to listen on; port 0 takes any free port
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:8309")]
    listen: String,
    /// Serve this table file in addition to those in the cache folder; may be repeated
    #[arg(long, value_name = "FILE", env = "SLIDEBASE_TABLE", value_hint = clap::ValueHint::FilePath)]
    table: Vec<OsString>,
    /// Let pages from this origin, or from any (*), call the service; may be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = http::cors::origin)]
    cors: Vec<HeaderValue>,
    /// Minimum level of the JSON logs on standard error; debug logs every request
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    log_level: tracing::level_filters::LevelFilter,
    #[command(flatten)]
    limits: Limits,
}

pub fn run(args: Args, threads: usize) -> Outcome {
    let files = args.table.iter().filter(|path| !path.is_empty()).map(Into::into);
    let tables = Tables::open(files.collect())?;
    let logs = tracing_subscriber::fmt().json().flatten_event(true).with_target(false);
    logs.with_max_level(args.log_level).log_internal_errors(false).with_writer(io::stderr).init();
    raise_open_file_limit();

    let threads = NonZero::new(threads).or(thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZero::get).min(256);
    let service = Arc::new(Service::new(tables, args.limits, threads));
    let watched = service.clone();
    thread::Builder::new().spawn(move || watched.tables.watch())?;
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    let runtime = runtime.map_err(|error| {
        Failure::Message(format!(
            "cannot start {threads} threads: {error}: ask for fewer with --threads"
        ))
    })?;
    // Dropping the runtime drops any remaining requests, which cancels their work.
    runtime.block_on(serve(&args, service))
}

async fn serve(args: &Args, service: Arc<Service>) -> Outcome {
    let listener = listen(&args.listen).await.map_err(|error| {
        Failure::Message(format!(
            "cannot listen on {}: {error}; choose another address with --listen",
            args.listen
        ))
    })?;
    // The first signal starts a graceful shutdown, and any timeout. A second one exits at once.
    let (stop, first_signal, second_signal) =
        (stop_signals(1)?, stop_signals(1)?, stop_signals(2)?);
    let overdue = async {
        first_signal.await;
        match args.limits.stop_timeout {
            Some(timeout) => tokio::time::sleep(timeout).await,
            None => std::future::pending().await,
        }
    };
    let routers = router::routers(&service, &args.cors);
    let url = format!("http://{}", listener.local_addr()?);
    writeln!(io::stdout(), "{url}")?;
    tracing::info!(url, "listening");
    service.tables.current().log_files();
    let cause = tokio::select! {
        biased;
        () = http::connection::accept_all(listener, routers, args.limits, &service.metrics, stop) => {
            tracing::info!("stopped");
            return Ok(());
        }
        () = overdue => "--stop-timeout has passed",
        () = second_signal => "a second signal has come",
    };
    tracing::error!("dropping the requests under way: {cause}");
    Err(Failure::Logged)
}

async fn listen(address: &str) -> io::Result<tokio::net::TcpListener> {
    let address =
        tokio::net::lookup_host(address).await?.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    // On Windows the same option would let two servers share a port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    // A long backlog, since a client that overflows it waits a second before it retries.
    socket.listen(4096)
}

/// Completes after `count` SIGTERM or SIGINT signals. It listens at once, so none is missed.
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
fn raise_open_file_limit() {
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let maximum = getrlimit(Resource::Nofile).maximum;
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
}
