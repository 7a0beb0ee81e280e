//! The candidates for a reply's answer, and which of them is final.

use crate::puzzle::{Attempt, Play};

/// How explicitly a candidate is given as the answer. The last of the highest rank is final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// Not an answer: it only records why earlier candidates were discarded.
    Discarded,
    Count,
    Boards,
    Unmarked,
    Marked,
}

#[derive(Default)]
pub(super) struct Choice {
    candidates: Vec<(Rank, Attempt)>,
    best: Option<usize>,
}

impl Choice {
    /// Adds a candidate, and returns its index.
    pub fn offer(&mut self, rank: Rank, attempt: Attempt) -> usize {
        self.candidates.push((rank, attempt));
        self.touch(self.candidates.len() - 1);
        self.candidates.len() - 1
    }

    /// Treats a candidate as the most recent one, and returns it for modification.
    pub fn touch(&mut self, index: usize) -> &mut Attempt {
        if self.best().is_none_or(|(rank, _)| *rank <= self.candidates[index].0) {
            self.best = Some(index);
        }
        &mut self.candidates[index].1
    }

    /// Adds moves to a candidate.
    pub fn extend(&mut self, index: usize, plays: &[Play], text: &str) {
        let attempt = self.touch(index);
        if let Some(extracted) = &mut attempt.extracted {
            if !extracted.is_empty() {
                extracted.push_str(", ");
            }
            extracted.push_str(text);
            attempt.plays.extend_from_slice(plays);
        }
    }

    pub fn best(&self) -> Option<&(Rank, Attempt)> {
        self.best.map(|best| &self.candidates[best])
    }

    /// Discards all candidates so far. Unless another follows, the reply is unreadable for
    /// `reason`.
    pub fn discard_all(&mut self, reason: String) {
        self.best = None;
        self.offer(Rank::Discarded, Attempt::unreadable(reason));
    }

    /// Demotes a marked best candidate, so that later unmarked moves can replace it.
    pub fn demote_best(&mut self) {
        if let Some(best) = self.best {
            self.candidates[best].0 = self.candidates[best].0.min(Rank::Unmarked);
        }
    }

    pub fn finish(mut self) -> Option<Attempt> {
        self.best.map(|best| self.candidates.swap_remove(best).1)
    }
}
