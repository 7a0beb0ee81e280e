//! The number of shortest solutions and the best first moves, for many pairs.
//!
//! Counting from one start visits every board on any of its shortest ways. But a board's count is
//! the sum of its closer neighbours', so in a small table each is worked out once and noted, with
//! the ways to those neighbours. Soon a pair takes one lookup.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use super::{Located, MANY};
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move, Order, Symmetry};
use crate::table::Table;
use crate::table::layout::Location;

/// A note has a bit for each direction that leads closer, and the count above those.
const WAYS: u32 = 4;
/// The greatest count that a note holds. It stands for that or more.
const MOST: u16 = u16::MAX >> WAYS;

/// What [`Table::solution_count`] and [`Table::best_moves`] give for some pairs.
#[derive(Default)]
pub(crate) struct Tallies {
    counts: Vec<u128>,
    best_moves: Vec<Move>,
    /// Where each pair's best moves end.
    ends: Vec<usize>,
}

impl Tallies {
    /// Takes no branch on which moves are best, which nobody could predict.
    #[inline]
    fn add_best_moves(&mut self, order: Order, is_best: [bool; 4]) {
        let mut end = self.best_moves.len();
        self.best_moves.extend(order.0.map(Move::from));
        for (way, is_best) in order.0.into_iter().zip(is_best) {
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
    pub(crate) fn tally_each<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Board, &'a Board)>,
        located: &[Located],
        order: Order,
        wants_counts: bool,
    ) -> Result<Tallies> {
        let is_many = located.len() >= MANY && self.metric() == Metric::Stm;
        let notes = if is_many { self.steps().tallies() } else { &[] };
        // A short loop, in which many cache misses fit at once.
        let note = |location: Location| {
            notes.get(location.index as usize).map_or(0, |note| note.load(Relaxed))
        };
        let noted: Vec<_> =
            located.iter().map(|at| at.map_or(0, |(location, _)| note(location))).collect();

        let ways_in_order =
            Symmetry::all().map(|symmetry| order.0.map(|way| symmetry.direction(way)));
        let mut tallies = Tallies {
            counts: Vec::with_capacity(located.len()),
            best_moves: Vec::with_capacity(2 * located.len()),
            ends: Vec::with_capacity(located.len()),
        };
        for (((start, goal), &located), note) in pairs.zip(located).zip(noted) {
            let count = match located {
                None => 0,
                Some((location, symmetry)) if !notes.is_empty() => {
                    let note = if note == 0 { self.note(location, notes)? } else { note };
                    let ways = ways_in_order[symmetry.number()];
                    tallies.add_best_moves(order, ways.map(|way| note >> way as u32 & 1 == 1));
                    note >> WAYS
                }
                Some(_) => {
                    tallies.best_moves.extend(self.best_moves(start, goal, order)?);
                    MOST
                }
            };
            tallies.ends.push(tallies.best_moves.len());
            if wants_counts {
                let count =
                    if count < MOST { count.into() } else { self.solution_count(start, goal)? };
                tallies.counts.push(count);
            }
        }
        Ok(tallies)
    }

    /// The note on `location`, which is made first if there is none.
    fn note(&self, location: Location, notes: &[AtomicU16]) -> Result<u16> {
        let slot = &notes[location.index as usize];
        if let note @ 1.. = slot.load(Relaxed) {
            return Ok(note);
        }
        let ways = self.ways_down(location)?;
        let (mut left, mut count) = (ways, u16::from(ways == 0));
        while left != 0 {
            let next =
                self.steps().step(location, Direction::ALL[left.trailing_zeros() as usize % 4]);
            count += self.note(next, notes)? >> WAYS;
            left &= left - 1;
        }
        let note = count.min(MOST) << WAYS | u16::from(ways);
        slot.store(note, Relaxed);
        Ok(note)
    }

    /// A bit for each direction that leads closer. Walks have noted most of them already.
    #[inline]
    fn ways_down(&self, location: Location) -> Result<u8> {
        let (steps, entries) = (self.steps(), self.entries());
        let slot = &steps.notes()[location.index as usize];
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
