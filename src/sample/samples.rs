//! The iterator over a sample's pairs.

use std::collections::VecDeque;

use super::part::SamplePart;
use super::{Pair, Sample};
use crate::error::{Error, Result};
use crate::puzzle::Board;
use crate::solver::Solver;

/// The iterator of [`Solver::sample`], over `(start, goal)`. Its memory does not grow with the
/// count, except for proved distances above 12 cells.
pub struct Samples {
    pub(crate) solver: Solver,
    pub(crate) sample: Sample,
    parts: VecDeque<SamplePart>,
    left: u64,
    /// The current batch. Its first `taken` pairs have been returned, and `failure` follows its
    /// last.
    ready: Vec<Pair>,
    taken: usize,
    failure: Option<Error>,
}

impl Samples {
    pub(super) fn new(solver: &Solver, sample: &Sample, parts: Vec<SamplePart>) -> Self {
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

    /// Returns the next pair by reference, which avoids a copy.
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
            if let Some(error) = self.failure.take() {
                return Err(error);
            }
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
