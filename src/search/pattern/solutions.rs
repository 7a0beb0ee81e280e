//! The shortest solutions in a given order, once their length is known.
//!
//! The fast search finds some solution, in no particular order. So this walks the moves in order,
//! and takes each from which that search still finds one in time. A solution that it finds vouches
//! for its whole opening, so few searches that succeed are needed.

use std::collections::HashMap;

use super::fringe::{Fringe, Outcome};
use super::node::Node;
use super::table::contradiction;
use super::views::Views;
use crate::error::Result;
use crate::puzzle::{Move, Order};
use crate::search::Budget;

pub(super) struct Walk<'a, 'b, 'c, const P: usize> {
    views: &'a Views<'b, P>,
    budget: &'a mut Budget<'c>,
    order: Order,
    wants_all: bool,
    /// For a board's key and a number of moves: whether those reach the goal.
    known: HashMap<(u64, u8), bool>,
    path: Vec<Move>,
    pub solutions: Vec<Vec<Move>>,
}

impl<'a, 'b, 'c, const P: usize> Walk<'a, 'b, 'c, P> {
    pub fn new(
        views: &'a Views<'b, P>,
        budget: &'a mut Budget<'c>,
        order: Order,
        wants_all: bool,
    ) -> Self {
        let (known, path, solutions) = Default::default();
        Self { views, budget, order, wants_all, known, path, solutions }
    }

    /// Lists the solutions of `left` moves from `node`, which has one and no shorter one. Says whether
    /// the budget lasted.
    pub fn list(&mut self, node: &Node<P>, left: u8) -> Result<bool> {
        let Some(left) = left.checked_sub(1) else {
            self.solutions.push(self.path.clone());
            return Ok(true);
        };
        for direction in self.order.0 {
            let Some(next) = self.views.play(node, direction)? else { continue };
            match self.reaches(Node { trail: next.trail.restarted(), ..next }, left)? {
                None => return Ok(false),
                Some(false) => continue,
                Some(true) => self.path.push(direction.into()),
            }
            let lasted = self.list(&next, left)?;
            self.path.pop();
            if !lasted || !self.wants_all {
                return Ok(lasted);
            }
        }
        Ok(true)
    }

    /// Notes that the opening of `goal`, which a search from `root` reached, leads there.
    pub fn vouch(&mut self, mut root: Node<P>, goal: Node<P>) -> Result<()> {
        for (direction, left) in goal.trail.opening().zip((0..goal.moves()).rev()) {
            root = self.views.play(&root, direction)?.ok_or_else(contradiction)?;
            self.known.insert((root.key(), left), true);
        }
        Ok(())
    }

    /// Whether `left` moves take `root` to the goal. `None` if the budget runs out.
    fn reaches(&mut self, root: Node<P>, left: u8) -> Result<Option<bool>> {
        if !self.budget.spend(1)? {
            return Ok(None);
        }
        if root.estimate() > left {
            return Ok(Some(false));
        }
        if let Some(&known) = self.known.get(&(root.key(), left)) {
            return Ok(Some(known));
        }
        let (mut fringe, mut reaches) = (Fringe::new(self.views, root), false);
        while !reaches && fringe.bound <= left {
            match fringe.deepen(self.budget)? {
                Outcome::Goal(goal) => reaches = self.vouch(root, goal).map(|()| true)?,
                Outcome::Farther => {}
                Outcome::OutOfBudget => return Ok(None),
            }
        }
        self.known.insert((root.key(), left), reaches);
        Ok(Some(reaches))
    }
}
