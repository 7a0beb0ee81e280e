//! Parsing single boards and pairs, and inferring their shape.

use std::str::FromStr;

use super::{Cells, Given, Question, simple, unsettled_size};
use crate::error::{Error, Result};
use crate::puzzle::{Board, Pair, Shape, Target};

/// Reads boards in any notation: `123.46758`, `1 2 3/0 4 6/7 5 8`, nested lists, or a grid over
/// several lines.
///
/// By default the shape comes from the board's rows: `123/450` is 2x3. A board without rows is
/// square if it has 16, 25, 36, ... cells, and otherwise 3x3. [`str::parse`] uses these defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Parser {
    pub(crate) shape: Option<Shape>,
    pub(crate) fallback: Shape,
    /// Whether the tiles of one board may repeat, so that repeats do not show a line to be a pair.
    pub(crate) expects_repeats: bool,
}

impl Parser {
    /// Requires this shape: a board with different rows is rejected. `None` infers the shape.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> Self {
        Self { shape: shape.into(), ..self }
    }

    /// Assumes this shape for boards without rows of their own.
    #[doc(hidden)] // For the front ends, where a table gives the shape.
    pub fn fallback(self, fallback: Shape) -> Self {
        Self { fallback, ..self }
    }

    /// Reads one board.
    pub fn board(&self, text: &str) -> Result<Board> {
        Given::Text(text).board(self)
    }

    /// Reads one board, or a goal's name: `last`, `first`, `spiral` or `snail`.
    pub fn goal(&self, text: &str) -> Result<Board> {
        Given::Text(text).goal(self)
    }

    /// Reads a start and a goal. If only one of them has rows, both get its shape.
    pub fn pair(&self, start: &str, goal: &str) -> Result<(Board, Board)> {
        match self.question(start, goal)? {
            (start, Target::Board(goal)) => Ok((start, goal)),
            _ => Err(Error::input("the goal is a partial one: read it with `Parser::question`")),
        }
    }

    /// Like [`pair`](Self::pair), but the goal may be a partial one: `?` is any tile, and equal tiles
    /// are interchangeable.
    ///
    /// ```
    /// use slidebase::{Distance, Parser, Solver};
    ///
    /// let (start, goal) = Parser::default().question("4 1 2/0 5 3/7 8 6", "1 2 3/? ? ?/? ? ?")?;
    /// assert_eq!(Solver::new().distance(&start, &goal)?, Distance::Exact(4));
    /// # Ok::<(), slidebase::Error>(())
    /// ```
    pub fn question(&self, start: &str, goal: &str) -> Result<(Board, Target)> {
        let Question { start, goal, .. } =
            Question::read(self, Given::Text(start), Given::Text(goal))?;
        Ok((start, goal))
    }

    /// Reads a [`simple`] board that has the expected shape.
    #[inline]
    fn read_simple(&self, board: Given) -> Option<Board> {
        let Given::Text(text) = board else { return None };
        simple::board(text.as_bytes(), self.shape.unwrap_or(self.fallback)).map(Board::from)
    }

    #[inline]
    fn read_simple_goal(&self, goal: Given) -> Option<Board> {
        let Given::Text(text) = goal else { return None };
        Some(simple::goal(text.as_bytes(), self.shape.unwrap_or(self.fallback))?.into())
    }

    #[inline]
    pub(crate) fn pair_of(&self, start: &Cells, goal: &Cells) -> Result<Pair> {
        let infer = || match goal.explicit_shape(1) {
            Ok(Some(shape)) if start.size.is_some() => Ok(shape),
            Ok(Some(shape)) => self.fallback(shape).shape_of(start, 1),
            _ => self.shape_of(start, 1),
        };
        let shape = self.shape.map_or_else(infer, Ok);
        let start = shape
            .and_then(|shape| start.parse_half(shape))
            .map_err(|error| error.about("start"))?;
        match goal.parse_goal(start.shape()) {
            Ok(goal) => start.pair_with(goal),
            Err(error) => {
                // If the goal is valid in another shape, report the mismatch instead.
                let alone = self.shape_of(goal, 1).and_then(|shape| goal.board(shape));
                let mismatch =
                    alone.ok().and_then(|alone| start.shape().check_goal(alone.shape()).err());
                Err(start.first_fault(mismatch.unwrap_or(error.about("goal"))))
            }
        }
    }

    /// Rejects cells whose size has its sides in an unknown order, unless the shape is given.
    #[inline]
    pub(crate) fn check_size(&self, cells: &Cells) -> Result<()> {
        cells.size.filter(|_| self.shape.is_none()).map(unsettled_size).map_or(Ok(()), Err)
    }

    /// Infers the shape from a line that holds one board or a pair.
    pub(crate) fn shape_of_line(&self, cells: &Cells) -> Result<Shape> {
        self.shape_of(cells, self.board_count(cells))
    }

    /// Guesses whether a line holds 1 board or 2.
    pub(crate) fn board_count(&self, cells: &Cells) -> usize {
        if self.expects_repeats { cells.loose_board_count() } else { cells.board_count() }
    }

    /// Infers the shape from cells that hold `boards` boards.
    #[inline]
    pub(crate) fn shape_of(&self, cells: &Cells, boards: usize) -> Result<Shape> {
        if let Some(shape) = self.shape {
            return Ok(shape);
        }
        self.check_size(cells)?;
        match cells.explicit_shape(boards)? {
            Some(shape) => Ok(shape),
            None if cells.len() == boards * self.fallback.cells() => Ok(self.fallback),
            None => match cells.square(boards)? {
                Some(square) => Ok(square),
                None => Ok(cells.nearest_square().unwrap_or(self.fallback)),
            },
        }
    }
}

impl Given<'_> {
    /// Reads one board.
    pub fn board(self, parser: &Parser) -> Result<Board> {
        if let Some(board) = parser.read_simple(self) {
            return Ok(board);
        }
        let cells = self.read();
        cells.board(parser.shape_of(&cells, 1)?)
    }

    /// Reads one board, or a goal's name.
    pub fn goal(self, parser: &Parser) -> Result<Board> {
        if let Some(goal) = parser.read_simple_goal(self) {
            return Ok(goal);
        }
        let cells = self.read();
        cells.parse_goal(parser.shape_of(&cells, 1)?)?.alone()?.numbered()
    }

    /// The shape of a goal of any kind.
    pub fn goal_shape(self, parser: &Parser) -> Result<Shape> {
        let cells = self.read();
        Ok(cells.parse_goal(parser.shape_of(&cells, 1)?)?.shape())
    }
}

impl Question {
    /// Reads a start and a goal. If only one of them has rows, both get its shape.
    #[inline]
    pub fn read(parser: &Parser, start: Given, goal: Given) -> Result<Self> {
        if let Some(start) = parser.read_simple(start)
            && let Some(goal) = parser.read_simple_goal(goal)
        {
            return Ok(Self::new(start, goal));
        }
        Ok(Self::of_pair(&parser.pair_of(&start.read(), &goal.read())?))
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::default().board(text)
    }
}
