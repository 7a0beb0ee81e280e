//! Samples by distance for boards of more than 12 cells, which have no full table.
//!
//! Near the goal, boards are drawn from a complete list. Farther out, each is found by a *guided
//! walk*: make some random moves, prove the new board's distance, and continue from it unless the
//! distance dropped or overshot the target. Only true distances steer the walk, so a seed's boards
//! do not depend on the effort or the engine.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::levels::bfs_levels;
use super::rng::SeededRng;
use super::shuffle::Shuffle;
use super::{DifficultyKind, Pair, PairSource, Sample, SamplePart};
use crate::error::{Error, ErrorKind, Result, counted};
use crate::puzzle::{Board, Metric, Shape};
use crate::search::{Proof, Want};
use crate::solver::{Search, Solver};
use crate::sys::threads;
use crate::table::Table;

/// A distance with more boards than this is sampled by guided walks instead of from a list.
const MAX_LISTED: usize = 1 << 14;
/// On 4x4, a range that goes beyond this counts as unbounded. A seed's boards depend on it.
const MAX_FIFTEEN_DISTANCE: u32 = 80;
/// No search can prove a greater distance, so a range that goes beyond this counts as unbounded.
const MAX_PROVABLE: u32 = 1000;
/// After this many duplicates in a row, assume that almost no new boards are left.
const MAX_REPEATS: u32 = 1000;

/// Plans a sample with a range of distances.
pub(super) fn parts(solver: &Solver, sample: &Sample, count: u64) -> Result<Vec<SamplePart>> {
    let (min, max) = bounds(solver, sample)?;
    let levels = match (&sample.goal, max) {
        (Some(goal), Some(max)) => {
            bfs_levels(goal, solver.metric, max, MAX_LISTED, &solver.monitor)?
        }
        _ => Vec::new(),
    };
    let part = |min: u32, max: Option<u32>| {
        if let Some(levels) = max.and_then(|max| levels.get(min as usize..=max as usize)) {
            return listed(sample, &levels.concat());
        }
        Ok(SamplePart::new(GuidedWalks::new(sample, min, max), count))
    };
    match (sample.each, max) {
        (false, _) => Ok(vec![part(min, max)?]),
        (true, Some(max)) => (min..=max).map(|one| part(one, Some(one))).collect(),
        (true, None) => Err(Table::too_large("the greatest distance", sample.shape)
            .hint("give {each} a range with an end, such as {distance=1..20}")),
    }
}

/// The minimum and maximum distance. The maximum is `None` if it exceeds every provable distance.
fn bounds(solver: &Solver, sample: &Sample) -> Result<(u32, Option<u32>)> {
    let DifficultyKind::Range(range) = &sample.difficulty.0 else {
        return Err(Table::too_large("the greatest distance", sample.shape));
    };
    let (min, max) = (*range.start(), *range.end());
    if min > MAX_PROVABLE {
        return Err(Error::input(format!("no search can prove a distance of {min}"))
            .hint("take boards some random moves from the goal with {walk}"));
    }
    let is_fifteen = (sample.shape, solver.metric) == (Shape::FIFTEEN, Metric::Stm);
    let limit = if is_fifteen { MAX_FIFTEEN_DISTANCE } else { MAX_PROVABLE };
    Ok((min, (max <= limit).then_some(max)))
}

/// A uniform draw from `boards`, for a given goal.
fn listed(sample: &Sample, boards: &[Board]) -> Result<SamplePart> {
    let count = sample.count_among(boards.len() as u64)?;
    let mut numbers: Vec<_> = (0..count).collect();
    Shuffle::new(boards.len() as u64, sample.seed).apply(&mut numbers);
    let pair = |number| Some((boards[number as usize], sample.goal?));
    Ok(SamplePart::new(Vec::from_iter(numbers.into_iter().filter_map(pair)), count))
}

