//! The number of shortest solutions and the best first moves, for many pairs.
//!
//! Counting from one start visits every board on any of its shortest solutions. But a board's count
//! is the sum of its closer neighbours' counts, so for a small table each count is computed once
//! and cached, with the directions of those neighbours. Most pairs then take one lookup.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::UNREACHABLE;
use super::located::Located;
use super::walk::MIN_WALKS_TO_CACHE;
use crate::error::Result;
use crate::puzzle::{Direction, Metric, Move, Order, Packed, Symmetry};
use crate::table::Table;
use crate::table::layout::Location;

/// A cached tally has one bit for each direction that leads closer, and the count above those bits.
const DIRECTION_BITS: u32 = 4;
/// Cached counts saturate here: this value means "at least this many".
const MAX_COUNT: u16 = u16::MAX >> DIRECTION_BITS;

/// The results of [`Table::solution_count`] and [`Table::best_moves`] for a list of pairs.
#[derive(Default)]
pub(crate) struct Tallies {
    counts: Vec<u128>,
    best_moves: Vec<Move>,
    /// Where each pair's best moves end.
    ends: Vec<usize>,
}

impl Tallies {
    /// Appends the best moves without branching on `is_best`, which is unpredictable.
    #[inline]
    fn add_best_moves(&mut self, order: Order, is_best: [bool; 4]) {
        let mut end = self.best_moves.len();
        self.best_moves.extend(order.directions.map(Move::from));
        for (way, is_best) in order.directions.into_iter().zip(is_best) {
            self.best_moves[end] = way.into();
            end += usize::from(is_best);
        }
        self.best_moves.truncate(end);
    }

    #[inline]
    pub fn count(&self, at: usize) -> Option<u128> {
        self.counts.get(at).copied()
    }

    #[inline]
    pub fn best_moves(&self, at: usize) -> Option<&[Move]> {
        let start = at.checked_sub(1).map_or(Some(&0), |before| self.ends.get(before))?;
        Some(&self.best_moves[*start..*self.ends.get(at)?])
    }
}

impl Table {
    /// The best moves of each pair, and its count if that is wanted.
    pub(super) fn tally_each(
        &self,
        pairs: &[[Packed; 2]],
        located: &[Located],
        order: Order,
        wants_counts: bool,
    ) -> Result<Tallies> {
        let is_many = located.len() >= MIN_WALKS_TO_CACHE && self.metric() == Metric::Stm;
        let cache = if is_many { self.steps().tally_cache() } else { &[] };
        // Read the cache in a separate short loop, so that many cache misses overlap.
        let read = |at: &Located| cache.get(at.index as usize).map_or(0, |slot| slot.load(Relaxed));
        let cached: Vec<_> = located.iter().map(read).collect();

        let ways_in_order =
            Symmetry::all().map(|symmetry| order.directions.map(|way| symmetry.direction(way)));
        let mut tallies = Tallies {
            counts: Vec::with_capacity(located.len()),
            best_moves: Vec::with_capacity(2 * located.len()),
            ends: Vec::with_capacity(located.len()),
        };
        for ((&[start, goal], &located), tally) in pairs.iter().zip(located).zip(cached) {
            let count = match located {
                Located { distance: UNREACHABLE, .. } => 0,
                Located { index, symmetry, .. } if !cache.is_empty() => {
                    let tally = match tally {
                        0 => self.cached_tally(self.layout().location_at(index), cache)?,
                        known => known,
                    };
                    let ways = ways_in_order[symmetry.number()];
                    tallies.add_best_moves(order, ways.map(|way| tally >> way as u32 & 1 == 1));
                    tally >> DIRECTION_BITS
                }
                _ => {
                    tallies.best_moves.extend(self.best_moves(
                        &start.into(),
                        &goal.into(),
                        order,
                    )?);
                    MAX_COUNT
                }
            };
            tallies.ends.push(tallies.best_moves.len());
            if wants_counts {
                let count = if count < MAX_COUNT {
                    count.into()
                } else {
                    self.solution_count(&start.into(), &goal.into())?
                };
                tallies.counts.push(count);
            }
        }
        Ok(tallies)
    }

    /// Returns the cached tally for `location`, computing it first if needed.
    fn cached_tally(&self, location: Location, cache: &[AtomicU16]) -> Result<u16> {
        let slot = &cache[location.index as usize];
        if let tally @ 1.. = slot.load(Relaxed) {
            return Ok(tally);
        }
        let ways = self.closer_directions(location)?;
        let mut left = ways;
        let mut count = u16::from(ways == 0);
        while left != 0 {
            let next =
                self.steps().step(location, Direction::ALL[left.trailing_zeros() as usize % 4]);
            count += self.cached_tally(next, cache)? >> DIRECTION_BITS;
            left &= left - 1;
        }
        let tally = count.min(MAX_COUNT) << DIRECTION_BITS | u16::from(ways);
        slot.store(tally, Relaxed);
        Ok(tally)
    }

    /// A bitmask of the directions that lead closer. Earlier walks have usually cached it.
    #[inline]
    fn closer_directions(&self, location: Location) -> Result<u8> {
        let (steps, entries) = (self.steps(), self.entries());
        let slot = &steps.direction_cache()[location.index as usize];
        let mut ways = slot.load(Relaxed);
        if ways != 0 {
            return Ok(ways);
        }
        let Some(closer) = entries.get(location.index)?.checked_sub(1) else { return Ok(0) };
        for way in Direction::ALL {
            ways |= u8::from(entries.get(steps.step(location, way).index)? == closer) << way as u8;
        }
        slot.store(ways, Relaxed);
        if ways == 0 { Err(self.contradiction()) } else { Ok(ways) }
    }
}
