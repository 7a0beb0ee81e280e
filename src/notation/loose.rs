//! Cells that are no board by themselves, but can be half of a question: a goal with `?`, or a board
//! with repeated tiles.
//!
//! Most such cells are a typing mistake. So they count only with the right partner, and otherwise give
//! the same error as they would alone.

use std::sync::Arc;

use super::board::{REPEATS_HINT, repeats_in};
use super::bytes::TOO_LARGE;
use super::cells::{ANY, Cells, INVALID, LETTER, LETTER_X, MAYBE_BLANK};
use super::tiles::number_hexadecimal;
use crate::error::{Error, Result, counted};
use crate::puzzle::{
    Board, CellSet, MAX_CELLS, Pair, PartialGoal, Shape, SmallBoard, SmallGoal, TileNames,
};

/// A start or a goal, before it has met the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Half {
    Board(SmallBoard),
    Loose(Arc<Loose>),
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Loose {
    shape: Shape,
    /// The cells as they were read, among which this board's begin at `first`.
    cells: Cells,
    first: usize,
    has_wildcards: bool,
}

/// What is written in a cell.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Blank,
    Any,
    /// A tile with this [name](TileNames).
    Tile(u16),
}

impl<T: Into<SmallBoard>> From<T> for Half {
    #[inline]
    fn from(board: T) -> Self {
        Self::Board(board.into())
    }
}

impl Cells {
    /// Like [`parse_board`](Self::parse_board), but the cells may be loose.
    pub fn parse_half(&self, shape: Shape) -> Result<Half> {
        if self.len() != shape.cells() || self.name.is_some() {
            return Err(self.not_a_board(shape));
        }
        self.parse_half_at(0, shape)
    }

    /// The same, or a goal's name.
    pub fn parse_goal(&self, shape: Shape) -> Result<Half> {
        match self.name {
            Some(name) if self.len() == 0 => Ok(name.board(shape).into()),
            _ => self.parse_half(shape),
        }
    }

    /// Converts the cells to a start and a goal. [`Self::is_pair`] must be true.
    #[inline]
    pub fn pair(&self, shape: Shape) -> Result<Pair> {
        let start = self.parse_half_at(0, shape).map_err(|error| error.about("start"))?;
        let goal = match self.name {
            Some(name) => Ok(name.board(shape).into()),
            None => self.parse_half_at(shape.cells(), shape),
        };
        match goal {
            Ok(goal) => start.pair_with(goal),
            Err(error) => Err(start.first_fault(error.about("goal"))),
        }
    }

    /// Whether the first of a pair's boards is [meant to repeat](Half::is_meant_to_repeat) tiles.
    pub fn begin_with_repeats(&self, shape: Shape) -> bool {
        self.parse_half_at(0, shape).is_ok_and(|start| start.is_meant_to_repeat())
    }

    #[inline]
    pub(super) fn parse_half_at(&self, first: usize, shape: Shape) -> Result<Half> {
        self.parse_board_at(first, shape).map(Half::Board).or_else(|error| {
            let range = first..first + shape.cells();
            let values = &self.values()[range.clone()];
            let has_wildcards = self.has_wildcards_in(range.clone());
            let has_blank = values.iter().any(|&value| matches!(value, 0 | MAYBE_BLANK | LETTER_X));
            let is_loose = (has_wildcards || has_blank && repeats_in(values).any(|value| value > 0))
                && !values.iter().any(|&value| matches!(value, TOO_LARGE | INVALID))
                // A line of stars is more likely a border.
                && !range.clone().all(|at| self.is_star(at));
            if !is_loose {
                return Err(error);
            }
            let rows = self.check_rows(range, shape);
            rows.map_err(|own| if has_wildcards { own } else { error })?;
            Ok(Half::Loose(Arc::new(Loose { shape, cells: self.clone(), first, has_wildcards })))
        })
    }
}

impl Half {
    #[inline]
    pub fn shape(&self) -> Shape {
        match self {
            Self::Board(board) => board.shape(),
            Self::Loose(loose) => loose.shape,
        }
    }

    /// See [`SmallBoard::has_other_numbers`].
    #[inline]
    pub fn has_other_numbers(&self) -> bool {
        matches!(self, Self::Board(board) if board.has_other_numbers())
    }

