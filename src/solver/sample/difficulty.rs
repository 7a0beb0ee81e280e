//! How far from their goal sampled boards are.

use std::ops::RangeInclusive;

/// Some distances, or being unsolvable. The default is every solvable board.
///
/// Make one from a distance or an inclusive range, or parse `12`, `10..15` or `unsolvable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difficulty(pub(super) Option<RangeInclusive<u32>>);

impl Difficulty {
    /// The boards that cannot reach the goal.
    pub const UNSOLVABLE: Self = Self(None);

    pub(super) fn admits(&self, distance: Option<u8>) -> bool {
        match (&self.0, distance) {
            (Some(range), Some(distance)) => range.contains(&distance.into()),
            (range, distance) => range.is_none() && distance.is_none(),
        }
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        (0..=u32::MAX).into()
    }
}

impl From<RangeInclusive<u32>> for Difficulty {
    fn from(distances: RangeInclusive<u32>) -> Self {
        Self(Some(distances))
    }
}

impl From<u32> for Difficulty {
    fn from(distance: u32) -> Self {
        (distance..=distance).into()
    }
}
