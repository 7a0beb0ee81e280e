//! What a batch did.

use crate::answer::Graded;
use crate::error::Error;
use crate::grade::Verdict;
use crate::puzzle::Board;
use crate::records::Record;

/// The totals of a finished batch.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub(super) questions: u64,
    pub(super) errors: u64,
    pub(super) verdicts: [u64; Verdict::ALL.len()],
    pub(super) longest: usize,
    pub(super) reversed: u64,
    pub(super) unproved: u64,
    pub(super) faults: Vec<Error>,
    /// The first question, if it is unsolvable.
    pub(super) unsolvable: Option<(Board, Board)>,
}

impl Summary {
    /// The number of questions, bad ones included.
    pub fn questions(&self) -> u64 {
        self.questions
    }

    /// The number of bad questions that [`keep_going`](super::Batch::keep_going) skipped.
    pub fn errors(&self) -> u64 {
        self.errors
    }

    /// How often each verdict was given.
    pub fn verdicts(&self) -> impl Iterator<Item = (Verdict, u64)> + use<> {
        Verdict::ALL.into_iter().zip(self.verdicts)
    }

    /// The most moves that were played in any one answer.
    pub fn longest_answer(&self) -> usize {
        self.longest
    }

    /// What was wrong with the files of answers of a [gradebook](super::Batch::option), such as
    /// more answers than questions.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// How many answers have only bounds for a distance, under [`approx`](crate::Solver::approx).
    pub fn unproved(&self) -> u64 {
        self.unproved
    }

    /// How many failed answers would reach their goal under the other direction convention.
    #[doc(hidden)] // For the program's hints.
    pub fn reversed(&self) -> u64 {
        self.reversed
    }

    /// The start and the goal, if there was just one question and it is unsolvable.
    #[doc(hidden)] // For the program's hints.
    pub fn sole_unsolvable(&self) -> Option<(Board, Board)> {
        self.unsolvable.filter(|_| self.questions == 1)
    }

    pub(super) fn count_questions(&mut self, records: &[Record]) {
        if let (0, [first, ..]) = (self.questions, records) {
            self.unsolvable = first.boards().ok().filter(|(start, goal)| !start.reaches(goal));
        }
        self.questions += records.len() as u64;
    }

    #[inline]
    pub(super) fn count_grade(&mut self, graded: &Graded) {
        self.verdicts[graded.grade.verdict as usize] += 1;
        self.longest = self.longest.max(graded.grade.length);
        self.reversed += u64::from(graded.solves_reversed);
    }

    pub(super) fn add(&mut self, more: &Self) {
        self.questions += more.questions;
        self.errors += more.errors;
        self.verdicts.iter_mut().zip(more.verdicts).for_each(|(count, more)| *count += more);
        self.longest = self.longest.max(more.longest);
        self.reversed += more.reversed;
        self.unproved += more.unproved;
        self.faults.extend_from_slice(&more.faults);
        self.unsolvable = self.unsolvable.or(more.unsolvable);
    }
}
