//! Handing out a sample's pairs.

use std::collections::VecDeque;

use super::numbered::Numbered;
use super::proved::Climbs;
use super::scrambles::{Uniform, Walks};
use super::{Pair, Sample};
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::solver::Solver;

/// A number of pairs from one source. A sample has one, or one for each distance.
#[derive(Clone, Debug)]
pub(super) struct Part {
    source: Box<Source>,
    left: u64,
}

#[derive(Clone, Debug)]
pub(super) enum Source {
    Numbered(Numbered),
    Uniform(Uniform),
    Walks(Walks),
    Listed(Vec<Pair>),
    Climbs(Climbs),
}

impl Part {
    pub fn new(source: Source, count: u64) -> Self {
        Self { source: Box::new(source), left: count }
    }

    /// Puts its next pairs, if any, into `out`, which is empty. An error comes after them.
    fn draw(&mut self, solver: &Solver, out: &mut Vec<Pair>) -> Result<()> {
        solver.cancel.check()?;
        match &mut *self.source {
            Source::Numbered(numbered) => numbered.draw(out)?,
            Source::Uniform(uniform) => uniform.draw(self.left, out),
            Source::Walks(walks) => out.push(walks.draw(&solver.cancel)?),
            Source::Listed(pairs) => out.append(pairs),
            Source::Climbs(climbs) => climbs.draw(solver, self.left, out)?,
        }
        out.truncate(self.left.try_into().unwrap_or(usize::MAX));
        self.left -= out.len() as u64;
        Ok(())
    }
}

/// The iterator of [`Solver::sample`], over `(start, goal)`. Its memory does not grow with the
/// count, except for proved distances above 12 cells.
#[derive(Clone, Debug)]
pub struct Samples {
    pub(crate) solver: Solver,
    pub(crate) sample: Sample,
    parts: VecDeque<Part>,
    left: u64,
    /// The last batch, of which the first `taken` are handed out, and the error that follows it.
    ready: Vec<Pair>,
    taken: usize,
    failure: Option<Error>,
}

impl Samples {
    pub(super) fn new(solver: &Solver, sample: &Sample, parts: Vec<Part>) -> Self {
        Self {
            solver: solver.for_one_run(),
            sample: sample.clone(),
            left: parts.iter().fold(0, |sum, part| part.left.saturating_add(sum)),
            parts: parts.into_iter().filter(|part| part.left > 0).collect(),
            ready: Vec::new(),
            taken: 0,
            failure: None,
        }
    }

    /// How many pairs are still to come.
    pub fn remaining(&self) -> u64 {
        self.left
    }

    /// The next pair, where it lies.
    #[inline]
    pub(crate) fn next_in_place(&mut self) -> Option<Result<&Pair>> {
        self.left = self.left.checked_sub(1)?;
        if self.taken == self.ready.len()
            && let Err(error) = self.refill()
        {
            self.left = 0;
            return Some(Err(error));
        }
        self.taken += 1;
        Some(Ok(&self.ready[self.taken - 1]))
    }

    fn refill(&mut self) -> Result<()> {
        self.ready.clear();
        self.taken = 0;
        while self.ready.is_empty() {
            self.failure.take().map_or(Ok(()), Err)?;
            self.failure = self.parts[0].draw(&self.solver, &mut self.ready).err();
            self.parts.pop_front_if(|part| part.left == 0);
        }
        Ok(())
    }
}

impl Iterator for Samples {
    type Item = Result<(Board, Board)>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.next_in_place().map(Result::<&Pair>::copied)
    }
}
