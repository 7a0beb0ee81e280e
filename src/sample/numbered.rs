//! Turns [candidate](super::pools) numbers into pairs, one batch at a time.

use std::hint::select_unpredictable;
use std::ops::{Range, RangeInclusive};

use super::permutations::{LANES, LaneBytes, PermutationBatch};
use super::shuffle::Shuffle;
use super::{Pair, PairSource, Sample};
use crate::error::{Error, Result};
use crate::puzzle::rank::{Digits, FACTORIAL};
use crate::puzzle::{Board, Shape};
use crate::solver::Solver;
use crate::sys::cpu::with_best_instructions;
use crate::table::Table;

/// The candidates for one goal.
#[derive(Clone, Debug)]
pub(super) struct Pool {
    goal: Board,
    /// If few boards are in range, their ranks in ascending order. Otherwise all boards are
    /// candidates.
    few: Option<Vec<u32>>,
    /// The number of candidates.
    len: u64,
    /// The number of boards in range.
    wanted: u64,
    /// The wanted distances, or `None` if only solvability matters.
    range: Option<RangeInclusive<u32>>,
    /// A bit for each cell of the blank with which a solvable board is an odd permutation.
    odd_blanks: u16,
}

impl Pool {
    pub fn all(goal: &Board, wanted: u64, range: Option<RangeInclusive<u32>>) -> Self {
        let shape = goal.shape();
        let is_odd = Digits::of(goal.cells()).is_odd();
        let odd = |&cell: &usize| (shape.steps_between(cell, goal.blank()) % 2 == 1) != is_odd;
        let odd_blanks = (0..shape.cells()).filter(odd).map(|cell| 1 << cell).sum();
        let len = FACTORIAL[shape.cells()] as u64;
        Self { goal: *goal, few: None, len, wanted, range, odd_blanks }
    }

    pub fn few(goal: &Board, ranks: Vec<u32>, range: RangeInclusive<u32>) -> Self {
        let len = ranks.len() as u64;
        Self { few: Some(ranks), len, ..Self::all(goal, len, Some(range)) }
    }
}

/// How to test whether a candidate is in range.
#[derive(Clone, Debug)]
pub(super) enum RangeFilter {
    Parity { solvable: bool },
    Table(Table),
}

/// One candidate per lane: its pool, the rank of its start, and the rank of the tile renaming to
/// apply to both start and goal.
struct Candidates {
    pools: LaneBytes,
    starts: [u32; LANES],
    renamings: [u32; LANES],
}

/// Draws pairs of up to 12 cells by visiting every candidate number once.
#[derive(Clone, Debug)]
pub(super) struct Numbered {
    shape: Shape,
    pools: Vec<Pool>,
    filter: RangeFilter,
    /// If goals are random, the number of ways to rename the tiles of a pool's goal.
    renamings: Option<u64>,
    /// `None` keeps the lexicographic order.
    shuffle: Option<Shuffle>,
    unvisited: Range<u64>,
}

impl Numbered {
    pub fn new(sample: &Sample, pools: Vec<Pool>, filter: RangeFilter) -> Self {
        let shape = sample.shape;
        let renamings = sample.goal.is_none().then(|| FACTORIAL[shape.cells() - 1] as u64);
        let len = renamings.unwrap_or(1) * pools.iter().map(|pool| pool.len).sum::<u64>();
        let shuffle = sample.count.map(|_| Shuffle::new(len, sample.seed));
        Self { shape, pools, filter, renamings, shuffle, unvisited: 0..len }
    }

    /// The number of pairs in range.
    pub fn wanted(&self) -> u64 {
        self.renamings.unwrap_or(1) * self.pools.iter().map(|pool| pool.wanted).sum::<u64>()
    }

    #[inline(always)]
    fn candidates(&self, numbers: &[u64]) -> Candidates {
        let (mut ranks, mut renamings, mut pools) = ([0; LANES], [0; LANES], [0; LANES]);
        for ((rank, renaming), &number) in ranks.iter_mut().zip(&mut renamings).zip(numbers) {
            (*rank, *renaming) =
                self.renamings.map_or((number, 0), |all| (number / all, (number % all) as u32));
        }
        for (number, &Pool { len, .. }) in (0..).zip(&self.pools[..self.pools.len() - 1]) {
            for (rank, pool) in ranks.iter_mut().zip(&mut pools) {
                let is_later = (*pool == number) & (*rank >= len);
                *rank -= select_unpredictable(is_later, len, 0);
                *pool += u64::from(is_later);
            }
        }
        let (mut starts, pools) = (ranks.map(|rank| rank as u32), pools.map(|pool| pool as u8));
        for (start, &pool) in starts.iter_mut().zip(&pools).take(numbers.len()) {
            if let Some(few) = &self.pools[usize::from(pool)].few {
                *start = few[*start as usize];
            }
        }
        Candidates { pools, starts, renamings }
    }

