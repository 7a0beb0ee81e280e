//! Making boards of a line's cells, or saying in the user's terms why they are none.

use std::ops::Range;

use super::cells::Cells;
use super::unicode::to_ascii;
use crate::error::{Error, Result, counted, quote};
use crate::puzzle::{Board, Shape};

/// What a line is, before its cells matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Line<'a> {
    /// Nothing, or just a comment.
    Empty,
    /// `-----`, `+---+`, or the lone bracket of a list that spans lines.
    Ruled,
    /// `/////`, which no question spans.
    Divider,
    /// The text before any comment.
    Content(&'a [u8]),
}

impl<'a> Line<'a> {
    #[inline]
    pub fn of(line: &'a [u8]) -> Self {
        // What a spreadsheet writes for a failed formula is a missing board, not a comment.
        let failures: [&[u8]; 6] = [b"#N/A", b"#REF!", b"#VALUE!", b"#NAME?", b"#NUM!", b"#DIV/0!"];
        let is_comment =
            |&at: &usize| !failures.iter().any(|failure| line[at..].starts_with(failure));
        let line = &line[..memchr::memchr(b'#', line).filter(is_comment).unwrap_or(line.len())];
        if line.iter().any(u8::is_ascii_digit) {
            return Self::Content(line);
        }
        let plain = to_ascii(line);
        let plain = plain.trim_ascii();
        let strokes = plain.iter().filter(|byte| b"-=/".contains(byte)).count();
        match plain {
            b"" => Self::Empty,
            b"[" | b"]" | b"]," => Self::Ruled,
            _ if strokes >= 3 && plain.iter().all(|&byte| byte == b'/') => Self::Divider,
            _ if strokes >= 3 && plain.iter().all(|byte| b"-=+|: \t".contains(byte)) => Self::Ruled,
            _ => Self::Content(line),
        }
    }
}

/// Reads an argument or a field. It may span lines: as a list, or as a grid under its size.
#[inline]
pub(crate) fn read_value(text: &[u8]) -> Cells {
    if !text.iter().fold(false, |found, byte| found | matches!(byte, b'\n' | b'\r' | b'#')) {
        return Cells::read(text);
    }
    if text.trim_ascii_start().starts_with(b"[") && text.contains(&b',') && !text.contains(&b'#') {
        return Cells::read(text);
    }
    let lines =
        text.split(|byte| matches!(byte, b'\n' | b'\r')).filter_map(|line| match Line::of(line) {
            Line::Content(row) => Some(Cells::read(row)),
            _ => None,
        });
    // More rows than these make no board, whatever the rest holds.
    let mut rows: Vec<_> = lines.take(32).collect();
    match &rows[..] {
        [only] => return only.clone(),
        [size, first, ..]
            if size.stray.is_none()
                && size.values() == [rows.len() as u8 - 1]
                && first.len() == rows.len() - 1 =>
        {
            rows.remove(0);
        }
        _ => {}
    }
    // Each row is read alone, as in a file, so that bars and padding mean the same.
    let mut flat = String::new();
    for row in rows {
        if row.stray.is_some() || row.name.is_some() {
            return row;
        }
        flat.extend(row.values().iter().map(|value| format!("{value} ")));
        flat.push('/');
    }
    Cells::read(flat.as_bytes())
}

