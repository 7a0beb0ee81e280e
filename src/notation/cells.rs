//! The cells parsed from a line or a grid, before they are validated as a board.

use std::ops::Range;

use super::bytes::TOO_LARGE;
use super::goal_name::GoalName;
use crate::error::Error;
use crate::puzzle::{LetterSet, Shape, TileNames};

/// How many cells are stored: enough for a pair of the largest boards. Any more are only counted.
const MAX_STORED: usize = 207;

/// The cell value of the letter `a`; `b` is one more, and so on. All numbers are below it.
pub(super) const LETTER: u8 = 128;
/// The cell value of `x`, until it is known whether it is the blank or a letter used as a tile.
pub(super) const LETTER_X: u8 = LETTER + (b'x' - b'a');
/// A word or a sign, such as `-1` or `@`, that is the blank if the board has no other.
pub(super) const MAYBE_BLANK: u8 = 253;
/// `?`, which stands for any tile.
pub(super) const ANY: u8 = 254;
/// Text that can be neither a tile nor the blank.
pub(super) const INVALID: u8 = 255;

/// The separator before a cell, ordered from weakest to strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// No separator, as in `123`.
    None,
    /// A space, a comma or the like.
    Apart,
    /// `|`
    Bar,
    /// `/`, `;`, a closing bracket or a line break. Only these determine a board's shape.
    Row,
}

/// A sequence of parsed cells, each with the separator before it. It may be a row, a board, a start
/// and a goal, or invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    values: [u8; MAX_STORED + 1],
    gaps: [Gap; MAX_STORED + 1],
    len: usize,
    /// A bit for each cell that is written as `*`. Its value is 0, but several stand for any tile.
    stars: [u64; 4],
    /// A goal's name at the end of the line.
    pub name: Option<GoalName>,
    /// The error for the first cell that is neither a number nor a standard blank. It does not
    /// apply if the cells still form a board, for example with letters as tiles.
    pub stray: Option<Error>,
    /// Whether a blank was written as `null`, `None` or `NaN`, which may also mean a missing value.
    pub has_null: bool,
    /// A size that was written before them, if it is unknown which of its sides counts the rows.
    pub(super) size: Option<Shape>,
    /// The number that each value stands for, if the written numbers had to be replaced.
    pub(super) written: TileNames,
    /// The letters that were written in upper case.
    pub(super) capitals: LetterSet,
}

/// How cells divide into rows of equal length, and which separator divides them.
pub(super) struct RowLayout {
    pub count: usize,
    pub cols: usize,
    pub gap: Gap,
}

impl FromIterator<u8> for Cells {
    /// Collects separate cells, with no division into rows.
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut cells = Self::NONE;
        for value in values {
            cells.push(Gap::Apart, value);
        }
        if cells.values().iter().any(|&value| value >= LETTER) {
            cells.stray = Some(Error::input("a cell is not a tile number"));
        }
        cells
    }
}

impl Cells {
    pub const NONE: Self = Self {
        values: [0; MAX_STORED + 1],
        gaps: [Gap::None; MAX_STORED + 1],
        len: 0,
        stars: [0; 4],
        name: None,
        stray: None,
        has_null: false,
        size: None,
        written: TileNames::Usual,
        capitals: LetterSet::EMPTY,
    };

    #[inline]
    pub(super) fn push(&mut self, gap: Gap, value: u8) {
        let at = self.len.min(MAX_STORED);
        (self.values[at], self.gaps[at]) = (value, gap);
        self.len += 1;
    }

    /// Notes that the cell with this index is written as `*`.
    pub(super) fn mark_star(&mut self, at: usize) {
        self.stars[at.min(MAX_STORED) / 64] |= 1 << (at.min(MAX_STORED) % 64);
    }

    pub(super) fn is_star(&self, at: usize) -> bool {
        self.stars[at / 64] >> (at % 64) & 1 == 1
    }

    /// Whether some of these cells stand for any tile.
    pub(super) fn has_wildcards_in(&self, range: Range<usize>) -> bool {
        let stars = range.clone().filter(|&at| self.is_star(at)).count();
        stars > 1 || self.values()[range].contains(&ANY)
    }

    /// Whether a goal with cells for any tile seems to follow the first `len` cells.
    pub fn have_wildcards_after(&self, len: usize) -> bool {
        let end = self.values().len();
        self.flaw().is_none() && self.has_wildcards_in(len.min(end)..end)
    }

    /// Whether its `?` seem to stand for tiles, and not to end a sentence.
    pub fn looks_partial(&self) -> bool {
        let marks = self.values().iter().filter(|&&value| value == ANY).count();
        let has_letters = self.values().iter().any(|value| (LETTER..ANY).contains(value));
        marks > usize::from(has_letters) && !self.values().contains(&INVALID)
    }

    /// The error for its [stray](Self::stray) cell, unless it is a part of a goal with `?`.
    pub fn flaw(&self) -> Option<&Error> {
        self.stray.as_ref().filter(|_| !self.looks_partial())
    }

