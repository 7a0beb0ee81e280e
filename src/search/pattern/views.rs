//! From a board to its node, and from a node to the next.

use super::classes::{Cells, Class, members};
use super::node::{Node, Part, Tally, Trail};
use super::table::{Descent, Entry, Table};
use crate::error::Result;
use crate::puzzle::rank::{self, Permutation};
use crate::puzzle::{Board, Direction, Packed, Shape, Symmetry};
use crate::sys::cpu::with_best_instructions;

/// A move of a tile, as one view sees it.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct Step {
    /// The cell that the tile leaves.
    from: u16,
    /// That cell, and the one that it goes to.
    both: Cells,
    /// The other cells that come before each of those.
    earlier: [Cells; 2],
}

/// What a move leaves to be read from one view's table.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a> {
    pub byte: &'a u8,
    bit: u32,
    /// Of the pattern whose tile moved.
    unit: u32,
}

/// A node whose move is under way: its tallies wait for their entries to come from memory.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Child<'a, const P: usize> {
    pub node: Node<P>,
    pub pending: [Pending<'a>; 2],
}

impl<const P: usize> Child<'_, P> {
    pub fn placeholder(node: Node<P>) -> Self {
        Self { node, pending: [Pending { byte: &0, bit: 0, unit: 0 }; 2] }
    }

    /// Reads the entries.
    #[inline(always)]
    pub fn tallies(&self) -> [Tally; 2] {
        std::array::from_fn(|view| {
            let Pending { byte, bit, unit } = self.pending[view];
            self.node.tallies[view].after(unit, u32::from(*byte) >> bit)
        })
    }
}

