//! The vector path for pairs that need no reading, such as samples.

use super::{Answer, Spacing, Template};
use crate::batch::job::Job;
use crate::batch::read::Record;
use crate::batch::write::Lead;
use crate::batch::write::output::Output;
use crate::error::Result;
use crate::puzzle::Board;
use crate::table::kernel::{BoardFormat, CHUNK};

type Pair = Result<(Board, Board)>;

impl<'a> Template<'a> {
    /// The template for pairs of the shape of `record`, which has been answered.
    pub fn of_pairs(job: &'a Job, record: &Record) -> Option<Self> {
        let (_, goal) = *record.pair.as_ref().ok().filter(|_| job.wants_only_distance())?;
        let (table, rows) = (job.table(goal.shape()).ok()??, job.rows.as_ref()?);
        let Lead::Boards(stencil) = rows.lead(rows.origin("", None, &[]), record)? else {
            return None;
        };
        let format = BoardFormat::numbers(goal.shape());
        Some(Self {
            table,
            formats: vec![format.clone(); 2],
            spacing: Spacing::Even(2 * format.width()),
            goal: (goal, format),
            answer: Answer::Boards(stencil, rows.endings()?),
        })
    }

    /// Answers some of `pairs`. Returns those that it took but could not answer, unless it is
    /// ready for more.
    pub fn answer_pairs(
        &self,
        pairs: impl Iterator<Item = Pair>,
        output: &mut Output,
    ) -> Result<Option<Vec<Pair>>> {
        let (shape, len) = (self.goal.0.shape(), 2 * self.goal.1.width());
        let (mut cells, mut misfit) = (Vec::with_capacity(CHUNK * len), None);
        for pair in pairs.take(CHUNK) {
            match &pair {
                Ok((start, goal)) if [start.shape(), goal.shape()] == [shape; 2] => {
                    cells.extend_from_slice(start.cells());
                    cells.extend_from_slice(goal.cells());
                }
                _ => {
                    misfit = Some(pair);
                    break;
                }
            }
        }
        let mut left = &cells[..];
        self.answer(&mut left, &mut None, output)?;
        if left.is_empty() && cells.len() == CHUNK * len {
            return Ok(None);
        }
        let board = |cells| Board::new(shape, cells);
        let left =
            left.chunks(len).map(|two| Ok((board(&two[..len / 2])?, board(&two[len / 2..])?)));
        Ok(Some(left.chain(misfit).collect()))
    }
}
