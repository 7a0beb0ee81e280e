//! Answers, field by field. A [`Plan`] says which fields a request wants and computes no more than
//! those. Every front end gets its values from here, so they all agree.

mod field;
mod format;
mod many;
mod plan;
mod rules;
mod task;
mod value;

use std::borrow::Cow;

pub use field::Field;
pub use format::Format;
pub(crate) use many::ManySolved;
pub(crate) use plan::{Need, Plan, PlanOptions, Target};
pub(crate) use rules::AnswerRules;
pub use task::Task;
pub(crate) use value::{ValueRef, WrittenMoves};

use crate::grade::Assessment;
use crate::puzzle::{Distance, Move};
use crate::solver::Routes;

/// The answer to one question. Parts that no field needs may be left out.
pub(crate) enum Answer<'a> {
    Solved(Solved<'a>),
    Graded(Graded),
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
    pub assessment: Assessment,
    pub extracted: Option<String>,
    /// Whether the moves fail, but would succeed under the opposite convention.
    pub solves_reversed: bool,
}
