//! A solution as a strip of boards, for a terminal.

use std::io::{self, Write};

use super::frame::{Frame, frames};
use crate::notation::MoveStyle;
use crate::puzzle::{Move, SmallBoard};

const GAP: usize = 3;

/// What a terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// Its number of columns.
    pub width: usize,
    /// Whether it shows ANSI colour.
    pub colour: bool,
}

/// Draws the start and the board after each move, side by side in `width` columns. The tiles that
/// moved are shown in brackets, and also in reverse video if `colour` is set.
pub(crate) fn draw(
    start: &SmallBoard,
    moves: &[Move],
    style: &MoveStyle,
    Screen { width, colour }: Screen,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (shape, frames) = (start.shape(), frames(start, moves, style));
    let digits = frames[0].text_len();
    let pitch = shape.cols() * (digits + 2) + GAP;
    for strip in frames.chunks(((width + GAP) / pitch).max(1)) {
        let captions = strip.iter().map(|frame| format!(" {:1$}", frame.caption, pitch - 1));
        writeln!(out, "\n{}", captions.collect::<String>().trim_end())?;
        for row in 0..shape.rows() {
            let mut line = String::new();
            for frame in strip {
                let cells = row * shape.cols()..(row + 1) * shape.cols();
                line.extend(cells.map(|cell| tile(frame, cell, digits, colour)));
                line += &" ".repeat(GAP);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}

fn tile(frame: &Frame, cell: usize, digits: usize, colour: bool) -> String {
    let name = match frame.board.cells()[cell] {
        0 => return format!(" {:>digits$} ", "."),
        tile => frame.text(tile),
    };
    match (frame.has_moved(cell), colour) {
        (false, _) => format!(" {name:>digits$} "),
        (true, true) => format!("\x1b[7m[{name:>digits$}]\x1b[0m"),
        (true, false) => format!("[{name:>digits$}]"),
    }
}
