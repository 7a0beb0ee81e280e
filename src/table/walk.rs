//! Many solutions at once.
//!
//! Following one solution stalls on a cache miss and a mispredicted branch at every move. Here many
//! solutions advance in lockstep and choose their moves without branching, so the stalls overlap.
//! The first walk through an entry caches which neighbours are closer to the goal, so later walks
//! need one lookup instead of four. Most walks take their [last moves](super::endings) from a cache.

use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::endings::{ENDING_LENS, EndingKey, style, unpack};
use crate::error::Result;
use crate::puzzle::{Direction, Metric, Move, Order, Packed, Symmetry};
use crate::table::layout::{Location, MAX_CELLS};
use crate::table::{Table, UNREACHABLE};

/// With fewer walks than this, the caches are not worth allocating.
pub(super) const MIN_WALKS_TO_CACHE: usize = 32;

/// A pair's location in the table, or `None` if it is unsolvable.
pub(super) type Located = Option<(Location, Symmetry)>;

/// The preferred move for each bitmask of directions that lead closer. The bitmask is in the
/// table's orientation. The move is given twice: in the table's orientation, and in the caller's.
type Choices = [[Direction; 2]; 16];

/// One solution that is being followed down to the goal.
#[derive(Clone, Copy)]
struct SolutionWalk<'a> {
    location: Location,
    choices: &'a Choices,
    /// Where its last move ends in the list of all moves.
    end: u32,
    /// The moves that are left.
    distance: u8,
    style: u16,
}

/// The first shortest solutions of some pairs.
#[derive(Default)]
pub(crate) struct Paths {
    moves: Vec<Move>,
    ranges: Vec<Option<Range<usize>>>,
}

impl Paths {
    /// The solution of pair `at`, or `None` if it is unsolvable.
    #[inline]
    pub fn get(&self, at: usize) -> Option<&[Move]> {
        self.ranges[at].clone().map(|range| &self.moves[range])
    }
}

impl Table {
    /// The pairs must have one shape, which this table is for.
    pub(super) fn locate_each(&self, pairs: &[[Packed; 2]]) -> Result<Vec<Located>> {
        let (layout, mut located) = (self.layout(), Vec::with_capacity(pairs.len()));
        let Some([Packed { shape, .. }, _]) = pairs.first() else { return Ok(located) };
        let symmetries = layout.folding_symmetries(*shape);
        let cells = pairs.iter().map(|&[start, goal]| {
            let origins = symmetries[goal.blank()].origins(*shape);
            [start, goal].map(|board| reorder(board.bytes(), origins))
        });
        self.index_boards(layout.shape, cells, |indexes, unreachable| {
            let found = indexes.iter().zip(&*unreachable).zip(&pairs[located.len()..]);
            located.extend(found.map(|((&index, &unreachable), [_, goal])| {
                (unreachable == 0).then(|| (layout.location_at(index), symmetries[goal.blank()]))
            }));
            Ok(())
        })?;
        Ok(located)
    }

    /// Returns the result of [`Table::solve`] for each pair.
    pub(super) fn solve_each(
        &self,
        pairs: &[[Packed; 2]],
        located: &[Located],
        order: Order,
    ) -> Result<Paths> {
        if self.metric() == Metric::Stm {
            return self.walk_each(located, order);
        }
        let Paths { mut moves, mut ranges } = Paths::default();
        for &[start, goal] in pairs {
            let first = moves.len();
            let solution = self.solve(&start.into(), &goal.into(), order)?;
            ranges.push(solution.map(|solution| {
                moves.extend(solution);
                first..moves.len()
            }));
        }
        Ok(Paths { moves, ranges })
    }

    /// Returns the first shortest solution from each location. The metric must be `stm`.
    fn walk_each(&self, locations: &[Located], order: Order) -> Result<Paths> {
        let choices = Symmetry::all().map(|symmetry| choices(order, symmetry));
        let styles = Symmetry::all().map(|symmetry| style(symmetry, order));
        let mut walks = Vec::with_capacity(locations.len());
        let mut ranges = Vec::with_capacity(locations.len());
        // Looking these up first, in a short loop, lets their cache misses overlap.
        let index = |located: &Located| located.map_or(0, |(location, _)| location.index);
        let indexes: Vec<_> = locations.iter().map(index).collect();
        let unreachable = |located: &Located| if located.is_some() { 0 } else { UNREACHABLE };
        let mut distances: Vec<_> = locations.iter().map(unreachable).collect();
        self.entries().gather(&indexes, &mut distances).1?;
        let mut end = 0;
        for (&located, distance) in locations.iter().zip(distances) {
            let Some((location, symmetry)) = located else {
                ranges.push(None);
                continue;
            };
            ranges.push(Some(end..end + usize::from(distance)));
            end += usize::from(distance);
            walks.push(SolutionWalk {
                location,
                choices: &choices[symmetry.number()],
                end: end as u32,
                distance,
                style: styles[symmetry.number()],
            });
        }
        let mut moves = vec![Direction::Up.into(); end];
        self.finish(longest_first(&walks), &mut moves)?;
        Ok(Paths { moves, ranges })
    }

