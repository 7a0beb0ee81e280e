//! What one client, or all of them together, may take.

use std::time::Duration;

use clap::value_parser;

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
    /// The longest that a client may leave its reply unread; then the connection closes
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub write_timeout: Duration,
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
