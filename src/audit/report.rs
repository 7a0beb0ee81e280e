//! What an audit finds, and how each board adds to it.

use crate::puzzle::Board;

/// How a heuristic compares with the true distances.
///
/// Each counterexample is the smallest of its kind: nearest to the goal, and then first in
/// lexicographic order.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Audit {
    /// Whether every solvable board had a value. If not, the audit says nothing about the rest.
    pub complete: bool,
    /// Pairs of neighbours whose values differ by more than 1: none means consistent.
    pub inconsistent_moves: u64,
    /// A board whose value exceeds its distance.
    pub overestimate: Option<Counterexample>,
    /// A board, and a neighbour whose value is lower by more than 1.
    pub inconsistency: Option<Counterexample>,
    /// A board, and a neighbour of least value that is no nearer to the goal.
    pub greedy_mistake: Option<Counterexample>,
    /// By distance.
    levels: Vec<Sums>,
    /// The boards, other than the goal, whose neighbours all have values.
    greedy_choices: u64,
    greedy_mistakes: u64,
}

/// A board on which a heuristic fails.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The board.
    pub at: Valued,
    /// The neighbour that shows the failure, for those that involve two boards.
    pub neighbour: Option<Valued>,
}

/// A board, with its heuristic value and its true distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Valued {
    /// The board.
    pub board: Board,
    /// The heuristic's value.
    pub value: f64,
    /// The true distance.
    pub distance: u32,
}

/// The part of an [`Audit`] at one distance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AuditLevel {
    /// The true distance.
    pub distance: u32,
    /// The boards there that had a value.
    pub boards: u64,
    /// Their least value.
    pub min: f64,
    /// Their mean value.
    pub mean: f64,
    /// Their greatest value.
    pub max: f64,
    /// How many of the values exceed the distance.
    pub overestimates: u64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sums {
    boards: u64,
    overestimates: u64,
    values: f64,
    errors: f64,
    min: f64,
    max: f64,
}

/// A board, its value and its distance.
type Evaluated<'a> = (&'a Board, f64, u8);

impl Audit {
    /// How many solvable boards had a value.
    pub fn boards(&self) -> u64 {
        self.levels.iter().map(|level| level.boards).sum()
    }

    /// The boards whose value exceeds their distance: none means admissible.
    pub fn overestimates(&self) -> u64 {
        self.levels.iter().map(|level| level.overestimates).sum()
    }

    /// The mean of the absolute difference between value and distance.
    pub fn mean_error(&self) -> f64 {
        self.levels.iter().map(|level| level.errors).sum::<f64>() / self.boards() as f64
    }

    /// The share of boards where every neighbour of least value is a best move. It leaves out the
    /// goal and any board with a neighbour that has no value, and is `None` if no board is left.
    pub fn greedy_optimal(&self) -> Option<f64> {
        let right = self.greedy_choices - self.greedy_mistakes;
        (self.greedy_choices > 0).then(|| right as f64 / self.greedy_choices as f64)
    }

    /// The values at each distance that has any, nearest first.
    pub fn levels(&self) -> impl Iterator<Item = AuditLevel> {
        let levels = (0..).zip(&self.levels).filter(|(_, sums)| sums.boards > 0);
        levels.map(|(distance, &Sums { boards, overestimates, values, min, max, .. })| AuditLevel {
            distance,
            boards,
            min,
            mean: values / boards as f64,
            max,
            overestimates,
        })
    }

    /// Adds a board to the audit. `neighbours` are those that have a value, and `has_all` is true
    /// if none is missing.
    #[inline]
    pub(super) fn count(&mut self, own: Evaluated, neighbours: &[Evaluated], has_all: bool) {
        let (_, value, distance) = own;
        let sums = Sums::of(value, distance.into());
        self.level(distance.into()).add(&sums);
        if sums.overestimates > 0 {
            keep_smallest(&mut self.overestimate, own, None);
        }
        // Each pair is seen from both ends, so count it only from the board with the higher value.
        for &lower in neighbours.iter().filter(|(_, lower, _)| is_inconsistent(value, *lower)) {
            self.inconsistent_moves += 1;
            keep_smallest(&mut self.inconsistency, own, Some(lower));
        }
        if has_all && distance > 0 {
            self.count_greedy_choice(own, neighbours);
        }
    }

