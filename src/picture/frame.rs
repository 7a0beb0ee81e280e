//! The frames of a solution: one board for each move.

use crate::notation::MoveStyle;
use crate::puzzle::{Board, CellSet, Move, SmallBoard, Target, TileNames};

/// A board with a caption.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub caption: String,
    pub board: Board,
    /// The cells of a goal that take any tile.
    open: CellSet,
    names: TileNames,
    /// The board one move earlier.
    before: Board,
}

impl Frame {
    /// A board on which nothing has moved.
    pub fn still(caption: impl Into<String>, board: impl Into<Target>, names: &TileNames) -> Self {
        let shown = board.into();
        let (&board, open) = shown.example();
        Self { caption: caption.into(), board, open, names: names.clone(), before: board }
    }

    /// What is written on the tile in `cell`, or `None` for the blank.
    pub fn text(&self, cell: usize) -> Option<String> {
        match self.board.cells()[cell] {
            _ if self.open >> cell & 1 == 1 => Some("?".into()),
            0 => None,
            tile => Some(self.names.text(tile)),
        }
    }

    /// The length of the longest text on a tile.
    pub fn text_len(&self) -> usize {
        self.names.text(self.board.cells().len() as u8 - 1).len()
    }

    /// Whether the last move brought a tile to this cell.
    pub fn has_moved(&self, cell: usize) -> bool {
        let tile = self.board.cells()[cell];
        tile > 0 && tile != self.before.cells()[cell]
    }
}

/// Returns the start and the board after each move, stopping at the first illegal move.
pub(super) fn frames(start: &SmallBoard, moves: &[Move], style: &MoveStyle) -> Vec<Frame> {
    let mut frames = vec![Frame::still("start", start.to_board(), start.names())];
    for (done, &step) in moves.iter().enumerate() {
        let before = frames[done].board;
        let Some(board) = before.play(step) else { break };
        let written = style.text(&SmallBoard::new(before, start.names().clone()), &[step]);
        let caption = format!("{}: {written}", done + 1);
        frames.push(Frame { caption, board, open: 0, names: start.names().clone(), before });
    }
    frames
}
