//! Which part of a text is the answer.

use crate::error::{Error, Result};
use crate::notation::{AnswerKind, Convention, MoveSyntax};
use crate::prose::{after_marker, extract};
use crate::puzzle::{Attempt, TileNames};
use crate::sys::Cancel;

/// How `check` reads each answer. Each field is the flag of the same name.
#[derive(Clone, Debug, Default)]
pub(crate) struct AnswerRules {
    pub extract: bool,
    pub answer_marker: Option<String>,
    pub expect: AnswerKind,
}

impl AnswerRules {
    pub fn validate(&self) -> Result<()> {
        if self.answer_marker.as_deref() == Some("") {
            return Err(Error::input("the marker is empty").about_setting("answer-marker"));
        }
        Ok(())
    }

    /// Whether the answer is only a part of a longer text.
    pub fn reads_prose(&self) -> bool {
        self.extract || self.answer_marker.is_some()
    }

    /// Whether a text such as `RDL` is always taken as those moves.
    pub fn accepts_bare_letters(&self) -> bool {
        self.answer_marker.is_none() && self.expect == AnswerKind::Moves
    }

    /// The convention to read answers in. Where only a distance counts, a lone number is never a tile.
    #[inline]
    pub fn convention(&self, given: Convention) -> Convention {
        if self.expect == AnswerKind::Distance { Convention::Blank } else { given }
    }

    /// Reads the answer to a question whose tiles have these `names`. The memory of `attempt` is
    /// reused. It fails only if it is cancelled.
    #[inline]
    pub fn read(
        &self,
        text: &[u8],
        (convention, names): (Convention, &TileNames),
        cancel: &Cancel,
        attempt: &mut Attempt,
    ) -> Result<()> {
        let syntax = MoveSyntax::new(self.convention(convention), names);
        let reply = || String::from_utf8_lossy(text);
        match &self.answer_marker {
            Some(marker) => *attempt = after_marker(&reply(), marker, syntax),
            None if self.extract => *attempt = extract(&reply(), syntax, self.expect, cancel)?,
            None => attempt.read(text, syntax),
        }
        self.apply(names, attempt);
        Ok(())
    }

    /// Fits an attempt that has been read to its question, and refuses one of the wrong kind.
    #[inline]
    pub fn apply(&self, names: &TileNames, attempt: &mut Attempt) {
        attempt.names.clone_from(names);
        self.expect.enforce(attempt);
    }
}
