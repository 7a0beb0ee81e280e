//! Independent truth: a plain queue BFS that shares no code with the library.

#![allow(dead_code)] // Each user needs a different part.

use std::collections::VecDeque;

/// The distance of every board from one goal.
pub struct Reference {
    distances: Vec<u8>,
}

impl Reference {
    /// Searches from `goal`, which has `cols` columns. With `pushes`, a straight push is one move.
    pub fn new(goal: &[u8], cols: usize, pushes: bool) -> Self {
        let (len, rows) = (goal.len(), goal.len() / cols);
        let mut distances = vec![u8::MAX; (1..=len).product()];
        let mut first = [0; 12];
        first[..len].copy_from_slice(goal);
        distances[rank(goal)] = 0;
        let mut queue = VecDeque::from([(first, 0)]);
        while let Some((board, distance)) = queue.pop_front() {
            let blank = board.iter().position(|&tile| tile == 0).unwrap();
            for (down, right) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let (mut next, mut row, mut col) = (board, blank / cols, blank % cols);
                loop {
                    let from = row * cols + col;
                    (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
                    if row >= rows || col >= cols {
                        break;
                    }
                    next.swap(from, row * cols + col);
                    let known = &mut distances[rank(&next[..len])];
                    if *known == u8::MAX {
                        *known = distance + 1;
                        queue.push_back((next, distance + 1));
                    }
                    if !pushes {
                        break;
                    }
                }
            }
        }
        Self { distances }
    }

    pub fn distance(&self, start: &[u8]) -> Option<u8> {
        Some(self.distances[rank(start)]).filter(|&distance| distance != u8::MAX)
    }
}

fn rank(cells: &[u8]) -> usize {
    static ONES: [u8; 4096] = {
        let (mut ones, mut set) = ([0; 4096], 0);
        while set < 4096 {
            ones[set] = set.count_ones() as u8;
            set += 1;
        }
        ones
    };
    let mut unused = 4095;
    (0..cells.len()).fold(0, |rank, at| {
        unused ^= 1 << cells[at];
        rank * (cells.len() - at) + usize::from(ONES[unused & ((1 << cells[at]) - 1)])
    })
}

/// Every order of `0..len`, lexicographically.
pub fn permutations(len: usize) -> impl Iterator<Item = Vec<u8>> {
    std::iter::successors(Some((0..len as u8).collect::<Vec<_>>()), |last| {
        let mut next = last.clone();
        let pivot = next.windows(2).rposition(|two| two[0] < two[1])?;
        let larger = next.iter().rposition(|&tile| tile > next[pivot])?;
        next.swap(pivot, larger);
        next[pivot + 1..].reverse();
        Some(next)
    })
}

/// A small seeded generator, for test data that is the same on every run.
pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (((self.0 >> 32) * bound as u64) >> 32) as usize
    }

    /// Any order of `0..len`.
    pub fn cells(&mut self, len: usize) -> Vec<u8> {
        let mut cells: Vec<_> = (0..len as u8).collect();
        (1..len).for_each(|at| cells.swap(at, self.below(at + 1)));
        cells
    }

    /// Any order of `0..len` with the blank in the given cell.
    pub fn cells_with_blank(&mut self, len: usize, blank: usize) -> Vec<u8> {
        let mut cells = self.cells(len);
        let at = cells.iter().position(|&tile| tile == 0).unwrap();
        cells.swap(at, blank);
        cells
    }
}
