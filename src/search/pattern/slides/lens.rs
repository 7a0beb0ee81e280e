//! One pattern of one goal: its database, and how that sees a board.

use super::classes::{Class, MAX_CELLS, place};
use super::database::{Descent, PatternDb};
use super::rotations::MAX_TILES;
use crate::error::Result;
use crate::puzzle::rank::{self, Permutation};
use crate::puzzle::{Board, Symmetry};
use crate::sys::cpu::with_best_instructions;

/// A byte for each cell or tile, in the length of a vector.
pub(super) type ByteMap = [u8; MAX_CELLS.next_power_of_two()];

#[derive(Clone, Copy)]
pub(super) struct Lens<'a> {
    pub table: PatternDb<'a>,
    /// For each cell of a board, the cell that the database sees it as.
    pub images: ByteMap,
    /// The pattern's tiles, in the order of their homes. Those before `first` are padding.
    pub tiles: [u8; MAX_TILES],
    pub first: u8,
}

impl<'a> Lens<'a> {
    pub fn new(goal: &Board, symmetry: Symmetry, table: PatternDb<'a>) -> Self {
        let first = MAX_TILES - table.home.tiles();
        let mut lens = Self { table, images: [0; _], tiles: [0; _], first: first as u8 };
        for (cell, &tile) in goal.cells().iter().enumerate() {
            let image = symmetry.image(goal.shape(), cell);
            lens.images[cell] = image as u8;
            if table.home.cells >> image & 1 == 1 {
                lens.tiles[first + place(table.home.cells, image)] = tile;
            }
        }
        lens
    }

    #[inline(always)]
    pub fn tiles(&self) -> &[u8] {
        &self.tiles[self.first.into()..]
    }

    /// The class and the rank of the pattern's tiles, given the cell of each tile of a board.
    #[inline(always)]
    pub fn locate(&self, cells: &[u8]) -> (Class, u16) {
        let image = |tile: u8| usize::from(self.images[usize::from(cells[usize::from(tile)])]);
        let set = self.tiles().iter().map(|&tile| 1 << image(tile)).sum();
        let mut order = Permutation::default();
        for (number, &tile) in (0..).zip(self.tiles()) {
            order[place(set, image(tile))] = number;
        }
        (Class { cells: set, blank: image(0) }, rank::rank(&order[..self.tiles().len()]) as u16)
    }
}

/// The value of each board through its lens, with no neighbour's value to go by. A board is the cell
/// of each tile. Many at once take little longer than one.
pub(super) fn values<'a>(
    lookups: impl Iterator<Item = (&'a Lens<'a>, &'a [u8])>,
) -> Result<Vec<u8>> {
    with_best_instructions(
        #[inline(always)]
        || {
            let mut descents = Vec::new();
            for (lens, cells) in lookups {
                let (class, rank) = lens.locate(cells);
                descents.push(Descent::new(&lens.table, class, rank)?);
            }
            Descent::finish(&mut descents)?;
            Ok(descents.iter().map(|descent| descent.steps).collect())
        },
    )
}
