//! A board as the tables see it.
//!
//! The patterns split a goal's tiles, and each counts only its own moves, so their values add up to
//! a lower bound (Korf and Felner 2002). A board is seen in two *views*, one of them transposed, so
//! that the same tables split it in two ways. The greater sum is its *estimate*.

use std::hint::select_unpredictable;

use super::classes::{Cells, Class, Slide, members};
use super::table::{Descent, Entry, Table};
use crate::error::Result;
use crate::puzzle::rank::{self, Permutation};
use crate::puzzle::{Board, Direction, Packed, Shape, Symmetry};
use crate::sys::cpu::{prefetch, with_best_instructions};

/// How many of its first moves a node remembers.
const OPENING_MOVES: usize = 16;

/// Where one pattern's tiles are.
#[derive(Clone, Copy, Default)]
#[repr(C, align(4))]
struct Part {
    cells: Cells,
    rank: u16,
}

/// A board that a search has reached, with `P` patterns in each view.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(super) struct Node<const P: usize> {
    parts: [[Part; P]; 2],
    /// Its first moves, two bits each and the first lowest.
    opening: u32,
    values: [[u8; P]; 2],
    sums: [u8; 2],
    pub moves: u8,
    pub blank: u8,
    /// A bit for each direction that the blank can go, but for the way back.
    pub ways: u8,
}

impl<const P: usize> Node<P> {
    #[inline(always)]
    pub fn estimate(&self) -> u8 {
        self.sums[0].max(self.sums[1])
    }

    /// The less, the likelier it is to lead to the goal soon.
    #[inline(always)]
    pub fn promise(&self) -> usize {
        usize::from(self.sums[0]) + usize::from(self.sums[1])
    }

    /// A number that no other board has. The last pattern is small enough to lose no bit.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let (parts, rank_bits) = (&self.parts[0], if P == 2 { 16 } else { 10 });
        let ranks = parts.iter().rfold(0, |key, part| key << rank_bits | u64::from(part.rank));
        let key = parts[..P - 1].iter().fold(ranks, |key, part| key << 16 | u64::from(part.cells));
        key << 4 | u64::from(self.blank)
    }

    /// The same board, as the start of a search of its own.
    pub fn restarted(self) -> Self {
        Self { moves: 0, opening: 0, ..self }
    }

    /// The first few moves that led here.
    pub fn opening(self) -> impl Iterator<Item = Direction> {
        let known = OPENING_MOVES.min(self.moves.into());
        (0..known).map(move |at| Direction::ALL[(self.opening >> (2 * at) & 3) as usize])
    }
}

/// A move of the blank from one cell.
#[derive(Clone, Copy, Default)]
#[repr(C, align(8))]
struct Step {
    /// In each view: the cell that the tile leaves, and the one that it goes to.
    cells: [[u8; 2]; 2],
    blank: u8,
    ways: u8,
}

/// A node whose move is made, but whose values wait for their entries to come from memory.
#[derive(Clone, Copy)]
pub(super) struct Child<'a, const P: usize> {
    node: Node<P>,
    /// As in its [`Step`].
    cells: [[u8; 2]; 2],
    /// In each view: the pattern whose tile moved, and its new entry.
    patterns: [u8; 2],
    bits: [u8; 2],
    bytes: [&'a u8; 2],
}

