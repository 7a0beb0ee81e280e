//! Maps a start and a goal to the index of their distance in a table.

use crate::puzzle::rank::{Digits, FACTORIAL};
use crate::puzzle::{Board, Packed, Shape, Symmetry};

/// The maximum number of cells for a full table.
pub(crate) const MAX_CELLS: usize = crate::puzzle::rank::MAX_LEN;

/// The order of a table's entries: by section, by the start's blank cell, by half its rank.
///
/// A *section* holds the distances to every goal whose blank is in one cell. Within it, a *plane*
/// holds the starts whose blank is in one cell. Only half of all tile orders are solvable, so the
/// offset in a plane is the rank divided by two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Never wider than tall: with fewer columns, a move changes fewer digits of the rank.
    pub shape: Shape,
}

/// The index of a start's entry, with what is needed to step to its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Location {
    pub index: u32,
    pub blank: u8,
    pub digits: Digits,
}

/// The rows and columns of the top left corner whose cells each have a section. A goal with its
/// blank elsewhere is mirrored into this corner.
///
/// 3x3 stores them all, so that a single lookup needs no mirroring. Others store one quadrant.
pub(crate) const fn stored_corner(rows: usize, cols: usize) -> (usize, usize) {
    if rows == 3 && cols == 3 { (3, 3) } else { (rows.div_ceil(2), cols.div_ceil(2)) }
}

impl Layout {
    pub fn new(shape: Shape) -> Self {
        assert!(shape.cells() <= MAX_CELLS);
        Self { shape: shape.tall() }
    }

    #[inline]
    fn corner(self) -> (usize, usize) {
        stored_corner(self.shape.rows(), self.shape.cols())
    }

    #[inline]
    pub fn tiles(self) -> usize {
        self.shape.cells() - 1
    }

    /// The number of entries in a plane.
    #[inline]
    pub fn plane_len(self) -> usize {
        FACTORIAL[self.tiles()] / 2
    }

    #[inline]
    pub fn section_len(self) -> usize {
        self.shape.cells() * self.plane_len()
    }

    pub fn sections(self) -> usize {
        self.corner().0 * self.corner().1
    }

    pub fn entries(self) -> usize {
        self.sections() * self.section_len()
    }

    /// The cell of the goal's blank in a section.
    pub fn goal_cell(self, section: usize) -> usize {
        section / self.corner().1 * self.shape.cols() + section % self.corner().1
    }

    /// The section for `goal`, and the symmetry that maps boards to that section's orientation.
    #[inline]
    pub fn section_for(self, goal: &Board) -> (usize, Symmetry) {
        self.section_at(goal.shape(), goal.blank())
    }

    #[inline]
    fn section_at(self, shape: Shape, blank: usize) -> (usize, Symmetry) {
        if shape == Shape::EIGHT {
            return (blank, Symmetry::default());
        }
        let transpose = shape != self.shape;
        let (row, col) = (blank / shape.cols(), blank % shape.cols());
        let (row, col) = if transpose { (col, row) } else { (row, col) };
        let (flip_rows, flip_cols) = (row >= self.corner().0, col >= self.corner().1);
        let row = if flip_rows { self.shape.rows() - 1 - row } else { row };
        let col = if flip_cols { self.shape.cols() - 1 - col } else { col };
        (row * self.corner().1 + col, Symmetry { transpose, flip_rows, flip_cols })
    }

    /// For each cell of a goal's blank in `shape`, the symmetry that takes it to the earliest cell of
    /// this layout. Pairs that are turned like this use only three of the nine sections of 3x3, which
    /// then stay in the CPU's cache.
    pub fn folding_symmetries(self, shape: Shape) -> Vec<Symmetry> {
        let fitting =
            Symmetry::all().into_iter().filter(|symmetry| symmetry.shape(shape) == self.shape);
        let best = |blank: u8| {
            let image = |symmetry: &Symmetry| {
                symmetry.origins(shape).iter().position(|&cell| cell == blank)
            };
            fitting.clone().min_by_key(image).expect("a board or its transpose has this shape")
        };
        (0..shape.cells() as u8).map(best).collect()
    }

    /// The entry for a pair, or `None` if the start cannot reach the goal.
    #[inline]
    pub fn locate(self, start: &Board, goal: &Board) -> Option<(Location, Symmetry)> {
        self.locate_packed(Packed::of(start), Packed::of(goal))
    }

    #[inline(always)]
    pub fn locate_packed(self, start: Packed, goal: Packed) -> Option<(Location, Symmetry)> {
        if self.shape != Shape::EIGHT {
            return self.locate_in_any_shape(start, goal);
        }
        // With the shape as a constant, the loops are unrolled and the divisions go.
        let shape = Shape::EIGHT;
        Self { shape }.locate_in_any_shape(Packed { shape, ..start }, Packed { shape, ..goal })
    }

    #[inline(always)]
    fn locate_in_any_shape(self, start: Packed, goal: Packed) -> Option<(Location, Symmetry)> {
        let (section, symmetry) = self.section_at(goal.shape, goal.blank());
        let (start, goal) = (symmetry.packed(start), symmetry.packed(goal));
        let digits = Digits::of(&start.order_towards(goal)[..self.tiles()]);
        let plane = section * self.shape.cells() + start.blank();
        let index = (plane * self.plane_len() + digits.rank(self.tiles()) / 2) as u32;
        let reachable = digits.is_odd() == self.shape.flips_parity(start.blank(), goal.blank());
        reachable.then_some((Location { index, blank: start.blank() as u8, digits }, symmetry))
    }

    /// The location with this index.
    #[inline(always)]
    pub fn location_at(self, index: u32) -> Location {
        match self.shape {
            Shape::EIGHT => Self { shape: Shape::EIGHT }.location_in_any_shape(index),
            _ => self.location_in_any_shape(index),
        }
    }

    #[inline(always)]
    fn location_in_any_shape(self, index: u32) -> Location {
        let (plane_len, cells) = (self.plane_len() as u32, self.shape.cells() as u32);
        let (plane, half_rank) = (index / plane_len, (index % plane_len) as usize);
        let (section, blank) = ((plane / cells) as usize, (plane % cells) as usize);
        let odd = self.shape.flips_parity(blank, self.goal_cell(section));
        Location {
            index,
            blank: blank as u8,
            digits: Digits::from_half_rank(half_rank, self.tiles(), odd),
        }
    }

    /// The start at `offset` in a section, for the goal whose tiles are in ascending order.
    #[inline]
    pub fn board_at(self, section: usize, offset: usize) -> Board {
        let location = self.location_at((section * self.section_len() + offset) as u32);
        Board::from_order(
            self.shape,
            location.blank.into(),
            &location.digits.permutation(self.tiles()),
        )
    }
}