/// Draws distinct pairs in one range of distances. Each guided walk has its own random stream.
#[derive(Clone, Debug)]
pub(super) struct GuidedWalks {
    sample: Sample,
    min: u32,
    max: Option<u32>,
    walks_done: u64,
    /// The hashes of the pairs so far.
    seen: HashSet<u128>,
    repeats: u32,
}

impl GuidedWalks {
    fn new(sample: &Sample, min: u32, max: Option<u32>) -> Self {
        Self { sample: sample.clone(), min, max, walks_done: 0, seen: HashSet::new(), repeats: 0 }
    }

    fn guided_walk(&self, solver: &Solver, number: u64) -> Result<Pair> {
        let mut rng = SeededRng::new(self.sample.seed, [3, self.min.into(), number]);
        let goal = self.sample.goal(&mut rng);
        let (target, mut next) = self.choose_target(&mut rng, &goal);
        let limit = solver.sample_limit(goal.shape()).unwrap_or(u64::MAX);
        let (mut board, mut reached, mut spent) = (goal, 0, 0);
        loop {
            let mut budget = solver.budget(Some(limit.saturating_sub(spent)));
            let Proof::Shortest { distance, .. } = Search::new(solver, &next, &goal.into())?
                .prove(Want::Distance, None, &mut budget)?
            else {
                return Err(out_of_reach(solver, goal.shape(), limit, *target.start()));
            };
            if target.contains(&distance) {
                return Ok((next, goal));
            }
            if (reached..*target.start()).contains(&distance) {
                (board, reached) = (next, distance);
            }
            // A few extra moves help to escape a board whose neighbours are all nearer the goal.
            let moves = target.start() - reached + rng.below(4);
            next = rng.walk(&board, solver.metric, moves.into(), &solver.monitor)?;
            spent += budget.spent;
        }
    }

    /// Chooses the distances that end a walk, and the first board to try. A bounded range targets
    /// one of its distances, chosen uniformly. An unbounded range accepts any board that is far
    /// enough.
    fn choose_target(&self, rng: &mut SeededRng, goal: &Board) -> (RangeInclusive<u32>, Board) {
        let Some(max) = self.max else { return (self.min..=u32::MAX, rng.start(goal)) };
        let target = self.min + rng.below(max - self.min + 1);
        (target..=target, *goal)
    }
}

impl PairSource for GuidedWalks {
    fn draw(&mut self, solver: &Solver, wanted: u64, out: &mut Vec<Pair>) -> Result<()> {
        // Start with small batches, so that too low an effort is reported quickly.
        let batch = wanted.min(threads::count(solver.threads) as u64 + self.walks_done.min(256));
        let guided_walk = |at| self.guided_walk(solver, self.walks_done + at as u64);
        let (pairs, outcome) = threads::map_indexes(solver.threads, batch as usize, guided_walk);
        self.walks_done += batch;
        for (start, goal) in pairs {
            let hash = xxhash_rust::xxh3::xxh3_128(&[start.cells(), goal.cells()].concat());
            if self.seen.insert(hash) {
                self.repeats = 0;
                out.push((start, goal));
            } else if self.repeats == MAX_REPEATS {
                let found = counted(self.seen.len(), "different board");
                let cause = format!("random walks find only {found} in this range");
                return Err(Error::new(ErrorKind::Limit, cause));
            } else {
                self.repeats += 1;
            }
        }
        outcome
    }
}

fn out_of_reach(solver: &Solver, shape: Shape, limit: u64, min: u32) -> Error {
    let effort = solver.describe_limit(limit);
    let cause = format!("{effort} does not prove a board to be {min} or more moves from the goal");
    let hint = if solver.can_raise(limit) {
        "raise {effort}, lower {distance}, or take unproved boards with {walk}"
    } else {
        "lower {distance}, or take unproved boards with {walk}"
    };
    Error::new(ErrorKind::Limit, cause).hint(solver.with_file_hint(shape, hint))
}
