//! Builds the root node for a board, and the child of a node after a move.

use super::classes::{CellSet, Class, members};
use super::database::{Descent, EntryRef, PatternDb};
use super::node::{BlankPath, Node, PatternValues, Placement};
use crate::error::Result;
use crate::puzzle::rank::{self, Permutation};
use crate::puzzle::{Board, Direction, Packed, Shape, Symmetry};
use crate::sys::cpu::with_best_instructions;

/// A tile's move, in the coordinates of one view.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
struct TileMove {
    /// The cell that the tile leaves.
    from: u16,
    /// That cell, and the one that it goes to.
    both: CellSet,
    /// The other cells that come before each of those.
    earlier: [CellSet; 2],
}

/// A database entry that a child has yet to read, in one view.
#[derive(Clone, Copy)]
pub(super) struct Pending<'a> {
    pub byte: &'a u8,
    bit: u32,
    /// The [`PatternValues::unit`] of the pattern whose tile moved.
    unit: u32,
}

/// A node after a move, whose values are not updated until its entries arrive from memory.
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

    /// Reads the pending entries, and returns the updated values for both views.
    #[inline(always)]
    pub fn values(&self) -> [PatternValues; 2] {
        std::array::from_fn(|view| {
            let Pending { byte, bit, unit } = self.pending[view];
            self.node.values[view].after(unit, u32::from(*byte) >> bit)
        })
    }
}

/// The databases for one goal, and the symmetry that maps a board into each of the two views.
pub(super) struct Views<'a, const P: usize> {
    goal: Packed,
    symmetries: [Symmetry; 2],
    tables: [[PatternDb<'a>; P]; 2],
    /// By [move number](super::node::AxisMoves): the tile's move in each view.
    steps: [[TileMove; MOVES]; 2],
    /// By move number: the blank's state after the move.
    states: [u8; MOVES],
}

const MOVES: usize = 4 * Packed::MAX_CELLS;

impl<'a, const P: usize> Views<'a, P> {
    /// `tables` returns the databases for a shape and the goal's blank cell. Both views are
    /// mirrored so that this cell is in the bottom left quarter.
    pub fn new(
        goal: &Board,
        tables: impl Fn(Shape, usize) -> Result<[PatternDb<'a>; P]>,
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
        let (steps, states) = ([[TileMove::default(); MOVES]; 2], [0; MOVES]);
        let mut views = Self { goal, symmetries, tables, steps, states };
        for blank in 0..goal.shape.cells() {
            Direction::ALL.into_iter().for_each(|direction| views.add_move(blank, direction));
        }
        Ok(views)
    }

    fn add_move(&mut self, blank: usize, direction: Direction) {
        let shape = self.goal.shape;
        let number = 4 * blank + direction as usize;
        let Some(next) = shape.neighbour(blank, direction) else { return };
        self.states[number] =
            BlankPath::state_of(next, ways(shape, next) & !(1 << direction.opposite() as usize));
        for (steps, symmetry) in self.steps.iter_mut().zip(self.symmetries) {
            // The origins of the inverse symmetry are the images of the symmetry itself.
            let images = symmetry.inverse().origins(symmetry.shape(shape));
            let [from, to]: [CellSet; 2] = [next, blank].map(|cell| 1 << images[cell]);
            steps[number] = TileMove {
                from: images[next].into(),
                both: from | to,
                earlier: [from - 1, (to - 1) & !from],
            };
        }
    }

    /// The node that a search from `start` begins with.
    pub fn root(&self, start: &Board) -> Result<Node<P>> {
        let mut placements = [[Placement::default(); P]; 2];
        let mut descents = Vec::with_capacity(2 * P);
        for (view, symmetry) in self.symmetries.into_iter().enumerate() {
            let [start, goal] = [Packed::of(start), self.goal].map(|board| symmetry.packed(board));
            for (own, table) in placements[view].iter_mut().zip(&self.tables[view]) {
                *own = placement(start, goal, table.home.cells);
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
        let values = [0, P]
            .map(|first| PatternValues::new(descents[first..][..P].iter().map(|walk| walk.steps)));
        let path =
            BlankPath::new(BlankPath::state_of(start.blank(), ways(start.shape(), start.blank())));
        Ok(Node { placements, values, path })
    }

    /// Starts a move by updating the blank. Call [`Self::slide`] for each view to move the tile.
    #[inline(always)]
    pub fn begin(&self, node: &Node<P>, number: u8, child: &mut Child<'a, P>) {
        let number = usize::from(number) % MOVES;
        child.node = *node;
        child.node.path = node.path.after(number % 4, self.states[number]);
    }

    /// Moves the tile in one view, and finds its pattern's new entry. A move is vertical in only
    /// one view, and only there does it change a rank.
    #[inline(always)]
    pub fn slide<const VIEW: usize, const VERTICAL: bool>(
        &self,
        number: u8,
        child: &mut Child<'a, P>,
    ) -> Result<()> {
        let step = &self.steps[VIEW][usize::from(number) % MOVES];
        let placements = &mut child.node.placements[VIEW];
        let from = usize::from(step.from) % Packed::MAX_CELLS;
        let owners = (1..P).map(|at| at * (usize::from(placements[at].cells()) >> from & 1));
        let pattern = owners.sum::<usize>().min(P - 1);
        let table = &self.tables[VIEW][pattern];
        let cells = placements[pattern].cells();
        let mut rank = placements[pattern].rank();
        if VERTICAL {
            let [before, after] =
                step.earlier.map(|earlier| (cells & earlier).count_ones() as usize);
            rank = table.layout.rotations.apply(rank, (before, after));
        }
        let after = Class { cells: cells ^ step.both, blank: from };
        placements[pattern] = Placement::new(after.cells, rank);
        let EntryRef { byte, bit } = table.entry(after, rank)?;
        child.pending[VIEW] = Pending { byte, bit, unit: PatternValues::unit(pattern) };
        Ok(())
    }

    /// The node after one move, if `node` allows it.
    pub fn play(&self, node: &Node<P>, direction: Direction) -> Result<Option<Node<P>>> {
        if node.path.state() >> direction as usize & 1 == 0 {
            return Ok(None);
        }
        let number = 4 * node.path.blank() as u8 + direction as u8;
        let mut child = Child::placeholder(*node);
        self.begin(node, number, &mut child);
        // The vertical code also handles a horizontal move, in which the tile passes no other.
        self.slide::<0, true>(number, &mut child)?;
        self.slide::<1, true>(number, &mut child)?;
        Ok(Some(Node { values: child.values(), ..child.node }))
    }
}

/// The placement on `board` of the tiles that `goal` has in the cells of `home`.
fn placement(board: Packed, goal: Packed, home: CellSet) -> Placement {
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
    Placement::new(cells, rank::rank(&order[..len]) as u16)
}

/// A bit for each direction that the blank can go from a cell.
fn ways(shape: Shape, blank: usize) -> u8 {
    let open = Direction::ALL.into_iter().filter(|&way| shape.neighbour(blank, way).is_some());
    open.map(|way| 1 << way as usize).sum()
}
