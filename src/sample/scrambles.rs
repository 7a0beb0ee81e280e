//! Draws that need no distance: uniform boards above 12 cells, and walks on any shape.

use super::dice::{Dice, scramble};
use super::shuffle::Shuffle;
use super::{Pair, Part, Sample, Source};
use crate::error::{Error, Result};
use crate::puzzle::Metric;
use crate::search::Cancel;

const BATCH: u64 = 64;

/// Uniform boards. A [`Shuffle`] makes the first choices of each, so they all differ with no memory
/// of them, and dice make the rest.
#[derive(Clone, Debug)]
pub(super) struct Uniform {
    sample: Sample,
    solvable: bool,
    dice: Dice,
    shuffle: Shuffle,
    /// The shuffle makes each choice among at least this many.
    least_shuffled: u32,
    drawn: u64,
}

impl Uniform {
    pub fn part(sample: &Sample, solvable: bool, count: u64) -> Result<Part> {
        let (mut len, mut least_shuffled) = (1u64, sample.shape.cells() as u32 + 1);
        while least_shuffled > 3 && len <= (1 << 62) / u64::from(least_shuffled - 1) {
            least_shuffled -= 1;
            len *= u64::from(least_shuffled);
        }
        if count > len {
            let shape = sample.shape;
            return Err(Error::input(format!("a sample of {shape} has at most {len} boards")));
        }
        let (dice, shuffle) = (Dice::new(sample.seed, [1, 0, 0]), Shuffle::new(len, sample.seed));
        let uniform =
            Self { sample: sample.clone(), solvable, dice, shuffle, least_shuffled, drawn: 0 };
        Ok(Part::new(Source::Uniform(uniform), count))
    }

    pub fn draw(&mut self, most: u64, out: &mut Vec<Pair>) {
        let mut numbers: Vec<_> = (self.drawn..self.drawn + most.min(BATCH)).collect();
        self.drawn += numbers.len() as u64;
        self.shuffle.apply(&mut numbers);
        for mut number in numbers {
            let goal = self.sample.goal(&mut self.dice);
            let start = scramble(&goal, self.solvable, |choices| {
                if choices < self.least_shuffled {
                    return self.dice.below(choices);
                }
                let choice = number % u64::from(choices);
                number /= u64::from(choices);
                choice as u32
            });
            out.push((start, goal));
        }
    }
}

/// The ends of random walks from the goal.
#[derive(Clone, Debug)]
pub(super) struct Walks {
    sample: Sample,
    metric: Metric,
    moves: u64,
    dice: Dice,
}

impl Walks {
    pub fn new(sample: &Sample, metric: Metric, moves: u64) -> Self {
        Self { sample: sample.clone(), metric, moves, dice: Dice::new(sample.seed, [2, 0, 0]) }
    }

    pub fn draw(&mut self, cancel: &Cancel) -> Result<Pair> {
        let goal = self.sample.goal(&mut self.dice);
        Ok((self.dice.walk(&goal, self.metric, self.moves, cancel)?, goal))
    }
}
