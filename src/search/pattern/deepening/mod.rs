//! The search that pattern databases guide, whichever the metric: iterative deepening over a
//! [`Space`] of nodes.
//!
//! | File | Job |
//! |---|---|
//! | `visited` | Remembering nodes, so that none is expanded twice |
//! | `pass` | One thread's depth-first search within a bound |
//! | `frontier` | One pass after another, on all threads |
//! | `ends` | Choosing between a search from the start and one from the goal |
//! | `solutions` | Listing the shortest solutions in order |

mod ends;
mod frontier;
mod pass;
mod solutions;
mod visited;

pub(super) use ends::Ends;
pub(super) use frontier::{DeepenResult, sample_frontier};
pub(super) use pass::{Batch, MAX_CHILDREN, Stacks};
pub(super) use solutions::{SolutionLister, trace};
pub(super) use visited::{Key, LongSlot, ShortSlot, Slot};

use crate::error::{Error, Result};
use crate::puzzle::Move;
use crate::search::Budget;
use crate::store::header::corrupt;

/// A position that a search has reached, with its values in the databases.
pub(super) trait SearchNode: Copy + Send + Sync {
    /// A lower bound on the moves to the goal, with the same parity. It is 0 only at the goal.
    fn estimate(&self) -> u8;

    /// The number of moves that led here.
    fn moves(&self) -> u8;

    /// A number below [`PRIORITIES`]. A node with a lower one is likely to be nearer the goal.
    fn priority(&self) -> usize;

    /// The same position with no moves behind it, to start a new search from.
    fn restarted(self) -> Self;
}

pub(super) const PRIORITIES: usize = 512;

/// The nodes on the way to one goal, and the moves between them.
pub(super) trait Space: Sync + Sized {
    type Node: SearchNode;
    /// What remembers one visited node.
    type Slot: Slot;
    /// One thread's room for the children of a batch.
    type Children;

    /// The most nodes in a frontier. Keeping one saves less where each pass is many times as long
    /// as the one before.
    const MAX_FRONTIER: usize;
    /// A frontier is expected to be at least this many times the size of the previous one. A pass
    /// does not begin to keep one that would be too large.
    const MIN_GROWTH: usize;
    /// How many visits a pass can remember, for each board that the one before examined.
    const VISITED_PER_BOARD: u64;
    const MAX_VISITED_BYTES: usize;

    /// A key that no other position has.
    fn key(&self, node: &Self::Node) -> Key;

    /// The node after one move, unless that is impossible or undoes the last.
    fn play(&self, node: &Self::Node, step: Move) -> Result<Option<Self::Node>>;

    /// The first few moves of the path from `root` that ended on `node`.
    fn opening(&self, root: &Self::Node, node: &Self::Node) -> Vec<Move>;

    /// The most children that a node has.
    fn max_children(&self) -> usize;

    fn new_children(&self, filler: Self::Node) -> Self::Children;

    /// Makes the children of the batch's new nodes, and returns how many there are.
    fn expand(&self, batch: Batch<Self::Node>, children: &mut Self::Children) -> Result<usize>;

    /// Pushes those children on `stacks`, and returns the goal if it finds it within `bound`.
    fn push_children(
        &self,
        children: &mut Self::Children,
        bound: u8,
        stacks: &mut Stacks<Self::Node>,
        budget: &mut Budget,
    ) -> Result<Option<Self::Node>>;
}

/// The error for a database whose checksums pass but whose entries are inconsistent.
pub(super) fn contradiction() -> Error {
    corrupt("the table's entries contradict each other")
}
