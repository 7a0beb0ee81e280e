//! The one place that chooses which fast paths a run may use.

use crate::answer::{OutputKind, Plan, Task};
use crate::options::{Field, Options};

pub(crate) struct FastPaths {
    /// Whether each answer is only a distance, which is all that a template can give.
    pub wants_only_distance: bool,
    pub looks_up_in_bulk: bool,
    /// Whether the output is text with the default fields of `query`, `solve` or `check`.
    pub writes_default_lines: bool,
    /// The bytes of input that a thread takes at a time: more where answers are cheap.
    pub block_len: usize,
}

impl FastPaths {
    pub fn choose(plan: &Plan, options: &Options, output: OutputKind) -> Self {
        use Field::{Distance, Length, Optimal, Remaining, Solution, Verdict};
        let (task, draws) = (plan.task, options.show.is_some());
        let is_line_of = |fields: &[Field]| output == OutputKind::Line && plan.fields == fields;
        let wants_only_distance = task == Task::Query && plan.fields == [Distance];
        let looks_up_in_bulk = task != Task::Search && !plan.lists_all && !plan.wanted.is_review();
        let writes_default_lines = is_line_of(&[Distance])
            || is_line_of(&[Solution]) && !draws
            || is_line_of(&[Verdict, Length, Optimal, Remaining]);
        let block_len = match task {
            _ if wants_only_distance => 1 << 18,
            _ if draws || plan.lists_all => 1 << 12,
            _ => 1 << 16,
        };
        Self { wants_only_distance, looks_up_in_bulk, writes_default_lines, block_len }
    }
}
