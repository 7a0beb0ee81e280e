//! Reading somebody's answer as the options say.

use super::Options;
use crate::error::Result;
use crate::monitor::Monitor;
use crate::notation::{AnswerKind, Convention, MoveSyntax};
use crate::prose::{after_marker, extract};
use crate::puzzle::{Attempt, TileNames};

impl Options {
    /// Whether the answer is only a part of a longer text.
    pub(crate) fn reads_prose(&self) -> bool {
        self.extract || self.answer_marker.is_some()
    }

    /// Whether a text such as `RDL` is always taken as those moves.
    pub(crate) fn accepts_bare_letters(&self) -> bool {
        self.answer_marker.is_none() && self.expect == AnswerKind::Moves
    }

    /// The convention to read answers in. Where only a distance counts, a lone number is never a tile.
    #[inline]
    pub(crate) fn answer_convention(&self) -> Convention {
        if self.expect == AnswerKind::Distance { Convention::Blank } else { self.convention }
    }

    /// Reads the answer to a question whose tiles have these `names`. The memory of `attempt` is
    /// reused. It fails only if it is cancelled.
    #[inline]
    pub(crate) fn read_attempt(
        &self,
        text: &[u8],
        names: &TileNames,
        monitor: &Monitor,
        attempt: &mut Attempt,
    ) -> Result<()> {
        let syntax = MoveSyntax::new(self.answer_convention(), names);
        let reply = || String::from_utf8_lossy(text);
        match &self.answer_marker {
            Some(marker) => *attempt = after_marker(&reply(), marker, syntax),
            None if self.extract => *attempt = extract(&reply(), syntax, self.expect, monitor)?,
            None => attempt.read(text, syntax),
        }
        attempt.names.clone_from(names);
        self.expect.enforce(attempt);
        Ok(())
    }
}
