//! Many questions at once: lookups through the vector kernel, and searches on all threads.

use super::{Distance, Solver};
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::sys::threads;
use crate::table::goal_stride;

impl Solver {
    /// The distance of each start from its goal; a single goal serves every start.
    ///
    /// An error names the first row at fault, counted from 0.
    pub fn distances(&self, starts: &[Board], goals: &[Board]) -> Result<Vec<Distance>> {
        let shape = starts.first().map(Board::shape).unwrap_or_default();
        if starts.iter().all(|start| start.shape() == shape)
            && let Some(table) = self.full_table(shape)?
        {
            return Ok(table.distances(starts, goals)?.into_iter().map(Distance::from).collect());
        }
        self.each(starts, goals, |_, start, goal| self.distance(start, goal))
    }

    /// Calls `answer(row, start, goal)` for each start and its goal, on this solver's threads; a
    /// single goal serves every start.
    ///
    /// An error names the first row at fault, counted from 0.
    pub fn each<T: Send>(
        &self,
        starts: &[Board],
        goals: &[Board],
        answer: impl Fn(usize, &Board, &Board) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let stride = goal_stride(starts.len(), goals.len())?;
        let (answers, outcome) = threads::each(self.threads, starts.len(), |row| {
            self.cancel.check()?;
            answer(row, &starts[row], &goals[row * stride])
        });
        outcome.map_err(|error: Error| error.within(format_args!("row {}", answers.len())))?;
        Ok(answers)
    }
}
