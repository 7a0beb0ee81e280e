//! What a game knows about one of the boards that have been played.

use std::sync::Arc;

use crate::puzzle::Move;

#[derive(Clone, Debug)]
pub(super) struct Known {
    pub lower: u32,
    /// Following the way reaches the goal in at most this many moves.
    pub upper: u32,
    pub way: Way,
    /// Whether a search has tried to improve the way, from this board or from one before it on the way.
    pub is_searched: bool,
}

/// How to reach the goal. Boards share their ways, so playing a move copies none.
#[derive(Clone, Debug)]
pub(super) enum Way {
    /// The last `upper` moves of this solution.
    Along(Arc<[Move]>),
    /// This move leads back to a known board with a smaller `upper`.
    Back(Move),
}

impl Known {
    pub fn new(lower: u32, solution: Vec<Move>, is_searched: bool) -> Self {
        Self { lower, upper: solution.len() as u32, way: Way::Along(solution.into()), is_searched }
    }

    /// The first moves of the way. A way [along](Way::Along) a solution has no others.
    pub fn moves(&self) -> &[Move] {
        match &self.way {
            Way::Along(solution) => &solution[solution.len() - self.upper as usize..],
            Way::Back(step) => std::slice::from_ref(step),
        }
    }

    /// What this says about the board after `step`.
    pub fn after(&self, step: Move) -> Self {
        let is_on_way = self.moves().first() == Some(&step);
        let (upper, way) = match self.way {
            Way::Along(_) if is_on_way => (self.upper - 1, self.way.clone()),
            _ => (self.upper + 1, Way::Back(step.reversed())),
        };
        let is_searched = self.is_searched && is_on_way;
        Self { lower: self.lower.saturating_sub(1), upper, way, is_searched }
    }

    /// Adds what `other` says about the same board. Of two equally long ways, it keeps its own.
    pub fn merge(&mut self, other: Self) {
        self.lower = self.lower.max(other.lower);
        self.is_searched |= other.is_searched;
        if other.upper < self.upper {
            (self.upper, self.way) = (other.upper, other.way);
        }
    }
}
