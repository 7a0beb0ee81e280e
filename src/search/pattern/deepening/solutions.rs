//! The shortest solutions in a given order, once their length is known.
//!
//! The fast search finds a shortest solution, but not the first in the order. So this tries the
//! moves in order, and uses that search to test whether each still reaches the goal in the moves
//! left. Every solution found also answers that test for its own first moves, so few successful
//! searches are needed. Most of the time goes into the tests that fail. Those are no faster from the
//! goal's end, nor if they skip the passes below their bound.

use std::collections::HashMap;

use super::frontier::{DeepenResult, Frontier};
use super::pass::Workspace;
use super::visited::Key;
use super::{SearchNode, Space, contradiction};
use crate::error::Result;
use crate::puzzle::{Direction, Move, Order};
use crate::search::Budget;

pub(crate) struct SolutionLister<'a, S: Space> {
    space: &'a S,
    order: Order,
    wants_all: bool,
    /// For a node's key and a number of moves: whether the goal can be reached in that many.
    known: HashMap<(Key, u8), bool>,
    workspace: Workspace<S>,
    path: Vec<Move>,
    pub solutions: Vec<Vec<Move>>,
}

impl<'a, S: Space> SolutionLister<'a, S> {
    pub fn new(space: &'a S, root: S::Node, order: Order, wants_all: bool) -> Self {
        let (known, path, solutions) = Default::default();
        Self {
            space,
            order,
            wants_all,
            known,
            workspace: Workspace::new(space, root),
            path,
            solutions,
        }
    }

    /// Lists the solutions of `left` moves from `node`, which must have no shorter one. Returns
    /// false if the budget runs out.
    pub fn list(&mut self, node: &S::Node, left: u8, budget: &mut Budget) -> Result<bool> {
        if left == 0 {
            self.solutions.push(self.path.clone());
            return Ok(true);
        }
        for direction in self.order.directions {
            if !self.list_towards(node, direction, left, budget)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Like [`Self::list`], but only those whose first move goes in `direction`.
    pub fn list_towards(
        &mut self,
        node: &S::Node,
        direction: Direction,
        left: u8,
        budget: &mut Budget,
    ) -> Result<bool> {
        for step in (1..).map(|tiles| Move::new(direction, tiles)) {
            if !self.wants_all && !self.solutions.is_empty() {
                break;
            }
            let Some(next) = self.space.play(node, step)? else { break };
            match self.reaches(next.restarted(), left - 1, budget)? {
                None => return Ok(false),
                Some(false) => continue,
                Some(true) => self.path.push(step),
            }
            if !self.list(&next, left - 1, budget)? {
                return Ok(false);
            }
            self.path.pop();
        }
        Ok(true)
    }

    /// Records that `steps` from `root` are the first of a solution with this many `moves`.
    pub fn record_solution(&mut self, mut root: S::Node, steps: &[Move], moves: u8) -> Result<()> {
        for (&step, left) in steps.iter().zip((0..moves).rev()) {
            root = self.space.play(&root, step)?.ok_or_else(contradiction)?;
            self.known.insert((self.space.key(&root), left), true);
        }
        Ok(())
    }

    /// Whether `root` can reach the goal in `left` moves, or `None` if the budget runs out.
    fn reaches(&mut self, root: S::Node, left: u8, budget: &mut Budget) -> Result<Option<bool>> {
        if !budget.spend(1)? {
            return Ok(None);
        }
        if root.estimate() > left {
            return Ok(Some(false));
        }
        let question = (self.space.key(&root), left);
        if let Some(&known) = self.known.get(&question) {
            return Ok(Some(known));
        }
        let mut frontier = Frontier::new(self.space, root);
        let mut reaches = false;
        while !reaches && frontier.bound <= left {
            frontier.end_at(left.into());
            match frontier.deepen(&mut self.workspace, budget)? {
                DeepenResult::Goal(goal) => {
                    self.record_solution(root, &self.space.opening(&root, &goal), goal.moves())?;
                    reaches = true;
                }
                DeepenResult::Farther => {}
                DeepenResult::OutOfBudget => return Ok(None),
            }
        }
        self.known.insert(question, reaches);
        Ok(Some(reaches))
    }
}

/// The whole of a solution that a search has found from `root` to `goal`. A node remembers only its
/// first moves, so this searches again from where those end. That is usually a small part of
/// the first search. It gets the same limit again, and the result is `None` if that runs out.
pub(crate) fn trace<S: Space>(
    space: &S,
    (mut root, mut goal): (S::Node, S::Node),
    budget: &Budget,
) -> Result<Option<Vec<Move>>> {
    let budget = &mut Budget::new(budget.limit, budget.monitor);
    let workspace = &mut Workspace::new(space, root);
    let (mut moves, len) = (Vec::new(), usize::from(goal.moves()));
    loop {
        let opening = space.opening(&root, &goal);
        moves.extend(&opening);
        if moves.len() >= len {
            return Ok(Some(moves));
        }
        for step in opening {
            root = space.play(&root, step)?.ok_or_else(contradiction)?.restarted();
        }
        let mut frontier = Frontier::new(space, root);
        goal = loop {
            match frontier.deepen(workspace, budget)? {
                DeepenResult::Goal(goal) => break goal,
                DeepenResult::Farther => {}
                DeepenResult::OutOfBudget => return Ok(None),
            }
        };
    }
}
