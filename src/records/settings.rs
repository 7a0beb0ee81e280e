//! What all formats need to read a question: the options, and what follows from them.

use crate::error::{Error, Result};
use crate::notation::{Cells, Goal, Half, Parser, simple};
use crate::options::Options;
use crate::puzzle::{Board, Packed, Pair, PartialGoal, Shape, SmallBoard, SmallGoal};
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
    /// The goal for all starts, paired with a start that has the likeliest shape and tiles.
    usual_pair: Option<Pair>,
    /// Its goal again, if that is an ordinary one with the usual tiles, and small enough.
    packed_goal: Option<Packed>,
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

fn usual_pair(goal: &Goal, shape: Shape) -> Option<Pair> {
    let goal = goal.parse(shape).ok()?;
    let start = if goal.has_wildcards() { Board::ordered(shape, 0).into() } else { goal.clone() };
    start.pair_with(goal).ok()
}

impl<'a> Settings<'a> {
    /// Fails if the solver has only a table for another puzzle.
    pub fn new(options: &'a Options, solver: &Solver, moves: MovesSource) -> Result<Self> {
        let (fallback, _) = solver.catalog().defaults();
        solver.catalog().check_fit(options.shape.unwrap_or(fallback), solver.metric)?;
        let goal = options.goal.as_ref();
        let shape = options.shape.or(goal.and_then(Goal::shape));
        let expects_repeats = goal.is_some_and(Goal::has_repeats);
        let usual_pair = goal.and_then(|goal| usual_pair(goal, shape.unwrap_or(fallback)));
        let packed_goal = match &usual_pair {
            Some((_, SmallGoal::Board(goal @ SmallBoard::Inline { .. }))) => Some(goal.to_packed()),
            _ => None,
        };
        Ok(Self {
            options,
            parser: Parser { shape, fallback, expects_repeats },
            usual_pair,
            packed_goal,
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
    pub(super) fn with_goal(&self, start: Half) -> Result<Pair> {
        let start = start.into_start(self.parser.expects_repeats)?;
        if let Some(goal) = self.usual_goal(&start) {
            return Ok((start, goal.clone()));
        }
        let goal = self.options.goal.as_ref().ok_or_else(no_goal)?.parse(start.shape());
        Half::Board(start).pair_with(goal.map_err(|error| error.about_setting("goal"))?)
    }

    #[inline]
    fn usual_goal(&self, start: &SmallBoard) -> Option<&SmallGoal> {
        let (usual, goal) = self.usual_pair.as_ref()?;
        (usual.shape() == start.shape() && usual.names() == start.names()).then_some(goal)
    }

    /// The goal for all, if it is an ordinary one and suits `start`.
    #[inline(always)]
    pub(super) fn goal_for(&self, start: Packed) -> Option<Packed> {
        self.packed_goal
            .filter(|goal| goal.shape == start.shape)
            .or_else(|| self.other_goal_for(start))
    }

    #[inline(never)]
    fn other_goal_for(&self, start: Packed) -> Option<Packed> {
        self.with_goal(start.into()).ok()?.1.board().map(SmallBoard::to_packed)
    }

    /// The goal for all, if it is a partial one and suits `start`.
    #[inline]
    pub(super) fn partial_goal_for(&self, start: Packed) -> Option<&PartialGoal> {
        let goal = self.usual_pair.as_ref()?.1.partial()?;
        self.usual_goal(&start.into()).map(|_| goal)
    }

    /// The question for a [`simple`] start of this shape, if the goal for all has repeated tiles.
    #[inline(never)]
    pub(super) fn pair_with_repeats(&self, start: &[u8], shape: Shape) -> Option<Pair> {
        let (usual, goal) = self.usual_pair.as_ref().filter(|(usual, _)| usual.shape() == shape)?;
        let start = simple::board_with_repeats(start, shape, usual.names())?;
        Some((SmallBoard::new(start.into(), usual.names().clone()), goal.clone()))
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
            let start = parser.shape_of(start, 1).and_then(|shape| start.parse_half(shape));
            let start = start.and_then(|start| start.into_start(parser.expects_repeats));
            return self.with_goal(start.map_err(|error| error.about("start"))?.into());
        };
        let pair = parser.pair_of(start, goal)?;
        if self.has_goal() && self.with_goal(start.parse_half(pair.0.shape())?)? != pair {
            return Err(second_goal());
        }
        Ok(pair)
    }
}