impl<const P: usize> Child<'_, P> {
    pub fn placeholder(node: Node<P>) -> Self {
        Self { node, cells: [[0; 2]; 2], patterns: [0; 2], bits: [0; 2], bytes: [&0; 2] }
    }

    #[inline(always)]
    pub fn prefetch(&self, view: usize) {
        prefetch(self.bytes[view]);
    }

    /// Reads the entries, and writes the node to `within` if it may reach the goal in `bound` moves
    /// in all, else to `beyond`. Says which, and gives its estimate.
    #[inline(always)]
    pub fn settle(&self, bound: u8, within: &mut Node<P>, beyond: &mut Node<P>) -> (bool, u8) {
        let patterns = self.patterns.map(|pattern| usize::from(pattern).min(P - 1));
        let (mut values, mut sums) = ([0; 2], self.node.sums);
        for view in 0..2 {
            let value = self.node.values[view][patterns[view]];
            let entry = Entry { byte: self.bytes[view], bit: self.bits[view] };
            let change = 1u8.wrapping_sub(2 * u8::from(entry.is_below(value)));
            values[view] = value.wrapping_add(change);
            sums[view] = sums[view].wrapping_add(change);
        }
        let estimate = sums[0].max(sums[1]);
        let is_within = estimate <= bound - self.node.moves;
        let node = select_unpredictable(is_within, within, beyond);
        *node = self.node;
        node.sums = sums;
        (node.values[0][patterns[0]], node.values[1][patterns[1]]) = (values[0], values[1]);
        (is_within, estimate)
    }
}

