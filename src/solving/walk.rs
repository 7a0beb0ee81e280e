//! Many solutions at once.
//!
//! One walk waits on a cache miss and a mispredicted branch at every move. Here all walks take
//! their next move in turn and choose it without a branch, so the waits overlap.

use std::ops::Range;

use super::Order;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move};
use crate::table::Table;
use crate::table::layout::Spot;

struct Walk {
    spot: Spot,
    /// The order's directions, as the table has them.
    ways: [Direction; 4],
    left: u8,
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
        let mut walks = Vec::with_capacity(pairs.size_hint().1.unwrap_or(0));
        for (start, goal) in pairs {
            let first = moves.len();
            let solvable = match self.metric() {
                Metric::Stm => self.walker(start, goal)?.map(|walker| {
                    moves.resize(first + usize::from(walker.distance), Direction::Up.into());
                    let ways = order.0.map(|direction| walker.symmetry.direction(direction));
                    walks.push(Walk {
                        spot: walker.spot,
                        ways,
                        left: walker.distance,
                        end: moves.len() as u32,
                    });
                }),
                Metric::Mtm => self.solve(start, goal, order)?.map(|found| moves.extend(found)),
            };
            solutions.push(solvable.map(|()| first..moves.len()));
        }

        let (steps, entries) = (self.steps(), self.entries());
        // Longest first: those still under way are then always the first few.
        walks.sort_unstable_by_key(|walk| std::cmp::Reverse(walk.left));
        let longest = walks.first().map_or(0, |walk| walk.left);
        let mut stuck = false;
        for left in (1..=longest).rev() {
            let under_way = walks.partition_point(|walk| walk.left >= left);
            for walk in &mut walks[..under_way] {
                let mut closer = 0u32;
                for (rank, &way) in walk.ways.iter().enumerate() {
                    let distance = entries.get(steps.step(walk.spot, way).index)?;
                    closer |= u32::from(distance == left - 1) << rank;
                }
                stuck |= closer == 0;
                let rank = closer.trailing_zeros() as usize % 4;
                walk.spot = steps.step(walk.spot, walk.ways[rank]);
                moves[walk.end as usize - usize::from(left)] = order.0[rank].into();
            }
        }
        if stuck { Err(self.contradiction()) } else { Ok(()) }
    }
}
