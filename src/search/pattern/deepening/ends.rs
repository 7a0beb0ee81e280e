//! A search can run from the start or from the goal, and one of the two is often many times cheaper.

use super::Space;
use super::frontier::{DeepenResult, Frontier};
use super::pass::Workspace;
use crate::error::Result;
use crate::search::Budget;

/// Searches from both ends while that is cheap, and then continues only from the one with the
/// smaller frontier.
pub(crate) struct Ends<'a, S: Space> {
    /// From the start, and from the goal.
    frontiers: [Frontier<'a, S>; 2],
    /// The index of the frontier that is searched next.
    next: usize,
    is_decided: bool,
    telling: usize,
    workspace: Workspace<S>,
}

impl<'a, S: Space> Ends<'a, S> {
    /// The first space leads to the goal and its root is the start. The second is the reverse.
    /// Once their frontiers together have `telling` nodes, they show which end is cheaper.
    pub fn new(spaces: [&'a S; 2], roots: [S::Node; 2], telling: usize) -> Self {
        let frontiers = [0, 1].map(|end| Frontier::new(spaces[end], roots[end]));
        let workspace = Workspace::new(spaces[0], roots[0]);
        let mut ends = Self { frontiers, next: 0, is_decided: false, telling, workspace };
        ends.choose();
        ends
    }

    /// No path between the ends is shorter than this.
    pub fn lower(&self) -> u8 {
        self.frontiers[0].bound.max(self.frontiers[1].bound)
    }

    /// Whether the next pass runs from the start. If the last pass reached the goal, it did too.
    pub fn is_forward(&self) -> bool {
        self.next == 0
    }

    /// The number of boards that the last pass from the chosen end examined.
    pub fn last_pass(&self) -> u64 {
        self.frontiers[self.next].last_pass
    }

    /// Runs one pass. If it reaches the other end, it does so in [`Self::lower`] moves. No later pass
    /// may be asked for with a bound above `last`.
    pub fn deepen(&mut self, last: u32, budget: &mut Budget) -> Result<DeepenResult<S::Node>> {
        self.frontiers[self.next].end_at(last);
        let result = self.frontiers[self.next].deepen(&mut self.workspace, budget)?;
        if matches!(result, DeepenResult::Farther) && !self.is_decided {
            self.choose();
        }
        Ok(result)
    }

    fn choose(&mut self) {
        let [first, second] = self.frontiers.each_ref().map(|end| (end.bound, end.size()));
        self.next = usize::from(second < first);
        self.is_decided = first.0 == second.0 && first.1 + second.1 >= self.telling;
    }
}
