//! Labelling a data frame: what a batch does for a CSV file, for columns in memory.
//!
//! This is the Python package's `label`, without anything that knows Python or Arrow. It is not part
//! of the crate's stable interface.
//!
//! A frame is read in two ways. [`Frame::write_cells`] gives many boards at once, for the vector
//! kernel. Any row that does not give a valid pair that way is read again with [`Frame::item`] and
//! the general reader, so only that reader decides what is an error.

mod answers;
mod item;
mod packer;
mod part;
mod pattern;

use std::ops::Range;

pub use answers::{AnswerColumn, Texts, Values};
pub use item::Item;
pub use packer::Packer;
use part::PartLabeller;

use crate::answer::{OutputKind, Plan, Task};
use crate::error::{Error, Result, quote};
use crate::options::Options;
use crate::puzzle::Shape;
use crate::records::{FieldNames, MovesSource, QuestionColumns, Settings};
use crate::solver::Solver;
use crate::sys::threads;

/// The most rows in a part whose answers are looked up.
const PART_LEN: usize = 1 << 16;
/// Fewer rows than this are not worth a thread of their own.
const MIN_PART_LEN: usize = 1 << 13;
/// The parts that one call labels for each thread.
const PARTS_PER_THREAD: usize = 4;
/// The rows that are searched together, for each thread: enough that one slow search leaves none idle.
const SEARCHES_PER_THREAD: usize = 256;

/// Some rows of a data frame. Columns and rows are counted from 0.
pub trait Frame: Sync {
    /// The number of rows.
    fn height(&self) -> usize;

    /// One value.
    fn item(&self, column: usize, row: usize) -> Item<'_>;

    /// Appends a board's worth of cells for each row, from one column or from one for each cell.
    /// They need not be valid, and a row that cannot be read quickly may be left invalid.
    fn write_cells(
        &self,
        columns: Range<usize>,
        rows: Range<usize>,
        packer: Packer,
        out: &mut Vec<u8>,
    );
}

/// The answers to consecutive rows.
pub struct Part {
    /// The rows of the frame.
    pub rows: Range<usize>,
    /// A column for each of [`Labeller::added`].
    pub columns: Vec<AnswerColumn>,
}

/// A column that labelling adds.
pub struct Added {
    /// Its name.
    pub name: String,
    /// The frame's own column of that name, which it replaces. Their values must agree.
    pub replaces: Option<usize>,
}

impl Added {
    fn new(name: String, own_names: &[&str]) -> Result<Self> {
        let mut same = (0..own_names.len()).filter(|&at| own_names[at] == name);
        match (same.next(), same.next()) {
            (replaces, None) => Ok(Self { name, replaces }),
            _ => Err(Error::input(format!("two columns are named {}", quote(name)))),
        }
    }
}

/// Labels the frames of one stream, which all have the same columns.
pub struct Labeller {
    options: Options,
    solver: Solver,
    plan: Plan,
    question: QuestionColumns,
    added: Vec<Added>,
    /// The first valid row sets it.
    shape: Option<Shape>,
    /// Whether a row has had another shape, so that later rows may need a search too.
    has_mixed_shapes: bool,
    /// Whether the last call ended in the middle of a part, which wastes the parts after it.
    was_cut_short: bool,
    rows_done: usize,
    threads: usize,
}

impl Labeller {
    /// A labeller for frames whose columns have these `names`.
    pub fn new(task: Task, options: Options, solver: &Solver, names: &[&str]) -> Result<Self> {
        let solver = solver.for_one_run();
        let plan = Plan::new(task, &options, solver.approx, OutputKind::Row)?;
        let settings = Settings::new(&options, &solver, MovesSource::NotNeeded)?;
        let fields = FieldNames { len: names.len(), name: |at: usize| names[at].as_bytes().into() };
        let question = fields.columns(&settings, false).map_err(|error| {
            if fields.has_start(&settings) {
                error
            } else {
                error.hint("name it with {start-column}")
            }
        })?;
        let prefix = options.prefix.as_deref().unwrap_or_default();
        let added_names = plan.fields.iter().map(|field| field.as_str());
        let added_names = added_names.chain(options.keep_going.then_some("error"));
        let added = added_names.map(|name| Added::new(format!("{prefix}{name}"), names));
        Ok(Self {
            added: added.collect::<Result<_>>()?,
            threads: threads::count(solver.threads),
            options,
            solver,
            plan,
            question,
            shape: None,
            has_mixed_shapes: false,
            was_cut_short: false,
            rows_done: 0,
        })
    }

    /// The columns that hold the starts and the goals.
    pub fn board_columns(&self) -> impl Iterator<Item = usize> {
        self.question.start.clone().chain(self.question.goal.clone().unwrap_or_default())
    }

    /// The answer's fields, and then `error` if the batch keeps going.
    pub fn added(&self) -> &[Added] {
        &self.added
    }

    /// A column without rows for each of [`added`](Self::added), which shows its type.
    pub fn empty_columns(&self) -> Vec<AnswerColumn> {
        let answers = self.plan.fields.iter().map(|&field| AnswerColumn::for_field(field));
        answers.chain(self.options.keep_going.then(AnswerColumn::for_errors)).collect()
    }

    /// Its solver.
    pub fn solver(&self) -> &Solver {
        &self.solver
    }

    /// Whether the next rows are known to need only lookups.
    pub fn is_instant(&self) -> bool {
        !self.has_mixed_shapes && self.shape.is_some_and(|shape| self.solver().is_instant(shape))
    }

    /// Labels some rows of `frame`, from row `first` on: at most as many as keep all
    /// threads busy. `solver` is [this labeller's](Self::solver), with any monitor.
    pub fn label(&mut self, frame: &dyn Frame, first: usize, solver: &Solver) -> Result<Vec<Part>> {
        let mut labeller = PartLabeller::new(self, frame, first, solver)?;
        let parts = match self.shape.or_else(|| labeller.shape_of(first)) {
            Some(shape) => {
                labeller.set_shape(shape);
                self.split(first..frame.height(), labeller.table_at(first).is_some())
            }
            None => {
                let rows = first..frame.height().min(first + PART_LEN);
                let invalid = rows.take_while(|&row| labeller.shape_of(row).is_none()).count();
                Vec::from_iter(Some(first..first + invalid))
            }
        };
        let (mut labelled, outcome) =
            threads::map_indexes(self.threads, parts.len(), |at| labeller.label(parts[at].clone()));
        self.shape = labeller.shape();
        let cut_short = labelled.iter().zip(&parts).position(|(part, rows)| part.rows != *rows);
        self.was_cut_short = cut_short.is_some();
        match cut_short {
            Some(cut_short) => {
                labelled.truncate(cut_short + 1);
                self.has_mixed_shapes = true;
            }
            None => outcome?,
        }
        let parts = labelled;
        self.rows_done += parts.iter().map(|part| part.rows.len()).sum::<usize>();
        Ok(parts)
    }

    /// Chooses the parts to label next, from the beginning of `rows`.
    fn split(&self, rows: Range<usize>, looks_up: bool) -> Vec<Range<usize>> {
        let (part_len, count) = if looks_up {
            let part_len = rows.len().div_ceil(self.threads).clamp(MIN_PART_LEN, PART_LEN);
            (part_len, if self.was_cut_short { 1 } else { PARTS_PER_THREAD * self.threads })
        } else {
            (SEARCHES_PER_THREAD * self.threads, 1)
        };
        let firsts = rows.clone().step_by(part_len).take(count);
        firsts.map(|first| first..rows.end.min(first + part_len)).collect()
    }
}
