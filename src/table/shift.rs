//! A vertical move, applied to every board of a bitmap at once.
//!
//! The move rotates `cols` neighbouring tiles of the reading order, and so changes only those
//! digits of the rank. Boards that agree on the earlier digits form a *group* that maps onto
//! itself, and boards that differ only in the later digits form a *run* that stays together.

use super::layout::Layout;
use crate::puzzle::Direction;
use crate::puzzle::rank::{self, Digits, FACTORIAL};
use crate::sys::threads;

/// Each word holds the 60 solvable orders of the last five tiles, so long runs are whole words.
const WORD_TILES: usize = 5;

/// The number of words in one thread's task.
pub(super) const TASK_WORDS: usize = 2048;

/// How a plane's boards are packed into words.
pub(super) struct Words {
    pub bits: usize,
    pub per_plane: usize,
    /// For each word: whether the digits that its boards share have an odd sum.
    odd: Vec<bool>,
}

impl Words {
    pub fn new(tiles: usize) -> Self {
        let orders = FACTORIAL[tiles.min(WORD_TILES)];
        let per_plane = FACTORIAL[tiles] / orders;
        let odd = (0..per_plane).map(|word| Digits::from_rank(word * orders, tiles).is_odd());
        Self { bits: orders / 2, per_plane, odd: odd.collect() }
    }
}

/// The permutation of a plane's bits that one vertical move makes.
pub(super) enum Shift {
    /// Runs are whole words. `origins` has the run that each run of a group comes from.
    Runs { run_words: usize, origins: Vec<usize> },
    /// Runs are shorter than a word. `targets` has the bit that each bit of a group goes to,
    /// for even and for odd orders of the group's tiles.
    Bits { group_words: usize, targets: [Vec<u16>; 2] },
}

impl Shift {
    /// The blank's move between `upper` and the cell below it.
    pub fn new(layout: Layout, upper: usize, direction: Direction) -> Self {
        let (cols, tiles) = (layout.shape.cols(), layout.tiles());
        let group_tiles = (tiles - upper).max(WORD_TILES.min(tiles));
        let moved = |half_rank, odd, direction| {
            let mut order =
                Digits::from_half_rank(half_rank, group_tiles, odd).permutation(group_tiles);
            let window = &mut order[upper + group_tiles - tiles..][..cols];
            match direction {
                Direction::Down => window.rotate_right(1),
                _ => window.rotate_left(1),
            }
            rank::rank(&order[..group_tiles]) / 2
        };
        let bits = FACTORIAL[tiles.min(WORD_TILES)] / 2;
        let (group, run) = (FACTORIAL[group_tiles] / 2, FACTORIAL[tiles - upper - cols] / 2);
        if run >= bits {
            let origin = |at| moved(at * run, false, direction.opposite()) / run;
            return Self::Runs {
                run_words: run / bits,
                origins: (0..group / run).map(origin).collect(),
            };
        }
        let targets = [false, true].map(|odd| {
            let mut targets = vec![0; group / bits * 64];
            for from in 0..group {
                let to = moved(from, odd, direction);
                targets[from / bits * 64 + from % bits] = (to / bits * 64 + to % bits) as u16;
            }
            targets
        });
        Self::Bits { group_words: group / bits, targets }
    }

    /// Applies the move to the boards in `source`, and ORs the result into `target`. `odd` is the
    /// parity that all tile orders in `source` share.
    pub fn apply(&self, words: &Words, odd: bool, source: &[u64], target: &mut [u64]) {
        let group_words = match self {
            Self::Runs { run_words, origins } => run_words * origins.len(),
            Self::Bits { group_words, .. } => *group_words,
        };
        let task_words = TASK_WORDS.next_multiple_of(group_words);
        let tasks = target.chunks_mut(task_words).zip(source.chunks(task_words));
        threads::map(tasks.enumerate(), |(task, (target, source))| match self {
            Self::Runs { run_words, origins } => {
                for (target, source) in
                    target.chunks_mut(group_words).zip(source.chunks(group_words))
                {
                    if *run_words == 1 {
                        target.iter_mut().zip(origins).for_each(|(to, &from)| *to |= source[from]);
                        continue;
                    }
                    for (run, origin) in target.chunks_mut(*run_words).zip(origins) {
                        or_into(run, &source[origin * run_words..]);
                    }
                }
            }
            Self::Bits { targets, .. } => for_each_nonzero(source, |at, mut word| {
                let within = (at as u32 % group_words as u32) as usize;
                let group = at - within;
                let odd = odd != words.odd[task * task_words + group];
                let targets = &targets[usize::from(odd)][within * 64..][..64];
                while word != 0 {
                    let to = usize::from(targets[word.trailing_zeros() as usize]);
                    target[group + to / 64] |= 1 << (to % 64);
                    word &= word - 1;
                }
            }),
        });
    }
}

#[inline]
pub(super) fn or_into(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(to, from)| *to |= from);
}

/// Visits the nonzero words. Collecting them in a bitmask first avoids a mispredicted branch each.
#[inline]
pub(super) fn for_each_nonzero(words: &[u64], mut visit: impl FnMut(usize, u64)) {
    for (batch, words) in words.chunks(64).enumerate() {
        if words.iter().fold(0, |any, word| any | word) == 0 {
            continue;
        }
        let mut nonzero =
            words.iter().rev().fold(0, |mask, &word| mask << 1 | u64::from(word != 0));
        while nonzero != 0 {
            let at = nonzero.trailing_zeros() as usize;
            visit(batch * 64 + at, words[at]);
            nonzero &= nonzero - 1;
        }
    }
}