    /// Takes the `walks`, which are sorted with the longest first, to the goal.
    fn finish(&self, mut walks: Vec<SolutionWalk>, moves: &mut [Move]) -> Result<()> {
        if walks.len() < MIN_WALKS_TO_CACHE {
            return self.descend(&mut walks, 0, &[], moves);
        }
        let cache = self.steps().direction_cache();
        let Some(endings) = self.steps().endings(walks.len()) else {
            return self.descend(&mut walks, 0, cache, moves);
        };
        let key = |walk: &SolutionWalk| EndingKey::new(walk.location.index, walk.style);
        let mut missed = Vec::new();
        for len in ENDING_LENS {
            self.descend(&mut walks, len, cache, moves)?;
            walks.iter().for_each(|walk| endings.prefetch(key(walk)));
            walks.retain(|walk| {
                let (bits, end) = (endings.get(key(walk)), walk.end as usize);
                let range = end - usize::from(walk.distance)..end;
                match bits {
                    0 => missed.push((key(walk), range)),
                    _ => unpack(bits, &mut moves[range]),
                }
                bits == 0
            });
        }
        self.descend(&mut walks, 0, cache, moves)?;
        missed.into_iter().for_each(|(key, range)| endings.insert(key, &moves[range]));
        Ok(())
    }

    /// Advances the sorted `walks` until none has more than `stop` moves left. `cache` is the direction
    /// cache, or empty.
    fn descend(
        &self,
        walks: &mut [SolutionWalk],
        stop: u8,
        cache: &[AtomicU8],
        moves: &mut [Move],
    ) -> Result<()> {
        let (steps, entries) = (self.steps(), self.entries());
        // For each walk, a bit for each direction that leads closer.
        let (mut closer, mut uncached) = (vec![0; walks.len()], Vec::new());
        for left in (stop + 1..=walks.first().map_or(0, |walk| walk.distance)).rev() {
            let active = walks.partition_point(|walk| walk.distance >= left);
            let (walks, closer) = (&mut walks[..active], &mut closer[..active]);
            // Separate short loops let many cache misses overlap.
            for (closer, walk) in closer.iter_mut().zip(&*walks) {
                *closer =
                    cache.get(walk.location.index as usize).map_or(0, |slot| slot.load(Relaxed));
            }
            for at in memchr::memchr_iter(0, closer) {
                let index = |way: usize| steps.step(walks[at].location, Direction::ALL[way]).index;
                uncached.push((at, [index(0), index(1), index(2), index(3)]));
            }
            for (at, neighbours) in uncached.drain(..) {
                for (way, index) in neighbours.into_iter().enumerate() {
                    closer[at] |= u8::from(entries.get(index)? == left - 1) << way;
                }
                if closer[at] == 0 {
                    return Err(self.contradiction());
                }
                if let Some(slot) = cache.get(walks[at].location.index as usize) {
                    slot.store(closer[at], Relaxed);
                }
            }
            for (walk, closer) in walks.iter_mut().zip(closer) {
                let [way, direction] = walk.choices[usize::from(*closer % 16)];
                walk.location = steps.step(walk.location, way);
                moves[walk.end as usize - usize::from(left)] = direction.into();
            }
        }
        walks.iter_mut().for_each(|walk| walk.distance = walk.distance.min(stop));
        Ok(())
    }
}

/// The tile from each of the `origins`. Only the first [`MAX_CELLS`] count.
#[inline(always)]
fn reorder(tiles: [u8; 16], origins: &[u8; 16]) -> [u8; 16] {
    std::array::from_fn(
        |cell| if cell < MAX_CELLS { tiles[usize::from(origins[cell] % 16)] } else { 0 },
    )
}

fn choices(order: Order, symmetry: Symmetry) -> Choices {
    let ranked = order.directions.map(|direction| [symmetry.direction(direction), direction]);
    std::array::from_fn(|closer| {
        ranked.into_iter().find(|&[way, _]| closer >> way as usize & 1 == 1).unwrap_or(ranked[0])
    })
}

/// Counting-sorts the walks by descending distance, so that the active ones are always a prefix.
fn longest_first<'a>(walks: &[SolutionWalk<'a>]) -> Vec<SolutionWalk<'a>> {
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
