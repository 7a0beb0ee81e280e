//! Random boards: uniform ones, those at a chosen distance, and the ends of random walks.

mod farthest;
mod levels;
mod numbered;
mod part;
mod permutations;
mod pools;
mod proved;
mod rng;
mod samples;
mod scrambles;
mod shuffle;

use part::{PairSource, SamplePart};
use rng::SeededRng;
pub use samples::Samples;
use scrambles::{Uniform, Walks};

use crate::error::{Error, Result, counted};
use crate::puzzle::difficulty::DifficultyKind;
use crate::puzzle::{Board, Difficulty, Shape};
use crate::solver::Solver;
use crate::table::Table;

/// A start and its goal.
type Pair = (Board, Board);

/// Which boards [`Solver::sample`] draws. By default: one solvable board, with seed 0.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(crate) shape: Shape,
    goal: Option<Board>,
    difficulty: Difficulty,
    /// `None` means every board, in order.
    count: Option<u64>,
    seed: u64,
    each: bool,
    pub(crate) walk: Option<u64>,
}

impl Sample {
    /// Draws starts for one fixed goal.
    pub fn towards(goal: Board) -> Self {
        Self { goal: Some(goal), ..Self::random_goals(goal.shape()) }
    }

    /// Draws pairs, each with its own random goal.
    pub fn random_goals(shape: Shape) -> Self {
        let difficulty = Difficulty::default();
        Self { shape, goal: None, difficulty, count: Some(1), seed: 0, each: false, walk: None }
    }

    /// Only starts of this difficulty, such as `20` or `10..=15`.
    pub fn distance(self, difficulty: impl Into<Difficulty>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// Draws this many distinct pairs. A larger count begins with the same pairs as a smaller one.
    pub fn count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Lists every matching board, in lexicographic order of the cells, with the blank as 0.
    pub fn all(self) -> Self {
        Self { count: None, ..self }
    }

    /// One seed gives the same boards in every release and on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Applies the count to each distance in the range, nearest first. A distance with fewer boards
    /// than the count gives all of them.
    pub fn each(self) -> Self {
        Self { each: true, ..self }
    }

    /// Draws each board by a random walk of this many moves from the goal, instead of by distance.
    /// No move undoes the one before, and boards may repeat.
    pub fn walk(self, moves: u64) -> Self {
        Self { walk: Some(moves), ..self }
    }

    /// `Some(true)` for any solvable boards, `Some(false)` for unsolvable boards, and `None` if the
    /// sample depends on distances.
    pub(crate) fn solvability(&self) -> Option<bool> {
        self.difficulty.solvability().filter(|&solvable| !(self.each && solvable))
    }

    /// The goal of the next pair.
    fn goal(&self, rng: &mut SeededRng) -> Board {
        self.goal.unwrap_or_else(|| rng.board(self.shape))
    }

    /// The number of pairs to draw when `available` are in range. Fails if too many were requested.
    fn count_among(&self, available: u64) -> Result<u64> {
        match self.count {
            Some(count) if count > available && !self.each => Err(Error::input(format!(
                "asked for {}, but there {} only {available} in this range",
                counted(count, if self.goal.is_some() { "board" } else { "pair" }),
                if available == 1 { "is" } else { "are" },
            ))),
            count => Ok(count.unwrap_or(available).min(available)),
        }
    }

    fn validate(&self) -> Result<()> {
        let has_distance = self.each || self.difficulty != Difficulty::default();
        if self.walk.is_some() && (has_distance || self.count.is_none()) {
            return Err(Error::input("").hint("{walk} cannot go with {distance}, {each} or {all}"));
        }
        match &self.difficulty.0 {
            DifficultyKind::Range(range) if range.is_empty() => Err(Error::input(format!(
                "the range {}..{} is empty: put the smaller distance first",
                range.start(),
                range.end()
            ))),
            _ => Ok(()),
        }
    }
}

impl Solver {
    /// Draws the `(start, goal)` pairs that `sample` describes. Except for random walks, they are
    /// distinct. They are also uniformly distributed, except for random walks and for samples by
    /// distance on more than 12 cells.
    ///
    /// Asking for more pairs than exist is an error that says how many there are. If the effort is
    /// too small to prove a distance, the iterator yields an error.
    pub fn sample(
        &self,
        sample: &Sample,
    ) -> Result<impl Iterator<Item = Result<(Board, Board)>> + Send + use<>> {
        self.samples(sample)
    }

    /// [`sample`](Self::sample), with the type that the front ends need.
    pub(crate) fn samples(&self, sample: &Sample) -> Result<Samples> {
        sample.validate()?;
        sample.check_reach(self.metric)?;
        self.catalog().check_fit(sample.shape, self.metric)?;
        let parts = match (sample.walk, sample.count, sample.solvability()) {
            (Some(moves), Some(count), _) => {
                let walks = Walks::new(sample, self.metric, moves);
                vec![SamplePart::new(walks, count)]
            }
            _ if sample.shape.cells() <= Table::MAX_CELLS => pools::parts(self, sample)?,
            (_, None, _) => return Err(Table::too_large("listing every board", sample.shape)),
            (_, Some(count), Some(solvable)) => vec![Uniform::part(sample, solvable, count)?],
            (_, Some(count), None) => proved::parts(self, sample, count)?,
        };
        Ok(Samples::new(self, sample, parts))
    }
}
