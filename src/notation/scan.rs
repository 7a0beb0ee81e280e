//! Splitting one line into words, and words into cells.

use super::bytes::{ROW, SPACE, STROKE, SYMBOL, class, is_separator, number, words};
use super::cells::{Cells, Gap, JUNK, LETTER, SIGN};
use super::goal::Named;
use super::unicode::to_ascii;
use crate::error::{Error, quote};
use crate::puzzle::{MAX_SIDE, Shape};

/// `x` is the blank among numbers, and may be a tile among letters.
pub(super) const X: u8 = LETTER + (b'x' - b'a');

impl Cells {
    /// Reads a line that has no comment. Two digits that stand alone are a number (`11`, `07`),
    /// unless the line is a board of two-cell rows (`12/30`).
    #[inline]
    pub fn read(line: &[u8]) -> Self {
        let line = &*to_ascii(line);
        let mut scan = Scan::new(line, 2);
        scan.run();
        if scan.words == scan.words_of_two || scan.words > MAX_SIDE && scan.has_three_digits {
            return scan.reconsider();
        }
        scan.cells
    }

    /// Reads a row of a grid.
    #[inline]
    pub fn read_row(line: &[u8], shape: Shape) -> Self {
        if shape.cells() > 10 { Self::read_numbers(line) } else { Self::read(line) }
    }

    /// Reads a line of a board so large that two digits are always a number.
    #[inline]
    pub fn read_numbers(line: &[u8]) -> Self {
        let line = &*to_ascii(line);
        let mut scan = Scan::new(line, 2);
        scan.run();
        scan.cells
    }
}

struct Scan<'a> {
    line: &'a [u8],
    /// A word of more digits than these is cells that run together.
    most_digits: usize,
    cells: Cells,
    /// What has stood since the last cell.
    gap: Gap,
    words: usize,
    words_of_two: usize,
    has_three_digits: bool,
    has_x: bool,
    /// What [`Self::has_numbers`] and [`Self::is_dotted`] found.
    has_numbers: Option<bool>,
    is_dotted: Option<bool>,
}

impl<'a> Scan<'a> {
    #[inline]
    fn new(line: &'a [u8], most_digits: usize) -> Self {
        Self {
            line: line.trim_ascii_end(),
            most_digits,
            cells: Cells::NONE,
            gap: Gap::Apart,
            words: 0,
            words_of_two: 0,
            has_three_digits: false,
            has_x: false,
            has_numbers: None,
            is_dotted: None,
        }
    }

    /// Reads the line again, if its words are not what they first seemed.
    fn reconsider(self) -> Cells {
        let again = |most_digits| {
            let mut scan = Scan::new(self.line, most_digits);
            scan.run();
            scan.cells
        };
        if self.has_three_digits {
            // A board over the limit, whose shape the error should name.
            return if self.cells.are_boards() { self.cells } else { again(3) };
        }
        let split = again(1);
        let has_rows = self.words <= 5 && self.line.contains(&b'/') && !self.cells.are_boards();
        let has_symbol = words(self.line).any(|word| word.len() == 2 && number(word).is_none());
        if self.words == 1 || has_rows || has_symbol || split.are_boards() {
            split
        } else {
            self.cells
        }
    }

    #[inline]
    fn run(&mut self) {
        let mut at = 0;
        while let Some(&byte) = self.line.get(at) {
            match class(byte) {
                SPACE => self.gap = self.gap.max(Gap::Apart),
                ROW => self.gap = Gap::Row,
                digit @ ..10 if self.line.get(at + 1).is_none_or(is_separator) => {
                    self.words += 1;
                    self.push(digit);
                }
                STROKE if !self.is_minus(at) => self.stroke(at),
                _ => at += self.word(at) - 1,
            }
            at += 1;
        }
        if self.has_x {
            self.settle_x();
        }
    }

    #[inline]
    fn push(&mut self, value: u8) {
        self.cells.push(self.gap, value);
        self.gap = Gap::None;
    }

    fn is_minus(&self, at: usize) -> bool {
        self.line[at] == b'-'
            && self.line[..at].last().is_none_or(is_separator)
            && self.line.get(at + 1).is_some_and(|&next| class(next) <= SYMBOL)
    }

    fn stroke(&mut self, at: usize) {
        if self.line[at] == b'-' {
            self.gap = self.gap.max(Gap::Apart);
            return;
        }
        // An empty cell of a drawn grid is the blank.
        if self.line[..at].trim_ascii_end().ends_with(b"|") {
            self.push(0);
        }
        self.gap = self.gap.max(Gap::Bar);
    }

    /// Reads the word that begins at `at`, and returns its length.
    fn word(&mut self, at: usize) -> usize {
        let rest = &self.line[at..];
        let written = &rest[..1 + rest[1..].iter().take_while(|byte| !is_separator(byte)).count()];
        if written[0].is_ascii_alphabetic()
            && let Some(name) = Named::ending(rest)
        {
            self.cells.name = Some(name);
            return rest.len();
        }
        let word = self.without_fraction(written);
        self.words += 1;
        self.words_of_two += usize::from(word.len() == 2 && written.len() != 3);
        self.has_three_digits |= word.len() == 3 && number(word).is_some();
        match number(word).filter(|_| word.len() <= self.most_digits) {
            Some(value) => self.push(value),
            None if word.iter().all(|&byte| class(byte) <= SYMBOL) => {
                word.iter().for_each(|&byte| self.symbol(byte));
            }
            None => self.unusual_word(word),
        }
        written.len()
    }