/// The tables for one goal, and how each view sees the board.
pub(super) struct Views<'a, const P: usize> {
    goal: Board,
    symmetries: [Symmetry; 2],
    tables: [[Table<'a>; P]; 2],
    /// By the blank's cell, and by its direction.
    steps: [[Step; 4]; Packed::MAX_CELLS],
}

impl<'a, const P: usize> Views<'a, P> {
    /// `tables` gives those of a shape, for a goal whose blank is in a cell of its bottom left quarter.
    pub fn new(
        goal: &Board,
        tables: impl Fn(Shape, usize) -> Result<[Table<'a>; P]>,
    ) -> Result<Self> {
        let symmetries = [false, true].map(|transpose| {
            let turned = Symmetry { transpose, ..Symmetry::default() }.packed(Packed::of(goal));
            let (rows, cols) = (turned.shape.rows(), turned.shape.cols());
            let (row, col) = (turned.blank() / cols, turned.blank() % cols);
            Symmetry { transpose, flip_rows: row < rows / 2, flip_cols: col >= cols.div_ceil(2) }
        });
        let [first, second] = symmetries.map(|symmetry| symmetry.packed(Packed::of(goal)));
        let tables = [tables(first.shape, first.blank())?, tables(second.shape, second.blank())?];
        Ok(Self { goal: *goal, symmetries, tables, steps: steps(goal.shape(), symmetries) })
    }

    /// The node that a search from `start` begins with.
    pub fn root(&self, start: &Board) -> Result<Node<P>> {
        let (mut parts, mut descents) = ([[Part::default(); P]; 2], Vec::with_capacity(2 * P));
        for (view, symmetry) in self.symmetries.into_iter().enumerate() {
            let [start, goal] = [start, &self.goal].map(|board| symmetry.packed(Packed::of(board)));
            for (own, table) in parts[view].iter_mut().zip(&self.tables[view]) {
                *own = part(start, goal, table.home.cells);
                descents.push(Descent::new(
                    table,
                    Class { cells: own.cells, blank: start.blank() },
                    own.rank,
                )?);
            }
        }
        with_best_instructions(
            #[inline(always)]
            || Descent::finish(&mut descents),
        )?;
        let values = [0, P].map(|first| std::array::from_fn(|at| descents[first + at].steps));
        let sums = values.map(|values: [u8; P]| values.into_iter().fold(0, u8::saturating_add));
        let (blank, ways) = (start.blank() as u8, ways(start.shape(), start.blank()));
        Ok(Node { parts, opening: 0, values, sums, moves: 0, blank, ways })
    }

    /// Moves the blank of `node` in a direction that it allows. The tile is still to be moved.
    #[inline(always)]
    pub fn begin(&self, node: &Node<P>, direction: usize, child: &mut Child<'a, P>) {
        let step = &self.steps[usize::from(node.blank) % Packed::MAX_CELLS][direction % 4];
        let place = 2 * OPENING_MOVES.min(node.moves.into());
        (child.node, child.cells) = (*node, step.cells);
        child.node.opening = node.opening | ((direction as u64) << place) as u32;
        (child.node.moves, child.node.blank, child.node.ways) =
            (node.moves + 1, step.blank, step.ways);
    }

    /// Moves the tile in one view, and finds its pattern's new entry. A move is vertical in just one
    /// view, and only there does it change a rank.
    #[inline(always)]
    pub fn slide<const VIEW: usize, const VERTICAL: bool>(
        &self,
        child: &mut Child<'a, P>,
    ) -> Result<()> {
        let [from, to] = child.cells[VIEW].map(|cell| usize::from(cell) % Packed::MAX_CELLS);
        let parts = &mut child.node.parts[VIEW];
        let owners = (1..P).map(|at| at * (usize::from(parts[at].cells) >> from & 1));
        let pattern = owners.sum::<usize>().min(P - 1);
        let (table, part) = (&self.tables[VIEW][pattern], &mut parts[pattern]);
        let Slide { after, places } = Class { cells: part.cells, blank: to }.slide(from, to);
        let rank = if VERTICAL { table.form.rotations.apply(part.rank, places) } else { part.rank };
        *part = Part { cells: after.cells, rank };
        let Entry { byte, bit } = table.entry(after, rank)?;
        (child.patterns[VIEW], child.bits[VIEW], child.bytes[VIEW]) = (pattern as u8, bit, byte);
        Ok(())
    }

    /// The node after one move, if `node` allows it.
    pub fn play(&self, node: &Node<P>, direction: Direction) -> Result<Option<Node<P>>> {
        if node.ways >> direction as usize & 1 == 0 {
            return Ok(None);
        }
        let mut child = Child::placeholder(*node);
        self.begin(node, direction as usize, &mut child);
        // A horizontal move is a vertical one that passes no tile.
        self.slide::<0, true>(&mut child)?;
        self.slide::<1, true>(&mut child)?;
        let [mut within, mut beyond] = [*node; 2];
        let (is_within, _) = child.settle(u8::MAX, &mut within, &mut beyond);
        Ok(Some(if is_within { within } else { beyond }))
    }
}

/// The tiles of `board` that `goal` has in `home`.
fn part(board: Packed, goal: Packed, home: Cells) -> Part {
    let mut places = [None; Packed::MAX_CELLS];
    members(home)
        .zip(0..)
        .for_each(|(cell, place)| places[usize::from(goal.tile(cell))] = Some(place));
    let (mut cells, mut order, mut len) = (0, Permutation::default(), 0);
    for cell in 0..board.shape.cells() {
        if let Some(place) = places[usize::from(board.tile(cell))] {
            (cells, order[len], len) = (cells | 1 << cell, place, len + 1);
        }
    }
    Part { cells, rank: rank::rank(&order[..len]) as u16 }
}

fn ways(shape: Shape, blank: usize) -> u8 {
    let open = Direction::ALL.into_iter().filter(|&way| shape.neighbour(blank, way).is_some());
    open.map(|way| 1 << way as usize).sum()
}

fn steps(shape: Shape, symmetries: [Symmetry; 2]) -> [[Step; 4]; Packed::MAX_CELLS] {
    // The inverse takes each cell of a view back to where it came from.
    let images = symmetries.map(|symmetry| symmetry.inverse().origins(symmetry.shape(shape)));
    let step = |blank: usize, direction: Direction| {
        let next = shape.neighbour(blank, direction)?;
        Some(Step {
            cells: images.map(|images| [images[next], images[blank]]),
            blank: next as u8,
            ways: ways(shape, next) & !(1 << direction.opposite() as usize),
        })
    };
    let mut steps = [[Step::default(); 4]; Packed::MAX_CELLS];
    for (blank, steps) in steps.iter_mut().enumerate().take(shape.cells()) {
        *steps = Direction::ALL.map(|direction| step(blank, direction).unwrap_or_default());
    }
    steps
}
