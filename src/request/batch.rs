//! From options to a batch.

use super::Options;
use crate::batch::{Batch, Task};
use crate::error::Result;
use crate::solver::Solver;

impl Options {
    /// Refuses `fields` that a batch of this task does not have, before any work is done.
    pub fn admit_fields(&self, task: Task) -> Result<()> {
        task.admit(self.fields.as_deref())
    }

    /// A batch with these options, on the solver that [`Options::solver`] made.
    pub fn batch<'a>(&self, task: Task, solver: &Solver) -> Result<Batch<'a>> {
        let goal = self.goal.as_deref().map(str::parse).transpose();
        let goal = goal.map_err(|error: crate::Error| error.about_setting("goal"))?;
        let mut batch = Batch::with_solver(task, solver.clone()).board_style(self.board_style()?);
        batch = goal.into_iter().fold(batch, Batch::goal);
        batch = self.shape.into_iter().fold(batch, Batch::shape);
        batch = self.format.into_iter().fold(batch, Batch::format);
        batch = self.fields.clone().into_iter().fold(batch, Batch::fields);
        if self.extract {
            batch = batch.extract();
        }
        if self.summary {
            batch = batch.summary();
        }
        batch = self.prefix.iter().fold(batch, Batch::prefix);
        batch = self.start_column.iter().fold(batch, Batch::start_column);
        batch = self.goal_column.iter().fold(batch, Batch::goal_column);
        Ok(self.moves_column.iter().fold(batch, Batch::moves_column))
    }
}