/// The tables for one goal, and how each view sees the board.
pub(super) struct Views<'a, const P: usize> {
    goal: Packed,
    symmetries: [Symmetry; 2],
    tables: [[Table<'a>; P]; 2],
    /// By a move's [number](super::node::Options): its step in each view, and the blank's state after it.
    steps: [[Step; MOVES]; 2],
    states: [u8; MOVES],
}

const MOVES: usize = 4 * Packed::MAX_CELLS;

impl<'a, const P: usize> Views<'a, P> {
    /// `tables` gives those of a shape, for a goal whose blank is in a cell of its bottom left quarter.
    pub fn new(
        goal: &Board,
        tables: impl Fn(Shape, usize) -> Result<[Table<'a>; P]>,
    ) -> Result<Self> {
        let goal = Packed::of(goal);
        let symmetries = [false, true].map(|transpose| {
            let turned = Symmetry { transpose, ..Symmetry::default() }.packed(goal);
            let (rows, cols) = (turned.shape.rows(), turned.shape.cols());
            let (row, col) = (turned.blank() / cols, turned.blank() % cols);
            Symmetry { transpose, flip_rows: row < rows / 2, flip_cols: col >= cols.div_ceil(2) }
        });
        let [first, second] = symmetries.map(|symmetry| symmetry.packed(goal));
        let tables = [tables(first.shape, first.blank())?, tables(second.shape, second.blank())?];
        let (steps, states) = ([[Step::default(); MOVES]; 2], [0; MOVES]);
        let mut views = Self { goal, symmetries, tables, steps, states };
        for blank in 0..goal.shape.cells() {
            Direction::ALL.into_iter().for_each(|direction| views.add_move(blank, direction));
        }
        Ok(views)
    }

    fn add_move(&mut self, blank: usize, direction: Direction) {
        let (shape, number) = (self.goal.shape, 4 * blank + direction as usize);
        let Some(next) = shape.neighbour(blank, direction) else { return };
        self.states[number] =
            Trail::state_of(next, ways(shape, next) & !(1 << direction.opposite() as usize));
        for (steps, symmetry) in self.steps.iter_mut().zip(self.symmetries) {
            // Where the inverse takes a cell from is where the symmetry takes it to.
            let images = symmetry.inverse().origins(symmetry.shape(shape));
            let [from, to]: [Cells; 2] = [next, blank].map(|cell| 1 << images[cell]);
            steps[number] = Step {
                from: images[next].into(),
                both: from | to,
                earlier: [from - 1, (to - 1) & !from],
            };
        }
    }

    /// The node that a search from `start` begins with.
    pub fn root(&self, start: &Board) -> Result<Node<P>> {
        let (mut parts, mut descents) = ([[Part::default(); P]; 2], Vec::with_capacity(2 * P));
        for (view, symmetry) in self.symmetries.into_iter().enumerate() {
            let [start, goal] = [Packed::of(start), self.goal].map(|board| symmetry.packed(board));
            for (own, table) in parts[view].iter_mut().zip(&self.tables[view]) {
                *own = part(start, goal, table.home.cells);
                descents.push(Descent::new(
                    table,
                    Class { cells: own.cells(), blank: start.blank() },
                    own.rank(),
                )?);
            }
        }
        with_best_instructions(
            #[inline(always)]
            || Descent::finish(&mut descents),
        )?;
        let tallies =
            [0, P].map(|first| Tally::new(descents[first..][..P].iter().map(|walk| walk.steps)));
        let trail = Trail::new(Trail::state_of(start.blank(), ways(start.shape(), start.blank())));
        Ok(Node { parts, tallies, trail })
    }

    /// Moves the blank of `node`. The tile is still to be [moved](Self::slide) in each view.
    #[inline(always)]
    pub fn begin(&self, node: &Node<P>, number: u8, child: &mut Child<'a, P>) {
        let number = usize::from(number) % MOVES;
        child.node = *node;
        child.node.trail = node.trail.after(number % 4, self.states[number]);
    }

    /// Moves the tile in one view, and finds its pattern's new entry. A move is vertical in just one
    /// view, and only there does it change a rank.
    #[inline(always)]
    pub fn slide<const VIEW: usize, const VERTICAL: bool>(
        &self,
        number: u8,
        child: &mut Child<'a, P>,
    ) -> Result<()> {
        let (step, parts) =
            (&self.steps[VIEW][usize::from(number) % MOVES], &mut child.node.parts[VIEW]);
        let from = usize::from(step.from) % Packed::MAX_CELLS;
        let owners = (1..P).map(|at| at * (usize::from(parts[at].cells()) >> from & 1));
        let pattern = owners.sum::<usize>().min(P - 1);
        let (table, cells, mut rank) =
            (&self.tables[VIEW][pattern], parts[pattern].cells(), parts[pattern].rank());
        if VERTICAL {
            let [before, after] =
                step.earlier.map(|earlier| (cells & earlier).count_ones() as usize);
            rank = table.form.rotations.apply(rank, (before, after));
        }
        let after = Class { cells: cells ^ step.both, blank: from };
        parts[pattern] = Part::new(after.cells, rank);
        let Entry { byte, bit } = table.entry(after, rank)?;
        child.pending[VIEW] = Pending { byte, bit, unit: Tally::unit(pattern) };
        Ok(())
    }

    /// The node after one move, if `node` allows it.
    pub fn play(&self, node: &Node<P>, direction: Direction) -> Result<Option<Node<P>>> {
        if node.trail.state() >> direction as usize & 1 == 0 {
            return Ok(None);
        }
        let (number, mut child) =
            (4 * node.trail.blank() as u8 + direction as u8, Child::placeholder(*node));
        self.begin(node, number, &mut child);
        // A horizontal move is a vertical one that passes no tile.
        self.slide::<0, true>(number, &mut child)?;
        self.slide::<1, true>(number, &mut child)?;
        Ok(Some(Node { tallies: child.tallies(), ..child.node }))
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
    Part::new(cells, rank::rank(&order[..len]) as u16)
}

/// A bit for each direction that the blank can go from a cell.
fn ways(shape: Shape, blank: usize) -> u8 {
    let open = Direction::ALL.into_iter().filter(|&way| shape.neighbour(blank, way).is_some());
    open.map(|way| 1 << way as usize).sum()
}
