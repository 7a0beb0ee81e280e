//! How far from solved a board looks to the beam. It is no bound, and is 0 only at the goal.
//!
//! The weights were fitted by an evolution strategy to random boards of 6x6 and 9x9.

use crate::puzzle::{Direction, MAX_CELLS, Shape};
use crate::search::estimate::conflict_change;
use crate::search::grid::{Axis, Grid, Place};

/// For each linear conflict.
const CONFLICT: i32 = 124;
/// For each step by which the ways home of two neighbours differ. Tiles that travel together are
/// cheap to move, and without this a beam strands single tiles among solved ones.
const STRAIN: u8 = 5;

/// In a *spread* place a row counts this much, so that a difference tells both coordinates.
const ROW: i32 = 32;
/// The blank's spread place, whose differences from all others are out of the tiles' range.
const FAR: i32 = 32 * ROW;

/// A tile on its way into the blank, which goes in `direction`.
#[derive(Clone, Copy)]
pub(super) struct Slide {
    pub direction: Direction,
    pub from: usize,
    pub to: usize,
    /// The tile that it comes to touch, beyond the blank.
    pub meets: Place,
}

/// It takes a board as its tiles and one [`Place::NOWHERE`], which stands for all that is outside.
pub(super) struct Scorer {
    shape: Shape,
    places: [Place; MAX_CELLS],
    /// By cell and direction.
    neighbours: [[u8; 4]; MAX_CELLS],
    /// By tile and cell.
    costs: Vec<[i16; MAX_CELLS]>,
    spread: [i16; 256],
    /// By the difference of two ways home, spread.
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

    /// The next cell, or the one for all that is outside.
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

    /// Between `tile` and `other`, its neighbour in `direction`.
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

/// The last step costs little and far ones much, so that tiles arrive together and none is in the
/// way early. Outer places weigh more, since the blank comes by them seldom.
fn cost(shape: Shape, tile: Place, place: Place) -> i16 {
    let [rows, cols] = Axis::BOTH.map(|axis| tile.on(axis).abs_diff(place.on(axis)));
    let steps = rows + cols;
    let way =
        (160 * steps).saturating_sub(150) + 7 * steps * steps + 25 * (rows * rows + cols * cols);
    (way * (2 * remoteness(shape, tile) + remoteness(shape, place)) / 1500) as i16
}

/// In hundredths: from 35 in the middle to 215 in a corner.
fn remoteness(shape: Shape, place: Place) -> usize {
    let sides = [(place.row(), shape.rows() - 1), (place.col(), shape.cols() - 1)];
    let off_centre: usize = sides.iter().map(|&(at, last)| last.abs_diff(2 * at)).sum();
    let edges = sides.iter().filter(|&&(at, last)| at == 0 || at == last).count();
    35 + 80 * off_centre / (shape.rows() + shape.cols() - 2) + 50 * edges
}
