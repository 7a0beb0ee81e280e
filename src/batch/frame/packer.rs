//! Boards in any notation, as the plain cells that the vector kernel reads.

use crate::notation::{Given, Parser, simple};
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

    /// Appends the cells of `board`. If it is not valid by itself, neither are they.
    #[inline]
    pub fn pack(self, board: Given, out: &mut Vec<u8>) {
        if let Given::Text(text) = board
            && let Some(board) = simple::board(text.as_bytes(), self.shape)
        {
            // Copying a fixed number of bytes is faster than copying just those that count.
            let end = out.len() + self.shape.cells();
            out.extend_from_slice(&board.bytes());
            return out.truncate(end);
        }
        self.pack_any(board, out);
    }

    #[inline(never)]
    fn pack_any(self, board: Given, out: &mut Vec<u8>) {
        let parser = Parser::default().shape(self.shape);
        match if self.reads_goals { parser.given_goal(board) } else { parser.given_board(board) } {
            Ok(board) => out.extend_from_slice(board.cells()),
            Err(_) => self.pack_invalid(1, out),
        }
    }

    /// Appends this many invalid boards.
    pub fn pack_invalid(self, count: usize, out: &mut Vec<u8>) {
        out.resize(out.len() + count * self.shape.cells(), Self::NO_TILE);
    }
}
