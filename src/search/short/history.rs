//! Records the path to each board of a beam, in a few bits per board.
//!
//! A level keeps its boards in the order of their parents. So it is enough to store one bit for
//! each possible move of each parent: the nth set bit identifies the parent and move of board n.

use crate::puzzle::{Direction, Move};

pub(super) struct History {
    /// The maximum number of tiles in one move.
    max_push: usize,
    levels: Vec<Vec<u64>>,
    pub bytes: usize,
}

impl History {
    pub fn new(max_push: usize) -> Self {
        Self { max_push, levels: Vec::new(), bytes: 0 }
    }

    pub fn begin_level(&mut self, parents: usize) {
        let words = (parents * 4 * self.max_push).div_ceil(64);
        self.levels.push(vec![0; words]);
        self.bytes += 8 * words;
    }

    /// Records the level's next board. Add each parent's children by direction, then by length.
    #[inline]
    pub fn add(&mut self, parent: usize, step: Move) {
        let bit = (4 * parent + step.direction() as usize) * self.max_push + step.tiles() - 1;
        let level = self.levels.last_mut().expect("a level was begun");
        level[bit / 64] |= 1 << (bit % 64);
    }

    /// The blank's steps from the start to board number `board` of level `depth`.
    pub fn steps_to(&self, depth: usize, mut board: usize) -> Vec<Direction> {
        let mut steps = Vec::new();
        for level in self.levels[..depth].iter().rev() {
            let bit = nth_bit(level, board);
            let (way, tiles) = (bit / self.max_push, bit % self.max_push + 1);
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
