//! The fast paths, and the one place that chooses among them.
//!
//! The general path reads a record, calls [`Job::answer`](super::job::Job::answer) and prints the
//! fields. A fast path gives the same bytes for common cases, and never reports an error in the
//! input: whatever it cannot handle is left to the general path.
//!
//! | Fast path | What it saves |
//! |---|---|
//! | [`template`] | Reading. Questions laid out like the one before go straight to the vector kernel |
//! | [`bulk`] | Waiting for memory. A whole chunk of records is looked up at once |
//! | [`lines`] | Formatting. Distances become lines of text with vector instructions |
//!
//! Three smaller ones need no choice, because each tests a single value: `records::text::compact`
//! reads `123.46758` without the scanner, `records::write::stencil` writes boards by copying, and
//! `Replay::from_letters` plays `RDLU` without building an attempt.

mod bulk;
mod lines;
pub(super) mod template;

use super::Task;
use super::output::Output;
use crate::answer::{Field, Need, Plan, Target};
use crate::error::Result;
use crate::records::{Origin, Record};
use crate::table::Table;

pub(super) struct FastPaths {
    template: Option<TemplateKind>,
    bulk: Option<BulkKind>,
    /// The bytes of input that a thread takes at a time: more where answers are cheap.
    pub block_len: usize,
}

/// The answers that a template can give.
#[derive(Clone, Copy, PartialEq)]
enum TemplateKind {
    Distance,
    /// A line with just the letters of a solution.
    Letters,
}

/// What is looked up for a whole chunk, and whether it has a way of its own to write lines of text.
#[derive(Clone, Copy)]
enum BulkKind {
    Distances,
    DistanceLines,
    Solutions,
    Grades,
    GradeLines,
}

impl FastPaths {
    pub fn choose(plan: &Plan, target: Target) -> Self {
        use Field::{Distance, Length, Optimal, Remaining, Solution, Verdict};
        let (task, draws) = (plan.options.task, plan.options.show.is_some());
        let is_line_of = |fields: &[Field]| target == Target::Line && plan.fields == fields;
        let template = match task {
            Task::Query if plan.fields == [Distance] => Some(TemplateKind::Distance),
            Task::Solve(style) if is_line_of(&[Solution]) && style.is_letters() && !draws => {
                Some(TemplateKind::Letters)
            }
            _ => None,
        };
        let bulk = match task {
            Task::Search | Task::SolveAll(_) => None,
            Task::Check(_) if is_line_of(&[Verdict, Length, Optimal, Remaining]) => {
                Some(BulkKind::GradeLines)
            }
            Task::Check(_) => Some(BulkKind::Grades),
            _ if plan.need > Need::Distance => Some(BulkKind::Solutions),
            _ if is_line_of(&[Distance]) => Some(BulkKind::DistanceLines),
            _ => Some(BulkKind::Distances),
        };
        let block_len = match template {
            _ if draws || matches!(task, Task::SolveAll(_)) => 1 << 12,
            Some(TemplateKind::Distance) => 1 << 18,
            _ => 1 << 16,
        };
        Self { template, bulk, block_len }
    }

    pub fn uses_templates(&self) -> bool {
        self.template.is_some()
    }

    /// Answers valid `records` of one shape together. Returns `false`, and writes nothing, if they
    /// have to take the general path.
    pub fn answer_in_bulk(
        &self,
        table: &Table,
        origin: Origin,
        records: &[Record],
        output: &mut Output,
    ) -> Result<bool> {
        let Some(kind) = self.bulk.filter(|_| records.len() > 1) else { return Ok(false) };
        // After an error in a lookup, the general path finds the record that causes it.
        let Ok(found) = bulk::look_up(kind, output.job, table, records) else { return Ok(false) };
        found.write(origin, records, output).map(|()| true)
    }
}
