//! The cells of a line or a grid, with a note of what stands between them.

use std::ops::Range;

use super::goal::Named;
use crate::error::Error;

/// The most cells that are kept: enough for a pair of the largest boards. More are only counted.
const MOST: usize = 207;

/// Any number from this on, which no board has.
pub(super) const TOO_LARGE: u8 = 127;
/// The value of `a`, which the other letters follow. Every number is below it.
pub(super) const LETTER: u8 = 128;
/// A word or a sign that could stand for the blank, such as `-1` or `?`.
pub(super) const SIGN: u8 = 254;
/// Something that is no cell at all.
pub(super) const JUNK: u8 = 255;

/// What stands before a cell, from the weakest to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Apart,
    /// `|`
    Bar,
    /// `/`, `;`, a closing bracket or a line's end, which are taken to tell a board's shape.
    Row,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    values: [u8; MOST + 1],
    gaps: [Gap; MOST + 1],
    len: usize,
    /// A goal's name at the end of the line.
    pub name: Option<Named>,
    /// What to say of the first cell that is no number and no known blank, if no board explains it.
    pub stray: Option<Error>,
}

/// Rows of equal length, and the kind of gap that marks them.
pub(super) struct Rows {
    pub count: usize,
    pub cols: usize,
    pub gap: Gap,
}

impl FromIterator<u8> for Cells {
    /// Cells that stand apart, with no rows.
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut cells = Self::NONE;
        values.into_iter().for_each(|value| cells.push(Gap::Apart, value));
        if cells.strays() > 0 {
            cells.stray = Some(Error::input("a cell holds no tile's number"));
        }
        cells
    }
}

impl Cells {
    pub const NONE: Self = Self {
        values: [0; MOST + 1],
        gaps: [Gap::None; MOST + 1],
        len: 0,
        name: None,
        stray: None,
    };

    #[inline]
    pub(super) fn push(&mut self, gap: Gap, value: u8) {
        let at = self.len.min(MOST);
        (self.values[at], self.gaps[at]) = (value, gap);
        self.len += 1;
    }

    /// Adds the next row of a grid.
    #[inline]
    pub fn push_row(&mut self, row: &Self) {
        for (at, &value) in row.values().iter().enumerate() {
            self.push(if at == 0 { Gap::Row } else { Gap::Apart }, value);
        }
        self.len += row.len.saturating_sub(MOST);
        self.name = self.name.or(row.name);
        if self.stray.is_none() {
            self.stray.clone_from(&row.stray);
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The cells, with 0 for a blank; only the first few of an overlong line.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values[..self.len.min(MOST)]
    }

    pub(super) fn values_mut(&mut self) -> &mut [u8] {
        &mut self.values[..self.len.min(MOST)]
    }

    /// How many cells are no number and no known blank.
    pub fn strays(&self) -> usize {
        self.values().iter().filter(|&&value| value >= LETTER).count()
    }

    /// Whether the cells run together.
    pub fn is_one_word(&self) -> bool {
        self.len <= MOST && self.gaps[..self.len].iter().skip(1).all(|&gap| gap == Gap::None)
    }

    /// Whether any tile stands twice.
    pub fn has_repeats(&self) -> bool {
        let tiles = || self.values().iter().filter(|&&value| value != TOO_LARGE);
        let mut seen = [false; 256];
        tiles().any(|&tile| std::mem::replace(&mut seen[usize::from(tile)], true))
    }

    /// How many boards the cells seem to be, 1 or 2: in a pair each tile stands twice.
    pub fn board_count(&self) -> usize {
        let mut seen = [false; 256];
        self.values().iter().for_each(|&value| seen[usize::from(value)] = true);
        let different = seen.iter().filter(|&&seen| seen).count();
        let repeats = 4 * different <= 3 * self.len && self.len <= MOST;
        if repeats && self.len >= 8 && self.len.is_multiple_of(2) { 2 } else { 1 }
    }

    /// The rows that the strongest kind of gap within `range` marks, unless it is the only kind.
    /// Rows of unequal length are an error that lists their lengths.
    #[inline]
    pub(super) fn rows(&self, range: Range<usize>) -> Result<Option<Rows>, Vec<usize>> {
        let Some(gaps) = self.gaps[..self.len.min(range.end).min(MOST)].get(range.start + 1..)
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
        let is_even = range.len().is_multiple_of(cols)
            && ends == gaps.len() / cols
            && gaps.iter().skip(cols - 1).step_by(cols).all(|&gap| gap == strongest);
        match is_even {
            true => Ok(Some(Rows { count: range.len() / cols, cols, gap: strongest })),
            false => Err(lengths().collect()),
        }
    }
}
