//! A* search that uses no table, as an independent check of the other methods.

use std::array::from_fn;

use super::estimate::{manhattan, manhattan_change};
use super::grid::{Axis, Place};
use crate::error::{Error, ErrorKind, Result};
use crate::puzzle::rank::{self, FACTORIAL, MAX_LEN, Permutation};
use crate::puzzle::{Board, Direction, Packed, Shape};
use crate::sys::memory;

const MEMORY_LIMIT: usize = 256 << 20;

/// The fewest single-tile moves from `start` to `goal`, or `None` if the goal cannot be reached. It
/// uses A* with the Manhattan heuristic.
///
/// A search that would need more than 256 MiB stops with [`ErrorKind::Limit`].
pub fn astar(start: &Board, goal: &Board) -> Result<Option<u8>> {
    search(start, goal, MEMORY_LIMIT)
}

/// A board with four bits for each cell.
#[derive(Clone, Copy)]
struct AstarNode {
    cells: u64,
    blank: u8,
    /// The blank's cell one move ago: there is no point in going back.
    previous: u8,
    moves: u8,
}

impl AstarNode {
    fn tile(self, cell: usize) -> usize {
        (self.cells >> (4 * cell) & 15) as usize
    }

    /// The board's index in the closed set. Reachable boards with the same blank cell have the same
    /// parity, so the rank can be halved.
    fn index(self, tiles: usize) -> usize {
        let blank = usize::from(self.blank);
        let mut order = Permutation::default();
        for (place, tile) in order.iter_mut().enumerate().take(tiles) {
            *tile = self.tile(place + usize::from(place >= blank)) as u8 - 1;
        }
        (blank * FACTORIAL[tiles] + rank::rank(&order[..tiles])) / 2
    }
}

fn search(start: &Board, goal: &Board, memory_limit: usize) -> Result<Option<u8>> {
    start.check_same_shape(goal)?;
    if !start.reaches(goal) {
        return Ok(None);
    }
    if start.shape().cells() > MAX_LEN {
        let cause = format!("a {} board is over A*'s limit of {MAX_LEN} cells", start.shape());
        return Err(Error::new(ErrorKind::Limit, cause));
    }
    let mut search = Astar::new(start, goal, memory_limit)?;
    while !search.exhaust_bound()? {
        (search.open, search.bound) = (std::mem::take(&mut search.later), search.bound + 2);
    }
    Ok(Some(search.bound))
}

/// A move raises `moves + heuristic` by 0 or by 2, so two stacks serve as the priority queue:
/// `open` for the nodes at `bound`, and `later` for those at `bound + 2`.
struct Astar {
    shape: Shape,
    /// The place of each cell, and the place where each tile belongs.
    places: [Place; MAX_LEN],
    homes: [Place; MAX_LEN],
    /// A bit for each board that was expanded.
    closed: Vec<u64>,
    bound: u8,
    open: Vec<AstarNode>,
    later: Vec<AstarNode>,
    memory_limit: usize,
}

impl Astar {
    fn new(start: &Board, goal: &Board, memory_limit: usize) -> Result<Self> {
        let shape = start.shape();
        let places = from_fn(|cell| Place::of(shape, cell));
        let homes = from_fn(|tile| Place::of(shape, goal.places()[tile].into()));
        let cells = Packed::of(start).cells;
        let first = AstarNode { cells, blank: start.blank() as u8, previous: u8::MAX, moves: 0 };
        Ok(Self {
            shape,
            places,
            homes,
            closed: memory::zeroed((FACTORIAL[shape.cells()] / 2).div_ceil(64))?,
            bound: manhattan(start, goal) as u8,
            open: vec![first],
            later: Vec::new(),
            memory_limit,
        })
    }

    /// Expands the nodes within the bound. Returns whether the goal is among them.
    fn exhaust_bound(&mut self) -> Result<bool> {
        let max_nodes =
            self.memory_limit.saturating_sub(8 * self.closed.len()) / size_of::<AstarNode>();
        // A stack that shrinks keeps its memory, so its greatest length is what counts.
        let mut max_open = self.open.len();
        while let Some(node) = self.open.pop() {
            if node.moves == self.bound {
                return Ok(true);
            }
            if self.close(node) {
                self.expand(node);
            }
            max_open = max_open.max(self.open.len());
            if max_open + self.later.len() > max_nodes {
                let cause = format!(
                    "A* would need more than its limit of {} MiB for this pair: use a table",
                    self.memory_limit >> 20
                );
                return Err(Error::new(ErrorKind::Limit, cause));
            }
        }
        Ok(false)
    }

    /// Adds the board to the closed set. Returns whether it was new.
    fn close(&mut self, node: AstarNode) -> bool {
        let index = node.index(self.shape.cells() - 1);
        let (word, bit) = (&mut self.closed[index / 64], 1 << (index % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    }

    fn expand(&mut self, node: AstarNode) {
        let (shape, blank) = (self.shape, usize::from(node.blank));
        for direction in Direction::ALL {
            let neighbour = shape.neighbour(blank, direction);
            let Some(cell) = neighbour.filter(|&cell| cell != usize::from(node.previous)) else {
                continue;
            };
            let tile = node.tile(cell);
            let cells = node.cells ^ (tile as u64) << (4 * cell) ^ (tile as u64) << (4 * blank);
            let next =
                AstarNode { cells, blank: cell as u8, previous: node.blank, moves: node.moves + 1 };
            let slide = [self.homes[tile], self.places[cell], self.places[blank]];
            if manhattan_change(Axis::of(direction), slide) < 0 {
                self.open.push(next);
            } else {
                self.later.push(next);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_search_over_the_limit_stops() {
        let start = "0 9 8 7 6/5 4 3 2 1".parse().unwrap();
        let goal = "1 2 3 4 5/6 7 8 9 0".parse().unwrap();
        assert!(search(&start, &goal, MEMORY_LIMIT).unwrap().is_some());
        assert_eq!(search(&start, &goal, 300_000).unwrap_err().kind(), ErrorKind::Limit);
    }
}
