//! Somebody's answer to a puzzle, before it is played or graded.

use super::{Direction, Move, TileNames};

/// Somebody's answer: moves, a distance, the claim that there is no solution, or something
/// unreadable.
///
/// Make one from text with [`Attempt::parse`] or [`Attempt::extract`], collect it from [`Move`]s, or
/// claim an [`Attempt::distance`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    pub(crate) claim: Claim,
    pub(crate) plays: Vec<Play>,
    /// The cells of each board, if the answer is a sequence of boards.
    pub(crate) cells: Vec<u16>,
    /// The names of the question's tiles. Plays and cells name tiles by these.
    pub(crate) names: TileNames,
    /// Why the answer is unreadable, if it is.
    pub(crate) flaw: String,
    pub(crate) extracted: Option<String>,
}

/// What kind of answer an attempt is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Claim {
    #[default]
    Moves,
    Distance(u32),
    Unsolvable,
    Unreadable,
    Missing,
}

/// A move as somebody wrote it. It may turn out to be illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Play {
    /// `R` or `R2`. This is one move under `mtm`, and one for each tile under `stm`.
    Push(Move),
    /// `5`: the tile that moves. Of a push, it is the tile farthest from the blank.
    Tile(u16),
    /// `slide 5 up`: a tile, and where that tile goes.
    Slide(u16, Direction),
    /// A slide that is a part of the same push as the one before it, as the `6` in `5 and 6 up`.
    Follow(u16, Direction),
}

impl<M: Into<Move>> FromIterator<M> for Attempt {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let plays = moves.into_iter().map(|step| Play::Push(step.into())).collect();
        Self { plays, ..Self::default() }
    }
}

impl Attempt {
    /// The absence of an answer.
    pub fn missing() -> Self {
        Self { claim: Claim::Missing, ..Self::default() }
    }

    /// The claim that a shortest solution has this many moves.
    pub fn distance(moves: u32) -> Self {
        Self { claim: Claim::Distance(moves), ..Self::default() }
    }

    /// The text that [`Attempt::extract`] took as the answer.
    pub fn extracted(&self) -> Option<&str> {
        self.extracted.as_deref()
    }

    pub(crate) fn unreadable(flaw: impl Into<String>) -> Self {
        Self { claim: Claim::Unreadable, flaw: flaw.into(), ..Self::default() }
    }

    /// Whether it has neither a move nor a board.
    pub(crate) fn is_empty(&self) -> bool {
        self.plays.is_empty() && self.cells.is_empty()
    }

    /// Whether its writer may count it as this many moves, under one metric or the other.
    pub(crate) fn has_length(&self, length: usize) -> bool {
        let pushes = self.plays.iter().filter(|play| !matches!(play, Play::Follow(..)));
        let tiles = |play: &Play| if let Play::Push(step) = play { step.tiles() } else { 1 };
        pushes.count() == length || self.plays.iter().map(tiles).sum::<usize>() == length
    }

    /// Makes this an empty answer, and keeps its memory for the next one.
    #[inline]
    pub(crate) fn clear(&mut self) {
        self.claim = Claim::Moves;
        self.plays.clear();
        self.cells.clear();
        self.flaw.clear();
        self.names = TileNames::Usual;
        self.extracted = None;
    }
}