    /// Adds those among the first `count` candidates that are in range.
    #[inline(always)]
    fn add_pairs(&self, candidates: &Candidates, count: usize, out: &mut Vec<Pair>) -> Result<()> {
        let (shape, pools) = (self.shape, &candidates.pools);
        let mut starts = PermutationBatch::new(shape.cells());
        let parities = starts.unrank(&candidates.starts);
        let blanks = starts.blanks();
        let mut lanes = self.of_right_parity(&pools[..count], &parities, &blanks);
        if let RangeFilter::Table(table) = &self.filter {
            self.keep_in_range(table, pools, &starts, &mut lanes)?;
        }
        let board = |cells, blanks: &LaneBytes, lane: u8| {
            Board::from_padded(shape, cells, blanks[usize::from(lane)])
        };
        if self.renamings.is_none() {
            let (starts, goal) = (starts.gather(&lanes), self.pools[0].goal);
            out.extend(
                starts.iter().zip(lanes).map(|(start, lane)| (board(start, &blanks, lane), goal)),
            );
            return Ok(());
        }
        let mut goals = PermutationBatch::new(shape.cells());
        let mut names = PermutationBatch::new(shape.cells() - 1);
        // The number of a random goal's pool is the cell of its blank.
        goals.order(pools);
        names.unrank(&candidates.renamings);
        starts.rename(&names);
        goals.rename(&names);
        let (starts, goals) = (starts.gather(&lanes), goals.gather(&lanes));
        let pair = |((start, goal), lane)| (board(start, &blanks, lane), board(goal, pools, lane));
        out.extend(starts.iter().zip(&goals).zip(lanes).map(pair));
        Ok(())
    }

    #[inline(always)]
    fn of_right_parity(&self, pools: &[u8], parities: &LaneBytes, blanks: &LaneBytes) -> Vec<u8> {
        let solvable = !matches!(self.filter, RangeFilter::Parity { solvable: false });
        let (mut lanes, mut kept) = (vec![0; pools.len()], 0);
        for (lane, &pool) in pools.iter().enumerate() {
            // Always write, and advance only if it is kept: a branch here would be unpredictable.
            lanes[kept] = lane as u8;
            let odd = self.pools[usize::from(pool)].odd_blanks >> blanks[lane] & 1;
            kept += usize::from((odd as u8 == parities[lane]) == solvable);
        }
        lanes.truncate(kept);
        lanes
    }

    fn keep_in_range(
        &self,
        table: &Table,
        pools: &LaneBytes,
        starts: &PermutationBatch,
        lanes: &mut Vec<u8>,
    ) -> Result<()> {
        let pool = |lane: u8| &self.pools[usize::from(pools[usize::from(lane)])];
        let (mut start_cells, mut goal_cells) = (Vec::new(), Vec::new());
        for (start, &lane) in starts.gather(lanes).iter().zip(&*lanes) {
            start_cells.extend_from_slice(&start[..self.shape.cells()]);
            goal_cells.extend_from_slice(pool(lane).goal.cells());
        }
        let mut distances = vec![0; lanes.len()];
        table.packed_distances(self.shape, &start_cells, &goal_cells, &mut distances)?;
        let mut distances = distances.into_iter().map(|distance| distance as u32);
        lanes.retain(|&lane| {
            let range = pool(lane).range.as_ref();
            range.zip(distances.next()).is_some_and(|(range, distance)| range.contains(&distance))
        });
        Ok(())
    }
}

impl PairSource for Numbered {
    /// Tests the next batch of candidates, and appends those in range to `out`. There may be none.
    fn draw(&mut self, _: &Solver, _: u64, out: &mut Vec<Pair>) -> Result<()> {
        let first = self.unvisited.start;
        self.unvisited.start = self.unvisited.end.min(first + LANES as u64);
        let mut numbers: Vec<_> = (first..self.unvisited.start).collect();
        if numbers.is_empty() {
            return Err(match &self.filter {
                RangeFilter::Table(table) => table.contradiction(),
                RangeFilter::Parity { .. } => {
                    Error::input("there are no more boards in this range")
                }
            });
        }
        with_best_instructions(
            #[inline(always)]
            || {
                if let Some(shuffle) = &self.shuffle {
                    shuffle.apply(&mut numbers);
                }
                self.add_pairs(&self.candidates(&numbers), numbers.len(), out)
            },
        )
    }
}
