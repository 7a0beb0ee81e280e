//! Shortest solutions, found by walking down the table.

use crate::error::Result;
use crate::puzzle::{Board, Move, Order, Symmetry};
use crate::table::Table;
use crate::table::layout::Location;

/// A solvable start, on its way to the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker {
    pub location: Location,
    pub distance: u8,
    /// From the caller's directions to the table's.
    pub symmetry: Symmetry,
}

impl Table {
    /// The first shortest solution in `order`, or `None` if there is no way.
    pub fn solve(&self, start: &Board, goal: &Board, order: Order) -> Result<Option<Vec<Move>>> {
        self.solutions(start, goal, order)?.next().transpose()
    }

    /// Every shortest solution, in `order`, one at a time.
    pub fn solutions(&self, start: &Board, goal: &Board, order: Order) -> Result<Solutions> {
        let pending = self.walker(start, goal)?.map(|walker| (0, None, walker));
        Ok(Solutions {
            table: self.clone(),
            order,
            path: Vec::new(),
            pending: Vec::from_iter(pending),
        })
    }

    /// Every move that begins a shortest solution, in `order`. There is none at the goal, and none
    /// if there is no way.
    pub fn best_moves(&self, start: &Board, goal: &Board, order: Order) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if let Some(walker) = self.walker(start, goal)? {
            self.descents(walker, order, |step, _| moves.push(step))?;
        }
        Ok(moves)
    }

    /// The exact number of shortest solutions: 1 at the goal, 0 if there is no way.
    ///
    /// It cannot overflow: all move sequences of a table's greatest length number less than 2^128.
    pub fn solution_count(&self, start: &Board, goal: &Board) -> Result<u128> {
        let mut level = Vec::from_iter(self.walker(start, goal)?.map(|walker| (walker, 1u128)));
        let mut next = Vec::new();
        while level.first().is_some_and(|(walker, _)| walker.distance > 0) {
            for (walker, ways) in level.drain(..) {
                self.descents(walker, Order::default(), |_, walker| next.push((walker, ways)))?;
            }
            next.sort_unstable_by_key(|(walker, _)| walker.location.index);
            for (walker, ways) in next.drain(..) {
                match level.last_mut() {
                    Some((last, sum)) if last.location == walker.location => {
                        *sum = sum.saturating_add(ways)
                    }
                    _ => level.push((walker, ways)),
                }
            }
        }
        Ok(level.first().map_or(0, |&(_, ways)| ways))
    }

    #[inline]
    pub(super) fn walker(&self, start: &Board, goal: &Board) -> Result<Option<Walker>> {
        let Some((location, symmetry)) = self.locate(start, goal)? else { return Ok(None) };
        Ok(Some(Walker { location, symmetry, distance: self.entries().get(location.index)? }))
    }

    /// Visits each move that leads one closer to the goal.
    fn descents(
        &self,
        from: Walker,
        order: Order,
        mut visit: impl FnMut(Move, Walker),
    ) -> Result<()> {
        let Some(distance) = from.distance.checked_sub(1) else { return Ok(()) };
        let (steps, entries, mut stuck) = (self.steps(), self.entries(), true);
        for direction in order.0 {
            let (way, mut location) = (from.symmetry.direction(direction), from.location);
            for tiles in 1..=self.metric().reach() {
                let before = location.blank;
                location = steps.step(location, way);
                if location.blank == before {
                    break;
                }
                if entries.get(location.index)? == distance {
                    visit(Move::new(direction, tiles as u8), Walker { location, distance, ..from });
                    stuck = false;
                }
            }
        }
        if stuck { Err(self.contradiction()) } else { Ok(()) }
    }
}

/// The iterator of [`Table::solutions`]. Its memory does not grow with their number.
#[derive(Clone, Debug)]
pub struct Solutions {
    table: Table,
    order: Order,
    path: Vec<Move>,
    /// Branches not yet taken, the next one last: the moves before it, its move, where that leads.
    pending: Vec<(usize, Option<Move>, Walker)>,
}

impl Iterator for Solutions {
    type Item = Result<Vec<Move>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (before, step, walker) = self.pending.pop()?;
            self.path.truncate(before);
            self.path.extend(step);
            if walker.distance == 0 {
                return Some(Ok(self.path.clone()));
            }
            let (older, depth) = (self.pending.len(), self.path.len());
            let branch = |step, walker| self.pending.push((depth, Some(step), walker));
            if let Err(error) = self.table.descents(walker, self.order, branch) {
                self.pending.clear();
                return Some(Err(error));
            }
            self.pending[older..].reverse();
        }
    }
}
