//! The questions that Python can ask, and the choice of a table for each.

use std::path::PathBuf;
use std::sync::LazyLock;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use slidebase::{
    Attempt, Board, Catalog, Convention, Direction, Metric, MoveStyle, Parser, Sample, Shape, Table,
};

use crate::batch::Batch;
use crate::error::{Failure, Result};
use crate::text;

/// Only ever asked with the GIL held, so that a forked child cannot inherit its lock.
static CATALOG: LazyLock<Catalog> = LazyLock::new(Catalog::new);

/// Answers from one table, or from whichever a question needs.
#[pyclass(frozen, module = "slidebase._native")]
pub struct Engine {
    only: Option<Table>,
    /// For boards that show no rows. It may be the transpose of the table's own.
    fallback: Shape,
}

impl Engine {
    fn parser(&self, shape: Option<&str>) -> Result<Parser> {
        let shape: Option<Shape> = shape.map(str::parse).transpose()?;
        Ok(Parser::default().shape(shape).fallback(self.fallback))
    }

    fn table(&self, shape: Shape, metric: Metric) -> Result<&Table> {
        Ok(self.only.as_ref().map_or_else(|| CATALOG.get(shape, metric), Ok)?)
    }

    fn question(
        &self,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        shape: Option<&str>,
        metric: &str,
    ) -> Result<(&Table, Board, Board)> {
        let (start, goal) = text::pair(self.parser(shape)?, start, goal)?;
        Ok((self.table(start.shape(), metric.parse()?)?, start, goal))
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new() -> Self {
        Self { only: None, fallback: Shape::default() }
    }

    #[staticmethod]
    fn load(shape: &str, metric: &str) -> Result<Self> {
        let fallback = shape.parse()?;
        Ok(Self { only: Some(CATALOG.get(fallback, metric.parse()?)?.clone()), fallback })
    }

    #[staticmethod]
    fn open(path: PathBuf) -> Result<Self> {
        let table = Table::open(path)?;
        Ok(Self { fallback: table.shape(), only: Some(table) })
    }

    /// The shape, the metric and the digest of the table that is used by default.
    fn identity(&self) -> Result<((usize, usize), String, u64)> {
        let (shape, table) = (self.fallback, self.table(self.fallback, Metric::default())?);
        Ok(((shape.rows(), shape.cols()), table.metric().to_string(), table.digest()))
    }

    fn distance(
        &self,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        shape: Option<&str>,
        metric: &str,
    ) -> Result<i16> {
        let (table, start, goal) = self.question(start, goal, shape, metric)?;
        Ok(signed(table.distance(&start, &goal)?))
    }

    fn solve(
        &self,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        shape: Option<&str>,
        metric: &str,
        convention: &str,
        order: &str,
    ) -> Result<Option<String>> {
        let style = MoveStyle::new(convention.parse()?, order)?;
        let (table, start, goal) = self.question(start, goal, shape, metric)?;
        Ok(table.solve(&start, &goal, style.order())?.map(|moves| style.format(&start, &moves)))
    }

    fn check(
        &self,
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        moves: &Bound<PyAny>,
        shape: Option<&str>,
        metric: &str,
        convention: &str,
    ) -> Result<(&'static str, usize, i16, i16)> {
        let attempt = Attempt::parse(&moves.str()?.to_string_lossy(), convention.parse()?);
        let (table, start, goal) = self.question(start, goal, shape, metric)?;
        let grade = table.check(&start, &goal, &attempt)?;
        Ok((grade.verdict.as_str(), grade.length, signed(grade.optimal), signed(grade.remaining)))
    }

    fn distances<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        shape: Option<&str>,
        metric: &str,
    ) -> Result<Bound<'py, PyArray1<i8>>> {
        let (metric, mut out) = (metric.parse()?, Vec::new());
        if let Some(batch) = Batch::new(self.parser(shape)?, starts, goals)? {
            out = with_room(batch.len as u64)?;
            out.resize(batch.len, 0);
            batch.distances(self.table(batch.first.shape(), metric)?, &mut out)?;
        }
        Ok(out.into_pyarray(starts.py()))
    }

    fn best_moves<'py>(
        &self,
        starts: &Bound<'py, PyAny>,
        goals: &Bound<'py, PyAny>,
        shape: Option<&str>,
        metric: &str,
        convention: &str,
        order: &str,
    ) -> Result<Bound<'py, PyArray2<bool>>> {
        let (metric, convention) = (metric.parse()?, convention.parse()?);
        if metric != Metric::Stm {
            return Err(Failure::input("best_moves has one column a direction, so it needs stm"));
        }
        if convention == Convention::Number {
            return Err(Failure::input("best_moves gives directions: use blank or tile"));
        }
        let (style, mut out) = (MoveStyle::new(convention, order)?, Vec::new());
        if let Some(batch) = Batch::new(self.parser(shape)?, starts, goals)? {
            let mut directions = Direction::ALL;
            directions.sort_by_key(|&way| order.find(&style.format(&batch.first, &[way.into()])));
            out = with_room(batch.len as u64)?;
            out.resize(batch.len, [false; 4]);
            batch.best_moves(self.table(batch.first.shape(), metric)?, directions, &mut out)?;
        }
        let len = out.len();
        Ok(out.into_flattened().into_pyarray(starts.py()).reshape([len, 4])?)
    }

    /// A `count` of `None` asks for every board.
    fn sample<'py>(
        &self,
        goal: &Bound<'py, PyAny>,
        count: Option<u64>,
        distance: &str,
        seed: u64,
        shape: Option<&str>,
        metric: &str,
    ) -> Result<Bound<'py, PyArray2<u8>>> {
        let (py, parser) = (goal.py(), self.parser(shape)?);
        let goal = text::of(goal).and_then(|goal| Ok(parser.goal(&goal)?));
        let goal = goal.map_err(|failure| failure.after("goal: "))?;
        let (table, cells) = (self.table(goal.shape(), metric.parse()?)?, goal.shape().cells());
        let sample = Sample::towards(goal).distance(distance.parse::<slidebase::Difficulty>()?);
        let sample = match count {
            Some(count) => sample.seed(seed).count(count),
            None => sample.all(),
        };
        let pairs = py.detach(|| table.sample(&sample))?;
        let mut out = with_room(pairs.remaining() * cells as u64)?;
        py.detach(|| {
            pairs.into_iter().try_for_each(|pair| pair.map(|(start, _)| out.extend(start.cells())))
        })?;
        let len = out.len() / cells;
        Ok(out.into_pyarray(py).reshape([len, cells])?)
    }
}

fn signed(distance: Option<u8>) -> i16 {
    distance.map_or(-1, i16::from)
}

/// Like `Vec::with_capacity`, which would abort the interpreter for want of memory.
fn with_room<T>(len: u64) -> PyResult<Vec<T>> {
    let mut values = Vec::new();
    match usize::try_from(len).map(|len| values.try_reserve_exact(len)) {
        Ok(Ok(())) => Ok(values),
        _ => Err(PyMemoryError::new_err(format!("there is no room for {len} answers"))),
    }
}
