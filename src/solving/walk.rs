//! Many solutions at once.
//!
//! One walk waits on a cache miss and a mispredicted branch at every move. Here all walks take
//! their next move in turn and choose it without a branch, so the waits overlap. The first walk
//! through an entry notes which neighbours are closer, so later ones need one lookup and not four.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use super::Order;
use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move, Symmetry};
use crate::table::Table;
use crate::table::layout::Spot;

/// Fewer walks than these are not worth the memory for notes.
const MANY: usize = 32;

/// For each set of directions that lead closer, as bits in the table's own frame: the first in
/// the order, as the table has it and as the caller does.
type Choices = [[Direction; 2]; 16];

#[derive(Clone, Copy)]
struct Walk<'a> {
    spot: Spot,
    choices: &'a Choices,
    /// Where its last move ends in the list of all moves.
    end: u32,
    distance: u8,
    closer: u8,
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
        if self.metric() != Metric::Stm {
            for (start, goal) in pairs {
                let (first, found) = (moves.len(), self.solve(start, goal, order)?);
                solutions.push(found.map(|found| moves.extend(found)).map(|()| first..moves.len()));
            }
            return Ok(());
        }
        let choices = Symmetry::all().map(|symmetry| choices(order, symmetry));
        let mut spots = Vec::with_capacity(solutions.capacity());
        for (start, goal) in pairs {
            spots.push(self.locate(start, goal)?);
        }
        let (entries, mut walks, mut end) =
            (self.entries(), Vec::with_capacity(spots.len()), moves.len());
        for located in spots {
            let Some((spot, symmetry)) = located else {
                solutions.push(None);
                continue;
            };
            let distance = entries.get(spot.index)?;
            solutions.push(Some(end..end + usize::from(distance)));
            end += usize::from(distance);
            walks.push(Walk {
                spot,
                choices: &choices[symmetry.number()],
                end: end as u32,
                distance,
                closer: 0,
            });
        }
        moves.resize(end, Direction::Up.into());
        self.descend(&mut longest_first(&walks), moves)
    }

    #[inline(never)]
    fn descend(&self, walks: &mut [Walk], moves: &mut [Move]) -> Result<()> {
        let steps = self.steps();
        let notes = if walks.len() >= MANY { steps.notes() } else { &[] };
        let (entries, mut unnoted) = (self.entries(), vec![0; walks.len()]);
        for left in (1..=walks.first().map_or(0, |walk| walk.distance)).rev() {
            let under_way = walks.partition_point(|walk| walk.distance >= left);
            // Short loops, in each of which many cache misses fit at once.
            let (walks, mut count) = (&mut walks[..under_way], 0);
            for walk in walks.iter_mut() {
                walk.closer =
                    notes.get(walk.spot.index as usize).map_or(0, |note| note.load(Relaxed));
            }
            for (at, walk) in walks.iter().enumerate() {
                unnoted[count] = at;
                count += usize::from(walk.closer == 0);
            }
            for &at in &unnoted[..count] {
                let (spot, mut closer) = (walks[at].spot, 0);
                for way in Direction::ALL {
                    closer |= u8::from(entries.get(steps.step(spot, way).index)? == left - 1)
                        << way as u8;
                }
                if closer == 0 {
                    return Err(self.contradiction());
                }
                walks[at].closer = closer;
                if let Some(note) = notes.get(spot.index as usize) {
                    note.store(closer, Relaxed);
                }
            }
            for walk in walks {
                let [way, direction] = walk.choices[usize::from(walk.closer % 16)];
                walk.spot = steps.step(walk.spot, way);
                moves[walk.end as usize - usize::from(left)] = direction.into();
            }
        }
        Ok(())
    }
}

fn choices(order: Order, symmetry: Symmetry) -> Choices {
    let ranked = order.0.map(|direction| [symmetry.direction(direction), direction]);
    std::array::from_fn(|closer| {
        ranked.into_iter().find(|&[way, _]| closer >> way as usize & 1 == 1).unwrap_or(ranked[0])
    })
}

/// In this order, the walks that are under way are always the first few. A counting sort.
fn longest_first<'a>(walks: &[Walk<'a>]) -> Vec<Walk<'a>> {
    let mut next = [0u32; 256];
    walks.iter().for_each(|walk| next[usize::from(walk.distance)] += 1);
    next.iter_mut().rev().fold(0, |longer, count| longer + std::mem::replace(count, longer));
    let mut sorted = walks.to_vec();
    for walk in walks {
        let next = &mut next[usize::from(walk.distance)];
        sorted[*next as usize] = *walk;
        *next += 1;
    }
    sorted
}
