//! Lower bounds on the single-tile distance: Manhattan distance, and linear conflicts.
//!
//! Tiles that are in their home row cannot pass each other there. All but a longest increasing
//! subsequence of them must step out and back, which takes two moves that the Manhattan distance
//! does not count (Hansson, Mayer and Yung 1992). The same holds for columns.

use super::grid::{Axis, Grid, Place};
use crate::puzzle::{Board, Shape};

/// The Manhattan distance: the sum of each tile's steps from its goal cell.
pub(crate) fn manhattan(start: &Board, goal: &Board) -> u32 {
    Grid::new(start, goal).manhattan()
}

/// The Manhattan distance with linear conflicts.
pub(crate) fn conflict(start: &Board, goal: &Board) -> u32 {
    let grid = Grid::new(start, goal);
    grid.manhattan() + 2 * grid.conflicts()
}

impl Grid {
    pub fn manhattan(&self) -> u32 {
        self.placed().map(|(tile, place)| tile.steps_to(place)).sum()
    }

    /// The number of tiles that must step out of their home row, plus those for their home column.
    pub fn conflicts(&self) -> u32 {
        let mut lines = [[LineConflicts::default(); 16]; 2];
        for (tile, place) in self.placed() {
            for (lines, axis) in lines.iter_mut().zip(Axis::BOTH) {
                lines[place.on(axis)].add(rank_in_line(tile, axis, place));
            }
        }
        lines.as_flattened().iter().map(|line| line.conflicts).sum()
    }
}

/// How the Manhattan distance changes when the tile at `from` slides along `axis` to `to`: by -1 or 1.
#[inline]
pub(super) fn manhattan_change(axis: Axis, [tile, from, to]: [Place; 3]) -> i32 {
    let away = |place: Place| place.on(axis).abs_diff(tile.on(axis)) as i32;
    away(to) - away(from)
}

/// How the conflicts change when the tile at `from` slides along `axis` to `to`: by -1, 0 or 1.
/// It reads no other tile in the path of that slide, so a push is the sum of its slides.
#[inline]
pub(super) fn conflict_change(
    shape: Shape,
    tiles: &[Place],
    axis: Axis,
    [tile, from, to]: [Place; 3],
) -> i32 {
    if tile.on(axis) == to.on(axis) {
        conflicts_of(shape, tiles, axis, tile, to)
    } else if tile.on(axis) == from.on(axis) {
        -conflicts_of(shape, tiles, axis, tile, from)
    } else {
        0
    }
}

/// The conflicts that `tile` adds by being at `place`, in its home line across `axis`.
#[inline]
fn conflicts_of(shape: Shape, tiles: &[Place], axis: Axis, tile: Place, place: Place) -> i32 {
    let (first, stride, len) = match axis {
        Axis::Vertical => (place.row() * shape.cols(), 1, shape.cols()),
        Axis::Horizontal => (place.col(), shape.cols(), shape.rows()),
    };
    let (mut with, mut without) = (LineConflicts::default(), LineConflicts::default());
    for at in 0..len {
        let is_own = at == place.on(axis.other());
        let rank =
            rank_in_line(if is_own { tile } else { tiles[first + at * stride] }, axis, place);
        with.add(rank);
        without.add(if is_own { 0 } else { rank });
    }
    (with.conflicts - without.conflicts) as i32
}

/// A one-bit mask for the goal position of `tile` within the line that crosses `axis` at `place`,
/// or 0 if the tile belongs in another line.
#[inline]
fn rank_in_line(tile: Place, axis: Axis, place: Place) -> u32 {
    u32::from(tile.on(axis) == place.on(axis)) << tile.on(axis.other())
}

/// Counts the conflicts in one line by patience sorting: a tile that goes on an existing pile does
/// not lengthen the longest increasing subsequence, so it is a conflict.
#[derive(Clone, Copy, Default)]
struct LineConflicts {
    /// A bit for the top of each pile.
    piles: u32,
    conflicts: u32,
}

impl LineConflicts {
    #[inline]
    fn add(&mut self, rank: u32) {
        let higher = self.piles & rank.wrapping_neg();
        let lowest_higher = higher & higher.wrapping_neg();
        self.piles ^= lowest_higher | rank;
        self.conflicts += u32::from(higher != 0);
    }
}
