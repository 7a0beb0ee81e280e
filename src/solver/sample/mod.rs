//! Boards at a chosen distance.
//!
//! A seed must give the same boards in every release, so the draw is defined by the boards and
//! not by their storage: number the *candidates* in lexicographic order, visit them in the order
//! of a [`Shuffle`], and keep those in range. The candidates are all boards, or, where few of them
//! are in range, just those.

mod difficulty;
mod shuffle;

pub use difficulty::Difficulty;
use shuffle::Shuffle;

use super::Solver;
use crate::error::{Error, Result, counted};
use crate::puzzle::rank::{self, FACTORIAL};
use crate::puzzle::{Board, Shape};
use crate::table::Table;

/// "Few" is under one board in 16, and at most 2^20 boards.
const FEW_SHARE: u64 = 16;
const FEW_AT_MOST: u64 = 1 << 20;
/// The candidates that are looked up at a time.
const BATCH: u64 = 256;

/// Which boards [`Table::sample`] draws. By default: one solvable board, with seed 0.
#[derive(Clone, Debug)]
pub struct Sample {
    shape: Shape,
    goal: Option<Board>,
    difficulty: Difficulty,
    /// `None` asks for every one, in order.
    count: Option<u64>,
    seed: u64,
}

impl Sample {
    /// Starts for one goal.
    pub fn towards(goal: Board) -> Self {
        Self { goal: Some(goal), ..Self::random_goals(goal.shape()) }
    }

    /// Pairs, each with a goal of its own.
    pub fn random_goals(shape: Shape) -> Self {
        Self { shape, goal: None, difficulty: Difficulty::default(), count: Some(1), seed: 0 }
    }

    /// Only starts of this difficulty, such as `20` or `10..=15`.
    pub fn distance(self, difficulty: impl Into<Difficulty>) -> Self {
        Self { difficulty: difficulty.into(), ..self }
    }

    /// This many, all different. A larger count begins with the boards of a smaller one.
    pub fn count(self, count: u64) -> Self {
        Self { count: Some(count), ..self }
    }

    /// Every one, in lexicographic order of the cells, with the blank as 0.
    pub fn all(self) -> Self {
        Self { count: None, ..self }
    }

    /// One seed gives the same boards in every release and on every platform.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Says how many there are, where that is too few.
    fn shortage(&self, available: u64, greatest: usize) -> Option<String> {
        let noun = if self.goal.is_some() { "board" } else { "pair" };
        match (&self.difficulty.0, self.count) {
            (Some(range), _) if range.is_empty() => Some(format!(
                "the range {}..{} is empty: put the smaller distance first",
                range.start(),
                range.end()
            )),
            (Some(range), _) if available == 0 => Some(format!(
                "no board is {} moves from this goal: the maximum is {greatest}",
                range.start()
            )),
            (_, Some(count)) if count > available => Some(format!(
                "asked for {}, but there {} only {available} in this range",
                counted(count, noun),
                if available == 1 { "is" } else { "are" },
            )),
            _ => None,
        }
    }
}

/// The candidates for one goal.
#[derive(Clone, Debug)]
struct Pool {
    goal: Board,
    /// The ranks of the boards in range, ascending, if they are few.
    few: Option<Vec<u32>>,
    len: u64,
}

impl Solver {
    /// The `(start, goal)` pairs that `sample` describes.
    pub fn sample(&self, sample: &Sample) -> Result<Samples> {
        self.table(sample.shape)?.sample(sample)
    }
}

impl Table {
    /// Different `(start, goal)` pairs, uniform among those that `sample` describes.
    ///
    /// Asking for more than exist is an error that says how many do.
    pub fn sample(&self, sample: &Sample) -> Result<Samples> {
        let (shape, cells) = (sample.shape, sample.shape.cells());
        self.admit(shape)?;
        // A random goal is one of these, with its tiles renamed.
        let (goals, namings) = match sample.goal {
            Some(goal) => (vec![goal], 1),
            None => (
                (0..cells).map(|blank| Board::ordered(shape, blank)).collect(),
                FACTORIAL[cells - 1] as u64,
            ),
        };
        let (mut pools, mut available, mut greatest) = (Vec::new(), 0, 0);
        for goal in goals {
            let (counts, all) = (self.distribution(&goal)?, FACTORIAL[cells] as u64);
            let in_range = (0..)
                .zip(&counts)
                .filter(|&(distance, _)| sample.difficulty.admits(Some(distance)));
            let unsolvable = if sample.difficulty.admits(None) { all / 2 } else { 0 };
            let wanted = unsolvable + in_range.map(|(_, count)| count).sum::<u64>();
            let is_few = wanted * FEW_SHARE < all && wanted <= FEW_AT_MOST;
            let few = is_few.then(|| self.ranks_in_range(sample, &goal)).transpose()?;
            pools.push(Pool { goal, len: few.as_ref().map_or(all, |few| few.len() as u64), few });
            available += wanted * namings;
            greatest = greatest.max(counts.len().saturating_sub(1));
        }
        if let Some(shortage) = sample.shortage(available, greatest) {
            return Err(Error::input(shortage));
        }
        let candidates = namings * pools.iter().map(|pool| pool.len).sum::<u64>();
        Ok(Samples {
            table: self.clone(),
            sample: sample.clone(),
            shuffle: sample.count.map(|_| Shuffle::new(candidates, sample.seed)),
            pools,
            namings,
            unvisited: 0..candidates,
            left: sample.count.unwrap_or(available),
            ready: Vec::new(),
        })
    }

