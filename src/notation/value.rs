//! Parsing a single value (an argument or a field) that holds one board or one cell.

use super::bytes::TOO_LARGE;
use super::cells::{Cells, Gap, INVALID, LETTER};
use super::line::Line;
use super::rewrite::read_any_numbers;
use super::size::read_size;
use super::unicode::to_ascii;
use crate::error::{Error, Result, quote};
use crate::puzzle::MAX_CELLS;

/// No board has this many lines, so any further lines are ignored.
const MAX_LINES: usize = 256;

/// An unvalidated board, as text or numbers. A [`Parser`](crate::Parser) validates it and finds its
/// shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Given<'a> {
    /// Text in any notation.
    Text(&'a str),
    /// Cells in reading order, `0` for the blank.
    Cells(&'a [u8]),
    /// Cells in rows of equal length.
    Rows {
        /// The rows, one after another.
        cells: &'a [u8],
        /// The length of a row.
        cols: usize,
    },
}

impl Given<'_> {
    pub(super) fn read(self) -> Cells {
        let (values, cols) = match self {
            Self::Text(text) => return read_value(text.as_bytes()),
            Self::Cells(cells) => (cells, cells.len()),
            Self::Rows { cells, cols } => (cells, cols),
        };
        let mut cells = Cells::NONE;
        for (at, &value) in values.iter().enumerate() {
            let gap = if at.is_multiple_of(cols) { Gap::Row } else { Gap::Apart };
            cells.push(gap, if value < LETTER { value } else { INVALID });
        }
        let too_large = values.iter().find(|&&value| value >= LETTER);
        cells.stray = too_large.map(|tile| Error::input(format!("no board has a tile {tile}")));
        if values.len() > MAX_CELLS || values.iter().all(|&value| value < TOO_LARGE) {
            return cells;
        }
        let rows: Vec<_> = values.chunks(cols.max(1)).collect();
        read_any_numbers(format!("{rows:?}").as_bytes()).filter(Cells::are_boards).unwrap_or(cells)
    }
}

/// Parses an argument or a field. It may span lines: a wrapped list, or a grid with an optional
/// size on its first line.
#[inline]
pub(crate) fn read_value(text: &[u8]) -> Cells {
    if !text.iter().fold(false, |found, byte| found | matches!(byte, b'\n' | b'\r' | b'#')) {
        return Cells::read_boards(text);
    }
    if text.trim_ascii_start().starts_with(b"[") && text.contains(&b',') && !text.contains(&b'#') {
        return Cells::read_boards(text);
    }
    let lines =
        text.split(|byte| matches!(byte, b'\n' | b'\r')).filter_map(|line| match Line::of(line) {
            Line::Content(row) => Some(row),
            _ => None,
        });
    read_lines(&lines.take(MAX_LINES).collect::<Vec<_>>())
}

fn read_lines(lines: &[&[u8]]) -> Cells {
    let (first, rest) = match lines {
        [] => return Cells::NONE,
        [only] => return Cells::read_boards(only),
        [first, rest @ ..] => (first, rest),
    };
    let read_grid =
        |rows| Cells::read_grid_with_extra_blanks(rows).unwrap_or_else(|| Cells::read_grid(rows));
    let whole = read_grid(lines);
    let Some(size @ (a, b)) = read_size(first).filter(|_| !whole.is_grid()) else { return whole };
    let mut cells = match rest {
        [only] => Cells::read_boards(only),
        _ if rest.len() == a * b => Cells::read(&rest.join(&b' ')),
        _ => read_grid(rest),
    };
    let is_grid = [a, b].contains(&rest.len());
    match cells.explicit_shape(1) {
        _ if is_grid && cells.len().abs_diff(a * b) < rest.len() => {}
        Ok(None) if cells.len() == a * b => cells.set_size(size),
        Ok(Some(shape)) if shape.cells() == a * b && [a, b].contains(&shape.rows()) => {}
        _ => return whole,
    }
    cells
}

/// Parses a board that has a field for each cell.
pub(crate) fn read_spread_board(fields: impl Iterator<Item = impl AsRef<[u8]>>) -> Result<Cells> {
    let fields: Vec<_> = fields.collect();
    let texts = Vec::from_iter(fields.iter().map(|field| field.as_ref().trim_ascii()));
    let is_null = |text: &&[u8]| text.is_empty() || Cells::read(text).has_null;
    let cells = Cells::read_each(&texts);
    if cells.as_ref().is_ok_and(Cells::are_boards) {
        return cells;
    }
    let words = texts.iter().map(|text| if is_null(text) { &b"null"[..] } else { text });
    let any_numbers = read_any_numbers(&Vec::from_iter(words).join(&b' '));
    let mut cells = any_numbers.filter(|cells| cells.len() == texts.len()).map_or(cells, Ok)?;
    cells.has_null = texts.iter().any(is_null);
    Ok(cells)
}

impl Cells {
    /// Parses texts that hold one cell each. The cells have no rows.
    #[inline]
    pub fn read_each(texts: &[&[u8]]) -> Result<Self> {
        let mut cells: Self = texts.iter().map(|text| read_cell(text)).collect::<Result<_>>()?;
        let stars = texts.iter().enumerate().filter(|(_, text)| is_stars(text));
        stars.for_each(|(at, _)| cells.mark_star(at));
        if cells.stray.is_some() {
            texts.iter().for_each(|text| cells.note_capitals(text));
        }
        Ok(cells)
    }
}

/// Parses a field that holds a single cell, such as `7`. An empty field or `-` is the blank.
#[inline]
pub(crate) fn read_cell(text: &[u8]) -> Result<u8> {
    match *text.trim_ascii() {
        [] | [b'-'] => return Ok(0),
        [b'*', ..] if is_stars(text) => return Ok(0),
        [ones @ b'0'..=b'9'] | [ones @ b'0'..=b'9', b'.'] => return Ok(ones - b'0'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => return Ok(10 * (tens - b'0') + ones - b'0'),
        _ => {}
    }
    match *Cells::read_numbers(text).values() {
        [cell] if cell != INVALID => Ok(cell),
        [] if to_ascii(text).trim_ascii().is_empty() => Ok(0),
        _ => Err(Error::input(format!("{} is not a single tile or blank", quote(text)))),
    }
}

fn is_stars(text: &[u8]) -> bool {
    text.contains(&b'*') && text.trim_ascii().iter().all(|&byte| byte == b'*')
}
