//! What one client, or all of them together, may take.

use std::time::Duration;

use axum::http::StatusCode;
use clap::value_parser;
use slidebase::Effort;

use super::refusal::{Refusal, Result};

#[derive(clap::Args, Clone, Copy)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// The largest request body (413)
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = size)]
    pub max_body: u64,
    /// The bytes of all replies that wait to be sent (503; 413 if one alone needs more)
    #[arg(long, value_name = "SIZE", default_value = "256MB", value_parser = size)]
    pub max_buffered: u64,
    /// The most boards or solutions in one reply (400)
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    pub max_n: u64,
    /// The most boards that one question's search may look at (422; 400 if more is asked for)
    #[arg(long, value_name = "N", default_value = "1G")]
    pub max_effort: Effort,
    /// The longest that a request waits for its answers (422)
    #[arg(long, value_name = "SECONDS", default_value = "600", value_parser = seconds)]
    pub max_time: Duration,
    /// Single questions searched at once; others wait their turn [default: twice the threads]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub max_searches: Option<u16>,
    /// Batches at once (503)
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u16).range(1..))]
    pub max_batches: u16,
    /// Connections at once (503)
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = value_parser!(u32).range(1..1 << 24))]
    pub max_connections: u32,
    /// The time for a request's headers (408), and for an idle connection
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub header_timeout: Duration,
    /// The longest pause within a request's body (408)
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub body_timeout: Duration,
    /// The least bytes a second of a body, which may fall behind by --body-timeout (408)
    #[arg(long, value_name = "SIZE", default_value = "10kB", value_parser = size)]
    pub min_rate: u64,
    /// The longest that a client may leave its reply unread; then the connection closes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub write_timeout: Duration,
    /// The time that requests under way have to finish after SIGTERM; then they are cancelled
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    pub stop_timeout: Duration,
}

impl Limits {
    /// Refuses a list of more than the most `things` that one reply may hold.
    pub fn admit_list(&self, count: u128, things: &str) -> Result<()> {
        admit(count, things, self.max_n)
    }

    /// Each move of a random walk counts as a board looked at.
    pub fn admit_walks(&self, moves: u128) -> Result<()> {
        admit(moves, "moves of random walks", self.max_effort.boards())
    }

    pub fn admit_effort(&self, effort: Option<Effort>) -> Result<()> {
        let most = self.max_effort;
        match effort {
            Some(effort) if effort > most => Err(Refusal::bad_request(format_args!(
                "effort: {effort} is over this server's limit of {most}"
            ))),
            _ => Ok(()),
        }
    }

    /// Waits for `work`, but not for ever.
    pub async fn in_time<T>(&self, work: impl Future<Output = Result<T>>) -> Result<T> {
        tokio::time::timeout(self.max_time, work).await.map_err(|_| self.out_of_time())?
    }

    pub fn out_of_time(&self) -> Refusal {
        let cause = format!(
            "the answers take longer than this server's limit of {} s: ask for less at a time",
            self.max_time.as_secs_f64()
        );
        Refusal::new(StatusCode::UNPROCESSABLE_ENTITY, cause)
    }
}

fn admit(count: u128, things: &str, most: u64) -> Result<()> {
    if count <= most.into() {
        return Ok(());
    }
    Err(Refusal::bad_request(format!("{count} {things} are over this server's limit of {most}")))
}

fn size(text: &str) -> Result<u64, &'static str> {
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0 && seconds <= 1e6);
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds above 0, up to a million")
}
