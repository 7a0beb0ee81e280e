//! Writing a sample.

use std::io::Write;

use super::input::Input;
use crate::answer::Task;
use crate::error::Result;
use crate::notation::{BoardStyle, Notation};
use crate::options::{Format, Options};
use crate::sample::Samples;
use crate::solver::{SMALL_EFFORT, Solver};
use crate::table::Table;

const BUFFER: usize = 1 << 16;

impl Samples {
    /// Writes each start as text, and `with_goals` its goal after it. Other formats have the fields
    /// that `query` writes for these pairs, with a distance only where one is proved.
    pub fn write(self, options: &Options, with_goals: bool, out: impl Write + Send) -> Result<()> {
        if options.format.unwrap_or_default() == Format::Text {
            return self.write_text(options.board_style()?, with_goals, out);
        }
        let Options { format, notation, blank, .. } = *options;
        let options =
            Options { format, notation, blank, allows_unproved: true, ..Options::default() };
        options.batch(Task::Query, &self.labeller()).run([Input::pairs(self)], out).map(drop)
    }

    /// The solver for the `distance` field. A random large board is too hard to prove, and so is a
    /// long walk, so unless the caller gave an effort they get little or none. A board at a chosen
    /// distance gets the effort that found it.
    fn labeller(&self) -> Solver {
        let solver = self.solver.clone().approx(false);
        let keeps_effort = solver.effort.is_some() || !solver.has_default_limit(self.sample.shape);
        match (self.sample.walk, self.sample.solvability()) {
            (Some(_), _) if !keeps_effort => solver.effort(SMALL_EFFORT),
            (None, Some(_)) if !keeps_effort => solver.effort(0),
            (None, None) if !keeps_effort => {
                let limit = solver.sample_limit(self.sample.shape);
                solver.effort(limit.unwrap_or(u64::MAX))
            }
            _ => solver,
        }
    }

    fn write_text(
        mut self,
        style: BoardStyle,
        with_goals: bool,
        mut out: impl Write,
    ) -> Result<()> {
        let gap = (style.notation_for(self.sample.shape) == Notation::Grid).then_some(b'\n');
        let is_slow =
            self.sample.shape.cells() > Table::MAX_CELLS && self.sample.solvability().is_none();
        let mut text = Vec::with_capacity(2 * BUFFER);
        let outcome = loop {
            let (start, goal) = match self.next_in_place() {
                Some(Ok(pair)) => pair,
                Some(Err(error)) => break Err(error),
                None => break Ok(()),
            };
            for board in [start, goal].into_iter().take(1 + usize::from(with_goals)) {
                style.write(board, &mut text);
                text.push(b'\n');
                text.extend(gap);
            }
            if text.len() >= BUFFER || is_slow {
                out.write_all(&text)?;
                text.clear();
            }
        };
        out.write_all(&text)?;
        out.flush()?;
        outcome
    }
}
