//! A* search that uses no table, as an independent check of the other methods, and a reference for courses.
//!
//! Its counts follow from this rule. It takes the open board with the least sum of moves and heuristic,
//! and among equals the one that was generated last. It stops if that is the goal, and skips it if it has
//! been expanded before. Otherwise it generates the boards after the blank's moves up, down, left and
//! right, except the one that it came from.

use std::array::from_fn;

use super::Heuristic;
use super::estimate::manhattan_change;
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
    Ok(counting_astar(start, goal, Heuristic::Manhattan)?.0)
}

/// The boards that one search expanded, and those that it generated, which include the start.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AstarCounts {
    pub expanded: u64,
    pub generated: u64,
}

pub(crate) fn counting_astar(
    start: &Board,
    goal: &Board,
    heuristic: Heuristic,
) -> Result<(Option<u8>, AstarCounts)> {
    search(start, goal, heuristic, MEMORY_LIMIT)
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

fn search(
    start: &Board,
    goal: &Board,
    heuristic: Heuristic,
    memory_limit: usize,
) -> Result<(Option<u8>, AstarCounts)> {
    start.check_same_shape(goal)?;
    if !start.reaches(goal) {
        return Ok((None, AstarCounts::default()));
    }
    if start.shape().cells() > MAX_LEN {
        let cause = format!("a {} board is over A*'s limit of {MAX_LEN} cells", start.shape());
        return Err(Error::new(ErrorKind::Limit, cause));
    }
    let mut search = Astar::new(start, goal, heuristic, memory_limit)?;
    while !search.exhaust_bound()? {
        search.open[0] = Vec::new();
        search.open.rotate_left(1);
        search.bound += 1;
    }
    Ok((Some(search.bound), search.counts))
}

/// A move raises `moves + heuristic` by at most 2, so three stacks serve as the priority queue.
struct Astar {
    goal: Board,
    heuristic: Heuristic,
    counts: AstarCounts,
    shape: Shape,
    /// The place of each cell, and the place where each tile belongs.
    places: [Place; MAX_LEN],
    homes: [Place; MAX_LEN],
    /// A bit for each board that was expanded.
    closed: Vec<u64>,
    bound: u8,
    /// The nodes whose sum is `bound`, `bound + 1` and `bound + 2`.
    open: [Vec<AstarNode>; 3],
    memory_limit: usize,
}

impl Astar {
    fn new(start: &Board, goal: &Board, heuristic: Heuristic, memory_limit: usize) -> Result<Self> {
        let shape = start.shape();
        let places = from_fn(|cell| Place::of(shape, cell));
        let homes = from_fn(|tile| Place::of(shape, goal.places()[tile].into()));
        let cells = Packed::of(start).cells;
        let first = AstarNode { cells, blank: start.blank() as u8, previous: u8::MAX, moves: 0 };
        Ok(Self {
            goal: *goal,
            heuristic,
            counts: AstarCounts { expanded: 0, generated: 1 },
            shape,
            places,
            homes,
            closed: memory::zeroed((FACTORIAL[shape.cells()] / 2).div_ceil(64))?,
            bound: heuristic.value(start, goal) as u8,
            open: [vec![first], Vec::new(), Vec::new()],
            memory_limit,
        })
    }

    /// Expands the nodes within the bound. Returns whether the goal is among them.
    fn exhaust_bound(&mut self) -> Result<bool> {
        let max_nodes =
            self.memory_limit.saturating_sub(8 * self.closed.len()) / size_of::<AstarNode>();
        // A stack that shrinks keeps its memory, so its greatest length is what counts.
        let mut max_open = self.open[0].len();
        let goal = Packed::of(&self.goal).cells;
        while let Some(node) = self.open[0].pop() {
            if node.cells == goal {
                return Ok(true);
            }
            if self.close(node) {
                self.expand(node);
            }
            max_open = max_open.max(self.open[0].len());
            if max_open + self.open[1].len() + self.open[2].len() > max_nodes {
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
        self.counts.expanded += 1;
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
            match self.heuristic {
                // This is several times as fast as the general case.
                Heuristic::Manhattan if manhattan_change(Axis::of(direction), slide) < 0 => {
                    self.open[0].push(next)
                }
                Heuristic::Manhattan => self.open[2].push(next),
                other => {
                    let estimate = other.value(&Packed::new(shape, cells).into(), &self.goal) as u8;
                    self.open[usize::from(next.moves + estimate - self.bound)].push(next);
                }
            }
            self.counts.generated += 1;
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
        assert!(astar(&start, &goal).unwrap().is_some());
        let error = search(&start, &goal, Heuristic::Manhattan, 300_000).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
    }
}
