//! Splitting one line into cells, with a note of what stands between them.

use std::ops::Range;

use super::goal::Named;
use super::unicode::to_ascii;
use crate::error::{Error, quote};
use crate::puzzle::{Board, Shape};

/// The most characters of cells that are kept. Lines with more are only counted.
const MOST: usize = 63;
/// A blank written as a symbol, which can be no part of a number.
const SYMBOL: u8 = 16;

// What a byte is: a digit's value, `SYMBOL`, or one of these.
const SPACE: u8 = 17;
const ROW: u8 = 18;
const OTHER: u8 = 19;

const CLASS: [u8; 256] = {
    let mut class = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        class[byte] = match byte as u8 {
            digit @ b'0'..=b'9' => digit - b'0',
            b'.' | b'x' | b'X' | b'_' | b'*' => SYMBOL,
            b' ' | b'\t' | b',' | b'"' | b'\'' | b'[' | b'(' | b'{' | b'\r' | b'\n' => SPACE,
            b'/' | b';' | b']' | b')' | b'}' => ROW,
            _ => OTHER,
        };
        byte += 1;
    }
    class
};

pub(crate) fn is_blank_symbol(byte: u8) -> bool {
    CLASS[usize::from(byte)] == SYMBOL
}

/// The board that `text` is, if it is just cells that run together. This is the commonest way to
/// write one, and needs none of the work below.
#[inline]
pub(crate) fn compact(text: &[u8], shape: Shape) -> Option<Board> {
    static TILES: [u8; 256] = {
        let (mut tiles, mut byte) = ([0; 256], 0);
        while byte < 256 {
            tiles[byte] = if CLASS[byte] <= SYMBOL { CLASS[byte] % SYMBOL } else { u8::MAX };
            byte += 1;
        }
        tiles
    };
    Board::from_tiles(shape, text.iter().map(|&byte| TILES[usize::from(byte)]))
}

/// The cells of a line. Bit `i` of each mask tells of the gap before cell `i`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Cells {
    values: [u8; MOST + 1],
    len: usize,
    /// Any separator.
    apart: u64,
    /// A `|`, or a row's end.
    bar: u64,
    /// A row's end: `/`, `;` or a closing bracket.
    row: u64,
    /// A goal's name at the end of the line.
    pub name: Option<Named>,
    /// The first thing that is neither cell nor separator, and how many characters are such.
    pub stray: Option<(Error, usize)>,
}

/// Rows of equal length, as some kind of gap marks them.
pub(super) struct Rows {
    pub count: usize,
    pub cols: usize,
    /// Marked by `/`, `;` or brackets, which are taken to tell a board's shape.
    pub explicit: bool,
}

impl FromIterator<u8> for Cells {
    /// Cells that stand apart, with no rows.
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Self {
        let mut cells = Self { apart: u64::MAX, ..Self::NONE };
        values.into_iter().for_each(|value| cells.push(value));
        cells
    }
}

impl Cells {
    const NONE: Self =
        Self { values: [0; MOST + 1], len: 0, apart: 1, bar: 0, row: 0, name: None, stray: None };

    /// Reads a line that has no comment.
    #[inline]
    pub fn read(line: &[u8]) -> Self {
        let mut cells = Self::NONE;
        if !cells.read_plain(line) {
            cells.read_unusual(&to_ascii(line));
        }
        cells.join_numbers();
        cells
    }

    /// Reads a line of only cells and simple separators, without a branch on either.
    #[inline]
    fn read_plain(&mut self, line: &[u8]) -> bool {
        // `next` is the bit of the cell to come.
        let (mut len, mut next, mut apart, mut row, mut unusual) = (0, 1u64, 1, 0, false);
        for &byte in line {
            let class = CLASS[usize::from(byte)];
            let is_gap = u64::from(class >= SPACE).wrapping_neg();
            self.values[len % 64] = class;
            apart |= next & is_gap;
            row |= next & u64::from(class == ROW).wrapping_neg();
            unusual |= class == OTHER;
            next = next.wrapping_add(next & !is_gap);
            len += usize::from(class < SPACE);
        }
        if unusual || len > MOST || line.windows(2).fold(false, |found, two| found | (two == b".0"))
        {
            return false;
        }
        (self.len, self.apart, self.bar, self.row) = (len, apart, row, row);
        true
    }

    #[cold]
    fn read_unusual(&mut self, line: &[u8]) {
        let line = line.trim_ascii();
        // In a grid drawn without a frame, the blank may be the nothing before or after a bar.
        let is_row = memchr::memchr_iter(b'|', line).count() < 6;
        let open_edge = is_row
            && line.starts_with(b"|") != line.ends_with(b"|")
            && !line.split(|&byte| CLASS[usize::from(byte)] > SYMBOL).any(is_blank);
        let mut after_bar = open_edge && line.starts_with(b"|");
        let mut at = 0;
        while let Some(&byte) = line.get(at) {
            let (class, rest) = (CLASS[usize::from(byte)], &line[at..]);
            let word =
                &rest[..rest.iter().take(8).take_while(|byte| byte.is_ascii_alphabetic()).count()];
            let follows_cell = at > 0 && CLASS[usize::from(line[at - 1])] <= SYMBOL;
            let precedes_cell = rest.get(1).is_some_and(|&next| CLASS[usize::from(next)] <= SYMBOL);
            let mut len = 1;
            match byte {
                // The fraction of `7.0`. As cells it would be two blanks, which no board has.
                b'.' if at > 0 && line[at - 1].is_ascii_digit() && is_fraction(rest) => len = 2,
                _ if class <= SYMBOL => self.push(class),
                _ if class < OTHER => self.gap(class == ROW, class == ROW),
                b'|' => {
                    if after_bar {
                        self.push(SYMBOL);
                    }
                    self.gap(true, false);
                }
                b'-' if follows_cell || !precedes_cell => self.gap(false, false),
                b'-' => self
                    .refuse(|| format!("{} has a minus sign: write the blank as 0", quote(line))),
                _ if word.eq_ignore_ascii_case(b"null") || word.eq_ignore_ascii_case(b"none") => {
                    self.push(SYMBOL);
                    len = word.len();
                }
                _ if !follows_cell && Named::ending(rest).is_some() => {
                    self.name = Named::ending(rest);
                    len = rest.len();
                }
                _ => self.refuse(|| stray(line, rest)),
            }
            after_bar = byte == b'|' || after_bar && byte.is_ascii_whitespace();
            at += len;
        }
        if open_edge && after_bar {
            self.push(SYMBOL);
        }
    }

