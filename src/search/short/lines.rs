//! Solves a board as people do: finish an outer row or column, and never touch it again. The
//! solutions are long, but this always succeeds.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};

use crate::puzzle::{CellSet, Direction, Shape};
use crate::search::grid::{Grid, Place};

/// Solves one outer line, appends the moves to `steps`, and returns the rest of the board. A 2x2
/// board is solved completely.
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
    // Placing the last tile displaces the one before it, so solve those two together.
    bring_home(&mut grid, &line[last_two..], &line[..last_two], steps);
    grid.part(corner, rest)
}

/// Places the tiles that belong outside the `open` cells, in reading order, and ignores the others.
/// It stops early if they wall each other in.
pub(super) fn place_named(mut grid: Grid, open: CellSet, steps: &mut Vec<Direction>) {
    let is_named =
        |&place: &Place| open >> place.cell(grid.shape) & 1 == 0 && place != grid.blank_home;
    let named = Vec::from_iter(Place::all(grid.shape).filter(is_named));
    for at in 0..named.len() {
        // A tile may have to displace the one before it, as at the end of a row.
        let mut place_from =
            |first| try_bring_home(&mut grid, &named[first..=at], &named[..first], steps);
        if place_from(at).or_else(|| place_from(at.checked_sub(1)?)).is_none() {
            return;
        }
    }
}

/// The corner and shape of what remains after removing a shortest outer line, on the side away from
/// the blank's home. Returns `None` for a 2x2 board.
fn part_to_keep(grid: &Grid) -> Option<(Place, Shape)> {
    let (rows, cols, home) = (grid.shape.rows(), grid.shape.cols(), grid.blank_home);
    let (corner, shape) = if rows >= cols {
        (Place::new(usize::from(2 * home.row() >= rows), 0), Shape::new(rows - 1, cols))
    } else {
        (Place::new(0, usize::from(2 * home.col() >= cols)), Shape::new(rows, cols - 1))
    };
    Some((corner, shape.ok()?))
}

/// The places of the blank and of up to three tiles.
type TrackedPlaces = [Place; 4];

fn bring_home(grid: &mut Grid, tiles: &[Place], done: &[Place], steps: &mut Vec<Direction>) {
    try_bring_home(grid, tiles, done, steps).expect("a solvable board has a way");
}

/// Moves `tiles` home without disturbing those in `done`, if that is possible. The greedy search
/// ignores all other tiles.
fn try_bring_home(
    grid: &mut Grid,
    tiles: &[Place],
    done: &[Place],
    steps: &mut Vec<Direction>,
) -> Option<()> {
    let mut first = [grid.blank, Place::NOWHERE, Place::NOWHERE, Place::NOWHERE];
    for (tile, place) in grid.placed() {
        if let Some(at) = tiles.iter().position(|&own| own == tile) {
            first[1 + at] = place;
        }
    }
    let mut came_by = HashMap::from([(first, None)]);
    let mut open = BinaryHeap::from([Reverse((0, 0, first))]);
    let mut places = loop {
        let Reverse((_, moves, places)) = open.pop()?;
        if places[1..=tiles.len()] == *tiles {
            break places;
        }
        for direction in Direction::ALL {
            let next = after(grid.shape, places, direction).filter(|next| !done.contains(&next[0]));
            if let Some(next) = next
                && let Entry::Vacant(entry) = came_by.entry(next)
            {
                entry.insert(Some(direction));
                open.push(Reverse((moves + estimate(next, tiles), moves + 1, next)));
            }
        }
    };
    let known = steps.len();
    while let Some(direction) = came_by[&places] {
        steps.push(direction);
        places = after(grid.shape, places, direction.opposite()).expect("a move can be undone");
    }
    steps[known..].reverse();
    grid.play(&steps[known..]);
    Some(())
}

fn after(shape: Shape, places: TrackedPlaces, direction: Direction) -> Option<TrackedPlaces> {
    let (blank, from) = (places[0], places[0].step(shape, direction)?);
    let mut next = places.map(|place| if place == from { blank } else { place });
    next[0] = from;
    Some(next)
}

/// Estimates the moves left: the blank must reach each tile, and then each step takes up to five.
fn estimate(places: TrackedPlaces, tiles: &[Place]) -> u32 {
    let misplaced = places[1..].iter().zip(tiles).filter(|(place, home)| place != home);
    misplaced.map(|(place, &home)| 5 * place.steps_to(home) + place.steps_to(places[0])).sum()
}
