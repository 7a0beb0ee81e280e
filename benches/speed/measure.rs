//! Clocks and gauges.

use std::fmt::Display;
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub fn row(what: impl Display, measured: impl Display, against: impl Display) {
    println!("| {what} | {measured} | {against} |");
}

pub fn seconds<T>(job: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(job());
    began.elapsed().as_secs_f64()
}

pub fn run(command: &mut Command) -> f64 {
    seconds(|| assert!(command.status().unwrap().success(), "{command:?}"))
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median times of some commands. They take turns, so that noise meets all alike.
pub fn race<const N: usize>(rounds: usize, mut commands: [Command; N]) -> [f64; N] {
    let times: Vec<_> = (0..=rounds).map(|_| commands.each_mut().map(run)).collect();
    std::array::from_fn(|at| median(times[1..].iter().map(|round| round[at])))
}

pub fn time(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.2} ms", seconds * 1e3),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        _ => format!("{seconds:.1} s"),
    }
}

/// Prints a time as a multiple of its baseline's.
pub fn compare(what: impl Display, measured: f64, baseline: &str, base: f64) {
    row(what, time(measured), format_args!("{:.2}x {baseline} ({})", measured / base, time(base)));
}

/// A line of a live process's status, such as `RssAnon`, in megabytes.
pub fn megabytes(child: &Child, field: &str) -> f64 {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
    let line = status.lines().find_map(|line| line.strip_prefix(field)).unwrap_or_default();
    line.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0.0) * 1024e-6
}

/// The most anonymous memory that a process holds, looked at every millisecond.
pub fn peak_memory(mut child: Child) -> String {
    let mut peak = 0f64;
    while child.try_wait().unwrap().inspect(|status| assert!(status.success())).is_none() {
        peak = peak.max(megabytes(&child, "RssAnon"));
        std::thread::sleep(Duration::from_millis(1));
    }
    format!("{peak:.1} MB")
}
