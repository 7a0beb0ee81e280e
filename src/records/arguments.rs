//! A question that is given as a command's arguments.

use super::settings::second_goal;
use super::{Record, Settings};
use crate::error::{Error, Result};
use crate::notation::read_value;
use crate::puzzle::Pair;

impl Settings<'_> {
    /// Reads a question from a command's arguments. `start` may hold both boards.
    pub fn read_arguments<'m>(
        &self,
        start: &str,
        goal: Option<&str>,
        moves: Option<&'m str>,
    ) -> Record<'m> {
        let pair = self.read_pair(start, goal).map_err(|error| {
            // Without quotes, a shell makes several arguments of `123 456 708`.
            let with_goal = [start, goal.unwrap_or_default()].join(" ");
            let joined = [[&with_goal, moves.unwrap_or_default()].join(" "), with_goal];
            let is_board = |text: &String| read_value(text.as_bytes()).other_shape().is_some();
            if goal.is_none() && moves.is_none() || is_board(&start.into()) {
                return error;
            }
            let split = Error::input("the board is split into several arguments");
            if joined.iter().any(is_board) { split.hint("put it in quotes") } else { error }
        });
        Record { moves: moves.map(Into::into), ..Record::new(0, pair) }
    }

    fn read_pair(&self, start: &str, goal: Option<&str>) -> Result<Pair> {
        let start = read_value(start.as_bytes());
        let goal = goal.map(|goal| read_value(goal.as_bytes()));
        if goal.is_none()
            && let Ok(shape) = self.parser.shape_of_line(&start)
            && start.is_pair(shape)
        {
            return if self.has_goal() { Err(second_goal()) } else { start.pair(shape) };
        }
        self.pair(None, &start, goal.as_ref())
    }
}
