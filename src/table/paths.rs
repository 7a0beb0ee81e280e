//! Finds shortest solutions by repeatedly moving to a neighbour whose distance is one less.

use crate::error::Result;
use crate::puzzle::{Board, Move, Order, Symmetry};
use crate::table::Table;
use crate::table::layout::Location;

/// A solvable board's place in the table, and its distance from the goal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Position {
    pub location: Location,
    pub distance: u8,
    /// Maps the caller's directions to the table's.
    pub symmetry: Symmetry,
}

impl Table {
    /// The first shortest solution in `order`, or `None` if the goal cannot be reached.
    pub(crate) fn solve(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Option<Vec<Move>>> {
        self.solutions(start, goal, order)?.next().transpose()
    }

    /// Every shortest solution, in `order`, one at a time.
    pub(crate) fn solutions(&self, start: &Board, goal: &Board, order: Order) -> Result<Solutions> {
        let pending = self.position(start, goal)?.map(|position| (0, None, position));
        Ok(Solutions {
            table: self.clone(),
            order,
            path: Vec::new(),
            pending: Vec::from_iter(pending),
        })
    }

    /// Every move that begins a shortest solution, in `order`. The list is empty if the start is
    /// the goal or cannot reach it.
    pub(crate) fn best_moves(
        &self,
        start: &Board,
        goal: &Board,
        order: Order,
    ) -> Result<Vec<Move>> {
        let mut moves = Vec::new();
        if let Some(position) = self.position(start, goal)? {
            self.for_each_closer(position, order, |step, _| moves.push(step))?;
        }
        Ok(moves)
    }

    /// The exact number of shortest solutions: 1 at the goal, 0 if unsolvable.
    ///
    /// It cannot overflow: even at a table's greatest distance, there are under 2^128 sequences.
    pub(crate) fn solution_count(&self, start: &Board, goal: &Board) -> Result<u128> {
        let mut level =
            Vec::from_iter(self.position(start, goal)?.map(|position| (position, 1u128)));
        let mut next = Vec::new();
        while level.first().is_some_and(|(position, _)| position.distance > 0) {
            for (position, ways) in level.drain(..) {
                self.for_each_closer(position, Order::default(), |_, position| {
                    next.push((position, ways))
                })?;
            }
            next.sort_unstable_by_key(|(position, _)| position.location.index);
            for (position, ways) in next.drain(..) {
                match level.last_mut() {
                    Some((last, sum)) if last.location == position.location => {
                        *sum = sum.saturating_add(ways)
                    }
                    _ => level.push((position, ways)),
                }
            }
        }
        Ok(level.first().map_or(0, |&(_, ways)| ways))
    }

    #[inline]
    pub(super) fn position(&self, start: &Board, goal: &Board) -> Result<Option<Position>> {
        let Some((location, symmetry)) = self.locate(start, goal)? else { return Ok(None) };
        Ok(Some(Position { location, symmetry, distance: self.entries().get(location.index)? }))
    }

    /// Calls `visit` for each move that leads one step closer to the goal.
    fn for_each_closer(
        &self,
        from: Position,
        order: Order,
        mut visit: impl FnMut(Move, Position),
    ) -> Result<()> {
        let Some(distance) = from.distance.checked_sub(1) else { return Ok(()) };
        let steps = self.steps();
        let entries = self.entries();
        let mut stuck = true;
        for direction in order.directions {
            let way = from.symmetry.direction(direction);
            let mut location = from.location;
            for tiles in 1..=self.metric().max_push() {
                let before = location.blank;
                location = steps.step(location, way);
                if location.blank == before {
                    break;
                }
                if entries.get(location.index)? == distance {
                    visit(
                        Move::new(direction, tiles as u8),
                        Position { location, distance, ..from },
                    );
                    stuck = false;
                }
            }
        }
        if stuck { Err(self.contradiction()) } else { Ok(()) }
    }
}

/// The iterator returned by [`Table::solutions`]. Its memory does not grow with their number.
#[derive(Clone, Debug)]
pub(crate) struct Solutions {
    table: Table,
    order: Order,
    path: Vec<Move>,
    /// A stack of branches still to explore: the path length before the branch, its move, and the
    /// position after that move.
    pending: Vec<(usize, Option<Move>, Position)>,
}

impl Iterator for Solutions {
    type Item = Result<Vec<Move>>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let (before, step, position) = self.pending.pop()?;
            self.path.truncate(before);
            self.path.extend(step);
            if position.distance == 0 {
                return Some(Ok(self.path.clone()));
            }
            let (older, depth) = (self.pending.len(), self.path.len());
            let branch = |step, position| self.pending.push((depth, Some(step), position));
            if let Err(error) = self.table.for_each_closer(position, self.order, branch) {
                self.pending.clear();
                return Some(Err(error));
            }
            self.pending[older..].reverse();
        }
    }
}
