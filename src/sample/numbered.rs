//! Visiting the [candidates](super::pools) of a draw by their numbers, a batch at a time.

use std::hint::select_unpredictable;
use std::ops::{Range, RangeInclusive};

use super::columns::{Columns, LANES, Row};
use super::shuffle::Shuffle;
use super::{Pair, Sample};
use crate::error::{Error, Result};
use crate::puzzle::rank::{Digits, FACTORIAL};
use crate::puzzle::{Board, Shape};
use crate::sys::cpu::with_best_instructions;
use crate::table::Table;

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
}

/// What tells the candidates that are in range.
#[derive(Clone, Debug)]
pub(super) enum Filter {
    Parity { solvable: bool },
    Table(Table),
}

/// A candidate in each lane: a start for a pool's goal, and the names that both are to get.
struct Candidates {
    pools: Row,
    starts: [u32; LANES],
    namings: [u32; LANES],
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
        self.unvisited.start = self.unvisited.end.min(first + LANES as u64);
        let mut numbers: Vec<_> = (first..self.unvisited.start).collect();
        if numbers.is_empty() {
            return Err(match &self.filter {
                Filter::Table(table) => table.contradiction(),
                Filter::Parity { .. } => Error::input("there are no more boards in this range"),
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

    #[inline(always)]
    fn candidates(&self, numbers: &[u64]) -> Candidates {
        let (mut ranks, mut namings, mut pools) = ([0; LANES], [0; LANES], [0; LANES]);
        for ((rank, naming), &number) in ranks.iter_mut().zip(&mut namings).zip(numbers) {
            (*rank, *naming) =
                self.namings.map_or((number, 0), |all| (number / all, (number % all) as u32));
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
        Candidates { pools, starts, namings }
    }

    /// Adds those among the first `count` candidates that are in range.
    #[inline(always)]
    fn add_pairs(&self, candidates: &Candidates, count: usize, out: &mut Vec<Pair>) -> Result<()> {
        let (shape, pools) = (self.shape, &candidates.pools);
        let mut starts = Columns::new(shape.cells());
        let (parities, blanks) = (starts.unrank(&candidates.starts), starts.blanks());
        let mut lanes = self.of_right_parity(&pools[..count], &parities, &blanks);
        if let Filter::Table(table) = &self.filter {
            self.keep_in_range(table, pools, &starts, &mut lanes)?;
        }
        let board = |cells, blanks: &Row, lane: u8| {
            Board::from_padded(shape, cells, blanks[usize::from(lane)])
        };
        if self.namings.is_none() {
            let (starts, goal) = (starts.gather(&lanes), self.pools[0].goal);
            out.extend(
                starts.iter().zip(lanes).map(|(start, lane)| (board(start, &blanks, lane), goal)),
            );
            return Ok(());
        }
        let (mut goals, mut names) = (Columns::new(shape.cells()), Columns::new(shape.cells() - 1));
        // The number of a random goal's pool is the cell of its blank.
        goals.order(pools);
        names.unrank(&candidates.namings);
        starts.rename(&names);
        goals.rename(&names);
        let (starts, goals) = (starts.gather(&lanes), goals.gather(&lanes));
        let pair = |((start, goal), lane)| (board(start, &blanks, lane), board(goal, pools, lane));
        out.extend(starts.iter().zip(&goals).zip(lanes).map(pair));
        Ok(())
    }

    #[inline(always)]
    fn of_right_parity(&self, pools: &[u8], parities: &Row, blanks: &Row) -> Vec<u8> {
        let solvable = !matches!(self.filter, Filter::Parity { solvable: false });
        let (mut lanes, mut kept) = (vec![0; pools.len()], 0);
        for (lane, &pool) in pools.iter().enumerate() {
            // Each is written, and half are overwritten: a branch would be a coin toss.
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
        pools: &Row,
        starts: &Columns,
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
