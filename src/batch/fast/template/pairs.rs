//! A template for pairs that need no reading, such as samples. Their cells serve as its text.

use super::{Spacing, Template, Writes};
use crate::batch::fast::TemplateKind;
use crate::batch::job::Job;
use crate::batch::output::Output;
use crate::error::Result;
use crate::puzzle::Board;
use crate::records::write::RowStart;
use crate::records::{Origin, Record};
use crate::table::kernel::{BoardFormat, CHUNK};

type Pair = Result<(Board, Board)>;

impl<'a> Template<'a> {
    /// The template for pairs of the same shape as `record`, which has been answered.
    pub fn for_pairs(job: &'a Job, record: &Record) -> Option<Self> {
        let (_, goal) = *record.pair.as_ref().ok()?;
        let rows = job
            .rows
            .as_ref()
            .filter(|_| job.fast_paths.template == Some(TemplateKind::Distance))?;
        let table = job.plan.table(job.solver, goal.shape()).ok()??;
        let (RowStart::Boards(stencil), endings) = rows.row_parts(Origin::NONE, record)? else {
            return None;
        };
        let format = BoardFormat::numbers(goal.shape());
        Some(Self {
            table,
            formats: vec![format.clone(); 2],
            spacing: Spacing::Even(2 * format.width()),
            goal: (goal, format),
            writes: Writes::Boards(stencil, endings),
        })
    }

    /// Answers `pairs` for as long as they fit. Returns those that it took but could not answer.
    pub fn answer_pairs(
        &self,
        pairs: &mut impl Iterator<Item = Pair>,
        output: &mut Output,
    ) -> Result<Vec<Pair>> {
        let (shape, width) = (self.goal.0.shape(), self.goal.1.width());
        let mut cells = Vec::with_capacity(2 * width * CHUNK);
        loop {
            output.job.solver.cancel.check()?;
            cells.clear();
            let other = pairs.take(CHUNK).find(|pair| match pair {
                Ok((start, goal)) if start.shape() == shape && goal.shape() == shape => {
                    cells.extend_from_slice(start.cells());
                    cells.extend_from_slice(goal.cells());
                    false
                }
                _ => true,
            });
            let mut left = &cells[..];
            self.answer(&mut left, &mut None, output)?;
            if !left.is_empty() || cells.len() < 2 * width * CHUNK {
                let pair = |two: &[u8]| {
                    Ok((Board::new(shape, &two[..width])?, Board::new(shape, &two[width..])?))
                };
                return Ok(left.chunks(2 * width).map(pair).chain(other).collect());
            }
        }
    }
}
