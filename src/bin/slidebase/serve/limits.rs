//! The limits on requests and on the server's resources.

use std::time::Duration;

use axum::http::StatusCode;
use clap::value_parser;
use slidebase::request::Effort;

use super::refusal::{Refusal, Result};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Maximum size of a request body, before and after decompression (413)
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = parse_size)]
    pub max_body: u64,
    /// Maximum total size of buffered replies (503; 413 if a single reply is larger)
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = parse_size)]
    pub max_buffered: u64,
    /// Maximum number of boards or solutions in one reply (400)
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub max_n: u64,
    /// Maximum boards to search for one question (422; 400 if a request asks for more)
    #[arg(long, value_name = "N", default_value = "1G")]
    pub max_effort: Effort,
    /// Maximum time to compute a request's answers (422)
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = parse_seconds)]
    pub max_time: Duration,
    /// Maximum concurrent searches outside batches; others wait [default: twice the threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub max_searches: Option<u16>,
    /// Maximum concurrent batches (503)
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    pub max_batches: u16,
    /// Maximum open connections (503)
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = value_parser!(u32).range(1..1 << 24))]
    pub max_connections: u32,
    /// Timeout for receiving a request's headers (408), and for an idle connection
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub header_timeout: Duration,
    /// Timeout for a pause in a request body (408)
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub body_timeout: Duration,
    /// Minimum upload rate in bytes per second; a body may lag by up to --body-timeout (408)
    #[arg(long, value_name = "SIZE", default_value = "10kB", value_parser = parse_size)]
    pub min_rate: u64,
    /// Close the connection if the client stops reading its reply for this long
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    pub write_timeout: Duration,
    /// After SIGTERM, cancel the requests that are still running after this long [default: never]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub stop_timeout: Option<Duration>,
}

impl Limits {
    /// Rejects a reply with more than `--max-n` items. `things` names them in the message.
    pub fn check_list_len(&self, count: u128, things: &str) -> Result<()> {
        check_count(count, things, self.max_n)
    }

    /// Rejects random walks whose total number of moves exceeds `--max-effort`.
    pub fn check_walk_moves(&self, moves: u128) -> Result<()> {
        check_count(moves, "moves of random walks", self.max_effort.boards())
    }

    /// Rejects a request that asks for more than `--max-effort`. `unlimited` asks for just that.
    pub fn check_effort(&self, effort: Option<Effort>) -> Result<()> {
        let max = self.max_effort;
        match effort {
            Some(effort) if effort > max && effort != Effort::UNLIMITED => {
                Err(Refusal::bad_request(format_args!(
                    "effort: {effort} is over this server's limit of {max}"
                )))
            }
            _ => Ok(()),
        }
    }

    /// Awaits `work`, with `--max-time` as the timeout.
    pub async fn with_timeout<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::time::timeout(self.max_time, work).await.map_err(|_| self.timeout_error())?
    }

    pub fn timeout_error(&self) -> Refusal {
        let cause = format!(
            "the request took longer than this server's limit of {} s: send a smaller one",
            self.max_time.as_secs_f64()
        );
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

fn check_count(count: u128, things: &str, max: u64) -> Result<()> {
    if count <= max.into() {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("{count} {things} are over this server's limit of {max}")))
}

fn parse_size(text: &str) -> Result<u64, &'static str> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let unit = match unit.trim().to_ascii_lowercase().trim_end_matches('b') {
        "" => Some(1),
        "k" => Some(1_000),
        "m" => Some(1_000_000),
        "g" => Some(1_000_000_000),
        "ki" => Some(1 << 10),
        "mi" => Some(1 << 20),
        "gi" => Some(1 << 30),
        _ => None,
    };
    let bytes =
        number.parse::<u64>().ok().zip(unit).and_then(|(number, unit)| number.checked_mul(unit));
    bytes.ok_or("write a number of bytes, such as 65536, 64KiB or 256MB")
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds above 0, up to a million")
}