    /// Whether some cells stand for any tile.
    pub fn has_wildcards(&self) -> bool {
        matches!(self, Self::Loose(loose) if loose.has_wildcards)
    }

    /// The number of its tiles that are equal to an earlier one.
    fn repeats(&self) -> usize {
        let Self::Loose(loose) = self else { return 0 };
        repeats_in(loose.values()).filter(|&value| !matches!(value, 0 | MAYBE_BLANK | ANY)).count()
    }

    pub fn has_repeats(&self) -> bool {
        self.repeats() > 0
    }

    /// Whether so many of its tiles repeat that this is hardly a typing mistake.
    pub fn is_meant_to_repeat(&self) -> bool {
        self.repeats() > 1
    }

    /// The board, unless it is valid only in a question.
    #[inline]
    pub fn alone(self) -> Result<SmallBoard> {
        match self {
            Self::Board(board) => Ok(board),
            Self::Loose(loose) => Err(loose.fault()),
        }
    }

    /// The error for this start, whose goal has the error `other`.
    pub fn first_fault(self, other: Error) -> Error {
        let may_repeat = self.is_meant_to_repeat();
        self.into_start(may_repeat).map_or_else(|error| error.about("start"), |_| other)
    }

    /// This as the start of a goal that may have repeats.
    pub fn into_start(self, may_repeat: bool) -> Result<SmallBoard> {
        match self {
            Self::Loose(loose) if may_repeat && !loose.has_wildcards => loose.with_repeats(),
            other => other.alone(),
        }
    }

    /// Pairs this start with `goal`. Fails unless they have the same shape, and their tiles agree.
    #[inline]
    pub fn pair_with(self, goal: Self) -> Result<Pair> {
        let needs_hint = self.has_repeats() && goal.has_wildcards();
        let start = self.into_start(goal.has_repeats()).map_err(|error| {
            if needs_hint && !error.has_hint() { error.hint(REPEATS_HINT) } else { error }
                .about("start")
        })?;
        match goal {
            Self::Board(goal) => start.pair_with(goal),
            Self::Loose(goal) => {
                start.shape().check_goal(goal.shape)?;
                // Unless the goal confirms one of them, other numbers are more likely a mistake.
                if start.has_other_numbers() && !goal.has_other_numbers() {
                    return Err(start.unusual_tile().about("start"));
                }
                let goal = goal.as_goal_of(start.names()).map_err(|error| error.about("goal"))?;
                Ok((start, goal))
            }
        }
    }
}

impl Loose {
    fn values(&self) -> &[u8] {
        &self.cells.values()[self.first..self.first + self.shape.cells()]
    }

    fn has_other_numbers(&self) -> bool {
        let numbers = self.values().iter().filter(|value| (1..LETTER).contains(value));
        numbers
            .map(|&value| self.cells.written.name(value))
            .any(|own| usize::from(own) >= self.shape.cells())
    }

    /// Why the cells are no board by themselves.
    fn fault(&self) -> Error {
        self.cells.parse_board_at(self.first, self.shape).expect_err("they are loose")
    }

    /// What is written in each cell. Returns `None` if tiles are written as letters and should be
    /// numbers, or the other way round.
    fn marks(&self, are_letters: bool, x_may_be_tile: bool) -> Option<Vec<Mark>> {
        let mut values = self.values().to_vec();
        if !are_letters && values.len() > 10 && !values.iter().any(|own| (10..LETTER).contains(own))
        {
            number_hexadecimal(&mut values);
        }
        let stars = (0..values.len()).filter(|at| self.cells.is_star(self.first + at)).count();
        let mark = |(at, value)| match value {
            0 if stars > 1 && self.cells.is_star(self.first + at) => Some(Mark::Any),
            ANY => Some(Mark::Any),
            0 | MAYBE_BLANK => Some(Mark::Blank),
            LETTER_X if !x_may_be_tile => Some(Mark::Blank),
            LETTER.. => are_letters.then(|| Mark::Tile((b'a' + (value - LETTER)).into())),
            number => (!are_letters).then(|| Mark::Tile(self.cells.written.name(number))),
        };
        values.into_iter().enumerate().map(mark).collect()
    }

