//! Beam search: breadth first, keeping only the boards of each level that score best.

use super::history::History;
use super::score::Scorer;
use crate::error::Result;
use crate::puzzle::{Direction, Metric, Move, Shape};
use crate::search::Budget;
use crate::search::grid::{Axis, Grid, Place, hash_keys};

/// A beam has stalled after this many levels with no better score.
const PATIENCE: usize = 40;
const MOST_HISTORY_BYTES: usize = 192 << 20;
const MOST_LEVEL_BYTES: usize = 160 << 20;
/// Scores this far above the best one of the level before all count alike.
const SCORE_RANGE: usize = 1 << 10;

/// The widest beam that fits its memory.
pub(super) fn most_width(shape: Shape, metric: Metric) -> usize {
    let children = if metric == Metric::Stm { 3 } else { shape.rows().max(shape.cols()) };
    let level = shape.cells() + size_of::<Node>();
    MOST_LEVEL_BYTES / (2 * level + children * size_of::<Child>() + 8 * size_of::<u32>())
}

/// The blank's steps to the goal, or, if the beam stalls, to the best board that it saw. `None` if
/// the budget ends first.
pub(super) fn search(
    grid: &Grid,
    metric: Metric,
    width: usize,
    budget: &mut Budget,
) -> Result<Option<Vec<Direction>>> {
    let mut beam = Beam::new(grid, metric, width);
    let mut best = (beam.level.nodes[0].score, 0, 0);
    for depth in 1.. {
        if best.0 == 0 || depth > best.1 + PATIENCE || beam.history.bytes > MOST_HISTORY_BYTES {
            break;
        }
        beam.score_children();
        if !budget.spend(beam.children.len() as u64)? {
            return Ok(None);
        }
        let Some((score, board)) = beam.keep_best() else { break };
        best = best.min((score, depth, board));
    }
    Ok(Some(beam.history.steps_to(best.1, best.2)))
}

#[derive(Clone, Copy)]
struct Node {
    hash: u64,
    score: i32,
    blank: Place,
    /// A bit for each direction that is worth trying.
    ways: u8,
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// The nodes' boards, side by side.
    tiles: Vec<Place>,
}

/// A board that is scored, but not yet made.
#[derive(Clone, Copy)]
struct Child {
    parent: u32,
    change: i16,
    step: Move,
}

struct Beam {
    shape: Shape,
    metric: Metric,
    width: usize,
    scorer: Scorer,
    keys: [[u64; 256]; 2],
    level: Level,
    /// The level before, for its memory.
    spare: Level,
    children: Vec<Child>,
    /// The least score in the level.
    least: i32,
    /// Parts of the hashes of recent boards. A new one overwrites an old one.
    seen: Vec<u32>,
    history: History,
}

impl Beam {
    fn new(grid: &Grid, metric: Metric, width: usize) -> Self {
        let (shape, scorer) = (grid.shape, Scorer::new(grid));
        let first = Node { hash: 1 << 31, score: scorer.score(grid), blank: grid.blank, ways: 15 };
        Self {
            shape,
            metric,
            width,
            scorer,
            keys: [0, 1].map(hash_keys),
            level: Level { nodes: vec![first], tiles: grid.tiles().to_vec() },
            spare: Level::default(),
            children: Vec::new(),
            least: first.score,
            seen: vec![0; (4 * width).max(1 << 12).next_power_of_two()],
            history: History::new(metric.reach().min(shape.rows().max(shape.cols()) - 1)),
        }
    }

    fn score_children(&mut self) {
        let (shape, reach) = (self.shape, self.metric.reach() as u8);
        self.children.clear();
        let boards = self.level.tiles.chunks_exact(shape.cells());
        for (parent, (node, tiles)) in (0..).zip(self.level.nodes.iter().zip(boards)) {
            for direction in Direction::ALL {
                if node.ways >> direction as u8 & 1 == 0 {
                    continue;
                }
                let (mut to, mut change) = (node.blank, 0);
                for pushed in 1..=reach {
                    let Some(from) = to.step(shape, direction) else { break };
                    let slide = [tiles[from.cell(shape)], from, to];
                    change += self.scorer.change(tiles, Axis::of(direction), slide) as i16;
                    self.children.push(Child {
                        parent,
                        change,
                        step: Move::new(direction, pushed),
                    });
                    to = from;
                }
            }
        }
    }

    fn score(&self, child: Child) -> i32 {
        self.level.nodes[child.parent as usize].score + i32::from(child.change)
    }

    /// The score that parts the children that fit the beam from the rest, and how many of those
    /// with just that score fit.
    fn cut(&self) -> (usize, usize) {
        let mut counts = [0u32; SCORE_RANGE];
        self.children.iter().for_each(|&child| counts[self.grade(child)] += 1);
        let mut room = self.width;
        for (grade, &count) in counts.iter().enumerate() {
            match room.checked_sub(count as usize) {
                Some(left) => room = left,
                None => return (grade, room),
            }
        }
        (SCORE_RANGE, 0)
    }

    #[inline]
    fn grade(&self, child: Child) -> usize {
        (self.score(child) - self.least + 256).clamp(0, SCORE_RANGE as i32 - 1) as usize
    }

    /// Makes the next level, and gives its best score with that board's number.
    fn keep_best(&mut self) -> Option<(i32, usize)> {
        let (cut, mut ties) = self.cut();
        let mut next = std::mem::take(&mut self.spare);
        next.nodes.clear();
        next.tiles.clear();
        self.history.begin_level(self.level.nodes.len());
        for at in 0..self.children.len() {
            let child = self.children[at];
            let grade = self.grade(child);
            if grade < cut || grade == cut && ties > 0 {
                ties -= usize::from(grade == cut);
                self.make(child, &mut next);
            }
        }
        self.spare = std::mem::replace(&mut self.level, next);
        let best = self.level.nodes.iter().map(|node| node.score).zip(0..).min()?;
        self.least = best.0;
        Some(best)
    }

    /// Adds `child` to `next`, unless it was seen lately.
    #[inline]
    fn make(&mut self, child: Child, next: &mut Level) {
        let (shape, parent, direction) =
            (self.shape, child.parent as usize, child.step.direction());
        let (mut node, first) = (self.level.nodes[parent], next.tiles.len());
        next.tiles.extend_from_slice(&self.level.tiles[parent * shape.cells()..][..shape.cells()]);
        let (tiles, [tile_keys, place_keys]) = (&mut next.tiles[first..], &self.keys);
        for _ in 0..child.step.tiles() {
            let from = node.blank.step(shape, direction).expect("a child's move is legal");
            let shift = place_keys[node.blank.index()].wrapping_sub(place_keys[from.index()]);
            let key = tile_keys[tiles[from.cell(shape)].index()];
            node.hash = node.hash.wrapping_add(key.wrapping_mul(shift));
            tiles.swap(from.cell(shape), node.blank.cell(shape));
            node.blank = from;
        }
        let slot = (node.hash >> 32) as usize & (self.seen.len() - 1);
        if std::mem::replace(&mut self.seen[slot], node.hash as u32) == node.hash as u32 {
            return next.tiles.truncate(first);
        }
        let onward = if self.metric == Metric::Mtm { 1 << direction as u8 } else { 0 };
        node.ways = 15 & !(1 << direction.opposite() as u8 | onward);
        node.score += i32::from(child.change);
        next.nodes.push(node);
        self.history.add(parent, child.step);
    }
}
