//! A start and a goal, together with what was written on their tiles.

use super::{BoardStyle, Convention, MoveStyle};
use crate::error::Result;
use crate::puzzle::{Attempt, Board, Move, Pair, SmallBoard, Target, TileNames};

/// A start and its goal, as [`Question::read`] read them.
///
/// Their tiles may have been letters or any numbers, such as `91 77/64 0`. A [`Board`] numbers them
/// from 1 in ascending order. A question also remembers what was written, so that moves can name that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    /// The start.
    pub start: Board,
    /// The goal.
    pub goal: Target,
    pub(crate) names: TileNames,
}

impl Question {
    /// A question with the usual tiles.
    #[inline]
    pub fn new(start: Board, goal: Board) -> Self {
        Self { start, goal: goal.into(), names: TileNames::Usual }
    }

    #[inline]
    pub(crate) fn of_pair((start, goal): &Pair) -> Self {
        Self { start: start.to_board(), goal: goal.to_target(), names: start.names().clone() }
    }

    /// Whether its tiles are written as the usual numbers.
    pub fn has_usual_tiles(&self) -> bool {
        self.names.are_usual()
    }

    /// Whether `other` has the same goal, with the same letters or numbers on its tiles.
    pub fn has_goal_of(&self, other: &Self) -> bool {
        (&self.goal, &self.names) == (&other.goal, &other.names)
    }

    /// Rejects a `style` in which its moves cannot be written.
    pub fn check_style(&self, style: &MoveStyle) -> Result<()> {
        style.convention.check_fit(&self.names)
    }

    /// `moves`, played from the start, as text. Tiles are named as they were written.
    pub fn format(&self, style: &MoveStyle, moves: &[Move]) -> String {
        style.text(&self.named_start(), moves)
    }

    /// The start and the goal as text, with their tiles as they were written.
    pub fn format_boards(&self, style: &BoardStyle) -> [String; 2] {
        [style.format_named(&self.start, &self.names), style.format_goal(&self.goal, &self.names)]
    }

    /// Like [`Attempt::parse`], for an answer that may name this question's tiles.
    pub fn parse_answer(&self, text: &str, convention: Convention) -> Attempt {
        Attempt::parse_for(text, convention, &self.names)
    }

    #[inline]
    pub(crate) fn named_start(&self) -> SmallBoard {
        SmallBoard::new(self.start, self.names.clone())
    }
}