    /// The cells as a start with repeated tiles.
    fn with_repeats(&self) -> Result<SmallBoard> {
        let are_letters = !self.values().iter().any(|value| (1..LETTER).contains(value));
        let has_blank = self.values().iter().any(|&value| matches!(value, 0 | MAYBE_BLANK));
        let marks =
            self.marks(are_letters, are_letters && has_blank).ok_or_else(|| self.fault())?;
        check_blanks(&marks, 1)?;
        let name = |mark: &Mark| if let Mark::Tile(name) = *mark { Some(name) } else { None };
        let mut names = Vec::from_iter(marks.iter().filter_map(name));
        names.sort_unstable();
        let capitals = are_letters.then_some(self.cells.capitals);
        let names = TileNames::Repeated { names: names.into(), capitals };
        let (board, _) = place_tiles(self.shape, &marks, &names)?;
        Ok(SmallBoard::new(board, names))
    }

    /// The cells as the goal of a start whose tiles have these `names`.
    fn as_goal_of(&self, names: &TileNames) -> Result<SmallGoal> {
        if !self.has_wildcards && !names.has_repeats() {
            return Err(self.fault());
        }
        let are_letters = names.letters().is_some();
        let Some(marks) = self.marks(are_letters, are_letters && names.tile(b'x'.into()).is_some())
        else {
            let [own, other] =
                if are_letters { ["numbers", "letters"] } else { ["letters", "numbers"] };
            return Err(Error::input(format!("it has {own}, but the start's tiles are {other}")));
        };
        check_blanks(&marks, (!self.has_wildcards).into())?;
        if marks.contains(&Mark::Blank) && !names.are_usual() && names.tile(0).is_some() {
            return Err(Error::input("its blank cannot be told from the start's tile 0")
                .hint("write `?` there, or number the tiles from 1"));
        }
        let (board, open) = place_tiles(self.shape, &marks, names)?;
        // A lone `?` can only be the one tile that is not named.
        if open.count_ones() == 1 && names.are_usual() {
            return Ok(board.into());
        }
        Ok(SmallGoal::Partial(PartialGoal::new(board, open, names)))
    }
}

/// Checks that there are at least `least` blanks, and at most one.
fn check_blanks(marks: &[Mark], least: usize) -> Result<()> {
    match marks.iter().filter(|&&mark| mark == Mark::Blank).count() {
        2 => Err(Error::input("the blank appears twice")),
        blanks @ 3.. => Err(Error::input(format!("the blank appears {blanks} times"))),
        blanks if blanks < least => Err(Error::input("the board has no blank")),
        _ => Ok(()),
    }
}

/// A board of the tiles with these `names` that fits the `marks`, and the cells that take any tile.
fn place_tiles(shape: Shape, marks: &[Mark], names: &TileNames) -> Result<(Board, CellSet)> {
    let tiles = 0..shape.cells() as u8;
    let mark_of = |tile| if tile == 0 { Mark::Blank } else { Mark::Tile(names.name(tile)) };
    let (mut cells, mut is_used, mut open) = ([0; MAX_CELLS], [false; MAX_CELLS], 0);
    // The open cells come last, so that they take what is left.
    let (any, named): (Vec<_>, Vec<_>) =
        (0..marks.len()).partition(|&cell| marks[cell] == Mark::Any);
    for cell in named.into_iter().chain(any) {
        let mark = marks[cell];
        let fits =
            |&tile: &u8| !is_used[usize::from(tile)] && [Mark::Any, mark_of(tile)].contains(&mark);
        match (tiles.clone().find(fits), mark) {
            (Some(tile), _) => (cells[cell], is_used[usize::from(tile)]) = (tile, true),
            (None, Mark::Tile(name)) => {
                let own = marks.iter().filter(|&&own| own == mark).count();
                let other = tiles.filter(|&tile| mark_of(tile) == mark).count();
                return Err(too_many(&names.spell(name), own, other));
            }
            (None, _) => unreachable!("there is at most one blank, and a tile for each cell"),
        }
        open |= CellSet::from(mark == Mark::Any) << cell;
    }
    Ok((Board::from_fn(shape, |cell| cells[cell]), open))
}

/// The error for a tile that the goal has `own` times, and the start fewer.
fn too_many(tile: &str, own: usize, in_start: usize) -> Error {
    Error::input(match in_start {
        0 => format!("the start has no tile {tile}"),
        _ => format!(
            "tile {tile} appears {}, but in the start {}",
            counted(own, "time"),
            counted(in_start, "time")
        ),
    })
}
