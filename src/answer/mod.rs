//! Answers, field by field. A [`Plan`] says which fields a request wants and computes no more than
//! those. Every front end gets its values from here, so they all agree.

mod plan;
mod task;
mod value;

use std::borrow::Cow;

pub(crate) use plan::Plan;
pub(crate) use task::OutputKind;
pub use task::Task;
pub(crate) use value::{ValueRef, WrittenMoves};

use crate::grade::{Grade, Review};
use crate::puzzle::{Distance, Move};
use crate::search::AstarCounts;
use crate::solver::Routes;
use crate::table::LookedUp;

/// The answer to one question. Parts that no field needs may be left out.
pub(crate) enum Answer<'a> {
    Solved(Solved<'a>),
    Graded(Graded),
    /// An answer of A*.
    Counted(Distance, AstarCounts),
}

impl<'a> Answer<'a> {
    /// The answer for the pair with this index.
    #[inline]
    pub fn looked_up(all: &'a LookedUp, at: usize) -> Self {
        let (count, best_moves) = all.tally(at);
        Self::Solved(Solved {
            distance: all.distance(at),
            moves: all.moves(at).map(Into::into),
            count,
            best_moves: best_moves.map(Into::into),
            routes: None,
        })
    }

    /// A solution, or the moves of a reviewed answer with the numbers of the wasted ones.
    pub fn moves_to_draw(&self) -> Option<(&[Move], &[usize])> {
        match self {
            Self::Solved(Solved { moves, .. }) => Some((moves.as_deref()?, &[])),
            Self::Counted(..) => None,
            Self::Graded(Graded { review, .. }) => {
                review.as_deref().map(|Review { moves, wasted, .. }| (&moves[..], &wasted[..]))
            }
        }
    }
}

/// An answer of `query` or `solve`.
pub(crate) struct Solved<'a> {
    pub distance: Distance,
    /// The first solution.
    pub moves: Option<Cow<'a, [Move]>>,
    pub count: Option<u128>,
    pub best_moves: Option<Cow<'a, [Move]>>,
    /// All solutions, including the first.
    pub routes: Option<Box<Routes>>,
}

impl From<Distance> for Solved<'_> {
    #[inline]
    fn from(distance: Distance) -> Self {
        Self { distance, moves: None, count: None, best_moves: None, routes: None }
    }
}

/// An answer of `check`.
pub(crate) struct Graded {
    pub grade: Grade,
    pub review: Option<Box<Review>>,
    pub extracted: Option<String>,
    /// Whether the moves fail, but would succeed under the opposite convention.
    pub solves_reversed: bool,
}
