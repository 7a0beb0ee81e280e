//! How good an answer is, in a word.

use std::fmt;

/// How good an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest solution, the true distance, or a true claim that there is no solution.
    Optimal,
    /// Solved, but in more moves than needed.
    Suboptimal,
    /// Legal moves that do not end at the goal; or a claimed distance that the effort can neither
    /// prove nor refute.
    Unfinished,
    /// A move cannot be played.
    Illegal,
    /// Some part is not understood, so nothing was played.
    Unreadable,
    /// A false distance, or a false claim that there is no solution.
    Wrong,
    /// At the goal. It is not proved shortest, but no shorter solution was found.
    Solved,
    /// There is no answer.
    Missing,
}

const NAMES: [&str; Verdict::ALL.len()] =
    ["optimal", "suboptimal", "unfinished", "illegal", "unreadable", "wrong", "solved", "missing"];

impl Verdict {
    pub(crate) const ALL: [Self; 8] = [
        Self::Optimal,
        Self::Suboptimal,
        Self::Unfinished,
        Self::Illegal,
        Self::Unreadable,
        Self::Wrong,
        Self::Solved,
        Self::Missing,
    ];

    /// Its name in lower case.
    #[inline]
    pub(crate) fn as_str(self) -> &'static str {
        NAMES[self as usize]
    }

    /// Whether moves were played, and did not solve the board.
    pub(crate) fn is_failed_play(self) -> bool {
        matches!(self, Self::Unfinished | Self::Illegal)
    }

    /// Whether the answer is right, though perhaps not the shortest.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Optimal | Self::Suboptimal | Self::Solved)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}
