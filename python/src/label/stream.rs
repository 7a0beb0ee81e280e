//! The stream of labelled batches. Its consumer calls it from any thread, with or without the GIL.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread::{self, ThreadId};
use std::{fmt, io};

use arrow_array::{RecordBatch, RecordBatchReader};
use arrow_schema::{ArrowError, DataType, Field, Schema, SchemaRef};
use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use slidebase::Solver;
use slidebase::batch::frame::{Labeller, Part};

use super::convert::{ArrowFrame, Blank, array, merge, pandas_notes};
use super::interrupt::{self, CtrlC};
use crate::arrow::Tensor;
use crate::arrow::item::{may_hold_answers, may_hold_boards};
use crate::error::{Failure, Result};
use crate::work::{self, Signals};

pub type Batches = Box<dyn RecordBatchReader + Send>;

pub struct LabelledStream {
    source: Batches,
    labeller: Labeller,
    pub schema: SchemaRef,
    blank: Option<Blank>,
    /// The columns of boards that are tensors.
    tensors: Vec<(usize, Tensor)>,
    /// The batch that is being labelled, and its first row that is not yet.
    current: Option<(ArrowFrame, usize)>,
    ready: VecDeque<RecordBatch>,
    /// See [`interrupt::interruptible_thread`].
    main_thread: Option<ThreadId>,
    signals: Signals,
}

impl LabelledStream {
    /// Reads only the schema of `source`.
    pub fn new(
        source: Batches,
        labeller: Labeller,
        blank: Option<i64>,
        main_thread: Option<ThreadId>,
    ) -> Result<Self> {
        let own = source.schema();
        let mut tensors = Vec::new();
        for column in labeller.board_columns() {
            tensors.extend(Tensor::of(own.field(column))?.map(|tensor| (column, tensor)));
            check_type(own.field(column), may_label, "a board is text, or integers")?;
        }
        for column in labeller.added().iter().filter_map(|added| added.replaces) {
            check_type(
                own.field(column),
                may_hold_answers,
                "give a prefix for the answer's column",
            )?;
        }
        let new = labeller.added().iter().zip(labeller.empty_columns()).map(|(added, column)| {
            Arc::new(Field::new(&added.name, array(column).data_type().clone(), true))
        });
        let fields = merge(own.fields().to_vec(), labeller.added(), new);
        let mut metadata = own.metadata().clone();
        if let Some(notes) =
            metadata.get("pandas").and_then(|notes| pandas_notes(notes, labeller.added()))
        {
            metadata.insert("pandas".to_owned(), notes);
        }
        Ok(Self {
            schema: Arc::new(Schema::new_with_metadata(fields, metadata)),
            source,
            blank: blank.map(|value| Blank { value, columns: labeller.board_columns().collect() }),
            tensors,
            labeller,
            current: None,
            ready: VecDeque::new(),
            main_thread,
            signals: Signals::new(),
        })
    }

    /// The source, of which nothing may have been read.
    pub fn into_source(self) -> Batches {
        self.source
    }

    /// `is_owner` says that this is the Python thread that asked for the stream. Only that one may wait
    /// for the GIL: it may be holding the GIL while it waits for the consumer's other threads.
    pub fn next_batch(&mut self, is_owner: bool) -> Result<Option<RecordBatch>, ArrowError> {
        self.label_next(is_owner).map_err(stream_error)
    }

    fn label_next(&mut self, is_owner: bool) -> Result<Option<RecordBatch>> {
        while self.ready.is_empty() {
            let Some((frame, first)) =
                self.current.clone().filter(|(frame, first)| *first < frame.batch.num_rows())
            else {
                self.current = None;
                let batch = self.source.next().transpose().map_err(|error| match error {
                    // A source that runs Python code has turned Ctrl-C into a message, as this does.
                    _ if self.hears_python(is_owner)
                        && error.to_string().contains("KeyboardInterrupt") =>
                    {
                        PyKeyboardInterrupt::new_err(()).into()
                    }
                    error => Failure::from(error),
                });
                let Some(batch) = batch? else { return Ok(None) };
                self.current =
                    Some((ArrowFrame::new(batch, &self.tensors, self.blank.clone())?, 0));
                continue;
            };
            for Part { rows, columns } in self.label(&frame, first, is_owner)? {
                let own = frame.batch.slice(rows.start, rows.len()).columns().to_vec();
                let columns = merge(own, self.labeller.added(), columns.into_iter().map(array));
                self.ready.push_back(RecordBatch::try_new(self.schema.clone(), columns)?);
                self.current = Some((frame.clone(), rows.end));
            }
        }
        Ok(self.ready.pop_front())
    }

    /// Whether this thread gets Ctrl-C from Python.
    fn hears_python(&self, is_owner: bool) -> bool {
        is_owner && self.main_thread == Some(thread::current().id())
    }

    /// Labels some rows. Ctrl-C ends that.
    fn label(&mut self, frame: &ArrowFrame, first: usize, is_owner: bool) -> Result<Vec<Part>> {
        let (solver, is_instant) = (self.labeller.solver().clone(), self.labeller.is_instant());
        let needs_watch = self.main_thread.is_some() && !self.hears_python(is_owner);
        let mut label = |solver: &Solver| Ok(self.labeller.label(frame, first, solver)?);
        if is_instant {
            if is_owner {
                self.signals.check()?;
            }
            return work::counted(|| label(&solver));
        }
        let ctrl_c = needs_watch.then(CtrlC::watch);
        let check_ctrl_c = || match ctrl_c.as_ref().is_some_and(CtrlC::is_pressed) {
            true => Err(Failure::Io(io::ErrorKind::Interrupted, "KeyboardInterrupt".into())),
            false => Ok(()),
        };
        if !is_owner {
            return work::counted(|| work::supervise(&solver, label, check_ctrl_c));
        }
        Python::attach(|py| {
            work::without_gil(py, |signals| {
                work::supervise(&solver, label, || check_ctrl_c().and_then(|()| signals.check()))
            })
        })
    }
}

/// pandas turns integers with nulls into floats. Those of 64 bits keep every digit of a board.
fn may_label(data_type: &DataType) -> bool {
    may_hold_boards(data_type) || *data_type == DataType::Float64
}

fn check_type(column: &Field, is_allowed: fn(&DataType) -> bool, hint: &str) -> Result<()> {
    let (name, found) = (column.name(), column.data_type());
    if is_allowed(found) {
        return Ok(());
    }
    Err(Failure::input(format!("the column {name:?} has the type {found}: {hint}")))
}

/// A stream can pass on only a message, for which its consumer raises an exception of its own.
fn stream_error(failure: Failure) -> ArrowError {
    // The message becomes a C string.
    let text = |message: &dyn fmt::Display| message.to_string().replace('\0', "\\0");
    match failure {
        Failure::Input(message) | Failure::Effort(message) => {
            ArrowError::InvalidArgumentError(text(&message))
        }
        Failure::Io(kind, message) => ArrowError::IoError(text(&message), io::Error::from(kind)),
        // This came from a signal handler, so it is on the owner's thread and may take the GIL.
        Failure::Other(error) => {
            let message = text(&error);
            interrupt::raise_later(error);
            ArrowError::IoError(message, io::ErrorKind::Interrupted.into())
        }
    }
}
