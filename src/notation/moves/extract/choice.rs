//! The candidates for a reply's answer, and which of them is final.

use crate::puzzle::{Attempt, Play};

/// How explicitly a candidate is given as the answer. The last of the highest rank is final.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// No answer, but the reason for that.
    Void,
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
    /// Adds a candidate, and gives its number.
    pub fn offer(&mut self, rank: Rank, attempt: Attempt) -> usize {
        self.candidates.push((rank, attempt));
        self.renew(self.candidates.len() - 1);
        self.candidates.len() - 1
    }

    /// Makes a candidate the latest, as it has grown.
    pub fn renew(&mut self, number: usize) -> &mut Attempt {
        if self.best().is_none_or(|(rank, _)| *rank <= self.candidates[number].0) {
            self.best = Some(number);
        }
        &mut self.candidates[number].1
    }

    /// Adds moves to a candidate.
    pub fn extend(&mut self, number: usize, plays: &[Play], text: &str) {
        let attempt = self.renew(number);
        if let Some(extracted) = &mut attempt.extracted {
            extracted.extend((!extracted.is_empty()).then_some(", "));
            extracted.push_str(text);
            attempt.plays.extend_from_slice(plays);
        }
    }

    pub fn best(&self) -> Option<&(Rank, Attempt)> {
        self.best.map(|best| &self.candidates[best])
    }

    /// Drops every candidate so far.
    pub fn void(&mut self, reason: String) {
        self.best = None;
        self.offer(Rank::Void, Attempt::unreadable(reason));
    }

    /// Lets any later moves replace those so far.
    pub fn reopen(&mut self) {
        if let Some(best) = self.best {
            self.candidates[best].0 = self.candidates[best].0.min(Rank::Unmarked);
        }
    }

    pub fn finish(mut self) -> Option<Attempt> {
        self.best.map(|best| self.candidates.swap_remove(best).1)
    }
}
