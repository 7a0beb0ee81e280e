//! The distance between two boards: exact, or bounded.

use std::fmt;

/// The length of a shortest solution, or the bounds that have been proved for it.
///
/// It displays as `-1`, `22`, `96..108` or `96..`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// The start cannot reach the goal.
    Unsolvable,
    /// A shortest solution has exactly this many moves.
    Exact(u32),
    /// Somewhere in a range, both ends included.
    Between {
        /// No solution is shorter.
        lower: u32,
        /// The length of a real solution, which is more than `lower`.
        upper: u32,
    },
    /// The board is solvable, and no solution is shorter than this.
    AtLeast(u32),
}

impl Distance {
    /// Combines a lower bound with the length of a known solution. It is exact if they are equal.
    pub(crate) fn between(lower: u32, upper: u32) -> Self {
        if lower < upper { Self::Between { lower, upper } } else { Self::Exact(upper) }
    }

    /// The distance as the front ends print it: -1 if unsolvable, and `None` if it is not exact.
    #[inline]
    pub fn number(self) -> Option<i32> {
        match self {
            Self::Unsolvable => Some(-1),
            Self::Exact(moves) => Some(moves as i32),
            Self::Between { .. } | Self::AtLeast(_) => None,
        }
    }

    /// The proved lower bound, or -1 if unsolvable.
    pub fn lower(self) -> i32 {
        match self {
            Self::Unsolvable => -1,
            Self::Exact(lower) | Self::Between { lower, .. } | Self::AtLeast(lower) => lower as i32,
        }
    }

    /// The length of the shortest known solution: -1 if unsolvable, and `None` if none is known.
    pub fn upper(self) -> Option<i32> {
        match self {
            Self::Between { upper, .. } => Some(upper as i32),
            _ => self.number(),
        }
    }
}

impl From<Option<u8>> for Distance {
    /// The answer of a [`Table`](crate::Table).
    #[inline]
    fn from(distance: Option<u8>) -> Self {
        distance.map_or(Self::Unsolvable, |moves| Self::Exact(moves.into()))
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolvable | Self::Exact(_) => self.lower().fmt(f),
            Self::Between { lower, upper } => write!(f, "{lower}..{upper}"),
            Self::AtLeast(lower) => write!(f, "{lower}.."),
        }
    }
}
