//! How the tiles of a goal are divided into patterns.
//!
//! A search begins with two *views*, which divide them differently. Each pattern sees the board through a
//! symmetry, so that a few databases serve both views and every cell of the goal's blank.

use std::array;
use std::collections::{BTreeMap, BTreeSet};

use super::classes::{CellSet, Class, Classes, members};
use crate::puzzle::{Shape, Symmetry};

/// One pattern of a goal.
#[derive(Clone, Copy)]
pub(crate) struct Pattern {
    /// Turns a board the way that the pattern's database sees it.
    pub symmetry: Symmetry,
    /// The cells of the pattern's tiles and of the blank, in the turned goal.
    pub home: Class,
}

/// The patterns of each view.
pub(super) type Partitions<const P: usize> = [[Pattern; P]; 2];

pub(super) const TOP_HALF: CellSet = 0x00FF;
pub(super) const BOTTOM_HALF: CellSet = 0xFF00;
/// The two rows and three columns at the top left of 5x5.
const BLOCK: CellSet = 0b111 | 0b111 << 5;
const CENTRE: CellSet = 1 << 12;

/// The home of the tiles that a goal has in the cells of `group`, if its blank is in `blank`.
pub(super) const fn home(group: CellSet, blank: usize) -> Class {
    Class { cells: group & !(1 << blank), blank }
}

/// The home of a block of the [`pinwheel`]. If the blank is in it, the centre tile takes its place.
pub(super) const fn block_home(blank: usize) -> Class {
    home(if BLOCK >> blank & 1 == 1 { BLOCK | CENTRE } else { BLOCK }, blank)
}

/// The patterns of the 4x4 file: the top and the bottom half.
pub(super) fn halves(blank: usize) -> Partitions<2> {
    turned_together(Shape::FIFTEEN, blank, |_| [TOP_HALF, BOTTOM_HALF])
}

/// The patterns of the 5x5 file: four blocks around the centre, and their mirror image.
///
/// ```text
/// a a a b b      a a d d d
/// a a a b b      a a d d d
/// d d . b b      a a . c c
/// d d c c c      b b b c c
/// d d c c c      b b b c c
/// ```
pub(super) fn pinwheel(blank: usize) -> Partitions<4> {
    // The symmetries that turn a, b, c and d to the top left, by their numbers.
    let numbers = [[0, 6, 3, 5], [4, 2, 7, 1]];
    let pattern = |number: usize| {
        let symmetry = Symmetry::all()[number];
        Pattern { symmetry, home: block_home(symmetry.image(Shape::TWENTY_FOUR, blank)) }
    };
    numbers.map(|view| view.map(pattern))
}

/// Every way to divide a goal into four patterns that have databases.
pub(super) struct Covers {
    pub patterns: Vec<Pattern>,
    /// Each lists indexes of `patterns`.
    pub partitions: Vec<[usize; 4]>,
}

/// The partitions for a goal with its blank in `blank`, if there are databases for these `homes`.
pub(super) fn covers(homes: &[Class], classes: &Classes, blank: usize) -> Covers {
    let shape = classes.shape;
    let mut groups = BTreeMap::new();
    for (&home, symmetry) in homes.iter().flat_map(|home| Symmetry::all().map(|turn| (home, turn)))
    {
        let own = Class { blank: symmetry.image(shape, blank), ..home };
        if own.cells >> own.blank & 1 == 0 && classes.number(own) == classes.number(home) {
            groups.insert(image(symmetry.inverse(), shape, home.cells), Pattern { symmetry, home });
        }
    }
    // Each step covers the lowest cell that is still free.
    let mut partial = vec![(1 << blank, Vec::new())];
    for _ in 0..4 {
        let extend = |(used, chosen): &(CellSet, Vec<CellSet>)| {
            let fits = |group: &&CellSet| *group & used == 0 && *group & (used + 1) != 0;
            let with = |&group: &CellSet| (used | group, [&chosen[..], &[group]].concat());
            groups.keys().filter(fits).map(with).collect::<Vec<_>>()
        };
        partial = partial.iter().flat_map(extend).collect();
    }
    let used = BTreeSet::from_iter(partial.iter().flat_map(|(_, chosen)| chosen));
    let index = |group: CellSet| used.iter().take_while(|&&&other| other < group).count();
    Covers {
        patterns: used.iter().map(|&group| groups[group]).collect(),
        partitions: partial.iter().map(|(_, own)| array::from_fn(|at| index(own[at]))).collect(),
    }
}

