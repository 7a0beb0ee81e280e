//! The fast paths, and the one place that chooses which of them a run may use.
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
//! A template also needs an input that is regular enough, which [`template`] finds out as it reads.
//!
//! The smaller shortcuts need no choice, because each tests a single value:
//!
//! - `records::reader` takes runs of simple records, whose boards `notation::simple` reads.
//! - `records::write` copies boards through a `Stencil`, and prepares each distance's `RowEndings`.
//! - `Replay::from_letters` plays `RDLU` without building an attempt.

mod bulk;
mod lines;
pub(super) mod template;

use bulk::LookedUp;

use super::Task;
use super::output::Output;
use crate::answer::{Field, Plan, Target};
use crate::error::Result;
use crate::records::{Origin, Record};
use crate::table::Table;

pub(super) struct FastPaths {
    /// Whether each answer is only a distance, which is all that a template can give.
    pub wants_only_distance: bool,
    looks_up_in_bulk: bool,
    /// Whether the output is text with the default fields of `query`, `solve` or `check`.
    writes_default_lines: bool,
    /// The bytes of input that a thread takes at a time: more where answers are cheap.
    pub block_len: usize,
}

impl FastPaths {
    pub fn choose(plan: &Plan, target: Target) -> Self {
        use Field::{Distance, Length, Optimal, Remaining, Solution, Verdict};
        let (task, draws) = (plan.options.task, plan.options.show.is_some());
        let is_line_of = |fields: &[Field]| target == Target::Line && plan.fields == fields;
        let wants_only_distance = task == Task::Query && plan.fields == [Distance];
        let looks_up_in_bulk = !matches!(task, Task::Search | Task::SolveAll(_));
        let writes_default_lines = is_line_of(&[Distance])
            || is_line_of(&[Solution]) && !draws
            || is_line_of(&[Verdict, Length, Optimal, Remaining]);
        let block_len = match task {
            _ if wants_only_distance => 1 << 18,
            Task::SolveAll(_) => 1 << 12,
            _ if draws => 1 << 12,
            _ => 1 << 16,
        };
        Self { wants_only_distance, looks_up_in_bulk, writes_default_lines, block_len }
    }

    /// Answers valid `records` of one shape from its table: together if possible, or else one by one.
    pub fn look_up(
        &self,
        table: &Table,
        origin: Origin,
        records: &[Record],
        output: &mut Output,
    ) -> Result<()> {
        // After an error in a lookup, the general path finds the record that causes it.
        if self.looks_up_in_bulk
            && records.len() > 1
            && let Ok(answers) = LookedUp::new(output.job, table, records)
        {
            return answers.write(origin, records, output);
        }
        output.answer_each(origin, records)
    }
}
