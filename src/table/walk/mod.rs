//! Many solutions at once.
//!
//! One walk waits on a cache miss and a mispredicted branch at every move. Here all walks take
//! their next move in turn and choose it without a branch, so the waits overlap. The first walk
//! through an entry notes which neighbours are closer, so later ones need one lookup and not four.

mod tally;

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

pub(crate) use tally::Tallies;

use crate::error::Result;
use crate::puzzle::{Board, Direction, Metric, Move, Order, Symmetry};
use crate::table::Table;
use crate::table::layout::Location;

/// Fewer walks than these are not worth the memory for notes.
const MANY: usize = 32;

/// Where a pair stands in its table, unless it is unsolvable.
type Located = Option<(Location, Symmetry)>;

/// For each set of directions that lead closer, as bits in the table's own frame: the first in
/// the order, as the table has it and as the caller does.
type Choices = [[Direction; 2]; 16];

#[derive(Clone, Copy)]
struct Walk<'a> {
    location: Location,
    choices: &'a Choices,
    /// Where its last move ends in the list of all moves.
    end: u32,
    distance: u8,
}

/// The first shortest solutions of some pairs.
#[derive(Default)]
pub(crate) struct Paths {
    moves: Vec<Move>,
    ranges: Vec<Option<Range<usize>>>,
}

impl Paths {
    /// The solution of pair `at`, or `None` if there is no way.
    #[inline]
    pub fn get(&self, at: usize) -> Option<&[Move]> {
        self.ranges[at].clone().map(|range| &self.moves[range])
    }
}

impl Table {
    pub(crate) fn locate_each<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Board, &'a Board)>,
    ) -> Result<Vec<Located>> {
        pairs.map(|(start, goal)| self.locate(start, goal)).collect()
    }

    /// What [`Table::solve`] gives for each pair.
    pub(crate) fn solve_each<'a>(
        &self,
        pairs: impl Iterator<Item = (&'a Board, &'a Board)>,
        located: &[Located],
        order: Order,
    ) -> Result<Paths> {
        if self.metric() == Metric::Stm {
            return self.walk_each(located.iter().copied(), order);
        }
        let Paths { mut moves, mut ranges } = Paths::default();
        for (start, goal) in pairs {
            let (first, found) = (moves.len(), self.solve(start, goal, order)?);
            ranges.push(found.map(|found| moves.extend(found)).map(|()| first..moves.len()));
        }
        Ok(Paths { moves, ranges })
    }

    /// The same under `stm`, which needs no boards.
    #[inline]
    pub(crate) fn walk_each(
        &self,
        locations: impl ExactSizeIterator<Item = Located>,
        order: Order,
    ) -> Result<Paths> {
        let choices = Symmetry::all().map(|symmetry| choices(order, symmetry));
        let (mut walks, mut ranges) =
            (Vec::with_capacity(locations.len()), Vec::with_capacity(locations.len()));
        let (entries, mut end) = (self.entries(), 0);
        for located in locations {
            let Some((location, symmetry)) = located else {
                ranges.push(None);
                continue;
            };
            let distance = entries.get(location.index)?;
            ranges.push(Some(end..end + usize::from(distance)));
            end += usize::from(distance);
            walks.push(Walk {
                location,
                choices: &choices[symmetry.number()],
                end: end as u32,
                distance,
            });
        }
        let mut moves = vec![Direction::Up.into(); end];
        self.descend(&mut longest_first(&walks), &mut moves)?;
        Ok(Paths { moves, ranges })
    }

    fn descend(&self, walks: &mut [Walk], moves: &mut [Move]) -> Result<()> {
        let (steps, entries) = (self.steps(), self.entries());
        let notes = if walks.len() >= MANY { steps.notes() } else { &[] };
        // For each walk, a bit for each direction that leads closer.
        let (mut closer, mut unnoted) = (vec![0; walks.len()], Vec::new());
        for left in (1..=walks.first().map_or(0, |walk| walk.distance)).rev() {
            let under_way = walks.partition_point(|walk| walk.distance >= left);
            let (walks, closer) = (&mut walks[..under_way], &mut closer[..under_way]);
            // Short loops, in each of which many cache misses fit at once.
            for (closer, walk) in closer.iter_mut().zip(&*walks) {
                *closer =
                    notes.get(walk.location.index as usize).map_or(0, |note| note.load(Relaxed));
            }
            unnoted.extend(memchr::memchr_iter(0, closer).map(|at| {
                (at, Direction::ALL.map(|way| steps.step(walks[at].location, way).index))
            }));
            for (at, neighbours) in unnoted.drain(..) {
                for (way, index) in neighbours.into_iter().enumerate() {
                    closer[at] |= u8::from(entries.get(index)? == left - 1) << way;
                }
                if closer[at] == 0 {
                    return Err(self.contradiction());
                }
                if let Some(note) = notes.get(walks[at].location.index as usize) {
                    note.store(closer[at], Relaxed);
                }
            }
            for (walk, closer) in walks.iter_mut().zip(closer) {
                let [way, direction] = walk.choices[usize::from(*closer % 16)];
                walk.location = steps.step(walk.location, way);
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