/// Patterns of up to six tiles, for up to 16 cells. The last is the smallest, and may be empty.
pub(super) fn sixes(shape: Shape, blank: usize) -> Partitions<3> {
    turned_together(shape, blank, |shape| match shape {
        // Tiles in a compact group obstruct each other most, which gives a stronger heuristic. So
        // 4x4 uses two 3x2 blocks and the last row.
        Shape::FIFTEEN => [0x0333, 0x0CCC, 0xF000],
        _ => array::from_fn(|group| set_of((0..shape.cells()).skip(6 * group).take(6))),
    })
}

/// Patterns of up to five tiles, for 17 to 25 cells. The second view is the first upside down.
pub(super) fn fives(shape: Shape, blank: usize) -> Partitions<5> {
    let upright = Symmetry { transpose: shape != shape.tall(), ..Symmetry::default() };
    let groups = groups_of_five(shape.tall());
    [upright, Symmetry { flip_rows: true, ..upright }].map(|view| {
        let on_board = |group| image(view.inverse(), shape.tall(), group);
        groups.map(|group| turned_alone(shape, on_board(group), blank))
    })
}

/// Divides a tall shape into compact groups, as many as possible with the same outline.
fn groups_of_five(shape: Shape) -> [CellSet; 5] {
    if shape == Shape::TWENTY_FOUR {
        // A pinwheel of four corners, around a cross.
        let groups = [
            [0, 1, 2, 5, 6],
            [3, 4, 8, 9, 14],
            [18, 19, 22, 23, 24],
            [10, 15, 16, 20, 21],
            [7, 11, 12, 13, 17],
        ];
        return groups.map(|cells| set_of(cells.into_iter()));
    }
    // Read down the first two columns and up the other two, or down all three.
    let (rows, cols) = (shape.rows(), shape.cols());
    let band = if cols == 3 { 3 } else { 2 };
    let cell = |at: usize| match at.checked_sub(band * rows) {
        None => at / band * cols + at % band,
        Some(at) => shape.cells() - 1 - (at / band * cols + at % band),
    };
    array::from_fn(|group| set_of((0..shape.cells()).skip(5 * group).take(5).map(cell)))
}

/// Gives all patterns of a view one symmetry, which puts the blank in the bottom left quarter. The
/// second view is transposed. `groups` divides the turned shape.
fn turned_together<const P: usize>(
    shape: Shape,
    blank: usize,
    groups: impl Fn(Shape) -> [CellSet; P],
) -> Partitions<P> {
    [false, true].map(|transpose| {
        let unflipped = Symmetry { transpose, ..Symmetry::default() };
        let (turned, cell) = (unflipped.shape(shape), unflipped.image(shape, blank));
        let symmetry = Symmetry {
            transpose,
            flip_rows: cell / turned.cols() < turned.rows() / 2,
            flip_cols: cell % turned.cols() >= turned.cols().div_ceil(2),
        };
        let blank = symmetry.image(shape, blank);
        groups(turned).map(|group| Pattern { symmetry, home: home(group, blank) })
    })
}

/// Turns the pattern in `group` to the lowest cells of the tall shape that it can have, so that
/// groups which are mirror images share a database.
fn turned_alone(shape: Shape, group: CellSet, blank: usize) -> Pattern {
    let pattern = |symmetry: Symmetry| Pattern {
        symmetry,
        home: home(image(symmetry, shape, group), symmetry.image(shape, blank)),
    };
    let fitting = Symmetry::all().into_iter().filter(|turn| turn.shape(shape) == shape.tall());
    fitting.map(pattern).min_by_key(|pattern| pattern.home.cells).expect("one of them fits")
}

fn image(symmetry: Symmetry, shape: Shape, cells: CellSet) -> CellSet {
    set_of(members(cells).map(|cell| symmetry.image(shape, cell)))
}

fn set_of(cells: impl Iterator<Item = usize>) -> CellSet {
    cells.map(|cell| 1 << cell).sum()
}
