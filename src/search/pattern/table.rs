//! One pattern's table: how many moves of its own tiles bring them home.
//!
//! Each move changes that *value* by just 1, and a class tells whether it is odd. So an entry need
//! only hold bit 1 of the value, which tells a step up from a step down.

use std::sync::OnceLock;

use super::classes::{Cells, Class, Classes, Slide};
use super::rotations::{MOST_TILES, Rotations};
use crate::error::Result;
use crate::puzzle::Shape;
use crate::puzzle::rank::FACTORIAL;
use crate::store::Guard;

/// The bytes that one checksum covers. A search reads from thousands of places.
pub(super) const BLOCK: usize = 1 << 12;

/// What all patterns on one shape share.
pub(super) struct Form {
    pub classes: Classes,
    /// By the number of tiles.
    rotations: [OnceLock<Box<Rotations>>; MOST_TILES + 1],
}

impl Form {
    /// For patterns with these numbers of tiles.
    pub fn new(shape: Shape, tiles: std::ops::RangeInclusive<usize>) -> Self {
        Self { classes: Classes::new(shape, tiles), rotations: Default::default() }
    }

    pub fn rotations(&self, tiles: usize) -> &Rotations {
        self.rotations[tiles]
            .get_or_init(|| Box::new(Rotations::new(tiles, self.classes.shape.cols())))
    }
}

/// The tiles whose homes are some cells. At home they are in ascending order, with rank 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pattern {
    pub home: Class,
}

impl Pattern {
    /// The tiles that a goal with its blank in `blank` has in `group`.
    pub fn of(group: Cells, blank: usize) -> Self {
        Self { home: Class { cells: group & !(1 << blank), blank } }
    }

    pub fn tiles(self) -> usize {
        self.home.cells.count_ones() as usize
    }

    /// The bytes of one rank's entries. Ranks come first, since half of all moves keep the rank
    /// and so stay on one page.
    pub fn row_len(self, form: &Form) -> usize {
        4 * form.classes.count(self.tiles()).div_ceil(32)
    }

    pub fn table_len(self, form: &Form) -> usize {
        FACTORIAL[self.tiles()] * self.row_len(form)
    }
}

/// A pattern, with its entries.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub home: Class,
    pub classes: &'a Classes,
    pub rotations: &'a Rotations,
    /// The entries begin at `first`.
    bytes: &'a [u8],
    first: usize,
    row_len: usize,
    guard: Option<Guard<'a>>,
}

/// An entry that has not been read yet.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub byte: &'a u8,
    pub bit: u8,
}

impl Entry<'_> {
    /// Whether the move that led here from an entry with `value` went down.
    #[inline(always)]
    pub fn is_below(self, value: u8) -> bool {
        (*self.byte >> self.bit ^ value.wrapping_add(1) >> 1) & 1 == 1
    }
}

impl<'a> Table<'a> {
    pub fn new(
        form: &'a Form,
        pattern: Pattern,
        (bytes, guard): (&'a [u8], Option<Guard<'a>>),
        first: usize,
    ) -> Self {
        let (rotations, row_len) = (form.rotations(pattern.tiles()), pattern.row_len(form));
        Self { home: pattern.home, classes: &form.classes, rotations, bytes, first, row_len, guard }
    }

    #[inline(always)]
    pub fn entry(&self, class: Class, rank: u16) -> Result<Entry<'a>> {
        let number = self.classes.number(class);
        let at = self.first + usize::from(rank) * self.row_len + number / 8;
        if let Some(guard) = self.guard {
            guard.admit(at / BLOCK)?;
        }
        Ok(Entry { byte: &self.bytes[at], bit: number as u8 % 8 })
    }

    /// An entry's whole value: the steps of a walk down from it. `None` if no such walk ends at home.
    #[inline(always)]
    pub fn value(&self, mut class: Class, mut rank: u16) -> Result<Option<u8>> {
        let Entry { byte, bit } = self.entry(class, rank)?;
        let low_bits =
            2 * (byte >> bit & 1) + u8::from(self.classes.is_odd(class.cells, self.home.cells));
        let home = self.classes.number(self.home);
        'walk: for steps in 0..u8::MAX {
            if rank == 0 && self.classes.number(class) == home {
                return Ok(Some(steps));
            }
            for Slide { after, places } in self.classes.slides(class) {
                let next = self.rotations.apply(rank, places);
                if self.entry(after, next)?.is_below(low_bits.wrapping_sub(steps)) {
                    (class, rank) = (after, next);
                    continue 'walk;
                }
            }
            break;
        }
        Ok(None)
    }
}
