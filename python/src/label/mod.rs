//! `label`: a data frame with the answers added, as a stream of Arrow batches.

mod convert;
mod copy;
mod export;
mod interrupt;
mod stream;

use std::thread::ThreadId;

use arrow_array::ffi_stream::RecordBatchStreamReader;
use arrow_schema::SchemaRef;
use copy::StreamCopy;
use export::{Export, USED_UP, Unread};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict, PyString, PyTuple};
use slidebase::Solver;
use slidebase::batch::Task;
use slidebase::batch::frame::Labeller;
use slidebase::request::Options;
use stream::{Batches, LabelledStream};

use crate::arrow::capsule::{self, EXPORT_STREAM};
use crate::error::{self, Failure, Result};
use crate::given;
use crate::request::Request;

/// A data frame with the answers added. They are computed as it is read, through Arrow's stream
/// interface. If it was made from a stream, a second read is an error.
#[pyclass(frozen, module = "slidebase")]
pub struct Labelled {
    source: Source,
    settings: LabelOptions,
    schema: SchemaRef,
    /// At first, the stream that was opened to check the arguments.
    unread: Unread,
}

/// Where the rows come from after the first read.
enum Source {
    Frame(Py<PyAny>),
    Copy(StreamCopy),
    /// A stream, which has no more.
    Nothing,
}

struct LabelOptions {
    options: Options,
    solver: Solver,
    blank: Option<i64>,
    main_thread: Option<ThreadId>,
}

/// `options` has text or `None` for some of the library's options, by their names. `access` says how
/// `source` can be read: `repeated`, `once`, or only through a `copy` that is made now.
#[pyfunction]
pub fn label(
    source: &Bound<PyAny>,
    goal: Option<&Bound<PyAny>>,
    keywords: &Bound<PyTuple>,
    options: &Bound<PyDict>,
    keep_going: bool,
    blank: Option<i64>,
    access: &str,
) -> Result<Labelled> {
    // A column can export a stream too, but its batches are not rows.
    if !source.hasattr(EXPORT_STREAM)? || source.get_type().hasattr("dtype")? {
        let found = source.get_type().name()?;
        return Err(Failure::input(format!(
            "label takes a data frame, or anything else with {EXPORT_STREAM}, not {found}"
        )));
    }
    let mut request = Request::new(keywords)?;
    for (name, value) in options {
        request = request.with([(name.extract()?, value.extract()?)])?;
    }
    if request.has_table() {
        request.options.shape = Some(request.default_shape());
        request.check_fit(request.default_shape())?;
    }
    request.options.keep_going = keep_going;
    request.options.wording = Some(error::keyword);
    let goal: Option<String> = match goal {
        Some(text) if text.is_instance_of::<PyString>() => Some(text.extract()?),
        Some(cells) => Some(match given::goal(request.parser(), cells) {
            Ok(goal) => goal.to_string(),
            // Its tiles may be other numbers than the usual ones.
            Err(failure) => given::as_text(cells).ok_or(failure)?,
        }),
        None => None,
    };
    request.options.move_style()?;
    let (py, Request { options, solver, .. }) =
        (source.py(), request.with([("goal", goal.as_deref())])?);
    let main_thread = interrupt::interruptible_thread(py)?;
    let settings = LabelOptions { options, solver, blank, main_thread };
    let stream = settings.open(batches_of(source)?)?;
    let (stream, source) = match access {
        "repeated" => (stream, Source::Frame(source.clone().unbind())),
        "copy" => {
            let copy = StreamCopy::new(py, stream.into_source())?;
            (settings.open(copy.batches()?)?, Source::Copy(copy))
        }
        _ => (stream, Source::Nothing),
    };
    Ok(Labelled { source, settings, schema: stream.schema.clone(), unread: Unread::new(stream) })
}

fn batches_of(source: &Bound<PyAny>) -> Result<Batches> {
    Ok(Box::new(RecordBatchStreamReader::try_new(capsule::import_stream(source)?)?))
}

impl LabelOptions {
    fn open(&self, source: Batches) -> Result<LabelledStream> {
        // Only `solve` has every field, and only `query` has just the distance by default.
        let task = if self.options.fields.is_some() { Task::Solve } else { Task::Query };
        let schema = source.schema();
        let names: Vec<_> = schema.fields().iter().map(|field| field.name().as_str()).collect();
        let labeller = Labeller::new(task, self.options.clone(), &self.solver, &names)?;
        LabelledStream::new(source, labeller, self.blank, self.main_thread)
    }
}

#[pymethods]
impl Labelled {
    /// A requested schema is ignored, as the interface allows.
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<&Bound<PyAny>>,
    ) -> Result<Bound<'py, PyCapsule>> {
        let _ = requested_schema;
        let reopen = |batches: &dyn Fn() -> Result<Batches>| {
            self.unread.take().map_or_else(|| self.settings.open(batches()?), Ok)
        };
        let stream = match &self.source {
            Source::Frame(frame) => reopen(&|| batches_of(frame.bind(py)))?,
            Source::Copy(copy) => reopen(&|| copy.batches())?,
            Source::Nothing if self.unread.is_taken() => return Err(Failure::input(USED_UP)),
            Source::Nothing => {
                let export = Export::new(self.schema.clone(), self.unread.clone());
                return Ok(capsule::export_stream(py, export)?);
            }
        };
        Ok(capsule::export_stream(py, Export::new(stream.schema.clone(), Unread::new(stream)))?)
    }

    fn __arrow_c_schema__<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyCapsule>> {
        capsule::export_schema(py, &self.schema)
    }
}
