//! A search node: a board, with the value of each of its patterns.
//!
//! The patterns of a *view* partition the tiles, and each counts only the moves of its own tiles, so
//! their values add up to a lower bound (Korf and Felner 2002). The largest sum of any view is the
//! node's heuristic *estimate*.

use bytemuck::Zeroable;

use super::width::Width;
use crate::puzzle::{Board, Direction, Shape};
use crate::search::pattern::deepening::{PRIORITIES, SearchNode};

/// Plain bytes, so that the [kernel](super::kernel) can turn many nodes into columns. The first are
/// the cell of each tile, and the constants below say where the others are.
#[derive(Clone, Copy)]
pub(super) struct Node<W: Width>(pub W::Rows);

impl<W: Width> Node<W> {
    /// The [`Arrival`].
    pub const ARRIVAL: usize = W::CELLS;
    pub const MOVES: usize = Self::ARRIVAL + 1;
    pub const ESTIMATE: usize = Self::MOVES + 1;
    /// The value of each pattern, view by view.
    pub const VALUES: usize = Self::ESTIMATE + 1;
    /// The first moves that led here, four in each byte, up to the end of the node.
    pub const OPENING: usize = Self::VALUES + W::PATTERNS;
    pub const LEN: usize = size_of::<W::Rows>();

    /// The node for `board`, with no values yet.
    pub fn new(board: &Board) -> Self {
        let mut node = Self(W::Rows::zeroed());
        let len = board.shape().cells();
        node.bytes_mut()[..len].copy_from_slice(&board.places()[..len]);
        node.bytes_mut()[Self::ARRIVAL] = Arrival::at_root(board.blank()).0;
        node
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        bytemuck::bytes_of(&self.0)
    }

    #[inline(always)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::bytes_of_mut(&mut self.0)
    }

    /// The cell of each tile. Those beyond the board's are 0.
    #[inline(always)]
    pub fn cells(&self) -> &[u8] {
        &self.bytes()[..W::CELLS]
    }

    #[inline(always)]
    pub fn arrival(&self) -> Arrival {
        Arrival(self.bytes()[Self::ARRIVAL])
    }

    /// Makes a move, apart from the values. Returns the tile that moves.
    #[inline(always)]
    pub fn slide(&mut self, arrival: Arrival) -> usize {
        let tile = self.cells().iter().position(|&cell| cell == arrival.cell());
        let (tile, moves) = (tile.expect("the blank goes to a tile"), self.moves());
        let bytes = self.bytes_mut();
        bytes.swap(0, tile);
        (bytes[Self::ARRIVAL], bytes[Self::MOVES]) = (arrival.0, moves.wrapping_add(1));
        if let Some(byte) = bytes.get_mut(Self::OPENING + usize::from(moves / 4)) {
            *byte |= (arrival.direction() as u8) << (moves % 4 * 2);
        }
        tile
    }

    /// The first few moves that led here.
    pub fn opening(&self) -> impl Iterator<Item = Direction> {
        let four = |&byte: &u8| [0, 2, 4, 6].map(|at| Direction::ALL[usize::from(byte >> at & 3)]);
        self.bytes()[Self::OPENING..].iter().flat_map(four).take(self.moves().into())
    }
}

impl<W: Width> SearchNode for Node<W> {
    #[inline(always)]
    fn estimate(&self) -> u8 {
        self.bytes()[Self::ESTIMATE]
    }

    #[inline(always)]
    fn moves(&self) -> u8 {
        self.bytes()[Self::MOVES]
    }

    /// The sum of all views' sums.
    #[inline(always)]
    fn priority(&self) -> usize {
        let values = &self.bytes()[Self::VALUES..Self::OPENING];
        values.iter().copied().map(usize::from).sum::<usize>().min(PRIORITIES - 1)
    }

    fn restarted(mut self) -> Self {
        self.bytes_mut()[Self::MOVES] = 0;
        self.bytes_mut()[Self::OPENING..].fill(0);
        self
    }
}

/// How the blank came to its cell, which decides its next moves. It is `4 * cell + direction`, or a
/// number beyond those at the root of a search.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrival(pub u8);

impl Arrival {
    pub const COUNT: usize = 128;

    pub fn new(cell: usize, direction: Direction) -> Self {
        Self(4 * cell as u8 + direction as u8)
    }

    /// The move from `cell` in `direction`, which must stay on the board.
    #[inline(always)]
    pub fn after(shape: Shape, cell: u8, direction: Direction) -> Self {
        let cols = shape.cols() as isize;
        let change = [-cols, cols, -1, 1][direction as usize];
        Self::new(usize::from(cell).wrapping_add_signed(change), direction)
    }

    pub fn at_root(cell: usize) -> Self {
        Self((Self::COUNT - 1 - cell) as u8)
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    /// The blank's cell. This and [`Self::direction`] have no meaning at a root.
    #[inline(always)]
    pub fn cell(self) -> u8 {
        self.0 / 4
    }

    #[inline(always)]
    pub fn direction(self) -> Direction {
        Direction::ALL[self.number() % 4]
    }
}
