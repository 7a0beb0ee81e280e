//! Boards whose cells are not just the numbers from 0 up: an unusual blank, hexadecimal digits,
//! letters as tiles, or other numbers as tiles.
//!
//! Renaming tiles does not change distances, so they are numbered in ascending order: `dacgbf.eh`
//! becomes `413726.58`, and the board keeps the letters as its [`TileNames`]. Such a start is only
//! valid with a goal that has the same tiles.

use super::bytes::TOO_LARGE;
use super::cells::{ANY, LETTER, LETTER_X, MAYBE_BLANK};
use crate::error::{Error, Result};
use crate::puzzle::{Board, LetterSet, MAX_CELLS, Pair, Shape, SmallBoard, TileNames};

impl SmallBoard {
    /// Whether its tiles are other numbers than the usual ones. Almost any cells make such a board,
    /// so it is no evidence for a layout, and it may still turn out to be a typo.
    #[inline]
    pub fn has_other_numbers(&self) -> bool {
        matches!(self.names(), TileNames::Numbers(_))
    }

    /// Returns the board, or an error unless its tiles are the usual numbers.
    #[inline]
    pub fn numbered(self) -> Result<Board> {
        match self.names() {
            TileNames::Usual => Ok(self.to_board()),
            TileNames::Numbers(_) => Err(self.unusual_tile()),
            TileNames::Letters { .. } | TileNames::Repeated { .. } => Err(mismatched_letters()),
        }
    }

    /// Pairs this start with `goal`. Fails unless both have the same shape and the same tiles.
    #[inline]
    pub fn pair_with(self, goal: Self) -> Result<Pair> {
        self.shape().check_goal(goal.shape())?;
        let (names, goal_names) = (self.names(), goal.names());
        if names == goal_names {
            return Ok((self, goal.into()));
        }
        match (names.letters(), goal_names.letters()) {
            (None, None) => Err(self.mismatched_numbers(&goal)),
            // Only the letter case differs.
            (own, other) if own == other => {
                let goal = Self::new(goal.to_board(), names.clone());
                Ok((self, goal.into()))
            }
            _ => Err(mismatched_letters()),
        }
    }

    /// The numbers on its tiles, in ascending order.
    fn numbers(&self) -> impl Iterator<Item = u16> {
        (1..self.shape().cells() as u8).map(|tile| self.names().name(tile))
    }

    fn lacks(&self, number: &u16) -> bool {
        self.numbers().all(|own| own != *number)
    }

    /// The error for a board with other numbers, where the usual ones are needed.
    #[cold]
    pub(super) fn unusual_tile(&self) -> Error {
        let (shape, size) = (self.shape(), self.shape().cells() as u16);
        let surplus = match self.numbers().find(|number| !(1..size).contains(number)) {
            Some(number @ 1..) => format!("a {shape} board has no tile {number}"),
            _ => "there is a 0 as well as another mark for the blank,".into(),
        };
        let missing = (1..size).find(|tile| self.lacks(tile)).expect("another has its place");
        Error::input(format!("{surplus} and tile {missing} is missing"))
            .hint("; other numbers are tiles only where the start and the goal have the same ones")
    }

    #[cold]
    fn mismatched_numbers(&self, goal: &Self) -> Error {
        if !goal.has_other_numbers() {
            return self.unusual_tile().about("start");
        }
        if !self.has_other_numbers() {
            return goal.unusual_tile().about("goal");
        }
        let [own, other] = [(self, goal), (goal, self)]
            .map(|(own, other)| own.numbers().find(|number| other.lacks(number)));
        let (own, other) = own.zip(other).expect("they have as many tiles, but not the same");
        Error::input(format!("only the start has a tile {own}, and only the goal a tile {other}"))
    }

    /// Reads `cells` as one blank and any distinct numbers. `written` gives the number that each cell
    /// stands for. `0` is a tile only if something else marks the blank.
    #[cold]
    pub(super) fn of_any_numbers(shape: Shape, cells: &[u8], written: &TileNames) -> Option<Self> {
        let has_mark = cells.contains(&MAYBE_BLANK);
        let name = |&cell: &u8| match cell {
            0 if has_mark => Some(0),
            0 | TOO_LARGE.. => None,
            _ => Some(written.name(cell)),
        };
        if !cells.iter().all(|&cell| cell < TOO_LARGE || cell == MAYBE_BLANK) {
            return None;
        }
        let names = TileNames::of_numbers(cells.iter().filter_map(name));
        let tile = |cell| name(cell).and_then(|name| names.tile(name)).unwrap_or(0);
        let board = Board::from_tiles(shape, cells.iter().map(tile))?;
        Some(Self::new(board, names))
    }

    /// Returns `None` if `cells` are not a valid board. There must be `shape.cells()` of them.
    pub(super) fn of_cells(shape: Shape, cells: &[u8], capitals: LetterSet) -> Option<Self> {
        let (board, letters) = number_tiles(shape, cells)?;
        let names = letters.map(|letters| TileNames::Letters { letters, capitals });
        Some(Self::new(board, names.unwrap_or_default()))
    }
}

/// The board of these `cells` if they are a valid one, and its letters if those are its tiles.
pub(super) fn number_tiles(shape: Shape, cells: &[u8]) -> Option<(Board, Option<LetterSet>)> {
    let mut tiles = [0; MAX_CELLS];
    let tiles = &mut tiles[..cells.len()];
    tiles.copy_from_slice(cells);
    let has_numbers = cells.iter().any(|cell| (1..LETTER).contains(cell));
    let letters = (!has_numbers).then(|| number_letters(tiles));
    if has_numbers && cells.len() > 10 && !cells.iter().any(|cell| (10..LETTER).contains(cell)) {
        number_hexadecimal(tiles);
    }
    // Any remaining letter or sign can only be the blank.
    tiles.iter_mut().filter(|tile| (LETTER..ANY).contains(tile)).for_each(|tile| *tile = 0);
    Some((Board::from_tiles(shape, tiles.iter().copied())?, letters))
}

fn mismatched_letters() -> Error {
    Error::input("letters are tiles only where the start and the goal have the same ones")
}

/// Numbers the letters from 1 in alphabetical order, and returns the set of them.
fn number_letters(tiles: &mut [u8]) -> LetterSet {
    let has_blank = tiles.iter().any(|&tile| tile == 0 || tile == MAYBE_BLANK);
    let letter = |tile: u8| {
        let is_letter = (LETTER..MAYBE_BLANK).contains(&tile) && (has_blank || tile != LETTER_X);
        is_letter.then(|| b'a' + (tile - LETTER))
    };
    let letters = LetterSet::of(tiles.iter().filter_map(|&tile| letter(tile)));
    for tile in tiles {
        *tile = letter(*tile).and_then(|letter| letters.place(letter)).unwrap_or(*tile);
    }
    letters
}

pub(super) fn number_hexadecimal(tiles: &mut [u8]) {
    let digits = LETTER..LETTER + (tiles.len().min(16) - 10) as u8;
    tiles.iter_mut().filter(|tile| digits.contains(tile)).for_each(|tile| *tile -= LETTER - 10);
}
