//! The kinds of answer: moves, or a distance.

use std::str::FromStr;

use crate::error::{Error, Result, choose};
use crate::puzzle::{Attempt, Claim};

/// The kind of answer that a grader expects. A claim that there is no solution is of both kinds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnswerKind {
    /// Moves, or the boards that they lead through.
    #[default]
    Moves,
    /// The number of moves in a shortest solution.
    Distance,
}

impl AnswerKind {
    /// Whether an answer that makes this claim is of the other kind.
    pub(crate) fn excludes(self, claim: Claim) -> bool {
        matches!((self, claim), (Self::Moves, Claim::Distance(_)) | (Self::Distance, Claim::Moves))
    }

    /// Makes an `attempt` of the other kind unreadable.
    #[inline]
    pub(crate) fn enforce(self, attempt: &mut Attempt) {
        if !self.excludes(attempt.claim) {
            return;
        }
        *attempt = Attempt::unreadable(match self {
            Self::Moves => {
                "the answer is a distance, but moves are expected: to grade distances, give --expect distance"
            }
            Self::Distance => "the answer is moves, but a distance is expected",
        });
    }
}

impl FromStr for AnswerKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("a kind of answer", text, &[("moves", Self::Moves), ("distance", Self::Distance)])
    }
}