    fn push(&mut self, value: u8) {
        self.values[self.len.min(MOST)] = value;
        self.len += 1;
    }

    fn gap(&mut self, bar: bool, row: bool) {
        let bit = 1 << self.len.min(MOST);
        self.apart |= bit;
        self.bar |= if bar { bit } else { 0 };
        self.row |= if row { bit } else { 0 };
    }

    fn refuse(&mut self, cause: impl FnOnce() -> String) {
        self.stray.get_or_insert_with(|| (Error::input(cause()), 0)).1 += 1;
    }

    /// Makes one cell of two digits that stand alone (`11`, `07`), unless the line is made of
    /// two-cell rows that run together (`12/30`).
    #[inline]
    fn join_numbers(&mut self) {
        if self.len > MOST {
            return;
        }
        let starts = self.apart | 1 << self.len;
        let mut twos = starts & !(starts >> 1) & starts >> 2;
        if twos == 0 {
            self.values.iter_mut().for_each(|value| *value %= SYMBOL);
            return;
        }
        let only_twos = 2 * twos.count_ones() as usize == self.len;
        let (mut pairs, written) = (self.values[..self.len].chunks(2), self.values);
        if only_twos && (self.len == 2 || pairs.any(|two| 10 * two[0] + two[1] > 11)) {
            twos = 0;
        }
        self.values.iter_mut().for_each(|value| *value %= SYMBOL);
        while let Some(at) = twos.checked_ilog2().map(|at| at as usize) {
            twos ^= 1 << at;
            if written[at].max(written[at + 1]) < SYMBOL {
                self.values[at] = 10 * written[at] + written[at + 1];
                self.values.copy_within(at + 2..self.len, at + 1);
                self.len -= 1;
                let kept = (2 << at) - 1;
                for mask in [&mut self.apart, &mut self.bar, &mut self.row] {
                    *mask = *mask & kept | *mask >> 1 & !kept;
                }
            }
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The cells, with 0 for a blank; only the first few of an overlong line.
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values[..self.len.min(MOST)]
    }

    /// Whether the cells run together.
    pub fn is_one_word(&self) -> bool {
        self.len <= MOST && self.apart & ((1 << self.len) - 1) == 1
    }

    /// The rows that the strongest kind of gap within `range` marks, unless it is the only kind.
    /// Rows of unequal length are an error that lists their lengths.
    #[inline]
    pub(super) fn rows(&self, range: Range<usize>) -> Result<Option<Rows>, Vec<usize>> {
        let (len, inner) = (range.len(), ((1 << range.len()) - 1) & !1);
        let masks = [self.row, self.bar, self.apart].map(|mask| mask >> range.start & inner);
        let ends = masks.into_iter().find(|&mask| mask != 0).unwrap_or(inner);
        if ends == inner {
            return Ok(None);
        }
        let (cols, bounds) = (ends.trailing_zeros() as usize, ends | 1 << len);
        if bounds == (bounds << cols | 1 << cols) & (u64::MAX >> (63 - len)) {
            return Ok(Some(Rows { count: len / cols, cols, explicit: masks[0] != 0 }));
        }
        let bounds: Vec<_> = (0..=len).filter(|at| (bounds | 1) >> at & 1 == 1).collect();
        Err(bounds.windows(2).map(|row| row[1] - row[0]).collect())
    }
}

fn is_fraction(text: &[u8]) -> bool {
    text.starts_with(b".0") && text.get(2).is_none_or(|&next| CLASS[usize::from(next)] > SYMBOL)
}

fn is_blank(word: &[u8]) -> bool {
    word != b"10"
        && word.iter().any(|&byte| CLASS[usize::from(byte)].is_multiple_of(SYMBOL))
        && !matches!(word, [b'0', b'1'..=b'9'])
}

fn stray(line: &[u8], rest: &[u8]) -> String {
    let chunk = rest[..rest.len().min(4)].utf8_chunks().next();
    match chunk.and_then(|chunk| chunk.valid().chars().next()) {
        None => format!("{} is not UTF-8 text", quote(line)),
        Some('\0') => {
            format!("{} is binary data, or UTF-16 without a byte-order mark", quote(line))
        }
        Some('E') if rest.starts_with(b"E+") => {
            format!(
                "{} is a number that a spreadsheet has rounded: format the column as text",
                quote(line)
            )
        }
        Some(c) => format!("unexpected character {} in {}", quote(c.to_string()), quote(line)),
    }
}
