//! Pattern tables, and the exact search over them, for shapes of up to 16 cells under `stm`.

use super::{Budget, Proof, Want};
use crate::error::Result;
use crate::puzzle::{Board, Metric, Packed, Shape};

/// The pattern tables of one shape.
#[derive(Clone, Debug, Default)]
pub(crate) struct Patterns;

impl Patterns {
    pub fn serves(shape: Shape, metric: Metric) -> bool {
        metric == Metric::Stm && shape.cells() <= Packed::MAX_CELLS
    }

    /// Searches from `start`, which must reach `goal`.
    pub fn search(
        &self,
        start: &Board,
        goal: &Board,
        want: Want,
        budget: &mut Budget,
    ) -> Result<Proof> {
        super::exact::search(start, goal, Metric::Stm, want, budget)
    }
}
