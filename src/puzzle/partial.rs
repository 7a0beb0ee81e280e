//! A goal that several boards match.
//!
//! Each tile has a *label*, and tiles with the same label are interchangeable. Equal tiles share one.
//! So do all the tiles that the goal does not name. A cell of the goal wants one label, or is *open*,
//! and then takes any tile or the blank.

use std::sync::Arc;

use super::{Board, MAX_CELLS, Shape, TileNames};

/// Some cells of a board: bit `i` stands for cell `i`.
pub(crate) type CellSet = u128;

/// The cells of a set, in ascending order.
#[inline]
pub(crate) fn cells_of(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// A goal in which some cells take any tile, or some tiles are equal. It comes in a
/// [`Target`](super::Target), and suits the starts that have the tiles of the one it was read with.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PartialGoal(Arc<Labelling>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Labelling {
    /// One of the boards that match.
    board: Board,
    open: CellSet,
    /// By tile. The blank has label 0, and the others are numbered in the order of the goal's cells.
    labels: [u8; MAX_CELLS],
    /// By label.
    groups: Vec<LabelGroup>,
    /// Whether the boards that match have both parities, so that every start reaches one.
    has_both_parities: bool,
}

/// The tiles with one label.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LabelGroup {
    pub tiles: u8,
    /// The cells that want this label. Any other tiles of the group end in open cells.
    pub homes: CellSet,
}

impl PartialGoal {
    /// The goal that has the tiles of `board` in all but the `open` cells.
    pub(crate) fn new(board: Board, open: CellSet, names: &TileNames) -> Self {
        let tiles = 1..board.cells().len() as u8;
        let (mut labels, mut groups) = ([0; MAX_CELLS], vec![LabelGroup { tiles: 1, homes: 0 }]);
        for (cell, &tile) in board.cells().iter().enumerate().filter(|(at, _)| open >> at & 1 == 0)
        {
            if tile > 0 && labels[usize::from(tile)] == 0 {
                let equal = tiles.clone().filter(|&other| names.name(other) == names.name(tile));
                let equal = equal.map(|other| labels[usize::from(other)] = groups.len() as u8);
                groups.push(LabelGroup { tiles: equal.count() as u8, homes: 0 });
            }
            groups[usize::from(labels[usize::from(tile)])].homes |= 1 << cell;
        }
        let unnamed = labels[1..board.cells().len()].iter_mut().filter(|label| **label == 0);
        let unnamed = unnamed.map(|label| *label = groups.len() as u8).count() as u8;
        groups.extend((unnamed > 0).then_some(LabelGroup { tiles: unnamed, homes: 0 }));

        let own = Labelling { board, open, labels, groups, has_both_parities: false };
        let has_both_parities = own.parity_swaps(&board).next().is_some();
        Self(Arc::new(Labelling { has_both_parities, ..own }))
    }

    #[inline]
    pub(crate) fn shape(&self) -> Shape {
        self.0.board.shape()
    }

    /// A board that matches, and the cells in which any other tile would do as well.
    #[inline]
    pub(crate) fn example(&self) -> (&Board, CellSet) {
        (&self.0.board, self.0.open)
    }

    #[inline]
    pub(crate) fn label(&self, tile: u8) -> usize {
        self.0.labels[usize::from(tile)].into()
    }

    /// By label.
    #[inline]
    pub(crate) fn groups(&self) -> &[LabelGroup] {
        &self.0.groups
    }

    pub(crate) fn matches(&self, board: &Board) -> bool {
        board.cells().iter().enumerate().all(|(cell, &tile)| self.0.accepts(cell, tile))
    }

    #[inline]
    pub(crate) fn is_reachable_from(&self, start: &Board) -> bool {
        self.0.has_both_parities || start.reaches(&self.0.board)
    }

