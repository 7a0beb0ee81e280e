//! Verifies that every entry of a table is the true distance.
//!
//! If the goal holds 0 and every other entry is one more than its smallest neighbour, then every
//! entry is the true distance. The proof plays each move on a whole board and ranks the tiles that
//! result, so it shares none of the generator's shortcuts.

use std::ops::Range;

use super::Table;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::puzzle::Direction;
use crate::puzzle::rank::Digits;
use crate::sys::cpu::with_best_instructions;
use crate::sys::threads;

/// The number of entries per plane in one thread's task.
const TASK_LEN: usize = 1 << 11;

impl Table {
    /// Checks every checksum, then proves that every entry is the true distance.
    /// Returns the number of entries. It runs on the current thread pool.
    pub(crate) fn verify(&self, monitor: &Monitor) -> Result<u64> {
        let store = &self.0.storage.store;
        store.verify(self.digest(), |entries| self.prove_all(entries, monitor))?;
        Ok(self.layout().entries() as u64)
    }

    fn prove_all(&self, entries: &[u8], monitor: &Monitor) -> Result<()> {
        let layout = self.layout();
        let storage = &self.0.storage;
        monitor.begin(layout.entries());
        let plane_len = layout.plane_len();
        let sections: Vec<_> = entries.chunks(layout.section_len()).collect();
        let (_, proved) = threads::map_until_error((0..plane_len).step_by(TASK_LEN), |first| {
            let task = first..plane_len.min(first + TASK_LEN);
            monitor.check()?;
            monitor.advance(task.len() * (layout.entries() / plane_len));
            self.prove(&sections, task)
        });
        proved?;
        if sections.iter().enumerate().any(|(at, entries)| histogram(entries) != storage.counts(at))
        {
            return Err(storage.store.corrupt("the table's counts do not match its entries"));
        }
        Ok(())
    }

    /// Proves the entries with these half ranks, in every plane. A board's neighbours have the same
    /// offsets in every section where it is solvable, so they are computed only once.
    fn prove(&self, sections: &[&[u8]], half_ranks: Range<usize>) -> Result<()> {
        let layout = self.layout();
        let mut orders = [None, None];
        let (shape, tiles) = (layout.shape, layout.tiles());
        for (blank, odd) in (0..shape.cells()).flat_map(|blank| [(blank, false), (blank, true)]) {
            let is_solvable =
                |&section: &usize| shape.flips_parity(blank, layout.goal_cell(section)) == odd;
            let mut solvable = (0..sections.len()).filter(is_solvable).peekable();
            if solvable.peek().is_none() {
                continue;
            }
            let order = |half| {
                Nibbles::of(&Digits::from_half_rank(half, tiles, odd).permutation(tiles)[..tiles])
            };
            let orders: &Vec<_> = orders[usize::from(odd)]
                .get_or_insert_with(|| half_ranks.clone().map(order).collect());
            let neighbours = with_best_instructions(
                #[inline(always)]
                || self.neighbours(orders, half_ranks.start, blank),
            );
            let first = blank * layout.plane_len() + half_ranks.start;
            solvable.try_for_each(|section| {
                self.compare(section, sections[section], first, &neighbours)
            })?;
        }
        Ok(())
    }

    /// For each move of the blank from the cell `blank`, returns the offset that it leads to from
    /// each of `orders`. The half ranks of `orders` are consecutive, starting at `first`.
    #[inline(always)]
    fn neighbours(&self, orders: &[Nibbles], first: usize, blank: usize) -> Vec<Vec<u32>> {
        let layout = self.layout();
        let mut neighbours = Vec::new();
        for direction in Direction::ALL {
            let mut boards: Vec<_> = orders.iter().map(|order| order.with_gap(blank)).collect();
            let mut from = blank;
            for _ in 0..self.metric().max_push() {
                let Some(to) = layout.shape.neighbour(from, direction) else { break };
                let mut offsets = vec![0; orders.len()];
                for (at, (offset, board)) in offsets.iter_mut().zip(&mut boards).enumerate() {
                    *board = board.swap(from, to);
                    let order = board.without(to);
                    let half_rank = if order == orders[at] {
                        first + at
                    } else {
                        order.rank(layout.tiles()) / 2
                    };
                    *offset = (to * layout.plane_len() + half_rank) as u32;
                }
                neighbours.push(offsets);
                from = to;
            }
        }
        neighbours
    }

    /// Compares a section's entries from `first` on with their `neighbours`.
    fn compare(
        &self,
        section: usize,
        entries: &[u8],
        first: usize,
        neighbours: &[Vec<u32>],
    ) -> Result<()> {
        let mut nearest = vec![u8::MAX; neighbours[0].len()];
        for offsets in neighbours {
            for (nearest, &offset) in nearest.iter_mut().zip(offsets) {
                *nearest = entries[offset as usize].min(*nearest);
            }
        }
        let goal = self.layout().goal_cell(section) * self.layout().plane_len();
        for ((at, &found), nearest) in (first..).zip(&entries[first..]).zip(nearest) {
            let expected = if at == goal { 0 } else { u32::from(nearest) + 1 };
            if u32::from(found) != expected {
                return Err(self.0.storage.store.corrupt(&format!(
                    "the table is wrong: entry {at} of section {section} is {found}, but its \
                     neighbours make it {expected}"
                )));
            }
        }
        Ok(())
    }
}

/// A sequence of tiles, four bits each, with the first in the lowest bits.
#[derive(Clone, Copy, PartialEq)]
struct Nibbles(u64);

impl Nibbles {
    fn of(values: &[u8]) -> Self {
        Self(values.iter().rfold(0, |packed, &value| packed << 4 | u64::from(value)))
    }

    fn get(self, at: usize) -> u64 {
        self.0 >> (4 * at) & 15
    }

    fn with_gap(self, at: usize) -> Self {
        let before = (1 << (4 * at)) - 1;
        Self(self.0 & before | (self.0 & !before) << 4)
    }

    fn without(self, at: usize) -> Self {
        let before = (1 << (4 * at)) - 1;
        Self(self.0 & before | self.0 >> 4 & !before)
    }

    fn swap(self, a: usize, b: usize) -> Self {
        let difference = self.get(a) ^ self.get(b);
        Self(self.0 ^ difference << (4 * a) ^ difference << (4 * b))
    }

    #[inline(always)]
    fn rank(self, len: usize) -> usize {
        // Field v of `smaller` counts the values below v that are still to come.
        let (mut rest, mut smaller, mut rank) = (self.0, 0xFEDC_BA98_7654_3210_u64, 0);
        for radix in (2..=len).rev() {
            let shift = 4 * (rest & 15);
            rank = rank * radix + (smaller >> shift & 15) as usize;
            smaller -= 0x1111_1111_1111_1110 << shift;
            rest >>= 4;
        }
        rank
    }
}

fn histogram(entries: &[u8]) -> Vec<u64> {
    let count = |entries: &[u8]| {
        let mut counts = [0; 256];
        entries.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
        counts
    };
    let sum = |a: [u64; 256], b: [u64; 256]| std::array::from_fn(|at| a[at] + b[at]);
    let counts = threads::map(entries.chunks(1 << 20), count).into_iter().fold([0; 256], sum);
    counts.into_iter().take_while(|&count| count > 0).collect()
}
