//! One pattern's table: how many moves of its own tiles bring them home.
//!
//! Each move changes that *value* by just 1, and a class tells whether it is odd. So an entry need
//! only hold bit 1 of the value, which tells a step up from a step down.

use super::classes::{Cells, Class, Classes, Slides};
use super::rotations::Rotations;
use crate::error::{Error, Result};
use crate::puzzle::Shape;
use crate::puzzle::rank::FACTORIAL;
use crate::store::Guard;
use crate::store::header::broken;
use crate::sys::cpu::prefetch;

/// The bytes that one checksum covers. A search reads from thousands of places.
pub(super) const BLOCK: usize = 1 << 12;

/// What all patterns with one number of tiles on one shape share.
pub(super) struct Form {
    pub classes: Classes,
    pub rotations: Rotations,
    /// The bytes of one rank's entries. Ranks come first, since half of all moves keep the rank
    /// and so stay on one page.
    pub row_len: usize,
}

impl Form {
    pub fn new(shape: Shape, tiles: usize) -> Box<Self> {
        let classes = Classes::new(shape, tiles);
        let row_len = 4 * classes.count.div_ceil(32);
        Box::new(Self { classes, rotations: Rotations::new(tiles, shape.cols()), row_len })
    }

    pub fn ranks(&self) -> usize {
        FACTORIAL[self.classes.tiles]
    }

    pub fn table_len(&self) -> usize {
        self.ranks() * self.row_len
    }
}

/// The home of the tiles that a goal has in `group`, if its blank is in `blank`. There they are in
/// ascending order, with rank 0.
pub(super) fn home(group: Cells, blank: usize) -> Class {
    Class { cells: group & !(1 << blank), blank }
}

/// A pattern, with its entries.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub form: &'a Form,
    pub home: Class,
    /// The entries begin at `first`.
    pub bytes: &'a [u8],
    pub first: usize,
    pub guard: Option<Guard<'a>>,
}

/// An entry that has not been read yet.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub byte: &'a u8,
    pub bit: u32,
}

impl Entry<'_> {
    /// Whether the move that led here from an entry with `value` went down.
    #[inline(always)]
    fn is_below(self, value: u8) -> bool {
        (*self.byte >> self.bit ^ value.wrapping_add(1) >> 1) & 1 == 1
    }
}

impl<'a> Table<'a> {
    #[inline(always)]
    pub fn entry(&self, class: Class, rank: u16) -> Result<Entry<'a>> {
        let number = self.form.classes.number(class);
        let at = self.first + usize::from(rank) * self.form.row_len + number / 8;
        if let Some(guard) = self.guard {
            guard.check_once(at / BLOCK)?;
        }
        Ok(Entry { byte: &self.bytes[at], bit: number as u32 % 8 })
    }
}

/// A walk from an entry down to home, whose steps are that entry's whole value.
pub(super) struct Descent<'a> {
    table: &'a Table<'a>,
    rank: u16,
    /// The last two bits of the value here.
    value: u8,
    /// The moves that it has not tried yet, or `None` at home.
    untried: Option<Slides>,
    pub steps: u8,
}

impl<'a> Descent<'a> {
    pub fn new(table: &'a Table, class: Class, rank: u16) -> Result<Self> {
        let Entry { byte, bit } = table.entry(class, rank)?;
        let is_odd = table.form.classes.is_odd(class.cells, table.home.cells);
        let mut descent = Self {
            table,
            rank,
            value: 2 * (byte >> bit & 1) + u8::from(is_odd),
            untried: None,
            steps: 0,
        };
        descent.arrive(class, rank);
        Ok(descent)
    }

    /// Takes some walks to their ends. They try their moves in turn, so that their cache misses overlap.
    #[inline(always)]
    pub fn finish(descents: &mut [Self]) -> Result<()> {
        let mut tries = Vec::with_capacity(descents.len());
        loop {
            for (at, descent) in descents.iter_mut().enumerate() {
                let Some(untried) = &mut descent.untried else { continue };
                let slide =
                    untried.next().filter(|_| descent.steps < u8::MAX).ok_or_else(contradiction)?;
                let rank = descent.table.form.rotations.apply(descent.rank, slide.places);
                tries.push((at, slide.after, rank, descent.table.entry(slide.after, rank)?));
            }
            if tries.is_empty() {
                return Ok(());
            }
            tries.iter().for_each(|(.., entry)| prefetch(entry.byte));
            for (at, class, rank, entry) in tries.drain(..) {
                let descent = &mut descents[at];
                if entry.is_below(descent.value) {
                    (descent.value, descent.steps) =
                        (descent.value.wrapping_sub(1), descent.steps + 1);
                    descent.arrive(class, rank);
                }
            }
        }
    }

    #[inline(always)]
    fn arrive(&mut self, class: Class, rank: u16) {
        let (classes, home) = (&self.table.form.classes, self.table.home);
        let is_home = rank == 0 && classes.number(class) == classes.number(home);
        (self.rank, self.untried) = (rank, (!is_home).then(|| classes.slides(class)));
    }
}

/// The error for tables whose checksums hold but whose entries cannot be right.
pub(super) fn contradiction() -> Error {
    broken("the table's entries contradict each other")
}
