//! Two notations that are read by rewriting the line: a size before the cells, and tiles whose
//! numbers the scanner would misread.
//!
//! Both can look like other notations, so they are tried only if the line is no board as it stands.

use std::ops::Range;

use super::bytes::{ROW_END, SPACE, class};
use super::cells::{Cells, INVALID, LETTER, MAYBE_BLANK};
use super::goal_name::GoalName;
use super::size::read_size;
use super::unicode::to_ascii;
use crate::error::{Error, counted};
use crate::puzzle::{MAX_CELLS, TileNames};

impl Cells {
    /// Replaces these cells of `line` with those of either notation, if the line is in one.
    #[inline]
    pub(super) fn retry_rewritten(&mut self, line: &[u8]) {
        if self.len() >= 4
            && !self.are_boards()
            && let Some(cells) = read_rewritten(&to_ascii(line))
        {
            *self = cells;
        }
    }
}

#[cold]
fn read_rewritten(line: &[u8]) -> Option<Cells> {
    let Some((span, sides)) = find_size(line) else { return read_any_numbers(line) };
    // On a line with a start and a goal, each may have the size.
    let (size, mut rest) = (&line[span.clone()], line[span.end..].to_vec());
    if rest.starts_with(b":") {
        rest[0] = b' ';
    }
    if let Some(at) = rest.windows(size.len()).position(|text| text == size) {
        rest[at..at + size.len()].fill(b' ');
    }
    let mut cells = Cells::read(&rest);
    if !cells.are_boards() {
        cells = read_any_numbers(&rest).unwrap_or(cells);
    }
    // Simon Tatham's game IDs always give the width first, so `2x3:` has three rows.
    let known_cols = size.ends_with(b":").then_some(sides.0);
    let (len, boards) = (sides.0 * sides.1, cells.board_count());
    let size = match known_cols {
        Some(cols) => format!("the size says {} rows of {cols}", sides.1),
        None => format!("the size says {}x{}", sides.0, sides.1),
    };
    if cells.len() != len && cells.len() != boards * len {
        let found = counted(cells.len(), "cell");
        return Some(invalid(cells.len(), format!("{size}, but it is followed by {found}")));
    }
    let allows =
        |cols| known_cols.map_or([sides.0, sides.1].contains(&cols), |known| known == cols);
    match (cells.explicit_shape(boards), known_cols) {
        (Ok(Some(own)), _) if !allows(own.cols()) => {
            let (rows, cols) = (own.rows(), own.cols());
            return Some(invalid(
                cells.len(),
                format!("{size}, but the board has {rows} of {cols}"),
            ));
        }
        (Ok(Some(own)), _) => cells.divide_into_rows(own.cols()),
        (_, Some(cols)) => cells.divide_into_rows(cols),
        (_, None) => cells.set_size(sides),
    }
    Some(cells)
}

/// So many cells that are no board of any shape, for this `cause`.
fn invalid(len: usize, cause: String) -> Cells {
    let mut cells: Cells = std::iter::repeat_n(INVALID, len.clamp(1, 2 * MAX_CELLS)).collect();
    cells.stray = Some(Error::input(cause));
    cells
}

/// If the line begins with a size such as `(2x3)` or `2x3:`, returns where that is, and its sides.
fn find_size(line: &[u8]) -> Option<(Range<usize>, (usize, usize))> {
    let start = line.len() - line.trim_ascii_start().len();
    let end =
        start + line[start..].iter().take("(10 x 10)".len()).position(|b| b":)".contains(b))?;
    let size = |text: &[u8]| read_size(text).filter(|_| text.iter().any(|b| b"xX".contains(b)));
    match &line[start..=end] {
        [b'(', text @ .., b')'] | [text @ .., b':'] => Some((start..end + 1, size(text)?)),
        _ => None,
    }
}

/// Reads one board or a pair whose tiles are any numbers. The scanner would take `205` for three
/// cells and `0` for the blank, so each number is first replaced with its rank among them all.
pub(super) fn read_any_numbers(line: &[u8]) -> Option<Cells> {
    let is_gap = |byte: &u8| matches!(class(*byte), SPACE | ROW_END) || *byte == b'|';
    let number = |word: &[u8]| {
        let digits = str::from_utf8(word).ok().filter(|_| word[0].is_ascii_digit())?;
        digits.parse::<u16>().ok()
    };
    let pieces = || line.chunk_by(|a, b| is_gap(a) == is_gap(b));
    let words = || {
        pieces().filter(|piece| !is_gap(&piece[0]) && GoalName::parse_at_line_end(piece).is_none())
    };
    // `123 456 789 0` is far more likely a mistake than a 2x2 board.
    let min_words = if line.iter().any(|byte| b"/[".contains(byte)) { 4 } else { 6 };
    if !(min_words..=2 * MAX_CELLS).contains(&words().take(2 * MAX_CELLS + 1).count()) {
        return None;
    }
    if let Some(cause) = why_invalid(&Vec::from_iter(words())) {
        return Some(invalid(words().count(), cause));
    }
    let has_marked_blank = words().any(|word| number(word).is_none() && word != b"?");
    let numbers = words().filter_map(number);
    let written = TileNames::of_numbers(numbers.filter(|&name| name > 0 || has_marked_blank));
    let has_tile_zero = !written.are_usual() && written.name(1) == 0;
    let largest = written.largest().filter(|&largest| largest >= 100 || has_tile_zero)?;
    written.tile(largest).filter(|&tiles| usize::from(tiles) < MAX_CELLS)?;
    let mut ranks = Vec::new();
    for piece in pieces() {
        match number(piece).and_then(|name| written.tile(name)) {
            Some(rank) => ranks.extend(rank.to_string().bytes()),
            None => ranks.extend(piece),
        }
    }
    let mut cells = Cells::read_numbers(&ranks);
    // Beside a 0, `null` is more likely a missing value than the blank.
    let is_ambiguous = cells.has_null && has_tile_zero;
    let has_letters = cells.values().iter().any(|cell| (LETTER..MAYBE_BLANK).contains(cell));
    let are_boards = cells.are_boards() || cells.looks_partial() && !has_tile_zero;
    let are_valid = cells.len() == words().count() && are_boards && !is_ambiguous && !has_letters;
    cells.written = written;
    are_valid.then_some(cells)
}

/// What is wrong with a square board that clearly has large numbers as tiles, if anything is.
fn why_invalid(words: &[&[u8]]) -> Option<String> {
    let numbers = words.iter().filter_map(|word| str::from_utf8(word).ok()?.parse::<u64>().ok());
    let numbers = Vec::from_iter(numbers);
    let is_square = words.len() >= 9 && words.len().isqrt().pow(2) == words.len();
    let largest = *numbers.iter().max().filter(|&&largest| largest >= 100 && is_square)?;
    if numbers.len() + 1 < words.len() || words.len() > MAX_CELLS {
        None
    } else if largest > u16::MAX.into() {
        Some(format!("no board has a tile {largest}: the largest number allowed is {}", u16::MAX))
    } else if let Some(at) = (1..numbers.len()).find(|&at| numbers[..at].contains(&numbers[at])) {
        Some(format!("{} appears more than once", numbers[at]))
    } else {
        (numbers.len() == words.len() && !numbers.contains(&0))
            .then(|| "the board has no blank".into())
    }
}
