//! One pattern database. The *value* of a placement is the fewest moves of the pattern's tiles that
//! bring them home. The class determines its parity.

use super::classes::{Class, ClassMoves, Classes};
use super::rotations::Rotations;
use crate::error::Result;
use crate::puzzle::Shape;
use crate::puzzle::rank::FACTORIAL;
use crate::search::pattern::deepening::contradiction;
use crate::search::pattern::entries::{Entries, EntryRef};
use crate::sys::cpu::prefetch;

/// How entries are indexed. All patterns with the same shape and number of tiles share one.
pub(crate) struct PatternLayout {
    pub classes: Classes,
    pub rotations: Rotations,
    /// The size in bytes of one rank's entries. Entries are ordered by rank first, because half of
    /// all moves keep the rank and so stay on the same page.
    pub row_len: usize,
}

impl PatternLayout {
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

/// A pattern, with its entries.
#[derive(Clone, Copy)]
pub(crate) struct PatternDb<'a> {
    pub layout: &'a PatternLayout,
    /// The class of the goal. There the pattern's tiles are in ascending order, which is rank 0.
    pub home: Class,
    pub entries: Entries<'a>,
}

impl<'a> PatternDb<'a> {
    #[inline(always)]
    pub fn entry(&self, class: Class, rank: u16) -> Result<EntryRef<'a>> {
        self.numbered_entry(self.layout.classes.number(class), rank)
    }

    /// The entry for a class's [number](Classes::number) and a rank.
    #[inline(always)]
    pub fn numbered_entry(&self, number: usize, rank: u16) -> Result<EntryRef<'a>> {
        self.entries.bit(usize::from(rank) * self.layout.row_len, number)
    }
}

/// Recovers an entry's full value by walking downhill to home and counting the steps.
pub(super) struct Descent<'a> {
    table: &'a PatternDb<'a>,
    rank: u16,
    /// The current value. Only its lowest two bits are meaningful.
    value: u8,
    /// The moves that it has not tried yet, or `None` at home.
    untried: Option<ClassMoves>,
    pub steps: u8,
}

impl<'a> Descent<'a> {
    pub fn new(table: &'a PatternDb, class: Class, rank: u16) -> Result<Self> {
        let is_odd = table.layout.classes.is_odd(class.cells, table.home.cells);
        let mut descent = Self {
            table,
            rank,
            value: table.entry(class, rank)?.low_bits(is_odd),
            untried: None,
            steps: 0,
        };
        descent.arrive(class, rank);
        Ok(descent)
    }

    /// Runs every descent to its end. They take turns, so that their cache misses overlap.
    #[inline(always)]
    pub fn finish(descents: &mut [Self]) -> Result<()> {
        let mut tries = Vec::with_capacity(descents.len());
        loop {
            for (at, descent) in descents.iter_mut().enumerate() {
                let Some(untried) = &mut descent.untried else { continue };
                let slide =
                    untried.next().filter(|_| descent.steps < u8::MAX).ok_or_else(contradiction)?;
                let rank = descent.table.layout.rotations.apply(descent.rank, slide.places);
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
        let (classes, home) = (&self.table.layout.classes, self.table.home);
        let is_home = rank == 0 && classes.number(class) == classes.number(home);
        (self.rank, self.untried) = (rank, (!is_home).then(|| classes.slides(class)));
    }
}