    /// Whether every cell is a `*`. That is more likely a border than a part of a goal.
    pub fn are_all_stars(&self) -> bool {
        (0..self.values().len()).all(|at| self.is_star(at))
    }

    /// Adds the next row of a grid.
    #[inline]
    pub fn push_row(&mut self, row: &Self) {
        for (at, &value) in row.values().iter().enumerate() {
            if row.is_star(at) {
                self.mark_star(self.len);
            }
            self.push(if at == 0 { Gap::Row } else { Gap::Apart }, value);
        }
        self.len += row.len.saturating_sub(MAX_STORED);
        self.name = self.name.or(row.name);
        self.has_null |= row.has_null;
        self.capitals = self.capitals.union(row.capitals);
        if self.stray.is_none() {
            self.stray.clone_from(&row.stray);
        }
    }

    /// Remembers which letters are in upper case in `text`, from which some of the cells were read.
    pub(super) fn note_capitals(&mut self, text: &[u8]) {
        let capitals = text.iter().copied().filter(u8::is_ascii_uppercase);
        self.capitals = self.capitals.union(LetterSet::of(capitals));
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The cell values, with 0 for a blank. At most [`MAX_STORED`] are returned.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values[..self.len.min(MAX_STORED)]
    }

    pub(super) fn values_mut(&mut self) -> &mut [u8] {
        &mut self.values[..self.len.min(MAX_STORED)]
    }

    pub(super) fn without_rows(&self) -> Self {
        Self { gaps: [Gap::Apart; MAX_STORED + 1], ..self.clone() }
    }

    /// Begins a new row after every `cols` cells.
    pub(super) fn divide_into_rows(&mut self, cols: usize) {
        self.gaps.iter_mut().step_by(cols).for_each(|gap| *gap = Gap::Row);
    }

    /// Counts the cells that are neither a number nor a standard blank. A goal with `?` has none.
    pub fn strays(&self) -> usize {
        if self.looks_partial() {
            return 0;
        }
        self.values().iter().filter(|&&value| value >= LETTER).count()
    }

    /// Whether there are no separators between the cells, as in `123.46758`.
    pub fn is_one_word(&self) -> bool {
        self.len <= MAX_STORED && self.gaps[..self.len].iter().skip(1).all(|&gap| gap == Gap::None)
    }

    /// Whether any value appears twice, ignoring numbers too large to be tiles.
    pub fn has_repeats(&self) -> bool {
        let tiles = || self.values().iter().filter(|&&value| value != TOO_LARGE);
        let mut seen = [false; 256];
        tiles().any(|&tile| std::mem::replace(&mut seen[usize::from(tile)], true))
    }

    /// Guesses whether the cells are 1 board or 2, from how many values repeat.
    pub fn board_count(&self) -> usize {
        let mut seen = [false; 256];
        self.values().iter().for_each(|&value| seen[usize::from(value)] = true);
        let distinct = seen.iter().filter(|&&seen| seen).count();
        let repeats = 4 * distinct <= 3 * self.len && self.len <= MAX_STORED;
        let has_start = || !self.values()[..self.len / 2].contains(&ANY);
        if repeats && self.len >= 8 && self.len.is_multiple_of(2) && has_start() { 2 } else { 1 }
    }

    /// The same, if the tiles of one board may repeat too.
    pub(super) fn loose_board_count(&self) -> usize {
        let is_blank = |value: &&u8| matches!(**value, 0 | MAYBE_BLANK);
        let has_one_blank = self.values().iter().filter(is_blank).count() <= 1;
        if has_one_blank && !self.looks_partial() { 1 } else { self.board_count() }
    }

    /// Splits the cells in `range` into rows at their strongest separator: `/` in `1 2/3 0`.
    /// Returns `None` if all separators are alike, and the rows' lengths as the error if they
    /// differ.
    #[inline]
    pub(super) fn rows(&self, range: Range<usize>) -> Result<Option<RowLayout>, Vec<usize>> {
        let Some(gaps) =
            self.gaps[..self.len.min(range.end).min(MAX_STORED)].get(range.start + 1..)
        else {
            return Ok(None);
        };
        let strongest = gaps.iter().fold(Gap::None, |strongest, &gap| strongest.max(gap));
        let lengths = || gaps.split(|&gap| gap == strongest).map(|row| row.len() + 1);
        let ends = gaps.iter().filter(|&&gap| gap == strongest).count();
        if ends == gaps.len() {
            return Ok(None);
        }
        let cols = gaps.iter().take_while(|&&gap| gap != strongest).count() + 1;
        let has_equal_rows = range.len().is_multiple_of(cols)
            && ends == gaps.len() / cols
            && gaps.iter().skip(cols - 1).step_by(cols).all(|&gap| gap == strongest);
        if !has_equal_rows {
            return Err(lengths().collect());
        }
        Ok(Some(RowLayout { count: range.len() / cols, cols, gap: strongest }))
    }
}
