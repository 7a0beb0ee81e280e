//! The boards of some inputs, for work that is no batch of answers.

use super::{Batch, Format, Input};
use crate::audit::Estimates;
use crate::error::{Error, Result, quote};
use crate::puzzle::Board;

impl Batch<'_> {
    /// Reads the start and the goal of every question, and answers none.
    pub fn read_pairs<'i>(
        self,
        inputs: impl IntoIterator<Item = Input<'i>>,
    ) -> Result<Vec<(Board, Board)>> {
        let mut pairs = Vec::new();
        self.visit(inputs.into_iter().collect(), false, &mut |start, goal, _| {
            pairs.push((*start, *goal));
            Ok(())
        })?;
        Ok(pairs)
    }

    /// Reads boards with a number each, for an [audit](crate::Solver::audit), and their one goal.
    ///
    /// The number is in the field named `column`, or in text after the line's last tab.
    pub fn read_estimates<'i>(
        self,
        inputs: impl IntoIterator<Item = Input<'i>>,
        column: &str,
    ) -> Result<(Estimates, Board)> {
        let (mut estimates, mut first_goal) = (Estimates::new(), None);
        let inputs: Vec<_> = inputs.into_iter().collect();
        let is_text = inputs.first().is_some_and(|input| input.format == Format::Text);
        let outcome =
            self.moves_column(column).visit(
                inputs,
                true,
                &mut |board, goal, value| match first_goal.get_or_insert(*goal) == goal {
                    true => estimates.insert(board, number(value)?),
                    false => {
                        Err(Error::input("this goal differs from the first: an audit has one"))
                    }
                },
            );
        // A value after a space or a comma looks like more cells.
        let may_be_that =
            |error: &Error| error.line().is_some() && error.cause() == error.message();
        outcome.map_err(|error| match is_text && first_goal.is_none() && may_be_that(&error) {
            true => error.hint("; in text, a tab must stand between a board and its value"),
            false => error,
        })?;
        Ok((estimates, first_goal.ok_or_else(|| Error::input("there are no boards to audit"))?))
    }
}

fn number(value: Option<&[u8]>) -> Result<f64> {
    let text = match value.map(<[u8]>::trim_ascii) {
        None => return Err(Error::input("this board has no value").hint("put it after a tab")),
        Some([]) => return Err(Error::input("this board's value is empty")),
        Some(text) => text,
    };
    let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
    number.ok_or_else(|| Error::input(format!("the value {} is not a number", quote(text))))
}
