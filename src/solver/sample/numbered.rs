//! Visiting the [candidates](super::pools) of a draw by their numbers, a batch at a time.

use std::ops::{Range, RangeInclusive};

use super::shuffle::Shuffle;
use super::{Pair, Sample};
use crate::error::{Error, Result};
use crate::puzzle::rank::{Digits, FACTORIAL, Permutation};
use crate::puzzle::{Board, Shape};
use crate::table::Table;

const BATCH: u64 = 256;

/// The candidates for one goal.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    goal: Board,
    /// The ranks of the boards in range, ascending, if they are few.
    few: Option<Vec<u32>>,
    len: u64,
    /// The number of boards in range.
    wanted: u64,
    /// `None` where parity alone decides.
    range: Option<RangeInclusive<u32>>,
    /// A bit for each cell of the blank with which a solvable board is an odd permutation.
    odd_blanks: u16,
}

impl Pool {
    pub fn all(goal: &Board, wanted: u64, range: Option<RangeInclusive<u32>>) -> Self {
        let (shape, is_odd) = (goal.shape(), Digits::of(goal.cells()).is_odd());
        let odd = |&cell: &usize| (shape.steps_between(cell, goal.blank()) % 2 == 1) != is_odd;
        let odd_blanks = (0..shape.cells()).filter(odd).map(|cell| 1 << cell).sum();
        let len = FACTORIAL[shape.cells()] as u64;
        Self { goal: *goal, few: None, len, wanted, range, odd_blanks }
    }

    pub fn few(goal: &Board, ranks: Vec<u32>, range: RangeInclusive<u32>) -> Self {
        let len = ranks.len() as u64;
        Self { few: Some(ranks), len, ..Self::all(goal, len, Some(range)) }
    }

    /// The blank is the least element, so its digit is the first that is 0.
    #[inline]
    fn is_solvable(&self, start: Digits) -> bool {
        const ONES: u64 = u64::MAX / 15;
        let blank = (start.0.wrapping_sub(ONES) & !start.0 & ONES << 3).trailing_zeros() / 4;
        start.is_odd() == (self.odd_blanks >> blank & 1 == 1)
    }
}

/// What tells the candidates that are in range.
#[derive(Clone, Debug)]
pub(super) enum Filter {
    Parity { solvable: bool },
    Table(Table),
}

/// A start for a pool's goal, and the rank of the names that both are to get.
#[derive(Clone, Copy, Default)]
struct Candidate {
    start: Digits,
    pool: u32,
    naming: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Numbered {
    shape: Shape,
    pools: Vec<Pool>,
    filter: Filter,
    /// The ways to rename a pool's goal, if goals are random.
    namings: Option<u64>,
    /// `None` keeps the lexicographic order.
    shuffle: Option<Shuffle>,
    unvisited: Range<u64>,
}

impl Numbered {
    pub fn new(sample: &Sample, pools: Vec<Pool>, filter: Filter) -> Self {
        let shape = sample.shape;
        let namings = sample.goal.is_none().then(|| FACTORIAL[shape.cells() - 1] as u64);
        let len = namings.unwrap_or(1) * pools.iter().map(|pool| pool.len).sum::<u64>();
        let shuffle = sample.count.map(|_| Shuffle::new(len, sample.seed));
        Self { shape, pools, filter, namings, shuffle, unvisited: 0..len }
    }

    /// The number of pairs in range.
    pub fn wanted(&self) -> u64 {
        self.namings.unwrap_or(1) * self.pools.iter().map(|pool| pool.wanted).sum::<u64>()
    }

    /// Adds the pairs in range among the next candidates, which may be none.
    pub fn draw(&mut self, out: &mut Vec<Pair>) -> Result<()> {
        let first = self.unvisited.start;
        self.unvisited.start = self.unvisited.end.min(first + BATCH);
        let mut numbers: Vec<_> = (first..self.unvisited.start).collect();
        if numbers.is_empty() {
            return Err(match &self.filter {
                Filter::Table(table) => table.contradiction(),
                Filter::Parity { .. } => Error::input("there are no more boards in this range"),
            });
        }
        if let Some(shuffle) = &self.shuffle {
            shuffle.apply(&mut numbers);
        }
        let mut candidates = self.of_right_parity(&numbers);
        if let Filter::Table(table) = &self.filter {
            self.keep_in_range(table, &mut candidates)?;
        }
        out.extend(candidates.iter().map(|candidate| self.pair(candidate)));
        Ok(())
    }

    fn of_right_parity(&self, numbers: &[u64]) -> Vec<Candidate> {
        let solvable = !matches!(self.filter, Filter::Parity { solvable: false });
        let (mut kept, mut len) = (vec![Candidate::default(); numbers.len()], 0);
        for &number in numbers {
            // Each is written, and half are overwritten: a branch would be a coin toss.
            let candidate = self.candidate(number);
            kept[len] = candidate;
            let pool = &self.pools[candidate.pool as usize];
            len += usize::from(pool.is_solvable(candidate.start) == solvable);
        }
        kept.truncate(len);
        kept
    }

    #[inline]
    fn candidate(&self, number: u64) -> Candidate {
        let (number, naming) = self.namings.map_or((number, 0), |all| (number / all, number % all));
        let (mut pool, mut at, mut end) = (0, number, 0);
        for earlier in &self.pools[..self.pools.len() - 1] {
            end += earlier.len;
            pool += u32::from(number >= end);
            at = at.min(number.wrapping_sub(end));
        }
        let few = self.pools[pool as usize].few.as_ref();
        let rank = few.map_or(at as usize, |few| few[at as usize] as usize);
        Candidate {
            start: Digits::from_rank(rank, self.shape.cells()),
            pool,
            naming: naming as u32,
        }
    }

    fn keep_in_range(&self, table: &Table, candidates: &mut Vec<Candidate>) -> Result<()> {
        let cells = self.shape.cells();
        let (mut starts, mut goals) = (Vec::new(), Vec::new());
        for candidate in &*candidates {
            starts.extend_from_slice(&candidate.start.permutation(cells)[..cells]);
            goals.extend_from_slice(self.pools[candidate.pool as usize].goal.cells());
        }
        let mut distances = vec![0; candidates.len()];
        table.packed_distances(self.shape, &starts, &goals, &mut distances)?;
        let mut distances = distances.into_iter().map(|distance| distance as u32);
        candidates.retain(|candidate| {
            let range = self.pools[candidate.pool as usize].range.as_ref();
            range.zip(distances.next()).is_some_and(|(range, distance)| range.contains(&distance))
        });
        Ok(())
    }

    #[inline]
    fn pair(&self, candidate: &Candidate) -> Pair {
        let (shape, cells) = (self.shape, self.shape.cells());
        let (start, goal) =
            (candidate.start.permutation(cells), &self.pools[candidate.pool as usize].goal);
        if self.namings.is_none() {
            return (Board::from_fn(shape, |cell| start[cell]), *goal);
        }
        let order: Permutation =
            Digits::from_rank(candidate.naming as usize, cells - 1).permutation(cells - 1);
        let mut names = [0; 16];
        names[1..].iter_mut().zip(order).for_each(|(name, tile)| *name = tile + 1);
        let renamed =
            |tiles: &[u8]| Board::from_fn(shape, |cell| names[usize::from(tiles[cell] & 15)]);
        (renamed(&start), renamed(goal.cells()))
    }
}
