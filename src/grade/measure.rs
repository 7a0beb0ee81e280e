//! Measuring the two distances that a grade rests on.

use std::collections::HashMap;
use std::sync::Mutex;

use crate::error::Result;
use crate::puzzle::{Board, Claim, Distance, Order, Packed, Replay, Target};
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
pub(crate) struct DistanceCache(Mutex<HashMap<(Board, Target), Distance>>);

impl DistanceCache {
    fn get_or_search(&self, solver: &Solver, start: &Board, goal: &Target) -> Result<Distance> {
        if let Some(&distance) = lock(&self.0).get(&(*start, goal.clone())) {
            return Ok(distance);
        }
        let distance = Search::new(solver, start, goal)?.bounds(None)?;
        lock(&self.0).insert((*start, goal.clone()), distance);
        Ok(distance)
    }
}

impl Distances {
    pub fn measure(
        solver: &Solver,
        (start, goal): (&Board, &Target),
        replay: &Replay,
        wanted: Wanted,
        cache: Option<&DistanceCache>,
    ) -> Result<Self> {
        let remaining = || solver.engine(&replay.end, goal)?.bounds();
        let engine = solver.engine(start, goal)?;
        let Engine::Search(search) = engine else {
            return Ok(Self { optimal: engine.distance()?, remaining: remaining()? });
        };
        let has_moved = replay.end != *start;
        // Moves that end at the goal are an upper bound on the distance.
        let upper = goal.matches(&replay.end).then_some(replay.length as u32);
        let verdict_needs_optimal =
            replay.solves(goal) || matches!(replay.claim, Claim::Distance(_));
        let needs_optimal = wanted.optimal
            || wanted.is_review()
            || (wanted.verdict && verdict_needs_optimal)
            || (wanted.remaining && !has_moved);
        let optimal = match cache {
            _ if !needs_optimal || goal.matches(start) => without_search(start, goal),
            Some(cache) => cache.get_or_search(solver, start, goal)?,
            None => search.bounds(upper)?,
        };
        let remaining = if !has_moved {
            optimal
        } else if (wanted.remaining || wanted.wasted) && upper.is_none() {
            remaining()?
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
fn without_search(start: &Board, goal: &Target) -> Distance {
    if goal.matches(start) {
        Distance::Exact(0)
    } else if goal.is_reachable_from(start) {
        Distance::AtLeast(1)
    } else {
        Distance::Unsolvable
    }
}
