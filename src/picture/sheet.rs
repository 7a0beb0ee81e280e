//! Boards and solutions, laid out on a page.

use std::fmt;

use super::frame::{Frame, frames};
use super::svg::{self, Corner, Escaped, LINE};
use crate::notation::{MoveStyle, Question};
use crate::puzzle::{Board, Distance, Shape, SmallBoard, Target, TileNames};
use crate::solver::Solution;

/// The page width in pixels. It fits between the margins of A4 and of Letter.
const PAGE: usize = 680;
const MARGIN: usize = 12;
/// The gap between two figures. `GAP` separates the boards within one figure.
const WIDE_GAP: usize = 24;
const GAP: usize = 12;
const TITLE_FONT: usize = 18;
const FONT: usize = 13;

/// A picture of boards and solutions. It displays as SVG, in black and white.
///
/// Several figures are numbered, so a worksheet and its answer sheet match.
///
/// ```
/// use slidebase::{MoveStyle, Parser, Sheet, Solver};
///
/// let ((start, goal), style) = (Parser::default().pair("123.46758", "last")?, MoveStyle::default());
/// let solution = Solver::new().solve(&start, &goal, style.order())?;
/// let svg = Sheet::new().title("Q & A").steps(&start, &solution, &style).to_string();
/// assert!(svg.contains(">Q &amp; A<") && svg.contains(">3: R<"));
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Sheet {
    title: Option<String>,
    figures: Vec<Figure>,
    /// What is written on the tiles of the next figure.
    names: TileNames,
}

#[derive(Clone, Debug)]
struct Figure {
    kind: FigureKind,
    heading: String,
    frames: Vec<Frame>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FigureKind {
    /// The goal that all puzzles share. It is not numbered.
    Goal,
    Puzzle,
    Steps,
    Animation,
}

impl Sheet {
    /// An empty sheet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the heading of the sheet. Any text is allowed: it is escaped for SVG.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: Some(title.into()), ..self }
    }

    /// Labels the tiles of the next figure as those of `question` were written, such as with letters.
    /// That figure must show boards of this question.
    #[doc(hidden)] // For the program.
    pub fn tiles_of(self, question: &Question) -> Self {
        Self { names: question.names.clone(), ..self }
    }

    /// Adds the goal of all the boards after it.
    pub fn goal(self, goal: &(impl Clone + Into<Target>)) -> Self {
        let frames = vec![Frame::still("goal", goal, &self.names)];
        self.add(FigureKind::Goal, String::new(), frames)
    }

    /// Adds a board.
    pub fn board(self, board: &Board) -> Self {
        let frames = vec![Frame::still("", board, &self.names)];
        self.add(FigureKind::Puzzle, String::new(), frames)
    }

    /// Adds a start with its own goal beside it.
    pub fn pair(self, start: &Board, goal: &(impl Clone + Into<Target>)) -> Self {
        let frames = vec![
            Frame::still("start", start, &self.names),
            Frame::still("goal", goal, &self.names),
        ];
        self.add(FigureKind::Puzzle, String::new(), frames)
    }

    /// Adds a solution, with a board for each move.
    pub fn steps(self, start: &Board, solution: &Solution, style: &MoveStyle) -> Self {
        let moves = solution.moves.as_deref().unwrap_or_default();
        let frames = frames(&self.named(start), moves, style);
        self.add(FigureKind::Steps, heading(solution), frames)
    }

    /// Adds a solution as a single animated board. The animation needs no scripts.
    pub fn animation(self, start: &Board, solution: &Solution, style: &MoveStyle) -> Self {
        let moves = solution.moves.as_deref().unwrap_or_default();
        let frames = frames(&self.named(start), moves, style);
        self.add(FigureKind::Animation, heading(solution), frames)
    }

    /// Writes the SVG to a file. If that fails, any old file stays as it was.
    #[cfg(not(target_family = "wasm"))]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> crate::error::Result<()> {
        crate::sys::replace::with_bytes(path.as_ref(), self.to_string().as_bytes())
    }

    fn named(&self, board: &Board) -> SmallBoard {
        SmallBoard::new(*board, self.names.clone())
    }

    fn add(mut self, kind: FigureKind, heading: String, frames: Vec<Frame>) -> Self {
        self.figures.push(Figure { kind, heading, frames });
        Self { names: TileNames::Usual, ..self }
    }

    fn lay_out(&self) -> Result<Page, fmt::Error> {
        let mut page = Page::default();
        for line in self.title.iter().flat_map(|title| wrap(title, PAGE / TITLE_FONT * 3 / 2)) {
            let corner = page.place(text_width(&line, TITLE_FONT), LINE + 6, 0);
            let font = format!(r#" font-size="{TITLE_FONT}" font-weight="bold""#);
            svg::line(&mut page.body, corner, &font, &line)?;
            page.end_row(0);
        }
        let count = self.figures.iter().filter(|figure| figure.kind != FigureKind::Goal).count();
        let mut numbers = (1..).map(|number| (count > 1).then_some(number));
        for figure in &self.figures {
            let number =
                if figure.kind == FigureKind::Goal { None } else { numbers.next().flatten() };
            figure.draw(number, &mut page)?;
        }
        Ok(page)
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let page = self.lay_out()?;
        let (width, height) = (page.right + 2 * MARGIN, page.bottom + 2 * MARGIN);
        let title = Escaped(self.title.as_deref().unwrap_or("Sliding-tile puzzle"));
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Arial, Helvetica, sans-serif" font-size="{FONT}">"#
        )?;
        writeln!(f, "<title>{title}</title>")?;
        writeln!(f, r#"<rect width="{width}" height="{height}" fill="white"/>"#)?;
        writeln!(f, "{}</svg>", page.body)
    }
}

