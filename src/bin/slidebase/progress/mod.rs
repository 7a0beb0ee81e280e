//! Progress bars. They are drawn on standard error, and only if that is a terminal.

mod run;

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
pub use run::RunProgress;
use slidebase::{Monitor, Solver};

/// A job that ends sooner than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// How often a bar is drawn.
const TICK: Duration = Duration::from_millis(200);

/// Runs `job` with a solver whose progress is drawn as a percentage.
pub fn with_percent<T>(doing: &str, solver: &Solver, job: impl FnOnce(&Solver) -> T) -> T {
    let bar = Progress::new(&format!("{doing} {{wide_bar}} {{percent}}%, {{eta}} left"), None);
    let monitor = Monitor::new();
    let draw = || {
        let (done, total) = monitor.progress();
        bar.set_of(done, total);
    };
    bar.follow(draw, || job(&solver.clone().monitor(&monitor)))
}

/// A progress bar with the time left.
struct Progress(Option<ProgressBar>);

impl Progress {
    fn new(template: &str, total: Option<u64>) -> Self {
        let hidden = || ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden());
        let progress = Self(io::stderr().is_terminal().then(hidden));
        progress.set_template(template);
        progress
    }

    fn set_template(&self, template: &str) {
        if let (Some(bar), Ok(style)) = (&self.0, ProgressStyle::with_template(template)) {
            bar.set_style(style);
        }
    }

    fn set(&self, done: u64) {
        if let Some(bar) = &self.0 {
            if bar.is_hidden() && bar.elapsed() > BAR_DELAY {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.set_position(done);
        }
    }

    fn set_of(&self, done: u64, total: u64) {
        if let Some(bar) = self.0.as_ref().filter(|bar| bar.length() != Some(total)) {
            bar.set_length(total);
        }
        self.set(done);
    }

    /// Lets `print` write lines without tearing the bar.
    fn above<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Takes the bar off the screen until it is set again.
    fn hide(&self) {
        if let Some(bar) = self.0.as_ref().filter(|bar| !bar.is_hidden()) {
            // Setting the target leaves the last line on the screen, so make that one empty.
            self.set_template("");
            bar.force_draw();
            bar.set_draw_target(ProgressDrawTarget::hidden());
        }
    }

    /// Runs `job`, while another thread calls `draw` regularly.
    fn follow<T>(&self, mut draw: impl FnMut() + Send, job: impl FnOnce() -> T) -> T {
        let Some(bar) = &self.0 else { return job() };
        let (running, ended) = mpsc::channel::<()>();
        let watch = move || {
            while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                draw();
            }
        };
        let outcome = thread::scope(|scope| {
            // If the thread cannot start, do without it.
            let _ = thread::Builder::new().spawn_scoped(scope, watch);
            let _running = running;
            job()
        });
        bar.finish_and_clear();
        outcome
    }
}