    fn ranks_in_range(&self, sample: &Sample, goal: &Board) -> Result<Vec<u32>> {
        let layout = self.layout();
        let (section, symmetry) = layout.section_for(goal);
        let first = section * layout.section_len();
        let entries = self.entries().slice(first..first + layout.section_len())?;
        let (stored_goal, mut ranks) = (symmetry.board(goal), Vec::new());
        for distance in (0..self.distribution(goal)?.len() as u8)
            .filter(|&at| sample.difficulty.admits(Some(at)))
        {
            for offset in memchr::memchr_iter(distance, entries) {
                let start = rename(&layout.board_at(section, offset), &stored_goal);
                ranks.push(rank::rank(symmetry.inverse().board(&start).cells()) as u32);
            }
        }
        ranks.sort_unstable();
        Ok(ranks)
    }
}

/// Gives tile `t` of `board` the name of the `t`th tile of `names`.
fn rename(board: &Board, names: &Board) -> Board {
    Board::from_fn(board.shape(), |cell| match usize::from(board.cells()[cell]) {
        0 => 0,
        tile => names.cells()[tile - usize::from(tile <= names.blank())],
    })
}

/// The iterator of [`Table::sample`], over `(start, goal)`. Its memory does not grow with the count.
#[derive(Clone, Debug)]
pub struct Samples {
    table: Table,
    sample: Sample,
    shuffle: Option<Shuffle>,
    pools: Vec<Pool>,
    /// The ways to rename a pool's goal: 1 if the goal is given.
    namings: u64,
    unvisited: std::ops::Range<u64>,
    left: u64,
    /// Drawn but not yet handed out, the next one last.
    ready: Vec<(Board, Board)>,
}

impl Samples {
    /// How many pairs are still to come.
    pub fn remaining(&self) -> u64 {
        self.left
    }

    /// The pair with this number, before renaming, and the naming's rank.
    fn candidate(&self, number: u64) -> (Board, Board, usize) {
        let (mut at, naming) = (number / self.namings, number % self.namings);
        let mut pools = self.pools.iter();
        let pool = loop {
            let pool = pools.next().expect("a candidate's number is below the pools' total");
            match at.checked_sub(pool.len) {
                Some(beyond) => at = beyond,
                None => break pool,
            }
        };
        let rank = pool.few.as_ref().map_or(at as usize, |few| few[at as usize] as usize);
        let cells = rank::unrank(rank, self.sample.shape.cells());
        (Board::from_fn(self.sample.shape, |cell| cells[cell]), pool.goal, naming as usize)
    }

    fn draw(&mut self) -> Result<()> {
        let first = self.unvisited.start;
        self.unvisited.start = self.unvisited.end.min(first + BATCH);
        let mut numbers: Vec<_> = (first..self.unvisited.start).collect();
        if let Some(shuffle) = &self.shuffle {
            shuffle.apply(&mut numbers);
        }
        let candidates: Vec<_> = numbers.into_iter().map(|number| self.candidate(number)).collect();
        if candidates.is_empty() {
            return Err(self.table.contradiction());
        }
        let mut wanted = Vec::with_capacity(candidates.len());
        let pairs = candidates.iter().map(|(start, goal, _)| (start, goal));
        self.table.each_distance(pairs, |distance| {
            wanted.push(self.sample.difficulty.admits(distance))
        })?;
        let shape = self.sample.shape;
        for (&(start, goal, naming), _) in
            candidates.iter().zip(wanted).rev().filter(|&(_, wanted)| wanted)
        {
            self.ready.push(match self.sample.goal {
                Some(_) => (start, goal),
                None => {
                    let goal = Board::from_order(
                        shape,
                        goal.blank(),
                        &rank::unrank(naming, shape.cells() - 1),
                    );
                    (rename(&start, &goal), goal)
                }
            });
        }
        Ok(())
    }
}

impl Iterator for Samples {
    type Item = Result<(Board, Board)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.left = self.left.checked_sub(1)?;
        while self.ready.is_empty() {
            if let Err(error) = self.draw() {
                self.left = 0;
                return Some(Err(error));
            }
        }
        self.ready.pop().map(Ok)
    }
}
