//! Random boards: uniform ones, those at a chosen distance, and the ends of random walks.

mod columns;
mod dice;
mod numbered;
mod pools;
mod proved;
mod rings;
mod samples;
mod scrambles;
mod shuffle;

use dice::Dice;
pub use samples::Samples;
use samples::{Part, Source};
use scrambles::{Uniform, Walks};

use crate::error::{Error, Result, counted};
use crate::puzzle::difficulty::Kind;
use crate::puzzle::{Board, Difficulty, Shape};
use crate::solver::{Catalog, Solver};
use crate::table::Table;

/// A start and its goal.
type Pair = (Board, Board);

/// Which boards [`Solver::sample`] draws. By default: one solvable board, with seed 0.
#[derive(Clone, Debug)]
pub struct Sample {
    pub(crate) shape: Shape,
    goal: Option<Board>,
    difficulty: Difficulty,
    /// `None` asks for every one, in order.
    count: Option<u64>,
    seed: u64,
    each: bool,
    pub(crate) walk: Option<u64>,
}

impl Sample {
    /// Starts for one goal.
    pub fn towards(goal: Board) -> Self {
        Self { goal: Some(goal), ..Self::random_goals(goal.shape()) }
    }

    /// Pairs, each with a goal of its own.
    pub fn random_goals(shape: Shape) -> Self {
        let difficulty = Difficulty::default();
        Self { shape, goal: None, difficulty, count: Some(1), seed: 0, each: false, walk: None }
    }

    /// Only starts of this difficulty, such as `20` or `10..=15`.
    pub fn distance(self, difficulty: impl Into<Difficulty>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// This many, all different. A larger count begins with the boards of a smaller one.
    pub fn count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Every one, in lexicographic order of the cells, with the blank as 0.
    pub fn all(self) -> Self {
        Self { count: None, ..self }
    }

    /// One seed gives the same boards in every release and on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The count for each distance in the range, nearest first; all boards of a distance that has
    /// fewer.
    pub fn each(self) -> Self {
        Self { each: true, ..self }
    }

    /// Boards this many random moves from the goal, instead of at a distance. No move undoes the one
    /// before, and boards may repeat.
    pub fn walk(self, moves: u64) -> Self {
        Self { walk: Some(moves), ..self }
    }

    /// Whether it asks for solvable or for unsolvable boards, where it asks for no distance.
    pub(crate) fn plain(&self) -> Option<bool> {
        self.difficulty.solvability().filter(|&solvable| !(self.each && solvable))
    }

    /// The goal of the next pair.
    fn goal(&self, dice: &mut Dice) -> Board {
        self.goal.unwrap_or_else(|| dice.board(self.shape))
    }

    /// How many pairs to draw where this many are in range.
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

    fn refuse_nonsense(&self) -> Result<()> {
        let has_distance = self.each || self.difficulty != Difficulty::default();
        if self.walk.is_some() && (has_distance || self.count.is_none()) {
            return Err(
                Error::input("").hint("{walk} goes with none of {distance}, {each} and {all}")
            );
        }
        match &self.difficulty.0 {
            Kind::Range(range) if range.is_empty() => Err(Error::input(format!(
                "the range {}..{} is empty: put the smaller distance first",
                range.start(),
                range.end()
            ))),
            _ => Ok(()),
        }
    }
}

impl Solver {
    /// The `(start, goal)` pairs that `sample` describes. They are different unless they are walks,
    /// and uniform unless they are walks or have a distance and over 12 cells.
    ///
    /// Asking for more than exist is an error that says how many do. A distance that the effort
    /// cannot reach is an error of the iterator.
    pub fn sample(&self, sample: &Sample) -> Result<Samples> {
        sample.refuse_nonsense()?;
        self.catalog().check_fit(sample.shape, self.metric)?;
        let parts = match (sample.walk, sample.count, sample.plain()) {
            (Some(moves), Some(count), _) => {
                vec![Part::new(Source::Walks(Walks::new(sample, self.metric, moves)), count)]
            }
            _ if sample.shape.cells() <= Table::MAX_CELLS => pools::parts(self, sample)?,
            (_, None, _) => return Err(Table::too_large("listing every board", sample.shape)),
            (_, Some(count), Some(solvable)) => vec![Uniform::part(sample, solvable, count)?],
            (_, Some(count), None) => proved::parts(self, sample, count)?,
        };
        Ok(Samples::new(self, sample, parts))
    }
}

impl Table {
    /// [`Solver::sample`], with this table alone.
    pub fn sample(&self, sample: &Sample) -> Result<Samples> {
        Solver::from(Catalog::only(self.clone())).sample(sample)
    }
}
