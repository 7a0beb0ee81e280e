//! The proof that a table is right.
//!
//! If the goal holds 0 and every other entry is one more than its smallest neighbour, then every
//! entry is the true distance. The proof plays each move on a whole board and ranks the tiles that
//! result, so it shares none of the generator's shortcuts.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Table;
use crate::error::Result;
use crate::puzzle::Direction;
use crate::puzzle::rank::Digits;
use crate::store::Work;

/// The ranks that one thread takes at a time.
const TASK: usize = 1 << 12;

impl Table {
    /// Checks every checksum, then proves that every entry is the true distance.
    /// Returns the number of entries.
    pub fn verify(&self, work: &Work) -> Result<u64> {
        let (layout, storage) = (self.layout(), &self.0.storage);
        let (done, ranks) = (AtomicUsize::new(0), 2 * layout.plane_len());
        work.run(|| {
            let entries = storage.store.verified_entries(self.digest())?;
            for (section, entries) in entries.chunks(layout.section_len()).enumerate() {
                let prove = |first| {
                    let mut task = first..ranks.min(first + TASK);
                    let now = done.fetch_add(task.len(), Ordering::Relaxed) + task.len();
                    work.report(now, layout.sections() * ranks);
                    task.find_map(|rank| self.prove(section, entries, rank).err())
                };
                (0..ranks)
                    .into_par_iter()
                    .step_by(TASK)
                    .find_map_first(prove)
                    .map_or(Ok(()), Err)?;
                if histogram(entries) != storage.counts(section) {
                    return Err(storage.store.fault("the table's counts do not match its entries"));
                }
            }
            Ok(entries.len() as u64)
        })
    }

    /// Proves the entry of every solvable board whose tiles are in the order with this rank.
    fn prove(&self, section: usize, entries: &[u8], rank: usize) -> Result<()> {
        let layout = self.layout();
        let (shape, tiles, goal) = (layout.shape, layout.tiles(), layout.goal_cell(section));
        let digits = Digits::from_rank(rank, tiles);
        let order = Packed::of(&digits.permutation(tiles)[..tiles]);
        let offset = |blank, own: Packed| {
            blank * layout.plane_len() + if own == order { rank } else { own.rank(tiles) } / 2
        };
        for blank in
            (0..shape.cells()).filter(|&blank| shape.is_odd_journey(blank, goal) == digits.is_odd())
        {
            let mut nearest = u8::MAX;
            for direction in Direction::ALL {
                let (mut board, mut from) = (order.with_gap(blank), blank);
                for _ in 0..self.metric().reach() {
                    let Some(to) = shape.neighbour(from, direction) else { break };
                    (board, from) = (board.swap(from, to), to);
                    nearest = nearest.min(entries[offset(to, board.without(to))]);
                }
            }
            let expected = if (blank, rank) == (goal, 0) { 0 } else { u32::from(nearest) + 1 };
            let (at, found) = (offset(blank, order), entries[offset(blank, order)]);
            if u32::from(found) != expected {
                return Err(self.0.storage.store.fault(&format!(
                    "the table is wrong: entry {at} of section {section} is {found}, but its \
                     neighbours make it {expected}"
                )));
            }
        }
        Ok(())
    }
}

/// Tiles or cells, four bits each and the first lowest.
#[derive(Clone, Copy, PartialEq)]
struct Packed(u64);

impl Packed {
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
    let mut counts = [0; 256];
    entries.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
    counts.into_iter().take_while(|&count| count > 0).collect()
}
