//! A batch of permutations, stored transposed so that the compiler can vectorize each step.

use std::hint::select_unpredictable;

use crate::puzzle::rank::{FACTORIAL, MAX_LEN};

pub(super) const LANES: usize = 256;

/// A byte for each permutation.
pub(super) type LaneBytes = [u8; LANES];

/// A permutation in each lane.
pub(super) struct PermutationBatch {
    /// One row for each place in the permutations. Rows from `len` on are all zeros.
    rows: [LaneBytes; MAX_LEN],
    len: usize,
}

impl PermutationBatch {
    pub fn new(len: usize) -> Self {
        Self { rows: [[0; LANES]; MAX_LEN], len }
    }

    /// Loads the permutations with these ranks. Returns their parities: 1 for odd, 0 for even.
    #[inline(always)]
    pub fn unrank(&mut self, ranks: &[u32; LANES]) -> LaneBytes {
        let rows = &mut self.rows[..self.len];
        let mut parities = [0; LANES];
        write_digits(ranks, rows);
        // A digit is its element's rank among the later ones, so increment those that are not
        // smaller.
        for place in (0..rows.len()).rev() {
            let digits = rows[place];
            parities.iter_mut().zip(&digits).for_each(|(parity, digit)| *parity ^= digit & 1);
            for row in &mut rows[place + 1..] {
                row.iter_mut()
                    .zip(&digits)
                    .for_each(|(own, digit)| *own += u8::from(*own >= *digit));
            }
        }
        parities
    }

    /// Loads the boards whose tiles are in ascending order, with their blanks in these cells.
    #[inline(always)]
    pub fn order(&mut self, blanks: &LaneBytes) {
        for (cell, row) in (0..).zip(&mut self.rows[..self.len]) {
            for (tile, &blank) in row.iter_mut().zip(blanks) {
                *tile = if cell == blank { 0 } else { cell + u8::from(cell < blank) };
            }
        }
    }

    /// In each lane, renames tile `t` to `names[t - 1] + 1`. The blank stays 0.
    #[inline(always)]
    pub fn rename(&mut self, names: &Self) {
        for row in &mut self.rows[..self.len] {
            let old = *row;
            for (tile, names) in (1..).zip(&names.rows[..names.len]) {
                for lane in 0..LANES {
                    row[lane] = select_unpredictable(old[lane] == tile, names[lane] + 1, row[lane]);
                }
            }
        }
    }

    /// For each lane, the place of its 0.
    #[inline(always)]
    pub fn blanks(&self) -> LaneBytes {
        let mut blanks = [0; LANES];
        for (place, row) in (0..).zip(&self.rows[..self.len]) {
            for (blank, &own) in blanks.iter_mut().zip(row) {
                *blank = select_unpredictable(own == 0, place, *blank);
            }
        }
        blanks
    }

    /// Extracts the permutations in `lanes`, each padded with zeros.
    pub fn gather(&self, lanes: &[u8]) -> Vec<[u8; 16]> {
        let mut all = vec![[0; 16]; lanes.len()];
        for (own, &lane) in all.iter_mut().zip(lanes) {
            own.iter_mut().zip(&self.rows).for_each(|(own, row)| *own = row[usize::from(lane)]);
        }
        all
    }
}

/// Writes the factorial digits of each rank. The rank is first split in two, because SIMD divides
/// 16-bit numbers by a constant much faster than 32-bit ones.
#[inline(always)]
fn write_digits(ranks: &[u32; LANES], rows: &mut [LaneBytes]) {
    const LOW: u32 = FACTORIAL[8] as u32;
    let mut by_weight = [[0; LANES]; MAX_LEN];
    for (lane, rank) in ranks.iter().enumerate() {
        let mut rest = (rank % LOW) as u16;
        for base in 2..MAX_LEN as u16 + 1 {
            rest = if base == 9 { (rank / LOW) as u16 } else { rest };
            (by_weight[usize::from(base) - 1][lane], rest) = ((rest % base) as u8, rest / base);
        }
    }
    rows.iter_mut().rev().zip(&by_weight).for_each(|(row, digits)| *row = *digits);
}
