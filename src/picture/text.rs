//! A solution as a strip of boards.

use std::io::{self, Write};

use crate::notation::MoveStyle;
use crate::puzzle::{Board, Move};

const GAP: usize = 3;

struct Frame {
    caption: String,
    board: Board,
    /// The board one move earlier: a tile that stood elsewhere there has just moved.
    before: Board,
}

/// Draws the start and the board after each move, side by side in `width` columns. The tiles that
/// moved stand in brackets, and in reverse video too if there is `colour`.
pub(crate) fn draw(
    start: &Board,
    moves: &[Move],
    style: &MoveStyle,
    (width, colour): (usize, bool),
    out: &mut Vec<u8>,
) -> io::Result<()> {
    let mut frames = vec![Frame { caption: "start".into(), board: *start, before: *start }];
    for (done, &step) in moves.iter().enumerate() {
        let before = frames[done].board;
        let caption = format!("{}: {}", done + 1, style.format(&before, &[step]));
        frames.extend(before.play(step).map(|board| Frame { caption, board, before }));
    }
    let shape = start.shape();
    let digits = if shape.cells() > 10 { 2 } else { 1 };
    let frame_width = shape.cols() * (digits + 2);
    for strip in frames.chunks(((width + GAP) / (frame_width + GAP)).max(1)) {
        let captions =
            strip.iter().map(|frame| format!(" {:1$}", frame.caption, frame_width + GAP - 1));
        writeln!(out, "\n{}", captions.collect::<String>().trim_end())?;
        for row in 0..shape.rows() {
            let mut line = String::new();
            for frame in strip {
                for cell in row * shape.cols()..(row + 1) * shape.cols() {
                    line += &match frame.board.cells()[cell] {
                        0 => format!(" {:>digits$} ", "."),
                        tile if tile == frame.before.cells()[cell] => format!(" {tile:>digits$} "),
                        tile if colour => format!("\x1b[7m[{tile:>digits$}]\x1b[0m"),
                        tile => format!("[{tile:>digits$}]"),
                    };
                }
                line += &" ".repeat(GAP);
            }
            writeln!(out, "{}", line.trim_end())?;
        }
    }
    Ok(())
}
