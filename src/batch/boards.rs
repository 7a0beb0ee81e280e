//! The boards of some inputs, for work that is no batch of answers.

use super::{Batch, Input};
use crate::error::{Error, Result, quote};
use crate::puzzle::Board;
use crate::solver::Estimates;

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
        let inputs = inputs.into_iter().collect();
        self.moves_column(column).visit(inputs, true, &mut |board, goal, value| {
            estimates.insert(board, number(value)?)?;
            match first_goal.get_or_insert(*goal) == goal {
                true => Ok(()),
                false => Err(Error::input("this goal differs from the first: an audit has one")),
            }
        })?;
        Ok((estimates, first_goal.ok_or_else(|| Error::input("there are no boards to audit"))?))
    }
}

fn number(value: Option<&[u8]>) -> Result<f64> {
    let text = match value.map(<[u8]>::trim_ascii) {
        None => return Err(Error::input("this board has no value").cure("put it after a tab")),
        Some([]) => return Err(Error::input("this board's value is empty")),
        Some(text) => text,
    };
    let number = str::from_utf8(text).ok().and_then(|text| text.parse().ok());
    number.ok_or_else(|| Error::input(format!("the value {} is not a number", quote(text))))
}
