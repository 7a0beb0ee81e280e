//! The progress of `query`, `solve` and `check`: the bytes read while questions are looked up, and
//! the questions answered once any needs a search.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::HumanCount;
use slidebase::{Catalog, Distance, Monitor};

use super::Progress;
use crate::stdout::Stdout;
use crate::terminal;

/// After searching for this long, suggest generating a file.
const LONG_RUN: Duration = Duration::from_secs(2);

pub struct RunProgress {
    bar: Progress,
    monitor: Monitor,
    /// False for a single question, and where the answers themselves show the progress.
    counts_bytes: bool,
    input_len: Option<u64>,
}

impl RunProgress {
    /// `input_len` finds the size of a batch's input. It is called only if a bar can be drawn.
    pub fn new(monitor: Monitor, is_batch: bool, input_len: impl FnOnce() -> Option<u64>) -> Self {
        let input_len = (is_batch && io::stderr().is_terminal()).then(input_len).flatten();
        let template = match input_len {
            Some(_) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
            None => "{bytes} read, {bytes_per_sec}",
        };
        Self {
            bar: Progress::new(template, input_len),
            monitor,
            counts_bytes: is_batch && !io::stdout().is_terminal(),
            input_len,
        }
    }

    pub fn error(&self, message: impl Display) {
        self.bar.above(|| terminal::error(message));
    }

    /// Runs `job`, which writes to `out`, and draws its progress meanwhile.
    pub fn follow<T>(
        &self,
        catalog: &Catalog,
        mut out: Stdout,
        job: impl FnOnce(&mut (dyn Write + Send)) -> T,
    ) -> T {
        let (began, mut has_suggested, mut boards) = (Instant::now(), false, 0);
        let draw = || {
            let boards_before = std::mem::replace(&mut boards, self.monitor.boards());
            self.draw(boards > boards_before);
            if !has_suggested && began.elapsed() > LONG_RUN {
                has_suggested = self.suggest_generate(catalog);
            }
        };
        self.bar.follow(draw, || match self.bar.0.is_some() && io::stdout().is_terminal() {
            true => job(&mut AboveBar(&self.bar, out)),
            false => job(&mut out),
        })
    }

    fn draw(&self, is_searching: bool) {
        let (answers, questions) = self.monitor.searches(self.input_len.unwrap_or(0));
        if self.counts_bytes && questions == 0 {
            return self.bar.set(self.monitor.progress().0);
        }
        if !is_searching && !self.counts_bytes {
            // Someone may be typing the next question.
            return self.bar.hide();
        }
        let boards = format!("{} boards", HumanCount(self.monitor.boards()));
        if questions > 1 {
            let counts = "{human_pos} of {human_len} answered";
            self.bar.set_template(&format!("{{wide_bar}} {counts}, {boards}, {{eta}} left"));
            self.bar.set_of(answers, questions);
        } else if is_searching {
            let bounds = match self.monitor.bounds() {
                Some(Distance::Between { lower, upper }) => format!("{lower} to {upper} moves, "),
                Some(Distance::AtLeast(lower)) => format!("at least {lower} moves, "),
                Some(Distance::Exact(moves)) => format!("{moves} moves, "),
                _ => String::new(),
            };
            self.bar.set_template(&format!("searching: {bounds}{boards}, {{elapsed}}"));
            self.bar.set(0);
        }
    }

    /// If the run is slow because a table file has not been generated, says so and returns true.
    fn suggest_generate(&self, catalog: &Catalog) -> bool {
        let Some(command) = catalog.wanted_command() else { return false };
        self.bar.above(|| terminal::hint(format_args!("this is much faster after `{command}`")));
        true
    }
}

/// Standard output, where it shares the terminal with a bar.
struct AboveBar<'a>(&'a Progress, Stdout);

impl Write for AboveBar<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.above(|| self.1.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
