//! The proof that a table is right.
//!
//! If the goal holds 0 and every other entry is one more than its smallest neighbour, then every
//! entry is the true distance. The proof plays each move on a real board and ranks the result
//! afresh, so it shares none of the generator's shortcuts.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::format::BLOCK;
use super::{Table, Work};
use crate::error::Result;
use crate::puzzle::rank::{self, Permutation};
use crate::puzzle::{Board, Direction};

impl Table {
    /// Checks every checksum, then proves that every entry is the true distance.
    /// Returns the number of entries.
    pub fn verify(&self, work: &Work) -> Result<u64> {
        let (layout, storage) = (self.layout(), &self.0.storage);
        let done = AtomicUsize::new(0);
        work.run(|| {
            let blocks = (0..layout.entries().div_ceil(BLOCK)).into_par_iter();
            blocks.find_map_first(|block| storage.check(block).err()).map_or(Ok(()), Err)?;
            let entries = self.entries().slice(0..layout.entries())?;
            for (section, entries) in entries.chunks(layout.section_len()).enumerate() {
                let prove = |(block, offsets): (usize, &[u8])| {
                    let mut offsets = block * BLOCK..block * BLOCK + offsets.len();
                    let now = done.fetch_add(offsets.len(), Ordering::Relaxed) + offsets.len();
                    work.report(now, layout.entries());
                    offsets.find_map(|offset| self.prove(section, entries, offset).err())
                };
                entries.par_chunks(BLOCK).enumerate().find_map_first(prove).map_or(Ok(()), Err)?;
                if histogram(entries) != storage.counts(section) {
                    return Err(storage.fault("the table's counts do not match its entries"));
                }
            }
            if xxhash_rust::xxh3::xxh3_64(entries) != self.digest() {
                return Err(storage.fault("the table's digest does not match its entries"));
            }
            Ok(entries.len() as u64)
        })
    }

    fn prove(&self, section: usize, entries: &[u8], offset: usize) -> Result<()> {
        let layout = self.layout();
        let board = layout.board_at(section, offset);
        let mut nearest = u8::MAX;
        for direction in Direction::ALL {
            let pushes = std::iter::successors(Some(board), |board| board.play(direction));
            for next in pushes.skip(1).take(self.metric().reach()) {
                nearest = nearest.min(entries[self.offset_of(&next)]);
            }
        }
        let is_goal = offset == layout.goal_cell(section) * layout.plane_len();
        let expected = if is_goal { 0 } else { u32::from(nearest) + 1 };
        if u32::from(entries[offset]) == expected {
            return Ok(());
        }
        Err(self.0.storage.fault(&format!(
            "the table is wrong: entry {offset} of section {section} is {}, but its neighbours \
             make it {expected}",
            entries[offset]
        )))
    }

    fn offset_of(&self, board: &Board) -> usize {
        let layout = self.layout();
        let mut order = Permutation::default();
        for (place, tile) in order.iter_mut().enumerate().take(layout.tiles()) {
            *tile = board.cells()[place + usize::from(place >= board.blank())] - 1;
        }
        board.blank() * layout.plane_len() + rank::rank(&order[..layout.tiles()]) / 2
    }
}

fn histogram(entries: &[u8]) -> Vec<u64> {
    let mut counts = [0; 256];
    entries.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
    counts.into_iter().take_while(|&count| count > 0).collect()
}
