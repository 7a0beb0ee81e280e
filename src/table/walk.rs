//! Many solutions at once.
//!
//! Following one solution stalls on a cache miss and a mispredicted branch at every move. Here many
//! solutions advance in lockstep and choose their moves without branching, so the stalls overlap.
//! The first walk through an entry caches which neighbours are closer to the goal, so later walks
//! need one lookup instead of four. Most walks take their [last moves](super::endings) from a cache.

use std::hint::select_unpredictable;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::endings::{ENDING_LENS, EndingKey, style, unpack};
use crate::error::Result;
use crate::puzzle::{Direction, Metric, Move, Order, Packed, Symmetry};
use crate::table::layout::Location;
use crate::table::located::Located;
use crate::table::{Table, UNREACHABLE};

/// With fewer walks than this, the caches are not worth allocating.
pub(super) const MIN_WALKS_TO_CACHE: usize = 32;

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
pub(crate) struct Paths {
    moves: Vec<Move>,
    /// For each pair, where its moves end, and its distance.
    ends: Vec<(u32, u8)>,
}

impl Paths {
    /// The solution of pair `at`, or `None` if it is unsolvable.
    #[inline]
    pub fn get(&self, at: usize) -> Option<&[Move]> {
        let (end, distance) = (self.ends[at].0 as usize, self.ends[at].1);
        (distance != UNREACHABLE).then(|| &self.moves[end - usize::from(distance)..end])
    }
}

impl Table {
    /// Returns the result of [`Table::solve`] for each pair.
    pub(super) fn solve_each(
        &self,
        pairs: &[[Packed; 2]],
        located: &[Located],
        order: Order,
    ) -> Result<Paths> {
        let mut len = 0;
        let ends = Vec::from_iter(located.iter().map(|&Located { distance, .. }| {
            len += select_unpredictable(distance == UNREACHABLE, 0, u32::from(distance));
            (len, distance)
        }));
        if self.metric() == Metric::Mtm {
            let mut moves = Vec::with_capacity(len as usize);
            for (&[start, goal], &(end, _)) in pairs.iter().zip(&ends) {
                moves.extend(self.solve(&start.into(), &goal.into(), order)?.unwrap_or_default());
                if moves.len() != end as usize {
                    return Err(self.contradiction());
                }
            }
            return Ok(Paths { moves, ends });
        }
        let choices = Symmetry::all().map(|symmetry| choices(order, symmetry));
        let styles = Symmetry::all().map(|symmetry| style(symmetry, order));
        let layout = self.layout();
        let walks = longest_first(located).map(|at| {
            let Located { index, distance, symmetry } = located[at];
            let (choices, style) = (&choices[symmetry.number()], styles[symmetry.number()]);
            SolutionWalk {
                location: layout.location_at(index),
                choices,
                end: ends[at].0,
                distance,
                style,
            }
        });
        let mut moves = vec![Direction::Up.into(); len as usize];
        self.finish(walks.collect(), &mut moves)?;
        Ok(Paths { moves, ends })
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

fn choices(order: Order, symmetry: Symmetry) -> Choices {
    let ranked = order.directions.map(|direction| [symmetry.direction(direction), direction]);
    std::array::from_fn(|closer| {
        ranked.into_iter().find(|&[way, _]| closer >> way as usize & 1 == 1).unwrap_or(ranked[0])
    })
}

/// The positions of the solvable pairs, by descending distance, so that the walks that are under way
/// are always a prefix. It is a counting sort.
fn longest_first(located: &[Located]) -> impl Iterator<Item = usize> {
    let mut next = [0u32; 256];
    located.iter().for_each(|pair| next[usize::from(pair.distance)] += 1);
    let unsolvable = next[usize::from(UNREACHABLE)] as usize;
    next.iter_mut().rev().fold(0, |longer, count| longer + std::mem::replace(count, longer));
    let mut sorted = vec![0; located.len()];
    for (at, pair) in located.iter().enumerate() {
        let next = &mut next[usize::from(pair.distance)];
        sorted[*next as usize] = at;
        *next += 1;
    }
    sorted.into_iter().skip(unsolvable)
}
