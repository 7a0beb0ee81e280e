//! Boards that are written just like one before, as those of a column usually are. Their cells are
//! picked out with vector instructions, which makes labelling a column three times as fast.

use std::array::from_fn;

use fearless_simd::{Simd, prelude::*, u8x16};

use crate::notation::{Given, cell_spans, simple};
use crate::puzzle::Shape;
use crate::sys::simd::{Kernel, Vectorized};
use crate::sys::window::{self, TextWindow};

/// Where the cells and the separators are in the text of a valid board. Each tile has one digit.
pub(super) struct TextPattern {
    len: usize,
    cells: usize,
    /// The symbol that may stand for the blank, besides `0`.
    blank: u8,
    /// The window at the front of the text and the one at its back, which may overlap.
    halves: [Half; 2],
}

struct Half {
    offset: usize,
    /// The separators, and zeros elsewhere.
    separators: [u8; TextWindow::LEN],
    /// For each cell, its offset in this window, or `u8::MAX` if it is not there.
    places: [u8; TextWindow::LEN],
}

impl TextPattern {
    /// Returns `None` unless `text` is a short [`simple`] board.
    pub fn of(text: &[u8], shape: Shape) -> Option<Self> {
        let (len, cells) = (text.len(), shape.cells());
        if cells > simple::MAX_ONE_DIGIT_CELLS || len > 2 * TextWindow::LEN {
            return None;
        }
        let board = simple::board(text, shape)?;
        let starts: Vec<_> =
            cell_spans(text, &board.bytes()[..cells])?.iter().map(|span| span.start).collect();
        let half = |offset: usize| {
            let separator = |at: usize| text.get(at).filter(|_| !starts.contains(&at));
            let place = |cell: usize| {
                starts.get(cell)?.checked_sub(offset).filter(|&at| at < TextWindow::LEN)
            };
            Half {
                offset,
                separators: from_fn(|at| separator(offset + at).map_or(0, |&byte| byte)),
                places: from_fn(|cell| place(cell).map_or(u8::MAX, |at| at as u8)),
            }
        };
        let halves = [half(0), half(len.saturating_sub(TextWindow::LEN))];
        Some(Self { len, cells, blank: text[starts[board.blank()]], halves })
    }

    /// Appends the cells of `boards` for as long as they fit, and returns how many did. The cells
    /// are not checked for repeated tiles.
    pub fn copy_cells(&self, boards: &[Option<Given>], out: &mut Vec<u8>) -> usize {
        Kernel::chosen().run(CopyJob { pattern: self, boards, out })
    }

    /// The cells of `text`, if it fits.
    #[inline(always)]
    fn cells<S: Simd>(&self, simd: S, text: &[u8]) -> Option<[u8; TextWindow::LEN]> {
        if text.len() != self.len {
            return None;
        }
        let load = |bytes: &[u8; TextWindow::LEN]| u8x16::load_array_ref(simd, bytes);
        let (zeros, mut misfits) = (u8x16::splat(simd, 0), 0);
        let mut symbols = zeros;
        for Half { offset, separators, places } in &self.halves {
            let (bytes, separators) =
                (load(&TextWindow::of(&text[*offset..]).bytes()), load(separators));
            misfits |= (separators.simd_gt(0) & !bytes.simd_eq(separators)).to_bitmask();
            symbols |= bytes.swizzle_dyn_precise(load(places));
        }
        let tiles = symbols.simd_eq(self.blank).select(zeros, symbols - b'0');
        misfits |= tiles.simd_gt(9).to_bitmask() & ((1 << self.cells) - 1);
        (misfits == 0).then(|| tiles.into())
    }
}

struct CopyJob<'a, 'b> {
    pattern: &'a TextPattern,
    boards: &'a [Option<Given<'b>>],
    out: &'a mut Vec<u8>,
}

impl Vectorized for CopyJob<'_, '_> {
    type Output = usize;

    fn run<S: Simd>(self, simd: S) -> usize {
        let Self { pattern, boards, out } = self;
        simd.vectorize(
            #[inline(always)]
            || {
                for (at, board) in boards.iter().enumerate() {
                    let Some(Given::Text(text)) = board else { return at };
                    let Some(cells) = pattern.cells(simd, text.as_bytes()) else { return at };
                    window::append(&cells, pattern.cells, out);
                }
                boards.len()
            },
        )
    }

    /// Without vectors, the boards may as well be read.
    fn run_scalar(self) -> usize {
        0
    }
}
