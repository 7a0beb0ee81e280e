//! What the options say about reading, whatever the format.

use crate::batch::Options;
use crate::error::{Error, Result};
use crate::notation::{Cells, Goal, Parser, Written, read_value};
use crate::puzzle::{Board, Shape};

pub(in crate::batch) struct Settings<'a> {
    pub(super) options: &'a Options,
    pub(super) parser: Parser,
    /// The one goal for all, and that as a board of the likeliest shape.
    goal: Option<(&'a Goal, Option<Written>)>,
    /// Whether each record holds moves.
    pub(super) reads_moves: bool,
    pub keep_going: bool,
}

pub(super) fn no_goal() -> Error {
    Error::input("this start has no goal")
        .hint("give one after it, or one for all with {goal} (such as {goal=last})")
}

pub(super) fn second_goal() -> Error {
    Error::input("this question has a goal of its own").hint(", but {goal} gives one for all")
}

impl<'a> Settings<'a> {
    pub fn new(options: &'a Options, parser: Parser, reads_moves: bool, keep_going: bool) -> Self {
        let likeliest = parser.shape.unwrap_or(parser.fallback);
        let goal = options.goal.as_ref().map(|goal| (goal, goal.written(likeliest).ok()));
        Self { options, parser, goal, reads_moves, keep_going }
    }

    pub(super) fn has_goal(&self) -> bool {
        self.goal.is_some()
    }

    /// The parser for an input whose first board has `settled` the shape, or not yet.
    #[inline]
    pub(super) fn parser(&self, settled: Option<Shape>) -> Parser {
        self.parser.shape(self.parser.shape.or(settled))
    }

    /// `start` with the goal for all.
    #[inline]
    pub(super) fn with_goal(&self, start: impl Into<Written>) -> Result<(Board, Board)> {
        let start = start.into();
        let shape = start.board.shape();
        start.towards(match self.goal.as_ref().ok_or_else(no_goal)? {
            (_, Some(goal)) if goal.board.shape() == shape => *goal,
            (goal, _) => goal.written(shape).map_err(|error| error.about_setting("goal"))?,
        })
    }

    /// The question of a start and perhaps a goal, which must then agree with any goal for all.
    #[inline]
    pub(super) fn pair(
        &self,
        settled: Option<Shape>,
        start: &Cells,
        goal: Option<&Cells>,
    ) -> Result<(Board, Board)> {
        let parser = self.parser(settled);
        let Some(goal) = goal else {
            let start = parser.shape_of(start, 1).and_then(|shape| start.written(shape));
            return self.with_goal(start.map_err(|error| error.about("start"))?);
        };
        let pair = parser.pair_of(start, goal)?;
        if self.has_goal() && self.with_goal(start.written(pair.0.shape())?)? != pair {
            Err(second_goal())
        } else {
            Ok(pair)
        }
    }

    /// The question of a command line.
    pub fn arguments(&self, start: &str, goal: Option<&str>) -> Result<(Board, Board)> {
        let (start, goal) =
            (read_value(start.as_bytes()), goal.map(|goal| read_value(goal.as_bytes())));
        if goal.is_none()
            && let Ok(shape) = self.parser.shape_of_line(&start)
            && start.is_pair(shape)
        {
            return if self.has_goal() { Err(second_goal()) } else { start.pair(shape) };
        }
        self.pair(None, &start, goal.as_ref())
    }
}
