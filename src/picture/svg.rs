//! The SVG for a line of text and for a board.
//!
//! The output is black and white, with no style sheet, script or reference, because office programs
//! support little more than shapes, text and their attributes. They show only the first frame of an
//! animation.

use std::fmt::{self, Write};

use super::frame::Frame;

/// The height of a line of text.
pub(super) const LINE: usize = 20;
/// The pause at each end of an animation. All times are in tenths of a second.
const PAUSE: usize = 12;
/// The time for one move.
const MOVE: usize = 6;
/// The part of [`MOVE`] during which the tiles slide.
const SLIDE: usize = 3;

/// An upper left corner.
pub(super) type Corner = (usize, usize);

/// Displays text escaped for XML. Characters that XML does not allow are replaced.
pub(super) struct Escaped<'a>(pub &'a str);

impl fmt::Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '\t' | '\n' | '\r' => f.write_char(' '),
            '\0'..' ' | '\u{FFFE}' | '\u{FFFF}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    }
}

/// Draws a line of text. `attributes` is empty, or extra attributes with a leading space.
pub(super) fn line(out: &mut String, (x, y): Corner, attributes: &str, text: &str) -> fmt::Result {
    writeln!(out, r#"<text x="{x}" y="{}"{attributes}>{}</text>"#, y + 14, Escaped(text))
}

/// Draws a board under its caption. The tiles that have just moved are white on black.
pub(super) fn still(out: &mut String, corner: Corner, side: usize, frame: &Frame) -> fmt::Result {
    if !frame.caption.is_empty() {
        line(out, corner, "", &frame.caption)?;
    }
    board(out, corner, side, frame, |_| String::new())
}

/// Draws one board whose tiles slide through `frames` in an endless loop.
pub(super) fn animation(
    out: &mut String,
    corner: Corner,
    side: usize,
    frames: &[Frame],
) -> fmt::Result {
    let timeline = Timeline { moves: frames.len() - 1 };
    for (at, frame) in frames.iter().enumerate() {
        let (x, y) = (corner.0, corner.1 + 14);
        let hidden = if at > 0 { r#" display="none""# } else { "" };
        let visibility = timeline.visibility(at);
        writeln!(
            out,
            r#"<text x="{x}" y="{y}"{hidden}>{}{visibility}</text>"#,
            Escaped(&frame.caption)
        )?;
    }
    let places: Vec<_> = frames.iter().map(|frame| frame.board.places()).collect();
    let cols = frames[0].board.shape().cols();
    board(out, corner, side, &frames[0], |tile| {
        let cells = places.iter().map(|places| usize::from(places[usize::from(tile)]));
        let corners = cells.map(|cell| [cell % cols, cell / cols].map(|at| (at * side) as isize));
        timeline.path(&corners.collect::<Vec<_>>())
    })
}

/// Draws the board of `frame`. `motion` returns a tile's animation element, or an empty string.
fn board(
    out: &mut String,
    (left, top): Corner,
    side: usize,
    frame: &Frame,
    motion: impl Fn(u8) -> String,
) -> fmt::Result {
    let shape = frame.board.shape();
    let top = top + LINE;
    let (width, height) = (shape.cols() * side + 4, shape.rows() * side + 4);
    let inner = side - 4;
    // A digit is a little over half as wide as the font's size.
    let font = (side * 11 / 20).min(inner * 8 / 5 / frame.text_len());
    writeln!(out, r#"<g class="board" font-size="{font}" text-anchor="middle">"#)?;
    writeln!(
        out,
        r#"<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="4" fill="none" stroke="black" stroke-width="1.5"/>"#
    )?;
    for (cell, &tile) in frame.board.cells().iter().enumerate() {
        let Some(text) = frame.text(cell) else { continue };
        let (x, y) = (left + 4 + cell % shape.cols() * side, top + 4 + cell / shape.cols() * side);
        let (paper, ink) =
            if frame.has_moved(cell) { ("black", "white") } else { ("white", "black") };
        // Digits are about 0.7 of the font's size high.
        let (middle, baseline) = (x + inner / 2, y + inner / 2 + (font * 35 + 50) / 100);
        writeln!(
            out,
            r#"<g><rect x="{x}" y="{y}" width="{inner}" height="{inner}" rx="3" fill="{paper}" stroke="black"/><text x="{middle}" y="{baseline}" fill="{ink}">{text}</text>{}</g>"#,
            motion(tile)
        )?;
    }
    writeln!(out, "</g>")
}

/// The timing of an animation, in tenths of a second.
struct Timeline {
    moves: usize,
}

impl Timeline {
    fn len(&self) -> usize {
        2 * PAUSE + self.moves * MOVE
    }

    /// The time at which `frame` begins. One past the last frame, this is the end of the animation.
    fn start(&self, frame: usize) -> usize {
        match frame {
            0 => 0,
            _ if frame > self.moves => self.len(),
            _ => PAUSE + (frame - 1) * MOVE,
        }
    }

    /// The animation element that shows a caption only during its `frame`.
    fn visibility(&self, frame: usize) -> String {
        let times = [0, self.start(frame), self.start(frame + 1)];
        let keys = times.into_iter().zip(["none", "inline", "none"].map(String::from));
        let keys: Vec<_> = keys.skip(usize::from(frame == 0)).collect();
        format!(r#"<animate attributeName="display" calcMode="discrete" {}/>"#, self.timing(&keys))
    }

    /// The animation element for a tile, given its corner in each frame. Empty if it never moves.
    fn path(&self, corners: &[[isize; 2]]) -> String {
        let offset = |frame: usize| {
            let ([x, y], [first_x, first_y]) = (corners[frame], corners[0]);
            format!("{} {}", x - first_x, y - first_y)
        };
        let mut keys = vec![(0, offset(0))];
        for frame in (1..corners.len()).filter(|&frame| corners[frame] != corners[frame - 1]) {
            keys.push((self.start(frame), offset(frame - 1)));
            keys.push((self.start(frame) + SLIDE, offset(frame)));
        }
        if keys.len() == 1 {
            return String::new();
        }
        keys.push((self.len(), offset(self.moves)));
        let timing = self.timing(&keys);
        format!(r#"<animateTransform attributeName="transform" type="translate" {timing}/>"#)
    }

    /// The SVG attributes for a list of `(time, value)` key frames.
    fn timing(&self, keys: &[(usize, String)]) -> String {
        let share =
            |time: usize| ((time as f64 / self.len() as f64 * 1e6).round() / 1e6).to_string();
        let times: Vec<_> = keys.iter().map(|&(time, _)| share(time)).collect();
        let values: Vec<_> = keys.iter().map(|(_, value)| value.as_str()).collect();
        let values = values.join(";");
        let times = times.join(";");
        let seconds = self.len() as f64 / 10.0;
        format!(r#"values="{values}" keyTimes="{times}" dur="{seconds}s" repeatCount="indefinite""#)
    }
}
