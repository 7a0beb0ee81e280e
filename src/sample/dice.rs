//! Seeded choices: numbers, boards and walks. Seeds are a promise: never change this.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use crate::error::Result;
use crate::puzzle::{Board, Direction, MAX_CELLS, Metric, Shape};
use crate::search::Cancel;

#[derive(Debug)]
pub(super) struct Dice(ChaCha8Rng);

// The generator is made for cryptography, where an accidental copy does harm, so it is not `Clone`.
impl Clone for Dice {
    fn clone(&self) -> Self {
        Self(ChaCha8Rng::deserialize_state(&self.0.serialize_state()))
    }
}

impl Dice {
    /// Each `purpose` has choices of its own.
    pub fn new(seed: u64, purpose: [u64; 3]) -> Self {
        let words = [seed, purpose[0], purpose[1], purpose[2]].map(u64::to_le_bytes);
        Self(ChaCha8Rng::from_seed(std::array::from_fn(|at| words[at / 8][at % 8])))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..bound`. With 64 bits behind each, no count of draws could show a bias.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u32
    }

    /// Any board.
    pub fn board(&mut self, shape: Shape) -> Board {
        let cells = arrange(shape.cells(), |choices| self.below(choices));
        Board::from_fn(shape, |cell| cells[cell])
    }

    /// Any board that reaches `goal`.
    pub fn start(&mut self, goal: &Board) -> Board {
        scramble(goal, true, |choices| self.below(choices))
    }

    /// The board after some moves, none of which undoes the last, in whole or in part.
    pub fn walk(
        &mut self,
        from: &Board,
        metric: Metric,
        moves: u64,
        cancel: &Cancel,
    ) -> Result<Board> {
        let (shape, mut blank) = (from.shape(), from.blank());
        let (mut cells, mut last) = (*from.padded_cells::<MAX_CELLS>(), None);
        for _ in 0..moves {
            cancel.check()?;
            let rooms = Direction::ALL.map(|direction| match metric {
                _ if last == Some(direction.opposite()) => 0,
                Metric::Mtm if last == Some(direction) => 0,
                _ => line(shape, blank, direction).take(metric.reach()).count() as u32,
            });
            let (mut way, mut choice) = (0, self.below(rooms.iter().sum()));
            while choice >= rooms[way] {
                (way, choice) = (way + 1, choice - rooms[way]);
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

/// `0..len` in the order that `choose` picks, from `len` choices, then one fewer, and so on.
fn arrange(len: usize, mut choose: impl FnMut(u32) -> u32) -> [u8; MAX_CELLS] {
    let mut order = std::array::from_fn(|at| at as u8);
    (0..len - 1).for_each(|at| order.swap(at, at + choose((len - at) as u32) as usize));
    order
}

/// A board that does or does not reach `goal`. `choose` picks the cells of the blank and of the
/// tiles in turn, and parity those of the last two, so that other choices give another board.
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
