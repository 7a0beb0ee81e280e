//! One call's keywords as the library's options, and its replies as Python's values.

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};
use slidebase::request::{Options, Reply, Value};
use slidebase::{Convention, Direction, Metric, Parser, Shape, Solver, Table, Target};

use crate::error::{Failure, Result};
use crate::table::{self, TableHandle};
use crate::work;

type Object<'py> = Option<Bound<'py, PyAny>>;

/// The table, shape, metric, effort, approx and threads of a call. They come as a tuple, because
/// keyword arguments would make a single lookup much slower.
type Keywords<'py> = (Object<'py>, Object<'py>, Object<'py>, Object<'py>, bool, Object<'py>);

pub struct Request<'py> {
    pub py: Python<'py>,
    pub options: Options,
    pub solver: Solver,
    table: Option<Bound<'py, TableHandle>>,
}

impl<'py> Request<'py> {
    #[inline]
    pub fn new(keywords: &Bound<'py, PyTuple>) -> Result<Self> {
        let (table, shape, metric, effort, approx, threads): Keywords = keywords.extract()?;
        let table = table.map(|table| handle_of(&table)).transpose()?;
        let mut options = Options::default();
        (options.approx, options.metric) = (approx, table.as_ref().map(|own| own.get().metric));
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
            Some(boards) => options.effort = Some(whole_number(&boards, "effort")?.into()),
            None => {}
        }
        if let Some(threads) = threads {
            options.threads = Some(whole_number(&threads, "threads")? as usize);
        }
        let base = table.as_ref().map_or_else(|| table::shared(), |own| own.get().solver());
        let solver = options.solver(base);
        Ok(Self { py: keywords.py(), options, solver, table })
    }

    /// Sets the options that have a value.
    pub fn with<const N: usize>(mut self, options: [(&str, Option<&str>); N]) -> Result<Self> {
        for (name, value) in options {
            if let Some(value) = value {
                self.options.set(name, value)?;
            }
        }
        Ok(self)
    }

    /// Sets how moves are written.
    pub fn with_move_style<'a>(
        self,
        convention: &str,
        order: impl Into<Option<&'a str>>,
    ) -> Result<Self> {
        self.with([("convention", Some(convention)), ("order", order.into())])
    }

    pub fn metric(&self) -> Metric {
        self.options.metric.unwrap_or_default()
    }

    /// The shape of boards that do not show their own.
    pub fn default_shape(&self) -> Shape {
        let own = || self.table.as_ref().map(|table| table.get().shape);
        self.options.shape.or_else(own).unwrap_or_default()
    }

    pub fn has_table(&self) -> bool {
        self.table.is_some()
    }

    pub fn parser(&self) -> Parser {
        Parser::default().shape(self.options.shape).fallback(self.default_shape())
    }

    /// If the caller gave a table, rejects a shape or a metric that it is not for.
    pub fn check_fit(&self, shape: Shape) -> Result<()> {
        let Some(table) = self.table.as_ref().map(Bound::get) else { return Ok(()) };
        Ok(Table::check_fit((table.shape, table.metric), (shape, self.metric()))?)
    }

    /// Answers one question: directly if it takes only lookups, and otherwise in the background.
    #[inline]
    pub fn ask<T: Send>(
        &self,
        goal: &Target,
        job: impl FnOnce(&Options, &Solver) -> slidebase::Result<T> + Send,
    ) -> Result<T> {
        if !self.solver.is_instant_for(goal) {
            return self.ask_in_background(goal.shape(), job);
        }
        self.check_fit(goal.shape())?;
        Ok(job(&self.options, &self.solver)?)
    }

    /// Answers one question on another thread, so that Ctrl-C can stop it.
    pub fn ask_in_background<T: Send>(
        &self,
        shape: Shape,
        job: impl FnOnce(&Options, &Solver) -> slidebase::Result<T> + Send,
    ) -> Result<T> {
        self.check_fit(shape)?;
        let options = &self.options;
        work::in_background(self.py, &self.solver, |solver| Ok(job(options, solver)?))
    }

    /// The solver for many questions about `shape`. See [`Solver::prepare`].
    pub fn prepare(&self, shape: Shape) -> Result<Solver> {
        self.check_fit(shape)?;
        if self.solver.is_instant(shape) {
            return Ok(self.solver.clone());
        }
        work::in_background(self.py, &self.solver, |solver| Ok(solver.prepare(shape)?))
    }

    /// The full table for `shape`, or `None` if its questions are searched.
    pub fn table(&self, shape: Shape) -> Result<Option<Table>> {
        let solver = self.prepare(shape)?;
        Ok(if solver.is_instant(shape) { Some(solver.table(shape)?.clone()) } else { None })
    }

    /// Where the blank goes for each action: they are numbered as the letters of the order.
    pub fn directions(&self) -> Result<[Direction; 4]> {
        if self.options.convention == Convention::Number {
            return Err(Failure::input("actions are directions: use blank or tile"));
        }
        Ok(self.options.move_style()?.order().directions())
    }

    /// Rejects `mtm`, whose pushes cannot be expressed as four actions.
    pub fn require_stm(&self, function: &str) -> Result<()> {
        match self.metric() {
            Metric::Stm => Ok(()),
            _ => Err(Failure::input(format!(
                "{function} has one action a direction, so it needs stm"
            ))),
        }
    }
}

fn handle_of<'py>(table: &Bound<'py, PyAny>) -> Result<Bound<'py, TableHandle>> {
    let table = table.getattr_opt(intern!(table.py(), "_handle"))?;
    let table = table.and_then(|table| table.cast_into().ok());
    table.ok_or_else(|| Failure::input("table must be a Table: for a file, use Table.open"))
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
pub fn whole_number(value: &Bound<PyAny>, name: &str) -> Result<u64> {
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
        Value::Numbers(numbers) => numbers.into_bound_py_any(py),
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
