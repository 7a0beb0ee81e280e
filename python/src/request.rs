//! One call's keywords as the library's options, and its replies as Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use slidebase::request::{Options, Reply, Value};
use slidebase::{Board, Convention, Direction, ErrorKind, Metric, Parser, Shape, Solver, Table};

use crate::engine::{self, Engine};
use crate::error::{Failure, Result};
use crate::work;

type Object<'py> = Option<Bound<'py, PyAny>>;

/// The table, shape, metric, effort, approx and threads of a call. They come as a tuple, which
/// costs a single lookup much less than names would.
type Keywords<'py> = (Object<'py>, Object<'py>, Object<'py>, Object<'py>, bool, Object<'py>);

pub struct Request<'py> {
    pub py: Python<'py>,
    pub options: Options,
    pub solver: Solver,
    engine: Option<Bound<'py, Engine>>,
}

impl<'py> Request<'py> {
    #[inline]
    pub fn new(keywords: &Bound<'py, PyTuple>) -> Result<Self> {
        let (table, shape, metric, effort, approx, threads): Keywords = keywords.extract()?;
        let engine = table.map(|table| engine_of(&table)).transpose()?;
        let mut options = Options::default();
        (options.approx, options.metric) = (approx, engine.as_ref().map(|own| own.get().metric));
        if let Some(shape) = shape {
            options.shape = Some(shape_of(&shape)?);
        }
        if let Some(metric) = metric {
            options.set("metric", metric.str()?.to_str()?)?;
        }
        match effort {
            Some(text) if text.is_instance_of::<PyString>() => {
                options.set("effort", text.extract()?)?
            }
            Some(boards) => options.effort = Some(whole(&boards, "effort")?.into()),
            None => {}
        }
        let threads = threads.map_or(Ok(0), |threads| whole(&threads, "threads"))?;
        let base = engine.as_ref().map_or_else(|| engine::shared(), |own| own.get().solver());
        let solver = options.solver(base).threads(threads as usize);
        Ok(Self { py: keywords.py(), options, solver, engine })
    }

    /// Sets the options that have a value.
    pub fn with<const N: usize>(mut self, options: [(&str, Option<&str>); N]) -> Result<Self> {
        for (name, value) in options {
            value.map_or(Ok(()), |value| self.options.set(name, value))?;
        }
        Ok(self)
    }

    /// Sets how moves are written.
    pub fn styled(self, convention: &str, order: &str) -> Result<Self> {
        self.with([("convention", Some(convention)), ("order", Some(order))])
    }

    pub fn metric(&self) -> Metric {
        self.options.metric.unwrap_or_default()
    }

    /// The shape where no board tells it.
    pub fn default_shape(&self) -> Shape {
        let own = || self.engine.as_ref().map(|engine| engine.get().shape);
        self.options.shape.or_else(own).unwrap_or_default()
    }

    pub fn parser(&self) -> Parser {
        Parser::default().shape(self.options.shape).fallback(self.default_shape())
    }

    /// Refuses a shape that the caller's table does not serve.
    pub fn admit(&self, shape: Shape) -> Result<()> {
        self.engine.as_ref().map_or(Ok(()), |engine| engine.get().admit(shape, self.metric()))
    }

    /// Answers one question: at once if that takes only lookups.
    #[inline]
    pub fn ask<T: Send>(
        &self,
        start: &Board,
        job: impl FnOnce(&Options, &Solver) -> slidebase::Result<T> + Send,
    ) -> Result<T> {
        self.admit(start.shape())?;
        let options = &self.options;
        if self.solver.is_instant(start.shape()) {
            return Ok(job(options, &self.solver)?);
        }
        work::aside(self.py, &self.solver, |solver| Ok(job(options, solver)?))
    }

    /// The full table for `shape`, or `None` if its questions take searches.
    pub fn table(&self, shape: Shape) -> Result<Option<&Table>> {
        self.admit(shape)?;
        if shape.cells() <= Table::MAX_CELLS && !self.solver.is_instant(shape) {
            work::aside(self.py, &self.solver, |solver| match solver.table(shape) {
                Err(error) if error.kind() != ErrorKind::MissingTable => Err(error.into()),
                _ => Ok(()),
            })?;
        }
        Ok(self.solver.is_instant(shape).then(|| self.solver.table(shape)).transpose()?)
    }

    /// Where the blank goes for each action: they are numbered as the letters of the order.
    pub fn directions(&self) -> Result<[Direction; 4]> {
        if self.options.convention == Convention::Number {
            return Err(Failure::input("actions are directions: use blank or tile"));
        }
        Ok(self.options.move_style()?.order().directions())
    }

    /// Refuses a metric whose moves four actions cannot name.
    pub fn need_single_steps(&self, function: &str) -> Result<()> {
        match self.metric() {
            Metric::Stm => Ok(()),
            _ => Err(Failure::input(format!(
                "{function} has one action a direction, so it needs stm"
            ))),
        }
    }
}

fn engine_of<'py>(table: &Bound<'py, PyAny>) -> Result<Bound<'py, Engine>> {
    let engine = table.getattr_opt(intern!(table.py(), "_engine"))?;
    let engine = engine.and_then(|engine| engine.cast_into().ok());
    engine.ok_or_else(|| Failure::input("table must be a Table: for a file, use Table.open"))
}

fn shape_of(shape: &Bound<PyAny>) -> Result<Shape> {
    if let Ok(text) = shape.cast::<PyString>() {
        return Ok(text.to_string_lossy().parse()?);
    }
    match shape.extract::<[usize; 2]>() {
        Ok([rows, cols]) => Ok(Shape::new(rows, cols)?),
        Err(_) => Err(Failure::input(format!(
            r#"{} is not a shape: a shape is (rows, columns) or "RxC""#,
            shape.repr()?
        ))),
    }
}

/// The value of a keyword that counts something.
pub fn whole(value: &Bound<PyAny>, name: &str) -> Result<u64> {
    match value.extract::<u64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => Ok(number),
        _ => Err(Failure::input(format!(
            "{name} must be an integer from 0 to 2**64 - 1, not {}",
            value.repr()?
        ))),
    }
}

pub fn object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Unknown => Ok(py.None().into_bound(py)),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(texts) => texts.into_bound_py_any(py),
    }
}

/// A reply's values by the names of their fields.
pub fn dict<'py>(py: Python<'py>, reply: &Reply) -> PyResult<Bound<'py, PyAny>> {
    let dict = PyDict::new(py);
    for (field, value) in reply.fields() {
        dict.set_item(PyString::intern(py, field.as_str()), object(py, value)?)?;
    }
    Ok(dict.into_any())
}