/// Reads a field that holds a single cell. An empty one is the blank.
pub(crate) fn one_cell(text: &[u8]) -> Result<u8> {
    let plain = to_ascii(text);
    let plain = plain.trim_ascii();
    match plain.strip_suffix(b".0").filter(|whole| !whole.is_empty()).unwrap_or(plain) {
        b"" | b"null" | b"None" => Ok(0),
        &[symbol] if super::is_blank_symbol(symbol) => Ok(0),
        &[ones @ b'0'..=b'9'] => Ok(ones - b'0'),
        &[tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Ok(10 * (tens - b'0') + ones - b'0'),
        _ => Err(Error::input(format!("{} is not one cell", quote(text)))),
    }
}

impl Cells {
    /// How many boards the line seems to hold, 1 or 2, by the number of its blanks.
    pub fn board_count(&self) -> usize {
        let blanks = self.values().iter().filter(|&&value| value == 0).count();
        if blanks == 2 && self.len().is_multiple_of(2) && self.len() >= 8 { 2 } else { 1 }
    }

    /// The shape that the line's own rows give, if it holds this many boards.
    pub fn own_shape(&self, boards: usize) -> Result<Option<Shape>> {
        let len = self.values().len() / boards;
        let rows =
            (0..boards).filter_map(|board| self.rows(board * len..(board + 1) * len).ok()?);
        let mut explicit = rows.filter(|rows| rows.explicit && self.stray.is_none());
        explicit.next().map(|rows| Shape::new(rows.count, rows.cols)).transpose()
    }

    /// The whole line as one board.
    #[inline]
    pub fn board(&self, shape: Shape) -> Result<Board> {
        if self.len() != shape.cells() || self.stray.is_some() || self.name.is_some() {
            return Err(self.misfit(shape));
        }
        self.board_at(0, shape)
    }

    /// Whether the line has just the cells for a start and a goal.
    #[inline]
    pub fn is_pair(&self, shape: Shape) -> bool {
        self.stray.is_none()
            && self.len() == if self.name.is_some() { shape.cells() } else { 2 * shape.cells() }
    }

    /// The start and the goal of a line that [is a pair](Self::is_pair).
    #[inline]
    pub fn pair(&self, shape: Shape) -> Result<(Board, Board)> {
        let start = self.board_at(0, shape).map_err(|error| error.about("start"))?;
        let goal = self
            .name
            .map_or_else(|| self.board_at(shape.cells(), shape), |name| Ok(name.board(shape)));
        Ok((start, goal.map_err(|error| error.about("goal"))?))
    }

    /// Whether the line is one row of a grid.
    #[inline]
    pub fn is_row(&self, shape: Shape) -> bool {
        self.len() == shape.cols() && self.stray.is_none() && self.name.is_none()
    }

    /// The board that begins at cell `first`.
    #[inline]
    fn board_at(&self, first: usize, shape: Shape) -> Result<Board> {
        let range = first..first + shape.cells();
        self.match_rows(range.clone(), shape)?;
        Board::new(shape, &self.values()[range])
    }

    #[inline]
    fn match_rows(&self, range: Range<usize>, shape: Shape) -> Result<()> {
        match self.rows(range) {
            Ok(None) => Ok(()),
            Ok(Some(rows)) if (rows.count, rows.cols) == (shape.rows(), shape.cols()) => Ok(()),
            Ok(Some(rows)) => Shape::new(rows.count, rows.cols).and_then(|own| {
                Err(Error::input(format!("this board is {own}, but the shape here is {shape}")))
            }),
            Err(lengths) => {
                let lengths: Vec<_> = lengths.iter().map(usize::to_string).collect();
                Err(Error::input(format!(
                    "the rows differ in length: they have {} cells",
                    lengths.join(", ")
                )))
            }
        }
    }

    /// Whether these are the digits of a board, less the blank.
    pub fn lost_its_blank(&self, shape: Shape) -> bool {
        let with_blank = || [&[0], self.values()].concat();
        self.is_one_word()
            && self.len() + 1 == shape.cells()
            && Board::new(shape, &with_blank()).is_ok()
    }

    /// A shape in which these cells would be a board.
    pub fn other_shape(&self) -> Option<Shape> {
        let mut shapes = (2..=3).filter_map(|rows| Shape::new(rows, self.len() / rows).ok());
        shapes.find(|&shape| Board::new(shape, self.values()).is_ok())
    }

    /// Why the line is not one board.
    #[cold]
    pub fn misfit(&self, shape: Shape) -> Error {
        if let Some((error, _)) = &self.stray {
            return error.clone();
        }
        let (len, size) = (self.len(), shape.cells());
        let cause = match len {
            _ if self.name.is_some() => "a goal's name stands where a start should".into(),
            0 => "there is no board here".into(),
            _ if self.lost_its_blank(shape) => format!(
                "{len} digits and no blank are ambiguous: a spreadsheet may have dropped a leading \
                 `0` or a final `.`; format the column as text"
            ),
            _ if self.is_one_word() && matches!(self.values(), [0, 0, ..]) && len == size + 1 => {
                "a spreadsheet seems to have put a `0` before the leading `.`: format the column as text".into()
            }
            16 | 25 | 32 if self.values().iter().any(|&tile| tile > 11) => {
                let side = if len == 25 { 5 } else { 4 };
                format!("a {side}x{side} board is over the limit of 12 cells")
            }
            _ => {
                if len <= size + size / 2
                    && let Err(error) = self.match_rows(0..len, shape)
                {
                    return error;
                }
                let cure = self.other_shape().map(|other| format!(": if none is amiss, give its shape, such as --shape {other}"));
let cure =
                    cure.or((len > size + size / 2).then(|| format!(" and a pair {}", 2 * size)));
                format!(
                    "found {}, but a {shape} board has {size}{}",
                    counted(len, "cell"),
                    cure.unwrap_or_default()
                )
            }
        };
        Error::input(cause)
    }
}