impl Figure {
    fn draw(&self, number: Option<usize>, page: &mut Page) -> fmt::Result {
        let number = number.map(|number| format!("{number}) ")).unwrap_or_default();
        let heading = format!("{number}{}", self.heading);
        let heading = heading.trim_end();
        let shape = self.frames[0].board.shape();
        let side = self.tile_side(shape);
        let (width, height) = (shape.cols() * side + 4, LINE + shape.rows() * side + 4);
        // A heading takes the place of a missing caption.
        let above = if heading.is_empty() || self.frames[0].caption.is_empty() { 0 } else { LINE };
        let boards = if self.kind == FigureKind::Animation { 1 } else { self.frames.len() };
        let across = boards.min((PAGE + GAP) / (width + GAP));
        let is_wide = matches!(self.kind, FigureKind::Goal | FigureKind::Steps);

        if is_wide {
            page.end_row(WIDE_GAP);
        }
        let (left, top) = page.place(
            (across * (width + GAP) - GAP).max(text_width(heading, FONT)),
            above + boards.div_ceil(across) * (height + GAP) - GAP,
            WIDE_GAP,
        );
        if is_wide {
            page.end_row(WIDE_GAP);
        }
        if !heading.is_empty() {
            svg::line(&mut page.body, (left, top), r#" font-weight="bold""#, heading)?;
        }
        if self.kind == FigureKind::Animation {
            return svg::animation(&mut page.body, (left, top + above), side, &self.frames);
        }
        self.frames.iter().enumerate().try_for_each(|(at, frame)| {
            let (x, y) = (at % across * (width + GAP), at / across * (height + GAP));
            svg::still(&mut page.body, (left + x, top + above + y), side, frame)
        })
    }

    /// The side of a tile in pixels. Steps use small tiles because they show many boards. At every
    /// size, two of the widest boards fit side by side.
    fn tile_side(&self, shape: Shape) -> usize {
        match (self.kind, shape.rows().max(shape.cols())) {
            (FigureKind::Steps, _) => 24,
            (_, ..=3) => 48,
            (_, 4) => 36,
            _ => 32,
        }
    }
}

/// Describes a solution's length, such as "12 moves" or "unsolvable".
fn heading(solution: &Solution) -> String {
    match (solution.distance, &solution.moves) {
        (Distance::Exact(1), _) => "1 move".into(),
        (Distance::Exact(moves), _) => format!("{moves} moves"),
        (_, Some(moves)) => format!("{} moves, not proved shortest", moves.len()),
        (_, None) => "unsolvable".into(),
    }
}

/// The drawing so far. Items are placed in rows, from left to right.
#[derive(Default)]
struct Page {
    body: String,
    /// Where the next item goes.
    next: Corner,
    /// The right and bottom edges of everything placed so far.
    right: usize,
    bottom: usize,
}

impl Page {
    /// Reserves room for an item and a gap after it, and returns the item's corner.
    fn place(&mut self, width: usize, height: usize, gap: usize) -> Corner {
        if self.next.0 + width > PAGE {
            self.end_row(gap);
        }
        let (x, y) = self.next;
        self.next.0 += width + gap;
        (self.right, self.bottom) = (self.right.max(x + width), self.bottom.max(y + height));
        (MARGIN + x, MARGIN + y)
    }

    fn end_row(&mut self, gap: usize) {
        if self.next.0 > 0 {
            self.next = (0, self.bottom + gap);
        }
    }
}

/// Estimates the width of `text` in pixels. It errs on the wide side, as viewers' fonts differ.
fn text_width(text: &str, font: usize) -> usize {
    text.chars().map(|c| if c.is_ascii() { font * 2 / 3 } else { font }).sum()
}

/// Wraps `text` into lines of at most `width` characters. A longer word gets a line of its own.
fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
