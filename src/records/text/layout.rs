//! How an input sets out its questions.

use super::caption::Side;
use crate::puzzle::Shape;

/// What is known of an input's layout. Most is detected at the first board. The rest is noted when it
/// first appears, and a size line or a board's own rows may change the shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct TextLayout {
    /// From a size line, or from the first valid board.
    pub shape: Option<Shape>,
    pub form: Form,
    pub numbers: Numbers,
    /// The last size line as it was written, which may have the columns first.
    pub size: Option<Shape>,
    /// Whether the first board states its shape on its one line, as `1 2/3 0` does. Later boards that
    /// do so may then have other shapes.
    pub states_shapes: bool,
    /// Whether that has happened. A board without rows then no longer has the shape of the one before.
    pub has_mixed_shapes: bool,
    /// Whether there are captions, such as `Start:`.
    pub is_captioned: bool,
    /// Whether there are titles, such as `Case 1:`.
    pub is_titled: bool,
    /// Whether grids have an empty line after each row.
    pub is_double_spaced: bool,
    /// Whether a line has held a pair, so that `START,` means that the goal is missing.
    pub has_pair_lines: bool,
    /// Whether the first start has its goal directly below it, and no captions tell the two apart.
    pub has_adjacent_pairs: bool,
    /// From the first valid question.
    pub pairing: Option<Pairing>,
}

/// How a board is spread over lines.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Form {
    /// It is one line, or each of its rows is.
    #[default]
    Rows,
    CellPerLine,
    /// It is a list in brackets, whose lines may end anywhere.
    Wrapped,
}

/// Where the boards' running numbers stand.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Numbers {
    #[default]
    None,
    Before,
    Above,
    /// The first line was 0 or 1. That is a count, unless this number comes above a later board.
    AboveIfNextIs(u8),
}

/// Where the goal of a start is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Pairing {
    /// They share a line.
    OneLine,
    /// One follows the other, under these captions.
    Consecutive([Option<Side>; 2]),
}

impl TextLayout {
    /// Applies a line that gives this `size` to boards of this `shape`.
    pub fn set_size(&mut self, size: Shape, shape: Shape, form: Form) {
        (self.size, self.shape, self.form) = (Some(size), Some(shape), form);
    }

    /// Whether there are size lines.
    #[inline]
    pub fn is_sized(&self) -> bool {
        self.size.is_some()
    }

    /// Whether there are lines that belong to the board below them.
    pub fn has_labels(&self) -> bool {
        self.is_sized() || self.is_captioned || self.numbers == Numbers::Above
    }

    /// Whether a size line such as `3 2` could be taken for a row of a grid.
    #[inline]
    pub fn has_sizes_like_rows(&self) -> bool {
        self.is_sized() && self.shape.is_some_and(|shape| shape.cols() == 2)
    }

    /// Whether a question consists of nothing but cells and separators.
    #[inline]
    pub fn is_plain(&self) -> bool {
        let has_captions = matches!(self.pairing, Some(Pairing::Consecutive([_, Some(_)])));
        (self.form, self.numbers) == (Form::Rows, Numbers::None)
            && !self.has_sizes_like_rows()
            && !has_captions
            && !self.has_mixed_shapes
    }
}
