//! How far from their goal sampled boards are.

use std::ops::RangeInclusive;

/// Some distances, or being unsolvable. The default is every solvable board.
///
/// Make one from a distance or an inclusive range, or parse `12`, `10..15`, `25..max`, `max` or
/// `unsolvable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difficulty(pub(crate) Kind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Range(RangeInclusive<u32>),
    /// From this distance to the greatest.
    ToMax(u32),
    Max,
    Unsolvable,
}

impl Difficulty {
    /// The boards that cannot reach the goal.
    pub const UNSOLVABLE: Self = Self(Kind::Unsolvable);

    /// The boards that are farthest from their goal. Only a full table knows them.
    pub const MAX: Self = Self(Kind::Max);

    pub(crate) fn to_max(least: u32) -> Self {
        Self(Kind::ToMax(least))
    }

    /// Its distances, for a goal whose greatest is this. `None` stands for no way.
    pub(crate) fn distances(&self, greatest: u32) -> Option<RangeInclusive<u32>> {
        match &self.0 {
            Kind::Range(range) => Some(*range.start()..=greatest.min(*range.end())),
            Kind::ToMax(least) => Some(*least..=greatest),
            Kind::Max => Some(greatest..=greatest),
            Kind::Unsolvable => None,
        }
    }

    /// Whether it asks for solvable or for unsolvable boards, where that is all that it asks.
    pub(crate) fn solvability(&self) -> Option<bool> {
        [(Self::default(), true), (Self::UNSOLVABLE, false)]
            .into_iter()
            .find_map(|(plain, solvable)| (plain == *self).then_some(solvable))
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        (0..=u32::MAX).into()
    }
}

impl From<RangeInclusive<u32>> for Difficulty {
    fn from(distances: RangeInclusive<u32>) -> Self {
        Self(Kind::Range(distances))
    }
}

impl From<u32> for Difficulty {
    fn from(distance: u32) -> Self {
        (distance..=distance).into()
    }
}
