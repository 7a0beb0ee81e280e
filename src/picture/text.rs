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
/// moved are shown in brackets, and also in reverse video if `colour` is set. `wasted` holds the numbers
/// of the moves to mark, in ascending order.
pub(crate) fn draw(
    start: &SmallBoard,
    moves: &[Move],
    wasted: &[usize],
    style: &MoveStyle,
    Screen { width, colour }: Screen,
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let (shape, frames) = (start.shape(), frames(start, moves, style));
    let digits = frames[0].text_len();
    let pitch = shape.cols() * (digits + 2) + GAP;
    let (strip_len, padded) =
        (((width + GAP) / pitch).max(1), |text: &str| format!(" {text:0$}", pitch - 1));
    for (strip, first) in frames.chunks(strip_len).zip((0..).step_by(strip_len)) {
        let captions = String::from_iter(strip.iter().map(|frame| padded(&frame.caption)));
        writeln!(out, "\n{}", captions.trim_end())?;
        for row in 0..shape.rows() {
            let mut line = String::new();
            for frame in strip {
                let cells = row * shape.cols()..(row + 1) * shape.cols();
                line.extend(cells.map(|cell| tile(frame, cell, digits, colour)));
                line += &" ".repeat(GAP);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        let mark =
            |number| padded(if wasted.binary_search(&number).is_ok() { "wasted" } else { "" });
        let marks = String::from_iter((first..first + strip.len()).map(mark));
        if !marks.trim_end().is_empty() {
            writeln!(out, "{}", marks.trim_end())?;
        }
    }
    Ok(())
}

fn tile(frame: &Frame, cell: usize, digits: usize, colour: bool) -> String {
    let Some(name) = frame.text(cell) else { return format!(" {:>digits$} ", ".") };
    match (frame.has_moved(cell), colour) {
        (false, _) => format!(" {name:>digits$} "),
        (true, true) => format!("\x1b[7m[{name:>digits$}]\x1b[0m"),
        (true, false) => format!("[{name:>digits$}]"),
    }
}
