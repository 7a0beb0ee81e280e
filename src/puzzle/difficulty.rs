//! The distances from the goal that a sample asks for.

use std::ops::RangeInclusive;

/// A range of distances, or "unsolvable". The default allows every solvable board.
///
/// Make one from a distance or an inclusive range, or parse `12`, `10..15`, `25..max`, `max` or
/// `unsolvable`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difficulty(pub(crate) DifficultyKind);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum DifficultyKind {
    Range(RangeInclusive<u32>),
    /// From this distance to the greatest.
    ToMax(u32),
    Max,
    Unsolvable,
}

impl Difficulty {
    /// The boards that cannot reach the goal.
    pub const UNSOLVABLE: Self = Self(DifficultyKind::Unsolvable);

    /// The boards that are farthest from their goal. Finding them needs a full table.
    pub const MAX: Self = Self(DifficultyKind::Max);

    pub(crate) fn to_max(least: u32) -> Self {
        Self(DifficultyKind::ToMax(least))
    }

    /// The range of distances for a goal whose farthest board is `greatest` moves away, or `None`
    /// for unsolvable boards.
    pub(crate) fn distances(&self, greatest: u32) -> Option<RangeInclusive<u32>> {
        match &self.0 {
            DifficultyKind::Range(range) => Some(*range.start()..=greatest.min(*range.end())),
            DifficultyKind::ToMax(least) => Some(*least..=greatest),
            DifficultyKind::Max => Some(greatest..=greatest),
            DifficultyKind::Unsolvable => None,
        }
    }

    /// `Some(true)` for any solvable board, `Some(false)` for unsolvable boards, and `None` if this
    /// asks for particular distances.
    pub(crate) fn solvability(&self) -> Option<bool> {
        if *self == Self::default() {
            Some(true)
        } else if *self == Self::UNSOLVABLE {
            Some(false)
        } else {
            None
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
        Self(DifficultyKind::Range(distances))
    }
}

impl From<u32> for Difficulty {
    fn from(distance: u32) -> Self {
        (distance..=distance).into()
    }
}
