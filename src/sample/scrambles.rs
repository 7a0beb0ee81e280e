//! Draws that need no distance: uniform boards above 12 cells, and walks on any shape.

use super::rng::{SeededRng, scramble};
use super::shuffle::Shuffle;
use super::{Pair, PairSource, Sample, SamplePart};
use crate::error::{Error, Result};
use crate::puzzle::Metric;
use crate::solver::Solver;

const BATCH: u64 = 64;

/// Uniformly random boards. A [`Shuffle`] places the first few tiles, which makes the boards
/// distinct without remembering them. The random generator places the rest.
#[derive(Clone, Debug)]
pub(super) struct Uniform {
    sample: Sample,
    solvable: bool,
    rng: SeededRng,
    shuffle: Shuffle,
    /// Choices among at least this many cells come from the shuffle.
    min_shuffled: u32,
    drawn: u64,
}

impl Uniform {
    pub fn part(sample: &Sample, solvable: bool, count: u64) -> Result<SamplePart> {
        let mut len = 1u64;
        let mut min_shuffled = sample.shape.cells() as u32 + 1;
        while min_shuffled > 3 && len <= (1 << 62) / u64::from(min_shuffled - 1) {
            min_shuffled -= 1;
            len *= u64::from(min_shuffled);
        }
        if count > len {
            let shape = sample.shape;
            return Err(Error::input(format!("a sample of {shape} has at most {len} boards")));
        }
        let rng = SeededRng::new(sample.seed, [1, 0, 0]);
        let shuffle = Shuffle::new(len, sample.seed);
        let uniform =
            Self { sample: sample.clone(), solvable, rng, shuffle, min_shuffled, drawn: 0 };
        Ok(SamplePart::new(uniform, count))
    }
}

impl PairSource for Uniform {
    fn draw(&mut self, _: &Solver, wanted: u64, out: &mut Vec<Pair>) -> Result<()> {
        let mut numbers: Vec<_> = (self.drawn..self.drawn + wanted.min(BATCH)).collect();
        self.drawn += numbers.len() as u64;
        self.shuffle.apply(&mut numbers);
        for mut number in numbers {
            let goal = self.sample.goal(&mut self.rng);
            let start = scramble(&goal, self.solvable, |choices| {
                if choices < self.min_shuffled {
                    return self.rng.below(choices);
                }
                let choice = number % u64::from(choices);
                number /= u64::from(choices);
                choice as u32
            });
            out.push((start, goal));
        }
        Ok(())
    }
}

/// The ends of random walks from the goal.
#[derive(Clone, Debug)]
pub(super) struct Walks {
    sample: Sample,
    metric: Metric,
    moves: u64,
    rng: SeededRng,
}

impl Walks {
    pub fn new(sample: &Sample, metric: Metric, moves: u64) -> Self {
        Self { sample: sample.clone(), metric, moves, rng: SeededRng::new(sample.seed, [2, 0, 0]) }
    }
}

impl PairSource for Walks {
    fn draw(&mut self, solver: &Solver, _: u64, out: &mut Vec<Pair>) -> Result<()> {
        let goal = self.sample.goal(&mut self.rng);
        out.push((self.rng.walk(&goal, self.metric, self.moves, &solver.monitor)?, goal));
        Ok(())
    }
}
