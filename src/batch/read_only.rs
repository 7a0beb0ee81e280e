//! Reading questions without answering them.

use super::input::{Input, InputKind};
use crate::answer::ValueRef;
use crate::audit::Estimates;
use crate::error::{Error, Result, quote};
use crate::monitor::Monitor;
use crate::notation::Question;
use crate::options::{Format, Options};
use crate::puzzle::Board;
use crate::records::stream::for_each_record;
use crate::records::{MovesSource, Record, Settings};
use crate::solver::Solver;

impl Options {
    /// Reads every question, and answers none.
    pub fn read_questions<'i>(
        &self,
        solver: &Solver,
        inputs: impl IntoIterator<Item = Input<'i>>,
    ) -> Result<Vec<Question>> {
        let mut questions = Vec::new();
        self.read_all(solver, inputs, MovesSource::NotNeeded, &mut |record| {
            questions.push(record.question()?);
            Ok(())
        })?;
        Ok(questions)
    }

    /// Reads boards with a number each, for an [audit](crate::Solver::audit), and their one goal.
    ///
    /// The number is in the field that `moves_column` names, or in text after the line's last tab.
    pub fn read_estimates<'i>(
        &self,
        solver: &Solver,
        inputs: impl IntoIterator<Item = Input<'i>>,
    ) -> Result<(Estimates, Board)> {
        let (mut estimates, mut first_goal) = (Estimates::default(), None);
        let mut inputs = inputs.into_iter().peekable();
        let is_text = inputs.peek().is_some_and(|input| input.format == Format::Text);
        // The number stands where `check` has the moves.
        let read = self.read_all(solver, inputs, MovesSource::EachRecord, &mut |record| {
            let (board, goal) = record.boards()?;
            if *first_goal.get_or_insert(goal) != goal {
                return Err(Error::input("this goal differs from the first: an audit has one"));
            }
            estimates.insert(&board, read_number(record.moves.as_ref())?)
        });
        match read {
            // A number after a space or a comma looks like one more cell of the first board.
            Err(error)
                if is_text
                    && first_goal.is_none()
                    && error.line().is_some()
                    && !error.has_hint() =>
            {
                Err(error.hint("; in text, a tab must stand between a board and its value"))
            }
            Err(error) => Err(error),
            Ok(()) => Ok((
                estimates,
                first_goal.ok_or_else(|| Error::input("there are no boards to audit"))?,
            )),
        }
    }

    fn read_all<'i>(
        &self,
        solver: &Solver,
        inputs: impl IntoIterator<Item = Input<'i>>,
        moves: MovesSource,
        visit: Visit,
    ) -> Result<()> {
        let settings = Settings::new(self, solver, moves)?;
        inputs
            .into_iter()
            .try_for_each(|input| read_input(&settings, &solver.monitor, input, visit))
    }
}

type Visit<'a> = &'a mut dyn FnMut(&Record) -> Result<()>;

/// Calls `visit` with each record of `input`, valid or not, until it returns an error.
pub(super) fn read_input(
    settings: &Settings,
    monitor: &Monitor,
    Input { name, format, kind }: Input,
    visit: Visit,
) -> Result<()> {
    let mut visit = |record: &Record| {
        monitor.check()?;
        visit(record).map_err(|error| record.locate(error, &name))
    };
    match kind {
        InputKind::Question { start, goal, moves } => {
            visit(&settings.read_arguments(start, goal, moves))
        }
        InputKind::Pairs(mut pairs) => pairs.try_for_each(|pair| visit(&Record::from_boards(pair))),
        InputKind::Bytes(bytes) => bytes.read_with(&name, |source| {
            for_each_record(source, format, settings, &mut visit)
                .map_err(|error| error.within(&name))
        }),
    }
}

fn read_number(value: Option<&ValueRef>) -> Result<f64> {
    let value =
        value.ok_or_else(|| Error::input("this board has no value").hint("put it after a tab"))?;
    let text = value.text();
    let text = text.trim_ascii();
    if text.is_empty() {
        return Err(Error::input("this board's value is empty"));
    }
    let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
    number.ok_or_else(|| Error::input(format!("the value {} is not a number", quote(text))))
}
