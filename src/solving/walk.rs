//! Many solutions at once.
//!
//! One walk waits on a cache miss and a mispredicted branch at every move. Here all walks take
//! their next move in turn and choose it without a branch, so the waits overlap.

use std::cmp::Reverse;
use std::ops::Range;

use super::Order;
use super::paths::Walker;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move, Symmetry};
use crate::table::layout::Spot;
use crate::table::{Steps, Table};

/// For each set of directions that lead closer, as bits in the table's own frame: the first in
/// the order, as the table has it and as the caller does.
type Choices = [[Direction; 2]; 16];

struct Walk<'a> {
    /// The spots one move away, and a bit for each that is closer to the goal.
    around: [Spot; 4],
    closer: u8,
    choices: &'a Choices,
    distance: u8,
    /// Where its last move ends in the list of all moves.
    end: u32,
}

impl Table {
    /// What [`Table::solve`] gives for each pair, as ranges of one list of `moves`.
    pub(crate) fn solve_each<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Board, &'a Board)>,
        order: Order,
        moves: &mut Vec<Move>,
        solutions: &mut Vec<Option<Range<usize>>>,
    ) -> Result<()> {
        let choices = Symmetry::all().map(|symmetry| choices(order, symmetry));
        let mut walkers = Vec::with_capacity(solutions.capacity());
        for (start, goal) in pairs {
            let first = moves.len();
            let solvable = match self.metric() {
                Metric::Stm => self.walker(start, goal)?.map(|walker| {
                    moves.resize(first + usize::from(walker.distance), Direction::Up.into());
                    let (choices, end) = (&choices[walker.symmetry.number()], moves.len() as u32);
                    walkers.push((walker, choices, end));
                }),
                Metric::Mtm => self.solve(start, goal, order)?.map(|found| moves.extend(found)),
            };
            solutions.push(solvable.map(|()| first..moves.len()));
        }
        // Longest first: those under way are then always the first few.
        let mut ranking: Vec<_> = walkers
            .iter()
            .enumerate()
            .map(|(at, (walker, ..))| at << 8 | usize::from(walker.distance))
            .collect();
        ranking.sort_unstable_by_key(|&key| Reverse(key as u8));
        let walk = |key: usize| {
            let (Walker { spot, distance, .. }, choices, end) = walkers[key >> 8];
            Walk { around: self.steps().around(spot), closer: 0, choices, distance, end }
        };
        let mut walks: Vec<_> = ranking.into_iter().map(walk).collect();
        let entries = self.entries();
        let arrived = match entries.all_checked() {
            Some(bytes) => {
                descend(self.steps(), &mut walks, moves, |index| Ok(bytes[index as usize]))
            }
            None => descend(self.steps(), &mut walks, moves, |index| entries.get(index)),
        };
        if arrived? { Ok(()) } else { Err(self.contradiction()) }
    }
}

fn choices(order: Order, symmetry: Symmetry) -> Choices {
    let ranked = order.0.map(|direction| [symmetry.direction(direction), direction]);
    std::array::from_fn(|closer| {
        ranked.into_iter().find(|&[way, _]| closer >> way as usize & 1 == 1).unwrap_or(ranked[0])
    })
}

/// Takes every walk to its goal, and says whether each found a way down at every move.
#[inline(never)]
fn descend(
    steps: &Steps,
    walks: &mut [Walk],
    moves: &mut [Move],
    entry: impl Fn(u32) -> Result<u8>,
) -> Result<bool> {
    let mut stuck = false;
    for left in (1..=walks.first().map_or(0, |walk| walk.distance)).rev() {
        let under_way = walks.partition_point(|walk| walk.distance >= left);
        // The lookups have a loop of their own, in which many cache misses fit at once.
        for walk in &mut walks[..under_way] {
            let mut closer = 0;
            for (way, spot) in walk.around.iter().enumerate() {
                closer |= usize::from(entry(spot.index)? == left - 1) << way;
            }
            stuck |= closer == 0;
            walk.closer = closer as u8;
        }
        for walk in &mut walks[..under_way] {
            let [way, direction] = walk.choices[usize::from(walk.closer % 16)];
            walk.around = steps.around(walk.around[way as usize]);
            moves[walk.end as usize - usize::from(left)] = direction.into();
        }
    }
    Ok(!stuck)
}