    /// `7` for `7.0`, which as cells would be two blanks, and for NumPy's `7.`.
    fn without_fraction(&mut self, word: &'a [u8]) -> &'a [u8] {
        match word {
            [.., b'0'..=b'9', b'.', b'0'] => &word[..word.len() - 2],
            [whole @ .., b'.'] if whole.len() <= 2 && self.is_dotted() => whole,
            _ => word,
        }
    }

    /// Whether the line has several numbers, and each ends in a point.
    fn is_dotted(&mut self) -> bool {
        *self.is_dotted.get_or_insert_with(|| {
            let numbers = || words(self.line).filter(|word| word.iter().any(u8::is_ascii_digit));
            let is_dotted = |word: &[u8]| matches!(word, [_, b'.'] | [_, _, b'.']);
            numbers().count() > 1
                && words(self.line).all(|word| word != b".")
                && numbers().all(is_dotted)
        })
    }

    /// Whether the line has numbers that stand apart, so that a word among them is one cell.
    fn has_numbers(&mut self) -> bool {
        let is_cell = |word: &[u8]| word.len() <= 2 && number(word).is_some();
        *self.has_numbers.get_or_insert_with(|| words(self.line).any(is_cell))
    }

    #[inline]
    fn symbol(&mut self, byte: u8) {
        let is_x = byte.eq_ignore_ascii_case(&b'x');
        self.has_x |= is_x;
        self.push(if is_x { X } else { class(byte) % SYMBOL });
    }

    fn settle_x(&mut self) {
        let has_tile_numbers = self.cells.values().iter().any(|value| (1..LETTER).contains(value));
        if has_tile_numbers || self.cells.stray.is_none() {
            let cells = self.cells.values_mut().iter_mut();
            cells.filter(|value| **value == X).for_each(|value| *value = 0);
        }
    }

    #[cold]
    fn unusual_word(&mut self, word: &[u8]) {
        let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
        if is("null") || is("none") || is("nan") {
            return self.push(0);
        }
        if let Some(value) = scientific(word) {
            return self.push(value);
        }
        if self.cells.stray.is_none() {
            self.cells.stray = Some(stray(self.line, word));
        }
        if word.starts_with(b"-") {
            return self.push(if word == b"-1" { SIGN } else { JUNK });
        }
        if word.len() > 2 && word.iter().all(u8::is_ascii_alphabetic) && self.has_numbers() {
            return self.push(SIGN);
        }
        for c in String::from_utf8_lossy(word).chars() {
            match c {
                '0'..='9' | '.' | 'x' | 'X' | '_' | '*' => self.symbol(c as u8),
                'a'..='z' | 'A'..='Z' => self.push(LETTER + (c.to_ascii_lowercase() as u8 - b'a')),
                '?' | '@' | '□' | '■' | '·' | '⬜' | '⬛' => self.push(SIGN),
                _ => self.push(if c.is_alphabetic() { SIGN } else { JUNK }),
            }
        }
    }
}

/// A tile as `numpy.savetxt` writes it: `1.200000000000000000e+01`.
fn scientific(word: &[u8]) -> Option<u8> {
    let (digits, fraction) = match word {
        [ones, b'.', fraction @ .., b'e', b'+', b'0', b'0'] => ([b'0', *ones], fraction),
        [tens, b'.', ones, fraction @ .., b'e', b'+', b'0', b'1'] => ([*tens, *ones], fraction),
        _ => return None,
    };
    number(&digits).filter(|_| fraction.iter().all(|&digit| digit == b'0'))
}

/// Why `word` has no place in a board.
fn stray(line: &[u8], word: &[u8]) -> Error {
    let rest = &word[word.iter().take_while(|&&byte| class(byte) <= SYMBOL).count()..];
    let chunk = rest[..rest.len().min(4)].utf8_chunks().next();
    let line = quote(line.trim_ascii());
    let Some(c) = chunk.and_then(|chunk| chunk.valid().chars().next()) else {
        return Error::input(format!("{line} is not UTF-8 text"));
    };
    let unexpected =
        || Error::input(format!("unexpected character {} in {line}", quote(c.to_string())));
    match c {
        '\0' => Error::input(format!("{line} is binary data, or UTF-16 without a byte-order mark")),
        '-' => Error::input(format!("{line} has a minus sign")).hint("write the blank as 0"),
        'E' if rest.starts_with(b"E+") => Error::input(format!("{line} is a number"))
            .hint(" that a spreadsheet has rounded: format the column as text"),
        '#' => unexpected()
            .hint("a spreadsheet has no value here: mend its formula, or widen its column"),
        _ => unexpected(),
    }
}
