//! Boards at proved distances, above 12 cells.
//!
//! Near the goal they are drawn from a list of all. Farther out, each is found by a *climb*: walk at
//! random, prove the distance, and go on from there unless it fell or passed the target. Only true
//! distances steer a climb, so a seed's boards depend on neither the effort nor the engine.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::dice::Dice;
use super::rings::rings;
use super::shuffle::Shuffle;
use super::{Kind, Pair, Part, Sample, Source};
use crate::error::{Error, ErrorKind, Result, counted};
use crate::puzzle::Board;
use crate::search::pattern::PatternTable;
use crate::search::{Proof, Want};
use crate::solver::{Search, Solver};
use crate::sys::threads;
use crate::table::Table;

/// A distance with more boards than this is climbed to.
const MOST_LISTED: usize = 1 << 14;
/// Korf and Schultze 2005.
const GREATEST_OF_FIFTEEN: u32 = 80;
/// No effort reaches this far, so a range that does is open.
const BEYOND_REACH: u32 = 1000;
/// What one climb may look at on a shape whose searches have no limit, since no climb is sure to end.
const CLIMB_EFFORT: u64 = 1_000_000_000;
/// After this many known boards in a row, few others are left.
const MOST_REPEATS: u32 = 1000;

/// The draws of a sample with a range of distances.
pub(super) fn parts(solver: &Solver, sample: &Sample, count: u64) -> Result<Vec<Part>> {
    let (least, most) = ends(solver, sample)?;
    let rings = match (&sample.goal, most) {
        (Some(goal), Some(most)) => rings(goal, solver.metric, most, MOST_LISTED, &solver.cancel)?,
        _ => Vec::new(),
    };
    let part = |least: u32, most: Option<u32>| match most
        .and_then(|most| rings.get(least as usize..=most as usize))
    {
        Some(rings) => listed(sample, &rings.concat()),
        None => Ok(Part::new(Source::Climbs(Climbs::new(sample, least, most)), count)),
    };
    match (sample.each, most) {
        (false, _) => Ok(vec![part(least, most)?]),
        (true, Some(most)) => (least..=most).map(|one| part(one, Some(one))).collect(),
        (true, None) => Err(Table::too_large("the greatest distance", sample.shape)
            .hint("give {each} a range with an end, such as {distance=1..20}")),
    }
}

/// The range's ends. It has no upper one if no board that a search could prove is beyond it.
fn ends(solver: &Solver, sample: &Sample) -> Result<(u32, Option<u32>)> {
    let Kind::Range(range) = &sample.difficulty.0 else {
        return Err(Table::too_large("the greatest distance", sample.shape));
    };
    let (least, most) = (*range.start(), *range.end());
    let is_fifteen = PatternTable::serves(sample.shape, solver.metric);
    if is_fifteen && least > GREATEST_OF_FIFTEEN {
        return Err(Error::input(format!(
            "no board is {least} moves from this goal: none of 4x4 is over {GREATEST_OF_FIFTEEN}"
        )));
    }
    if least > BEYOND_REACH {
        return Err(Error::input(format!("no search can prove a distance of {least}"))
            .hint("take boards some random moves from the goal with {walk}"));
    }
    let reach = if is_fifteen { GREATEST_OF_FIFTEEN } else { BEYOND_REACH };
    Ok((least, (most <= reach).then_some(most)))
}

/// A uniform draw from `boards`, for a given goal.
fn listed(sample: &Sample, boards: &[Board]) -> Result<Part> {
    let count = sample.count_among(boards.len() as u64)?;
    let mut numbers: Vec<_> = (0..count).collect();
    Shuffle::new(boards.len() as u64, sample.seed).apply(&mut numbers);
    let pair = |number| Some((boards[number as usize], sample.goal?));
    Ok(Part::new(Source::Listed(numbers.into_iter().filter_map(pair).collect()), count))
}

/// Different pairs in one range, each from a climb with dice of its own.
#[derive(Clone, Debug)]
pub(super) struct Climbs {
    sample: Sample,
    least: u32,
    most: Option<u32>,
    climbed: u64,
    /// The hashes of the pairs so far.
    seen: HashSet<u128>,
    repeats: u32,
}

impl Climbs {
    fn new(sample: &Sample, least: u32, most: Option<u32>) -> Self {
        Self { sample: sample.clone(), least, most, climbed: 0, seen: HashSet::new(), repeats: 0 }
    }

    /// Adds up to `most` pairs, which may be followed by an error.
    pub fn draw(&mut self, solver: &Solver, most: u64, out: &mut Vec<Pair>) -> Result<()> {
        // Few at first, so that a refusal comes soon.
        let batch = most.min(threads::count(solver.threads) as u64 + self.climbed.min(256));
        let climb = |at| self.climb(solver, self.climbed + at as u64);
        let (pairs, outcome) = threads::map_indexes(solver.threads, batch as usize, climb);
        self.climbed += batch;
        for (start, goal) in pairs {
            let hash = xxhash_rust::xxh3::xxh3_128(&[start.cells(), goal.cells()].concat());
            if self.seen.insert(hash) {
                self.repeats = 0;
                out.push((start, goal));
            } else if self.repeats == MOST_REPEATS {
                let found = counted(self.seen.len(), "different board");
                let cause = format!("random walks find only {found} in this range");
                return Err(Error::new(ErrorKind::Limit, cause));
            } else {
                self.repeats += 1;
            }
        }
        outcome
    }

    fn climb(&self, solver: &Solver, number: u64) -> Result<Pair> {
        let mut dice = Dice::new(self.sample.seed, [3, self.least.into(), number]);
        let goal = self.sample.goal(&mut dice);
        let (target, mut next) = self.aim(&mut dice, &goal);
        let limit = solver.limit(goal.shape()).unwrap_or(CLIMB_EFFORT);
        let (mut board, mut reached, mut spent) = (goal, 0, 0);
        loop {
            let mut budget = solver.budget(Some(limit.saturating_sub(spent)));
            let Proof::Shortest { distance, .. } =
                Search::new(solver, &next, &goal)?.prove(Want::Distance, None, &mut budget)?
            else {
                return Err(out_of_reach(solver, limit, *target.start()));
            };
            if target.contains(&distance) {
                return Ok((next, goal));
            }
            if (reached..*target.start()).contains(&distance) {
                (board, reached) = (next, distance);
            }
            // A few moves more than are missing get past a board whose neighbours are all nearer.
            let moves = target.start() - reached + dice.below(4);
            next = dice.walk(&board, solver.metric, moves.into(), &solver.cancel)?;
            spent += budget.spent;
        }
    }

    /// The distances that end a climb, and its first board. A closed range aims at each of its
    /// distances alike; an open one takes any board that is far enough.
    fn aim(&self, dice: &mut Dice, goal: &Board) -> (RangeInclusive<u32>, Board) {
        let Some(most) = self.most else { return (self.least..=u32::MAX, dice.start(goal)) };
        let target = self.least + dice.below(most - self.least + 1);
        (target..=target, *goal)
    }
}

fn out_of_reach(solver: &Solver, limit: u64, least: u32) -> Error {
    let effort = solver.describe_limit(limit);
    let cause =
        format!("{effort} does not prove a board to be {least} or more moves from the goal");
    Error::new(ErrorKind::Limit, cause).hint(match solver.can_raise(limit) {
        true => "raise {effort}, lower {distance}, or take unproved boards with {walk}",
        false => "lower {distance}, or take unproved boards with {walk}",
    })
}
