//! The kinds of question, and the fields that the answers to each can have.

use crate::error::{Error, Result};
use crate::options::Field::{self, *};

/// What an answer is written into. This decides its default fields.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OutputKind {
    /// A line of text.
    Line,
    /// A row of CSV, TSV or JSON Lines.
    Row,
    /// A reply to a single request.
    Reply,
}

/// What to find for each question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Task {
    /// The distance.
    Query,
    /// The distance, by [`astar`](crate::astar) and with no table.
    Search,
    /// A shortest solution, or with the option `all`, every one.
    Solve,
    /// The grade of the moves that come with the question.
    Check,
}

impl Task {
    /// The fields that its answers have by default, and the others that they can have.
    pub(super) fn fields(self) -> (&'static [Field], &'static [Field]) {
        match self {
            Self::Query => (&[Distance], &[Lower, Upper]),
            Self::Search => (&[Distance], &[Lower, Upper, Expanded, Generated]),
            Self::Solve => {
                (&[Distance, Solution, SolutionCount, BestMoves], &[Lower, Upper, Solutions])
            }
            Self::Check => (
                &[Verdict, Length, Optimal, Remaining],
                &[Extracted, Reason, Wasted, Shorter, Answers],
            ),
        }
    }

    /// Rejects a choice of fields that its answers cannot have.
    pub(crate) fn check_fields(self, asked: &[Field], output: OutputKind) -> Result<()> {
        let reject = |cause: String| Err(Error::input(cause).about_setting("fields"));
        let (usual, optional) = self.fields();
        for (at, field) in asked.iter().enumerate() {
            if self == Self::Query && matches!(field, Expanded | Generated) {
                return reject(format!(
                    "`{field}` is counted only by `slidebase query --engine astar`"
                ));
            }
            if !usual.contains(field) && !optional.contains(field) {
                let names: Vec<_> =
                    usual.iter().chain(optional).map(|field| field.as_str()).collect();
                return reject(format!(
                    "`{field}` is not a field of this answer: choose from {}",
                    names.join(", ")
                ));
            }
            if asked[..at].contains(field) {
                return reject(format!("`{field}` is named twice"));
            }
        }
        if asked.is_empty() {
            return reject("no field is named".into());
        }
        if asked.contains(&Solutions) && output != OutputKind::Reply {
            let error = Error::input("a row holds one solution").about_setting("fields");
            return Err(error.hint("ask for `solution`, with {all}"));
        }
        Ok(())
    }
}
