//! A number of pairs from one source. A sample has one such part, or one for each distance.

use super::Pair;
use crate::error::Result;
use crate::solver::Solver;

/// A way to draw pairs.
pub(super) trait PairSource: Send + Sync {
    /// Draws the next pairs into the empty `out`. There may be none, or more than are `wanted`. Pairs
    /// that were drawn before an error stay there.
    fn draw(&mut self, solver: &Solver, wanted: u64, out: &mut Vec<Pair>) -> Result<()>;
}

impl PairSource for Vec<Pair> {
    fn draw(&mut self, _: &Solver, _: u64, out: &mut Vec<Pair>) -> Result<()> {
        out.append(self);
        Ok(())
    }
}

pub(super) struct SamplePart {
    source: Box<dyn PairSource>,
    pub left: u64,
}

impl SamplePart {
    pub fn new(source: impl PairSource + 'static, count: u64) -> Self {
        Self { source: Box::new(source), left: count }
    }

    /// Like [`PairSource::draw`], but never draws more than are left.
    pub fn draw(&mut self, solver: &Solver, out: &mut Vec<Pair>) -> Result<()> {
        solver.monitor.check()?;
        self.source.draw(solver, self.left, out)?;
        out.truncate(self.left.try_into().unwrap_or(usize::MAX));
        self.left -= out.len() as u64;
        Ok(())
    }
}
