//! The beam's heuristic: lower is better, and only the goal scores 0. It is not a lower bound.
//!
//! The weights were fitted by an evolution strategy to random boards of 6x6 and 9x9.

use crate::puzzle::{Direction, MAX_CELLS, Shape};
use crate::search::estimate::conflict_change;
use crate::search::grid::{Axis, Grid, Place};

/// The penalty for each linear conflict.
const CONFLICT: i32 = 124;
/// The penalty for *strain*: each step by which two adjacent tiles' offsets from home differ. Tiles
/// that travel together are cheap to move, and without this penalty a beam leaves single tiles
/// stranded among solved ones.
const STRAIN: u8 = 5;

/// A *spread* place is `ROW * row + col`. The difference of two determines both coordinates.
const ROW: i32 = 32;
/// The blank's spread place. It is so far from every tile's that the blank has no strain.
const FAR: i32 = 32 * ROW;

/// A tile on its way into the blank, which goes in `direction`.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub direction: Direction,
    pub from: usize,
    pub to: usize,
    /// The tile on the far side of the blank, which the moved tile ends up next to.
    pub meets: Place,
}

/// Scores boards. A board is given as its tiles followed by one [`Place::NOWHERE`], which stands
/// for every cell beyond the edge.
pub(super) struct Scorer {
    shape: Shape,
    places: [Place; MAX_CELLS],
    /// By cell and direction.
    neighbours: [[u8; 4]; MAX_CELLS],
    /// By tile and cell.
    costs: Vec<[i16; MAX_CELLS]>,
    spread: [i16; 256],
    /// The strain penalty, by the spread difference between two tiles' offsets from home.
    strains: [u8; 2 * FAR as usize],
}

impl Scorer {
    pub fn new(shape: Shape) -> Self {
        let mut scorer = Self {
            shape,
            places: std::array::from_fn(|cell| Place::of(shape, cell % shape.cells())),
            neighbours: std::array::from_fn(|cell| {
                Direction::ALL.map(|way| shape.neighbour(cell, way).unwrap_or(shape.cells()) as u8)
            }),
            costs: vec![[0; MAX_CELLS]; 256],
            spread: [FAR as i16; 256],
            strains: [0; 2 * FAR as usize],
        };
        for tile in Place::all(shape) {
            scorer.costs[tile.index()] = scorer.places.map(|place| cost(shape, tile, place));
            scorer.spread[tile.index()] = (ROW * tile.row() as i32 + tile.col() as i32) as i16;
        }
        for (rows, cols) in
            (-10..=10i32).flat_map(|rows| (-10..=10i32).map(move |cols| (rows, cols)))
        {
            scorer.strains[slot(ROW * rows + cols)] = STRAIN * (rows.abs() + cols.abs()) as u8;
        }
        scorer
    }

    /// The adjacent cell or, at an edge, the extra cell after the board's last.
    #[inline]
    pub fn neighbour(&self, cell: usize, direction: Direction) -> usize {
        self.neighbours[cell][direction as usize].into()
    }

    pub fn score(&self, grid: &Grid, tiles: &[Place]) -> i32 {
        let own = |(tile, place): (Place, Place)| {
            let cell = place.cell(self.shape);
            let strain = |way| self.strain(tile, way, tiles[self.neighbour(cell, way)]);
            i32::from(self.costs[tile.index()][cell])
                + strain(Direction::Down)
                + strain(Direction::Right)
        };
        grid.placed().map(own).sum::<i32>() + CONFLICT * grid.conflicts() as i32
    }

    /// What a slide adds to the score. `tiles` need not show the earlier slides of the same push.
    #[inline(always)]
    pub fn change(&self, tiles: &[Place], slide: Slide) -> i32 {
        let Slide { direction, from, to, meets } = slide;
        let (tile, axis) = (tiles[from], Axis::of(direction));
        let strain = |cell, way| self.strain(tile, way, tiles[self.neighbour(cell, way)]);
        let along = self.strain(tile, direction.opposite(), meets) - strain(from, direction);
        let [left, right] = axis.other().ways();
        let beside =
            strain(to, left) + strain(to, right) - strain(from, left) - strain(from, right);
        let places = [tile, self.places[from], self.places[to]];
        let conflicts = conflict_change(self.shape, tiles, axis, places);
        let costs = &self.costs[tile.index()];
        i32::from(costs[to] - costs[from]) + along + beside + CONFLICT * conflicts
    }

    /// The strain penalty between `tile` and `other`, its neighbour in `direction`.
    #[inline(always)]
    fn strain(&self, tile: Place, direction: Direction, other: Place) -> i32 {
        let homes_apart = i32::from(self.spread[other.index()] - self.spread[tile.index()]);
        self.strains[slot(homes_apart - [-ROW, ROW, -1, 1][direction as usize])].into()
    }
}

#[inline(always)]
fn slot(difference: i32) -> usize {
    (difference & (2 * FAR - 1)) as usize
}

/// The cost of `tile` being at `place`. It grows faster than the distance, so that tiles arrive
/// together and none blocks the others early. Outer places weigh more, because the blank rarely
/// passes them.
fn cost(shape: Shape, tile: Place, place: Place) -> i16 {
    let [rows, cols] = Axis::BOTH.map(|axis| tile.on(axis).abs_diff(place.on(axis)));
    let steps = rows + cols;
    let way =
        (160 * steps).saturating_sub(150) + 7 * steps * steps + 25 * (rows * rows + cols * cols);
    (way * (2 * remoteness(shape, tile) + remoteness(shape, place)) / 1500) as i16
}

/// How far `place` is from the centre, as a percentage: 35 in the middle and 215 in a corner.
fn remoteness(shape: Shape, place: Place) -> usize {
    let sides = [(place.row(), shape.rows() - 1), (place.col(), shape.cols() - 1)];
    let off_centre: usize = sides.iter().map(|&(at, last)| last.abs_diff(2 * at)).sum();
    let edges = sides.iter().filter(|&&(at, last)| at == 0 || at == last).count();
    35 + 80 * off_centre / (shape.rows() + shape.cols() - 2) + 50 * edges
}
