//! Parts of rows that the general writer writes once, and that are only copied after that.

use std::array::from_fn;

use crate::error::Result;
use crate::puzzle::{Board, Packed, Shape};
use crate::table::UNREACHABLE;

/// The most bytes in a [`BoardStencil`].
pub(crate) const STENCIL_LEN: usize = 128;
/// The most bytes in one of the [`RowEndings`].
pub(crate) const ENDING_LEN: usize = 32;
/// The most cells of a board whose tiles have one digit.
const MAX_CELLS: usize = 10;

/// A *stencil* is fixed text with a hole for each cell. This one is for the fields `start` and
/// `goal`, as in `? ? ?/? ? ?,? ? ?/? ? ?`, where each tile has one digit.
pub(crate) struct BoardStencil {
    pub shape: Shape,
    text: [u8; STENCIL_LEN],
    pub len: usize,
    /// The offset of each cell of the start, and of the goal.
    holes: [[u8; MAX_CELLS]; 2],
    /// The byte for each tile, and the blank's symbol for any other number.
    symbols: [u8; 256],
}

impl BoardStencil {
    /// Derives the stencil from `write`, which writes one board as both start and goal. Returns `None`
    /// if its text does not fit one.
    pub fn new(shape: Shape, write: impl Fn(&Board, &mut Vec<u8>) -> Result<()>) -> Option<Self> {
        let size = shape.cells();
        if size > MAX_CELLS {
            return None;
        }
        // These two boards differ in every cell, so their texts differ in just the holes.
        let [mut first, mut last] = [Vec::new(), Vec::new()];
        write(&Board::ordered(shape, 0), &mut first).ok()?;
        write(&Board::ordered(shape, size - 1), &mut last).ok()?;
        if first.len() != last.len() || first.len() > STENCIL_LEN {
            return None;
        }
        let holes: Vec<_> = (0..first.len()).filter(|&at| first[at] != last[at]).collect();
        if holes.len() != 2 * size {
            return None;
        }
        let (mut text, mut symbols) = ([0; STENCIL_LEN], [first[holes[0]]; 256]);
        text[..first.len()].copy_from_slice(&first);
        for tile in 0..size {
            symbols[tile] = first[holes[tile]];
        }
        let holes = [0, size].map(|from| from_fn(|cell| holes[from + cell % size] as u8));
        Some(Self { shape, text, len: first.len(), holes, symbols })
    }

    #[inline]
    pub fn write(&self, start: Packed, goal: Packed, out: &mut Vec<u8>) {
        let end = out.len() + self.len;
        out.extend_from_slice(&self.text);
        let room = out.last_chunk_mut().expect("it was just added");
        self.fill(0, |cell| start.tile(cell), room);
        self.fill(1, |cell| goal.tile(cell), room);
        out.truncate(end);
    }

    /// Copies the fixed text to `room`.
    #[inline]
    pub fn copy_text(&self, room: &mut [u8; STENCIL_LEN]) {
        *room = self.text;
    }

    /// Fills the holes of the start (0) or the goal (1).
    #[inline]
    pub fn fill(&self, side: usize, tile: impl Fn(usize) -> u8, room: &mut [u8; STENCIL_LEN]) {
        for cell in 0..self.shape.cells().min(MAX_CELLS) {
            room[usize::from(self.holes[side][cell]) % STENCIL_LEN] =
                self.symbols[usize::from(tile(cell))];
        }
    }
}

/// The end of a row, such as `,22\n`, for each entry that a table can have.
pub(crate) struct RowEndings {
    texts: Box<[([u8; ENDING_LEN], u8); 256]>,
    pub longest: usize,
}

impl RowEndings {
    /// Records what `write` writes for each distance. Returns `None` if that is too long.
    pub fn new(write: impl Fn(i128, &mut Vec<u8>) -> Result<()>) -> Option<Self> {
        let (mut texts, mut longest) = (Box::new([([0; ENDING_LEN], 0); 256]), 0);
        for (entry, (text, len)) in (0..=u8::MAX).zip(texts.iter_mut()) {
            let mut written = Vec::new();
            write(if entry == UNREACHABLE { -1 } else { entry.into() }, &mut written).ok()?;
            text.get_mut(..written.len())?.copy_from_slice(&written);
            (*len, longest) = (written.len() as u8, longest.max(written.len()));
        }
        Some(Self { texts, longest })
    }

    /// Writes [`ENDING_LEN`] bytes, and returns how many of them count.
    #[inline]
    pub fn write(&self, entry: u8, room: &mut [u8]) -> usize {
        let (text, len) = &self.texts[usize::from(entry)];
        room[..ENDING_LEN].copy_from_slice(text);
        usize::from(*len)
    }
}
