//! Boards in any notation, as the plain cells that the vector kernel reads.

use super::pattern::TextPattern;
use crate::notation::{Given, Parser};
use crate::puzzle::Shape;

/// Writes boards of one shape as cells, side by side.
#[derive(Clone, Copy)]
pub struct Packer {
    /// The shape of every board.
    pub shape: Shape,
    /// Whether the boards are goals, which may be given by name.
    pub reads_goals: bool,
}

impl Packer {
    /// Stands for a value that cannot be a cell, so that its board is rejected.
    pub const NO_TILE: u8 = u8::MAX;

    /// Appends the cells of each board. Those of a board that is missing, or not valid by itself, are
    /// not valid either.
    pub fn pack_all(self, mut boards: &[Option<Given>], out: &mut Vec<u8>) {
        let mut pattern = None;
        while let [first, rest @ ..] = boards {
            match *first {
                Some(board) => self.pack(board, out),
                None => self.pack_invalid(1, out),
            }
            if let (Some(Given::Text(text)), None) = (first, &pattern) {
                pattern = TextPattern::of(text.as_bytes(), self.shape);
            }
            boards = &rest[pattern.as_ref().map_or(0, |pattern| pattern.copy_cells(rest, out))..];
        }
    }

    /// Appends the cells of one board.
    pub fn pack(self, board: Given, out: &mut Vec<u8>) {
        let parser = Parser::default().shape(self.shape);
        match if self.reads_goals { board.goal(&parser) } else { board.board(&parser) } {
            Ok(board) => out.extend_from_slice(board.cells()),
            Err(_) => self.pack_invalid(1, out),
        }
    }

    /// Appends this many invalid boards.
    pub fn pack_invalid(self, count: usize, out: &mut Vec<u8>) {
        out.resize(out.len() + count * self.shape.cells(), Self::NO_TILE);
    }
}
