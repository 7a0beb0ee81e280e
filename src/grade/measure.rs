//! Measuring the two distances that a grade rests on.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::error::Result;
use crate::puzzle::{Board, Claim, Distance, Order, Packed, Replay};
use crate::solver::{Engine, Search, Solver};
use crate::sys::threads::lock;
use crate::table::{Need, Table};

#[derive(Clone, Copy)]
pub(super) struct Distances {
    /// From the start to the goal.
    pub optimal: Distance,
    /// From where play stopped to the goal.
    pub remaining: Distance,
}

/// The parts of a grade that the caller will use. Searches for the others are skipped.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wanted {
    pub verdict: bool,
    pub optimal: bool,
    pub remaining: bool,
    pub wasted: bool,
    /// The order in which a shorter solution is chosen.
    pub shorter: Option<Order>,
}

impl Wanted {
    pub const GRADE: Self =
        Self { verdict: true, optimal: true, remaining: true, wasted: false, shorter: None };

    pub fn is_review(self) -> bool {
        self.wasted || self.shorter.is_some()
    }
}

/// The results of earlier searches, for when several people answer the same questions.
#[derive(Debug, Default)]
pub(crate) struct DistanceCache(Mutex<HashMap<(Board, Board), Distance>>);

impl DistanceCache {
    fn get_or_search(&self, solver: &Solver, start: &Board, goal: &Board) -> Result<Distance> {
        if let Some(&distance) = lock(&self.0).get(&(*start, *goal)) {
            return Ok(distance);
        }
        let distance = Search::new(solver, start, goal)?.bounds(None)?;
        lock(&self.0).insert((*start, *goal), distance);
        Ok(distance)
    }
}

impl Distances {
    pub fn measure(
        engine: Engine,
        (start, goal): (&Board, &Board),
        replay: &Replay,
        wanted: Wanted,
        cache: Option<&DistanceCache>,
    ) -> Result<Self> {
        let Engine::Search(solver) = engine else {
            let optimal = engine.distance(start, goal)?;
            return Ok(Self { optimal, remaining: engine.distance(&replay.end, goal)? });
        };
        let has_moved = replay.end != *start;
        // Moves that end at the goal are an upper bound on the distance.
        let upper = (replay.end == *goal).then_some(replay.length as u32);
        let verdict_needs_optimal =
            replay.solves(goal) || matches!(replay.claim, Claim::Distance(_));
        let needs_optimal = wanted.optimal
            || wanted.is_review()
            || (wanted.verdict && verdict_needs_optimal)
            || (wanted.remaining && !has_moved);
        let optimal = match cache {
            _ if !needs_optimal || start == goal => without_search(start, goal),
            Some(cache) => cache.get_or_search(solver, start, goal)?,
            None => Search::new(solver, start, goal)?.bounds(upper)?,
        };
        let remaining = if !has_moved {
            optimal
        } else if (wanted.remaining || wanted.wasted) && upper.is_none() {
            engine.bounds(&replay.end, goal)?
        } else {
            without_search(&replay.end, goal)
        };
        let optimal = match (optimal, upper) {
            (Distance::AtLeast(lower), Some(upper)) => Distance::between(lower, upper),
            _ => optimal,
        };
        Ok(Self { optimal, remaining })
    }

    /// What [`measure`](Self::measure) gives for each replay, through the vector kernel.
    pub fn look_up_each(
        table: &Table,
        pairs: &[[Packed; 2]],
        replays: &[Replay],
    ) -> Result<Vec<Self>> {
        let look_up =
            |pairs: &[_]| table.look_up(pairs.iter().copied(), Need::Distance, Order::default());
        let (optimal, remaining) = (look_up(pairs)?, Distance::Exact(0));
        let mut all = Vec::from_iter(
            (0..pairs.len()).map(|row| Self { optimal: optimal.distance(row), remaining }),
        );
        // Most answers end at the goal, and need no second lookup.
        let ends =
            replays.iter().zip(pairs).map(|(replay, &[_, goal])| [Packed::of(&replay.end), goal]);
        let (rows, unfinished): (Vec<_>, Vec<_>) =
            ends.enumerate().filter(|(_, [end, goal])| end != goal).unzip();
        let remaining = look_up(&unfinished)?;
        for (at, row) in rows.into_iter().enumerate() {
            all[row].remaining = remaining.distance(at);
        }
        Ok(all)
    }
}

/// What parity alone says about a distance.
fn without_search(start: &Board, goal: &Board) -> Distance {
    if start == goal {
        Distance::Exact(0)
    } else if start.reaches(goal) {
        Distance::AtLeast(1)
    } else {
        Distance::Unsolvable
    }
}
