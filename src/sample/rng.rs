//! Seeded random numbers, boards and walks. A seed must give the same boards in every release, so
//! never change what this module draws.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::{Board, Direction, MAX_CELLS, Metric, Shape};

#[derive(Debug)]
pub(super) struct SeededRng(ChaCha8Rng);

// The generator is made for cryptography, where an accidental copy does harm, so it is not `Clone`.
impl Clone for SeededRng {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl SeededRng {
    /// Each `purpose` selects an independent stream for the same seed.
    pub fn new(seed: u64, purpose: [u64; 3]) -> Self {
        let words = [seed, purpose[0], purpose[1], purpose[2]].map(u64::to_le_bytes);
        Self(ChaCha8Rng::from_seed(std::array::from_fn(|at| words[at / 8][at % 8])))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`. It uses 64 random bits, so the bias is too small to measure.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u32
    }

    /// A uniformly random board.
    pub fn board(&mut self, shape: Shape) -> Board {
        let cells = arrange(shape.cells(), |choices| self.below(choices));
        Board::from_fn(shape, |cell| cells[cell])
    }

    /// A uniformly random board that can reach `goal`.
    pub fn start(&mut self, goal: &Board) -> Board {
        scramble(goal, true, |choices| self.below(choices))
    }

    /// The board after a random walk of `moves` moves. No move undoes any part of the one before.
    pub fn walk(
        &mut self,
        from: &Board,
        metric: Metric,
        moves: u64,
        monitor: &Monitor,
    ) -> Result<Board> {
        let (shape, mut blank) = (from.shape(), from.blank());
        let mut cells = *from.padded_cells::<MAX_CELLS>();
        let mut last = None;
        for _ in 0..moves {
            monitor.check()?;
            let move_counts = Direction::ALL.map(|direction| match metric {
                _ if last == Some(direction.opposite()) => 0,
                Metric::Mtm if last == Some(direction) => 0,
                _ => line(shape, blank, direction).take(metric.max_push()).count() as u32,
            });
            let (mut way, mut choice) = (0, self.below(move_counts.iter().sum()));
            while choice >= move_counts[way] {
                (way, choice) = (way + 1, choice - move_counts[way]);
            }
            for next in line(shape, blank, Direction::ALL[way]).take(choice as usize + 1) {
                cells.swap(blank, next);
                blank = next;
            }
            last = Some(Direction::ALL[way]);
        }
        Ok(Board::from_fn(shape, |cell| cells[cell]))
    }
}

/// The cells from `cell` to the edge.
fn line(shape: Shape, mut cell: usize, direction: Direction) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || shape.neighbour(cell, direction).inspect(|&next| cell = next))
}

/// A Fisher-Yates shuffle of `0..len`. `choose(n)` returns a number below `n`.
fn arrange(len: usize, mut choose: impl FnMut(u32) -> u32) -> [u8; MAX_CELLS] {
    let mut order = std::array::from_fn(|at| at as u8);
    (0..len - 1).for_each(|at| order.swap(at, at + choose((len - at) as u32) as usize));
    order
}

/// A random board that can reach `goal` if `solvable`, and otherwise cannot. `choose` picks the
/// cell of the blank and then of each tile, except the last two tiles, which parity decides. So
/// different choices always give different boards.
pub(super) fn scramble(goal: &Board, solvable: bool, mut choose: impl FnMut(u32) -> u32) -> Board {
    let (shape, len) = (goal.shape(), goal.shape().cells());
    let places = arrange(len, |choices| if choices > 2 { choose(choices) } else { 0 });
    let mut cells = [0; MAX_CELLS];
    (0..).zip(&places[..len]).for_each(|(tile, &cell)| cells[usize::from(cell)] = tile);
    if Board::from_fn(shape, |cell| cells[cell]).reaches(goal) != solvable {
        cells.swap(places[len - 2].into(), places[len - 1].into());
    }
    Board::from_fn(shape, |cell| cells[cell])
}
