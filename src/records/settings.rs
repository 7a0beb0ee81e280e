//! What all formats need to read a question: the options, and what follows from them.

use crate::error::{Error, Result};
use crate::notation::{Cells, Goal, Parser};
use crate::options::Options;
use crate::puzzle::{Packed, Pair, Shape, SmallBoard};
use crate::solver::Solver;

/// Where the moves to check come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum MovesSource {
    NotNeeded,
    EachRecord,
    AnotherFile,
}

/// The options, with what follows from them.
pub(crate) struct Settings<'a> {
    pub(super) options: &'a Options,
    pub(super) parser: Parser,
    /// The goal for all starts, as a board of the likeliest shape.
    usual_goal: Option<SmallBoard>,
    pub(super) moves: MovesSource,
    /// Whether a question without moves gets the verdict `missing`, instead of being an error.
    pub allows_missing_moves: bool,
}

pub(super) fn no_goal() -> Error {
    Error::input("this start has no goal")
        .hint("give one after it, or one for all with {goal} (such as {goal=last})")
}

pub(super) fn second_goal() -> Error {
    Error::input("this question has a goal of its own").hint(", but {goal} gives one for all")
}

impl<'a> Settings<'a> {
    /// Fails if the solver has only a table for another puzzle.
    pub fn new(options: &'a Options, solver: &Solver, moves: MovesSource) -> Result<Self> {
        let (fallback, _) = solver.catalog().defaults();
        solver.catalog().check_fit(options.shape.unwrap_or(fallback), solver.metric)?;
        let goal = options.goal.as_ref();
        let shape = options.shape.or(goal.and_then(Goal::shape));
        Ok(Self {
            options,
            parser: Parser::default().shape(shape).fallback(fallback),
            usual_goal: goal.and_then(|goal| goal.parse_board(shape.unwrap_or(fallback)).ok()),
            moves,
            allows_missing_moves: false,
        })
    }

    #[inline]
    pub fn keep_going(&self) -> bool {
        self.options.keep_going
    }

    /// Whether one goal serves all starts.
    #[inline]
    pub fn has_goal(&self) -> bool {
        self.options.goal.is_some()
    }

    #[inline]
    pub(super) fn reads_moves(&self) -> bool {
        self.moves == MovesSource::EachRecord
    }

    /// The parser for an input whose earlier boards had the shape `detected`, if it had any.
    #[inline]
    pub(super) fn parser(&self, detected: Option<Shape>) -> Parser {
        self.parser.shape(self.parser.shape.or(detected))
    }

    /// The parser for a `start` that may have a shape of its own. If it shows none, it has the `usual`
    /// shape of its input, unless it has the cells for the default one.
    #[inline]
    pub(super) fn parser_for(&self, start: &Cells, usual: Option<Shape>) -> Parser {
        self.parser.fallback(self.flat_shape(start.len(), usual))
    }

    /// The shape that [`parser_for`](Self::parser_for) assumes for `len` cells without rows.
    #[inline]
    pub fn flat_shape(&self, len: usize, usual: Option<Shape>) -> Shape {
        let default = self.parser.fallback;
        usual.filter(|usual| len == usual.cells() || len != default.cells()).unwrap_or(default)
    }

    /// Pairs `start` with the goal for all.
    #[inline]
    pub(super) fn with_goal(&self, start: impl Into<SmallBoard>) -> Result<Pair> {
        let start = start.into();
        let shape = start.shape();
        start.pair_with(match (&self.usual_goal, &self.options.goal) {
            (Some(goal), _) if goal.shape() == shape => goal.clone(),
            (_, Some(goal)) => {
                goal.parse_board(shape).map_err(|error| error.about_setting("goal"))?
            }
            (_, None) => return Err(no_goal()),
        })
    }

    /// The goal for all, if it suits `start`.
    #[inline]
    pub(super) fn goal_for(&self, start: Packed) -> Option<Packed> {
        self.with_goal(start).ok().map(|(_, goal)| goal.to_packed())
    }

    /// Makes a question of a start and its goal. If there is a goal for all, the question's own may
    /// be left out, and must otherwise be the same.
    #[inline]
    pub(super) fn pair(
        &self,
        usual: Option<Shape>,
        start: &Cells,
        goal: Option<&Cells>,
    ) -> Result<Pair> {
        let parser = self.parser_for(start, usual);
        let Some(goal) = goal else {
            let start = parser.shape_of(start, 1).and_then(|shape| start.parse_board(shape));
            return self.with_goal(start.map_err(|error| error.about("start"))?);
        };
        let pair = parser.pair_of(start, goal)?;
        if self.has_goal() && self.with_goal(start.parse_board(pair.0.shape())?)? != pair {
            return Err(second_goal());
        }
        Ok(pair)
    }
}
