//! Finding a question among the fields of a row or an object.

use std::borrow::Cow;
use std::ops::Range;

use super::Settings;
use crate::error::{Error, Result, quote};
use crate::notation::{Cells, compact, one_cell, read_value};
use crate::puzzle::{Board, Shape};

/// The names of a record's fields, or their values, by position.
pub(super) trait Texts<'a>: Fn(usize) -> Cow<'a, [u8]> {}

impl<'a, F: Fn(usize) -> Cow<'a, [u8]>> Texts<'a> for F {}

/// The fields that hold each part of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub start: Range<usize>,
    pub goal: Option<Range<usize>>,
    pub moves: Option<usize>,
}

/// The names of `len` fields.
pub(super) struct Names<F> {
    pub len: usize,
    pub name: F,
}

impl<'a, F: Texts<'a>> Names<F> {
    /// The field with this name, in any letter case. Two of them are an error.
    #[inline]
    fn position(&self, wanted: &str) -> Result<Option<usize>> {
        let mut found = (0..self.len).filter(|&at| is_same_name(&(self.name)(at), wanted));
        match (found.next(), found.next()) {
            (_, Some(_)) => Err(Error::input(format!("two columns are named {}", quote(wanted)))),
            (first, None) => Ok(first),
        }
    }

    /// The field with this name, or the run `FIRST:LAST`.
    #[inline]
    fn span(&self, wanted: &str) -> Result<Option<Range<usize>>> {
        if let Some(at) = self.position(wanted)? {
            return Ok(Some(at..at + 1));
        }
        let Some((first, last)) = wanted.split_once(':') else { return Ok(None) };
        match self.position(first)?.zip(self.position(last)?) {
            Some((first, last)) if first >= last => Err(Error::input(format!(
                "in {} the first column must stand before the last",
                quote(wanted)
            ))),
            ends => Ok(ends.map(|(first, last)| first..last + 1)),
        }
    }

    pub fn has_start(&self, settings: &Settings) -> bool {
        self.span(settings.options.start_column.as_deref().unwrap_or("start")) != Ok(None)
    }

    /// Where the parts of a question are. Only if it `may_lack_moves` is their absence no error.
    #[inline]
    pub fn columns(&self, settings: &Settings, may_lack_moves: bool) -> Result<Columns> {
        let options = settings.options;
        let start = options.start_column.as_deref().unwrap_or("start");
        let start = self.span(start)?.ok_or_else(|| {
            self.missing(
                start,
                "name it with {start-column}, or read bare boards with {input-format=text}",
            )
        })?;
        let name = options.goal_column.as_deref().unwrap_or("goal");
        let goal = self.span(name)?;
        if goal.is_none() && (options.goal_column.is_some() || !settings.has_goal()) {
            return Err(
                self.missing(name, "name it with {goal-column}, or give one for all with {goal}")
            );
        }
        let name = options.moves_column.as_deref();
        let moves = match name {
            _ if !settings.reads_moves => None,
            Some(name) => self.position(name)?,
            None => self.position("moves")?.or(self.position("solution")?),
        };
        if moves.is_none() && settings.reads_moves && !may_lack_moves {
            return Err(self.missing(name.unwrap_or("moves"), "name it with {moves-column}"));
        }
        Ok(Columns { start, goal, moves })
    }

    #[cold]
    fn missing(&self, name: &str, hint: &str) -> Error {
        const MOST: usize = 20;
        let mut found: Vec<_> = (0..self.len.min(MOST)).map(|at| quote((self.name)(at))).collect();
        found.extend((self.len > MOST).then(|| "...".into()));
        let found = if found.is_empty() { "none".into() } else { found.join(", ") };
        Error::input(format!("there is no column {} (found {found})", quote(name))).hint(hint)
    }
}

#[inline]
pub(super) fn is_same_name(name: &[u8], wanted: &str) -> bool {
    let (name, wanted) = (name.trim_ascii(), wanted.trim_ascii());
    name.eq_ignore_ascii_case(wanted.as_bytes())
        || !name.is_ascii()
            && String::from_utf8_lossy(name).trim().to_lowercase() == wanted.to_lowercase()
}

impl Columns {
    /// Reads a record's question. The first good one settles the input's `shape`.
    #[inline]
    pub fn pair<'a>(
        &self,
        value: impl Texts<'a>,
        shape: &mut Option<Shape>,
        settings: &Settings,
    ) -> Result<(Board, Board)> {
        if let Some(pair) = shape.and_then(|shape| self.shortcut(&value, shape, settings)) {
            return Ok(pair);
        }
        let start = cells(self.start.clone(), &value).map_err(|error| error.about("start"))?;
        let is_given = |span: &Range<usize>| {
            !settings.has_goal() || span.clone().any(|at| !value(at).trim_ascii().is_empty())
        };
        let goal = self.goal.clone().filter(is_given).map(|span| cells(span, &value));
        let goal = goal.transpose().map_err(|error| error.about("goal"))?;
        let pair = settings.pair(*shape, &start, goal.as_ref())?;
        *shape = Some(pair.0.shape());
        Ok(pair)
    }

    /// Whether a row's start has just as many cells as a board, be it a valid one or not.
    pub fn resemble<'a>(&self, value: impl Texts<'a>, settings: &Settings) -> bool {
        let size = settings.parser.shape.unwrap_or(settings.parser.fallback).cells();
        let digits = |at| value(at).iter().filter(|byte| byte.is_ascii_digit()).count();
        let has_cells = self.start.clone().map(digits).sum::<usize>() + 2 >= size
            && cells(self.start.clone(), &value).is_ok_and(|start| start.len() == size);
        has_cells || self.pair(&value, &mut None, settings).is_ok()
    }

    /// The question, if it is no more than compact boards.
    #[inline]
    fn shortcut<'a>(
        &self,
        value: &impl Texts<'a>,
        shape: Shape,
        settings: &Settings,
    ) -> Option<(Board, Board)> {
        let board =
            |span: &Range<usize>| compact(&value(span.start), shape).filter(|_| span.len() == 1);
        match &self.goal {
            None => settings.with_goal(board(&self.start)?).ok(),
            Some(_) if settings.has_goal() => None,
            Some(goal) => Some((board(&self.start)?, board(goal)?)),
        }
    }
}

#[inline]
fn cells<'a>(span: Range<usize>, value: &impl Texts<'a>) -> Result<Cells> {
    match span.len() {
        1 => Ok(read_value(&value(span.start))),
        _ => span.map(|at| one_cell(&value(at))).collect(),
    }
}
