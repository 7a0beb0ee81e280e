//! Boards with cells that are not numbers: an unusual blank, hexadecimal digits, or letters as
//! tiles.

use super::cells::{INVALID, LETTER, MAYBE_BLANK};
use super::scan::LETTER_X;
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS, Pair, Shape, SmallBoard};

/// A parsed board, together with the set of letters that were used as its tiles, if any.
///
/// Renaming tiles does not change distances, so letters are numbered alphabetically: `dacgbf.eh`
/// becomes `413726.58`. Such a start is only valid with a goal that uses the same letters.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ParsedBoard {
    pub board: SmallBoard,
    /// A bit set of the letters, with `a` as bit 0. It is 0 for a board of numbers.
    letters: u32,
}

impl<B: Into<SmallBoard>> From<B> for ParsedBoard {
    #[inline]
    fn from(board: B) -> Self {
        Self { board: board.into(), letters: 0 }
    }
}

impl ParsedBoard {
    /// Returns the board, or an error if its tiles are letters.
    #[inline]
    pub fn numbered(self) -> Result<Board> {
        if self.letters == 0 { Ok(self.board.to_board()) } else { Err(mismatched_letters()) }
    }

    /// Pairs this start with `goal`. Fails unless both have the same shape and the same letters.
    #[inline]
    pub fn pair_with(self, goal: Self) -> Result<Pair> {
        self.board.shape().check_goal(goal.board.shape())?;
        if self.letters == goal.letters {
            Ok((self.board, goal.board))
        } else {
            Err(mismatched_letters())
        }
    }

    /// Returns `None` if `cells` are not a valid board. There must be `shape.cells()` of them.
    pub(super) fn new(shape: Shape, cells: &[u8]) -> Option<Self> {
        let mut tiles = [0; MAX_CELLS];
        let tiles = &mut tiles[..cells.len()];
        tiles.copy_from_slice(cells);
        let has_numbers = cells.iter().any(|cell| (1..LETTER).contains(cell));
        let letters = if has_numbers { 0 } else { number_letters(tiles) };
        if has_numbers && cells.len() > 10 && !cells.iter().any(|cell| (10..LETTER).contains(cell))
        {
            number_hexadecimal(tiles);
        }
        // Any remaining letter or sign can only be the blank.
        tiles.iter_mut().filter(|tile| (LETTER..INVALID).contains(tile)).for_each(|tile| *tile = 0);
        let board = Board::from_tiles(shape, tiles.iter().copied())?;
        Some(Self { board: board.into(), letters })
    }
}

fn mismatched_letters() -> Error {
    Error::input("letters are tiles only where the start and the goal have the same ones")
}

/// Numbers the letters from 1 in alphabetical order, and returns the set of them.
fn number_letters(tiles: &mut [u8]) -> u32 {
    let has_blank = tiles.iter().any(|&tile| tile == 0 || tile == MAYBE_BLANK);
    let is_letter =
        |tile: u8| (LETTER..MAYBE_BLANK).contains(&tile) && (has_blank || tile != LETTER_X);
    let bit = |tile: u8| 1u32 << (tile - LETTER);
    let letters =
        tiles.iter().filter(|&&tile| is_letter(tile)).fold(0, |set, &tile| set | bit(tile));
    for tile in tiles.iter_mut().filter(|tile| is_letter(**tile)) {
        *tile = 1 + (letters & (bit(*tile) - 1)).count_ones() as u8;
    }
    letters
}

fn number_hexadecimal(tiles: &mut [u8]) {
    let digits = LETTER..LETTER + (tiles.len().min(16) - 10) as u8;
    tiles.iter_mut().filter(|tile| digits.contains(tile)).for_each(|tile| *tile -= LETTER - 10);
}