    /// The number of boards that match, or `u64::MAX` if there are more.
    pub(crate) fn match_count(&self) -> u64 {
        let orders = |all: u32, taken: u32| (all - taken + 1..=all).map(u64::from);
        let named =
            self.groups().iter().flat_map(|own| orders(own.tiles.into(), own.homes.count_ones()));
        let open = self.0.open.count_ones();
        named.chain(orders(open, open)).fold(1, u64::saturating_mul)
    }

    /// Every board that matches.
    pub(crate) fn all_matches(&self) -> Vec<Board> {
        // The open cells come last, so that they take what is left.
        let all: CellSet = (1 << self.shape().cells()) - 1;
        let cells = Vec::from_iter(cells_of(all & !self.0.open).chain(cells_of(self.0.open)));
        let mut found = Vec::new();
        self.0.fill(&cells, all, &mut [0; MAX_CELLS], &mut found);
        found
    }

    /// A board that matches, whose tiles are near their cells in `start`. If `start` can reach any
    /// board that matches, it can reach this one.
    pub(crate) fn near_match(&self, start: &Board) -> Board {
        let (shape, places) = (self.shape(), start.places());
        let cost = |tile: u8, cell| {
            shape.steps_between(places[usize::from(tile)].into(), cell).pow(2) as i32
        };
        let change = |board: &Board, &(a, b): &(usize, usize)| {
            let (first, second) = (board.cells()[a], board.cells()[b]);
            cost(first, b) + cost(second, a) - cost(first, a) - cost(second, b)
        };
        let mut board = self.0.board;
        loop {
            let before = board;
            for swap in cell_pairs(shape) {
                if self.0.allows_swap(&board, swap) && change(&board, &swap) < 0 {
                    board = swapped(&board, swap);
                }
            }
            if board == before {
                break;
            }
        }
        let cheapest = self.0.parity_swaps(&board).min_by_key(|swap| change(&board, swap));
        cheapest.filter(|_| !start.reaches(&board)).map_or(board, |swap| swapped(&board, swap))
    }
}

impl Labelling {
    fn accepts(&self, cell: usize, tile: u8) -> bool {
        let label = self.labels[usize::from(tile)];
        (self.open | self.groups[usize::from(label)].homes) >> cell & 1 == 1
    }

    fn allows_swap(&self, board: &Board, (a, b): (usize, usize)) -> bool {
        self.accepts(a, board.cells()[b]) && self.accepts(b, board.cells()[a])
    }

    /// The pairs of cells whose exchange keeps `board` matching, and gives it the other parity. That
    /// is so for any two tiles, and for the blank if it goes an even number of steps.
    fn parity_swaps(&self, board: &Board) -> impl Iterator<Item = (usize, usize)> {
        cell_pairs(board.shape()).filter(move |&(a, b)| {
            let moves_blank = [a, b].contains(&board.blank());
            self.allows_swap(board, (a, b))
                && (!moves_blank || board.shape().steps_between(a, b).is_multiple_of(2))
        })
    }

    /// Adds every way to put the `unused` tiles in these `cells` to `found`.
    fn fill(
        &self,
        cells: &[usize],
        unused: CellSet,
        tiles: &mut [u8; MAX_CELLS],
        found: &mut Vec<Board>,
    ) {
        let [cell, rest @ ..] = cells else {
            return found.push(Board::from_fn(self.board.shape(), |cell| tiles[cell]));
        };
        for tile in cells_of(unused).filter(|&tile| self.accepts(*cell, tile as u8)) {
            tiles[*cell] = tile as u8;
            self.fill(rest, unused & !(1 << tile), tiles, found);
        }
    }
}

fn cell_pairs(shape: Shape) -> impl Iterator<Item = (usize, usize)> {
    (0..shape.cells()).flat_map(|b| (0..b).map(move |a| (a, b)))
}

fn swapped(board: &Board, (a, b): (usize, usize)) -> Board {
    let mut cells = *board.padded_cells::<MAX_CELLS>();
    cells.swap(a, b);
    Board::from_fn(board.shape(), |cell| cells[cell])
}