    #[inline]
    fn count_greedy_choice(&mut self, own: Evaluated, neighbours: &[Evaluated]) {
        let least = neighbours.iter().map(|&(_, value, _)| value).fold(f64::INFINITY, f64::min);
        let misleads = |&&(_, value, distance): &&Evaluated| value == least && distance >= own.2;
        self.greedy_choices += 1;
        if let Some(&neighbour) = neighbours.iter().find(misleads) {
            self.greedy_mistakes += 1;
            keep_smallest(&mut self.greedy_mistake, own, Some(neighbour));
        }
    }

    #[inline]
    fn level(&mut self, distance: usize) -> &mut Sums {
        if self.levels.len() <= distance {
            self.levels.resize(distance + 1, Sums::NONE);
        }
        &mut self.levels[distance]
    }

    /// Merges the audits of two disjoint sets of boards.
    pub(super) fn join(mut self, other: Self) -> Self {
        let smaller = |one: Option<Counterexample>, other| {
            one.into_iter().chain(other).min_by_key(|found| (found.at.distance, found.at.board))
        };
        for (distance, sums) in other.levels.iter().enumerate() {
            self.level(distance).add(sums);
        }
        self.inconsistent_moves += other.inconsistent_moves;
        self.greedy_choices += other.greedy_choices;
        self.greedy_mistakes += other.greedy_mistakes;
        self.overestimate = smaller(self.overestimate, other.overestimate);
        self.inconsistency = smaller(self.inconsistency, other.inconsistency);
        self.greedy_mistake = smaller(self.greedy_mistake, other.greedy_mistake);
        self
    }

    /// Sets `complete`, given the number of solvable boards.
    pub(super) fn out_of(self, solvable: usize) -> Self {
        Self { complete: self.boards() == solvable as u64, ..self }
    }
}

/// Whether `higher` exceeds `lower` by more than 1, allowing for rounding: in floating point, 2.2
/// and 1.2 are slightly more than 1 apart.
#[inline]
fn is_inconsistent(higher: f64, lower: f64) -> bool {
    higher - lower > 1.0 + f64::EPSILON * higher.abs().max(lower.abs())
}

/// Keeps a counterexample, if it is the smallest so far.
#[inline]
fn keep_smallest(
    smallest: &mut Option<Counterexample>,
    own: Evaluated,
    neighbour: Option<Evaluated>,
) {
    let valued =
        |(&board, value, distance): Evaluated| Valued { board, value, distance: distance.into() };
    let size = (u32::from(own.2), own.0);
    if smallest.as_ref().is_none_or(|known| size < (known.at.distance, &known.at.board)) {
        *smallest = Some(Counterexample { at: valued(own), neighbour: neighbour.map(valued) });
    }
}

impl Sums {
    const NONE: Self = Self {
        boards: 0,
        overestimates: 0,
        values: 0.0,
        errors: 0.0,
        min: f64::INFINITY,
        max: f64::NEG_INFINITY,
    };

    #[inline]
    fn of(value: f64, distance: f64) -> Self {
        let (overestimates, errors) = (u64::from(value > distance), (value - distance).abs());
        Self { boards: 1, overestimates, values: value, errors, min: value, max: value }
    }

    #[inline]
    fn add(&mut self, other: &Self) {
        self.boards += other.boards;
        self.overestimates += other.overestimates;
        self.values += other.values;
        self.errors += other.errors;
        (self.min, self.max) = (self.min.min(other.min), self.max.max(other.max));
    }
}
