//! How a beam got to each of its boards, in a few bits a board.
//!
//! A level keeps its boards in the order of their parents, so one bit for each parent and each
//! move that it might make tells all.

use crate::puzzle::{Direction, Move};

pub(super) struct History {
    /// The most tiles in one move.
    reach: usize,
    levels: Vec<Vec<u64>>,
    pub bytes: usize,
}

impl History {
    pub fn new(reach: usize) -> Self {
        Self { reach, levels: Vec::new(), bytes: 0 }
    }

    pub fn begin_level(&mut self, parents: usize) {
        let words = (parents * 4 * self.reach).div_ceil(64);
        self.levels.push(vec![0; words]);
        self.bytes += 8 * words;
    }

    /// Notes the next board of the level. Those of one parent come by direction, then by length.
    #[inline]
    pub fn add(&mut self, parent: usize, step: Move) {
        let bit = (4 * parent + step.direction() as usize) * self.reach + step.tiles() - 1;
        let level = self.levels.last_mut().expect("a level was begun");
        level[bit / 64] |= 1 << (bit % 64);
    }

    /// The blank's steps to the board with this number among those `depth` moves from the start.
    pub fn steps_to(&self, depth: usize, mut board: usize) -> Vec<Direction> {
        let mut steps = Vec::new();
        for level in self.levels[..depth].iter().rev() {
            let bit = nth_bit(level, board);
            let (way, tiles) = (bit / self.reach, bit % self.reach + 1);
            steps.extend(std::iter::repeat_n(Direction::ALL[way % 4], tiles));
            board = way / 4;
        }
        steps.reverse();
        steps
    }
}

fn nth_bit(words: &[u64], mut before: usize) -> usize {
    for (at, &word) in words.iter().enumerate() {
        match before.checked_sub(word.count_ones() as usize) {
            Some(later) => before = later,
            None => {
                let rest = (0..before).fold(word, |rest, _| rest & (rest - 1));
                return 64 * at + rest.trailing_zeros() as usize;
            }
        }
    }
    unreachable!("every board has its bit")
}
