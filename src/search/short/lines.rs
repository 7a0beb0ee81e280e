//! The way that always ends, as people do it: finish an outer row or column, and never touch it
//! again.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use crate::puzzle::{Direction, Shape};
use crate::search::grid::{Grid, Place};

/// Finishes one line, adds its moves to `steps`, and gives the rest of the board. A 2x2 board is
/// finished whole.
pub(super) fn finish_one(mut grid: Grid, steps: &mut Vec<Direction>) -> Grid {
    let Some((corner, rest)) = part_to_keep(&grid) else {
        let tiles: Vec<_> = grid.placed().map(|(tile, _)| tile).collect();
        bring_home(&mut grid, &tiles, &[], steps);
        return grid;
    };
    let is_kept = |place: &Place| {
        (corner.row()..corner.row() + rest.rows()).contains(&place.row())
            && (corner.col()..corner.col() + rest.cols()).contains(&place.col())
    };
    let line: Vec<_> = Place::all(grid.shape).filter(|place| !is_kept(place)).collect();
    let last_two = line.len() - 2;
    for done in 0..=last_two {
        bring_home(&mut grid, &line[done..=done], &line[..done], steps);
    }
    // The last tile cannot get in unless the one before it gives way.
    bring_home(&mut grid, &line[last_two..], &line[..last_two], steps);
    grid.part(corner, rest)
}

/// The corner and the shape of the board without a shortest outer line, far from the blank's home.
fn part_to_keep(grid: &Grid) -> Option<(Place, Shape)> {
    let (rows, cols, home) = (grid.shape.rows(), grid.shape.cols(), grid.blank_home);
    let (corner, shape) = match rows >= cols {
        true => (Place::new(usize::from(2 * home.row() >= rows), 0), Shape::new(rows - 1, cols)),
        false => (Place::new(0, usize::from(2 * home.col() >= cols)), Shape::new(rows, cols - 1)),
    };
    Some((corner, shape.ok()?))
}

/// The places of the blank and of up to three tiles.
type Spots = [Place; 4];

/// Takes `tiles` home around those that are `done`, by a greedy search that sees no other tile.
fn bring_home(grid: &mut Grid, tiles: &[Place], done: &[Place], steps: &mut Vec<Direction>) {
    let mut first = [grid.blank, Place::NOWHERE, Place::NOWHERE, Place::NOWHERE];
    for (tile, place) in grid.placed() {
        if let Some(at) = tiles.iter().position(|&own| own == tile) {
            first[1 + at] = place;
        }
    }
    let mut came_by = HashMap::from([(first, None)]);
    let mut open = BinaryHeap::from([Reverse((0, 0, first))]);
    let mut locations = loop {
        let Reverse((_, moves, locations)) = open.pop().expect("a solvable board has a way");
        if locations[1..=tiles.len()] == *tiles {
            break locations;
        }
        for direction in Direction::ALL {
            let next =
                after(grid.shape, locations, direction).filter(|next| !done.contains(&next[0]));
            if let Some(next) = next
                && let Entry::Vacant(entry) = came_by.entry(next)
            {
                entry.insert(Some(direction));
                open.push(Reverse((moves + guess(next, tiles), moves + 1, next)));
            }
        }
    };
    let known = steps.len();
    while let Some(direction) = came_by[&locations] {
        steps.push(direction);
        locations =
            after(grid.shape, locations, direction.opposite()).expect("a move can be undone");
    }
    steps[known..].reverse();
    grid.play(&steps[known..]);
}

fn after(shape: Shape, locations: Spots, direction: Direction) -> Option<Spots> {
    let (blank, from) = (locations[0], locations[0].step(shape, direction)?);
    let mut next = locations.map(|place| if place == from { blank } else { place });
    next[0] = from;
    Some(next)
}

/// A tile's step takes up to five moves, once the blank has come to it.
fn guess(locations: Spots, tiles: &[Place]) -> u32 {
    let astray = locations[1..].iter().zip(tiles).filter(|(place, home)| place != home);
    astray.map(|(place, &home)| 5 * place.steps_to(home) + place.steps_to(locations[0])).sum()
}
