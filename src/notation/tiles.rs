//! Boards whose cells are not all numbers: any blank, hexadecimal, and letters as tiles.

use super::cells::{JUNK, LETTER, SIGN};
use super::scan::X;
use crate::error::{Error, Result};
use crate::puzzle::{Board, MAX_CELLS, Shape};

/// A board, and the letters that its tiles were written as.
///
/// Renaming the tiles changes no distance, so letters are numbered in alphabetical order. They mean
/// something only beside a goal with the same ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Written {
    pub board: Board,
    /// A bit for each letter; none for a board of numbers.
    letters: u32,
}

impl From<Board> for Written {
    #[inline]
    fn from(board: Board) -> Self {
        Self { board, letters: 0 }
    }
}

impl Written {
    /// The board, if it needs no goal to give its tiles a meaning.
    #[inline]
    pub fn numbered(self) -> Result<Board> {
        if self.letters == 0 { Ok(self.board) } else { Err(other_letters()) }
    }

    /// The question of this start and a goal.
    #[inline]
    pub fn towards(self, goal: Self) -> Result<(Board, Board)> {
        self.board.check_same_shape(&goal.board)?;
        if self.letters == goal.letters {
            Ok((self.board, goal.board))
        } else {
            Err(other_letters())
        }
    }

    /// The board of `cells`, if they are one. They are as many as the shape has.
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
        // Whatever is left can only be the blank.
        tiles.iter_mut().filter(|tile| (LETTER..JUNK).contains(tile)).for_each(|tile| *tile = 0);
        Board::from_tiles(shape, tiles.iter().copied()).map(|board| Self { board, letters })
    }
}

fn other_letters() -> Error {
    Error::input("letters are tiles only where the start and the goal have the same ones")
}

/// Numbers the letters from 1 in alphabetical order, and returns the set of them.
fn number_letters(tiles: &mut [u8]) -> u32 {
    let has_blank = tiles.iter().any(|&tile| tile == 0 || tile == SIGN);
    let is_letter = |tile: u8| (LETTER..SIGN).contains(&tile) && (has_blank || tile != X);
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
