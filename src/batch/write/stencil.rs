//! Parts of rows that are written once by the general writer, and after that only copied.

use std::array::from_fn;

use crate::error::Result;
use crate::puzzle::{Board, Shape};
use crate::table::UNREACHABLE;

/// The most bytes that a stencil may have, and an ending.
pub(in crate::batch) const ROOM: usize = 128;
pub(in crate::batch) const ENDING: usize = 32;
/// The most cells of a board whose tiles have one digit.
const MOST_CELLS: usize = 10;

/// The fields `start` and `goal` as fixed text with holes, for boards whose tiles have one digit.
pub(in crate::batch) struct Stencil {
    pub shape: Shape,
    text: [u8; ROOM],
    pub len: usize,
    /// Where each cell stands: the start's, and the goal's.
    holes: [[u8; MOST_CELLS]; 2],
    /// The byte for each tile, and the blank's for every other number.
    symbols: [u8; 256],
}

impl Stencil {
    /// The stencil of what `write` makes of a board as both start and goal, if one can do that.
    pub fn new(shape: Shape, write: impl Fn(&Board, &mut Vec<u8>) -> Result<()>) -> Option<Self> {
        let size = shape.cells();
        if size > MOST_CELLS {
            return None;
        }
        // These two boards differ in every cell, so their texts differ in just the holes.
        let [mut first, mut last] = [Vec::new(), Vec::new()];
        write(&Board::ordered(shape, 0), &mut first).ok()?;
        write(&Board::ordered(shape, size - 1), &mut last).ok()?;
        if first.len() != last.len() || first.len() > ROOM {
            return None;
        }
        let holes: Vec<_> = (0..first.len()).filter(|&at| first[at] != last[at]).collect();
        if holes.len() != 2 * size {
            return None;
        }
        let (mut text, mut symbols) = ([0; ROOM], [first[holes[0]]; 256]);
        text[..first.len()].copy_from_slice(&first);
        for tile in 0..size {
            symbols[tile] = first[holes[tile]];
        }
        let holes = [0, size].map(|from| from_fn(|cell| holes[from + cell % size] as u8));
        Some(Self { shape, text, len: first.len(), holes, symbols })
    }

    #[inline]
    pub fn write(&self, start: &Board, goal: &Board, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.text);
        let room = out.last_chunk_mut().expect("it was just added");
        self.fill(0, |cell| start.padded_cells::<MOST_CELLS>()[cell], room);
        self.fill(1, |cell| goal.padded_cells::<MOST_CELLS>()[cell], room);
        out.truncate(end);
    }

    /// Copies the text to `room`.
    #[inline]
    pub fn lay(&self, room: &mut [u8; ROOM]) {
        *room = self.text;
    }

    /// Fills the holes of the start (0) or the goal (1).
    #[inline]
    pub fn fill(&self, side: usize, tile: impl Fn(usize) -> u8, room: &mut [u8; ROOM]) {
        for cell in 0..self.shape.cells().min(MOST_CELLS) {
            room[usize::from(self.holes[side][cell]) % ROOM] =
                self.symbols[usize::from(tile(cell))];
        }
    }
}

/// The end of a row for each entry that a table may have.
pub(in crate::batch) struct Endings {
    texts: Box<[([u8; ENDING], u8); 256]>,
    pub longest: usize,
}

impl Endings {
    /// What `write` makes of each distance, unless that is too long.
    pub fn new(write: impl Fn(i128, &mut Vec<u8>) -> Result<()>) -> Option<Self> {
        let (mut texts, mut longest) = (Box::new([([0; ENDING], 0); 256]), 0);
        for (entry, (text, len)) in (0..=u8::MAX).zip(texts.iter_mut()) {
            let mut written = Vec::new();
            write(if entry == UNREACHABLE { -1 } else { entry.into() }, &mut written).ok()?;
            text.get_mut(..written.len())?.copy_from_slice(&written);
            (*len, longest) = (written.len() as u8, longest.max(written.len()));
        }
        Some(Self { texts, longest })
    }

    /// Writes [`ENDING`] bytes, and returns how many of them count.
    #[inline]
    pub fn write(&self, entry: u8, room: &mut [u8]) -> usize {
        let (text, len) = &self.texts[usize::from(entry)];
        room[..ENDING].copy_from_slice(text);
        usize::from(*len)
    }
}
