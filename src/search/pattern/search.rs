//! What the searches of both metrics offer.

use crate::error::Result;
use crate::search::short::{Aim, Shortener};
use crate::search::{Budget, Proof, Want};

/// A search for one start and goal, with its databases at hand.
pub(super) trait PatternSearch {
    fn prove(&self, want: Want, stop_at: u32, budget: &mut Budget) -> Result<Proof>;

    fn shorten(&self, shortener: &mut Shortener, aim: Aim, budget: &mut Budget) -> Result<()>;
}
