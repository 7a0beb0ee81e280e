//! The tokenizer for boards: it splits one line into words, and words into cells.

use super::bytes::{BAR_OR_DASH, ROW_END, SPACE, SYMBOL, class, is_separator, number, words};
use super::cells::{ANY, Cells, Gap, INVALID, LETTER, LETTER_X, MAYBE_BLANK};
use super::goal_name::GoalName;
use super::unicode::to_ascii;
use crate::error::{Error, quote};
use crate::puzzle::{MAX_SIDE, Shape};

pub(super) const MISPLACED_WILDCARD: &str =
    ", which stands for any tile: that is allowed only in a goal to solve for";

impl Cells {
    /// Parses a line whose comment has been removed. A two-digit word is one number (`11`, `07`),
    /// unless the line is a board with two cells per row (`12/30`).
    #[inline]
    pub fn read(line: &[u8]) -> Self {
        let line = &*to_ascii(line);
        let mut scan = CellScanner::new(line, 2);
        scan.run();
        if scan.words == scan.two_char_words || scan.words > MAX_SIDE && scan.has_three_digits {
            return scan.rescan();
        }
        scan.cells
    }

    /// Parses one row of a grid of the given shape.
    #[inline]
    pub fn read_row(line: &[u8], shape: Shape) -> Self {
        if shape.cells() > 10 { Self::read_numbers(line) } else { Self::read(line) }
    }

    /// Parses a line in which a two-digit word is always one number, as on boards above 10 cells.
    #[inline]
    pub fn read_numbers(line: &[u8]) -> Self {
        let line = &*to_ascii(line);
        let mut scan = CellScanner::new(line, 2);
        scan.run();
        scan.cells
    }
}

struct CellScanner<'a> {
    line: &'a [u8],
    /// A word with more digits than this, such as `123`, is split into one cell per digit.
    max_digits: usize,
    cells: Cells,
    /// The strongest separator seen since the last cell.
    gap: Gap,
    words: usize,
    two_char_words: usize,
    has_three_digits: bool,
    has_x: bool,
    /// The cached results of [`Self::has_numbers`] and [`Self::is_dotted`].
    has_numbers: Option<bool>,
    is_dotted: Option<bool>,
}

impl<'a> CellScanner<'a> {
    #[inline]
    fn new(line: &'a [u8], max_digits: usize) -> Self {
        Self {
            line: line.trim_ascii_end(),
            max_digits,
            cells: Cells::NONE,
            gap: Gap::Apart,
            words: 0,
            two_char_words: 0,
            has_three_digits: false,
            has_x: false,
            has_numbers: None,
            is_dotted: None,
        }
    }

    /// Scans an ambiguous line again with another `max_digits`, and returns the reading that fits.
    /// `12/30` could be two numbers or four cells, and `100` one number or three cells.
    fn rescan(self) -> Cells {
        let scan_with = |max_digits| {
            let mut scan = CellScanner::new(self.line, max_digits);
            scan.run();
            scan.cells
        };
        if self.has_three_digits {
            // Three-digit tiles mean a board above the maximum size. Parse them as numbers, so that
            // the error can name its shape.
            let is_question = self.cells.are_boards() || self.cells.looks_partial();
            return if is_question { self.cells } else { scan_with(3) };
        }
        let split = scan_with(1);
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
                ROW_END => self.gap = Gap::Row,
                digit @ ..10 if self.line.get(at + 1).is_none_or(is_separator) => {
                    self.words += 1;
                    self.push(digit);
                }
                BAR_OR_DASH if !self.is_minus(at) => self.bar_or_dash(at),
                _ => at += self.scan_word(at) - 1,
            }
            at += 1;
        }
        if self.has_x {
            self.resolve_x();
        }
        if self.has_x || self.cells.stray.is_some() {
            self.cells.note_capitals(self.line);
        }
    }

    #[inline]
    fn push(&mut self, value: u8) {
        self.cells.push(self.gap, value);
        self.gap = Gap::None;
    }

    /// Whether the byte at `at` is a minus sign, as in `2 -1`, rather than a separator, as in
    /// `2-1`.
    fn is_minus(&self, at: usize) -> bool {
        self.line[at] == b'-'
            && self.line[..at].last().is_none_or(is_separator)
            && self.line.get(at + 1).is_some_and(|&next| class(next) <= SYMBOL)
    }

    fn bar_or_dash(&mut self, at: usize) {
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
    fn scan_word(&mut self, at: usize) -> usize {
        let rest = &self.line[at..];
        let written = &rest[..1 + rest[1..].iter().take_while(|byte| !is_separator(byte)).count()];
        if written[0].is_ascii_alphabetic()
            && let Some(name) = GoalName::parse_at_line_end(rest)
        {
            self.cells.name = Some(name);
            return rest.len();
        }
        let word = self.without_fraction(written);
        let word = self.without_repeats(word, at);
        self.words += 1;
        self.two_char_words += usize::from(word.len() == 2 && written.len() != 3);
        self.has_three_digits |= word.len() == 3 && number(word).is_some();
        match number(word).filter(|_| word.len() <= self.max_digits) {
            Some(value) => self.push(value),
            None if word.iter().all(|&byte| class(byte) <= SYMBOL) => {
                word.iter().for_each(|&byte| self.push_char(byte));
            }
            None => self.scan_unusual_word(word),
        }
        written.len()
    }

    /// Strips the fraction from `7.0` and from NumPy's `7.`, where it would be read as blanks.
    fn without_fraction(&mut self, word: &'a [u8]) -> &'a [u8] {
        match word {
            [.., b'0'..=b'9', b'.', b'0'] => &word[..word.len() - 2],
            [whole @ .., b'.'] if whole.len() <= 2 && self.is_dotted() => whole,
            _ => word,
        }
    }

    /// Shortens a symbol that is written as wide as the tiles, such as `__` or `XX`, to one character.
    /// But in `123/***/???`, where such a word is a whole row, each `*` and `?` is a cell.
    #[inline]
    fn without_repeats(&mut self, word: &'a [u8], at: usize) -> &'a [u8] {
        let is_run = word.len() > 1 && word.iter().all(|&byte| byte == word[0]);
        let line = self.line;
        let ends = || [line[..at].last(), line.get(at + word.len())].into_iter().flatten();
        let is_one_cell = match word[0] {
            b'*' | b'?' => is_run && ends().any(|&byte| byte != b'/') && self.has_numbers(),
            symbol => is_run && class(symbol) == SYMBOL,
        };
        if is_one_cell { &word[..1] } else { word }
    }

    /// Whether the line is NumPy's float output, such as `[1. 2. 0.]`: every number ends in a
    /// point.
    fn is_dotted(&mut self) -> bool {
        *self.is_dotted.get_or_insert_with(|| {
            let numbers = || words(self.line).filter(|word| word.iter().any(u8::is_ascii_digit));
            let is_dotted = |word: &[u8]| matches!(word, [_, b'.'] | [_, _, b'.']);
            numbers().count() > 1
                && words(self.line).all(|word| word != b".")
                && numbers().all(is_dotted)
        })
    }

    /// Whether the line has separate numbers. If so, a word such as `blank` is a single cell.
    fn has_numbers(&mut self) -> bool {
        let is_cell = |word: &[u8]| word.len() <= 2 && number(word).is_some();
        *self.has_numbers.get_or_insert_with(|| words(self.line).any(is_cell))
    }

    #[inline]
    fn push_char(&mut self, byte: u8) {
        let is_x = byte.eq_ignore_ascii_case(&b'x');
        self.has_x |= is_x;
        if byte == b'*' {
            self.cells.mark_star(self.cells.len());
        }
        self.push(if is_x { LETTER_X } else { class(byte) % SYMBOL });
    }

    /// Turns each `x` into the blank, unless the line's tiles may be letters.
    fn resolve_x(&mut self) {
        let has_tile_numbers = self.cells.values().iter().any(|value| (1..LETTER).contains(value));
        if has_tile_numbers || self.cells.stray.is_none() {
            let cells = self.cells.values_mut().iter_mut();
            cells.filter(|value| **value == LETTER_X).for_each(|value| *value = 0);
        }
    }

    #[cold]
    fn scan_unusual_word(&mut self, word: &[u8]) {
        let is = |name: &str| word.eq_ignore_ascii_case(name.as_bytes());
        if is("null") || is("none") || is("nan") {
            self.cells.has_null = true;
            return self.push(0);
        }
        if let Some(value) = scientific(word) {
            return self.push(value);
        }
        if self.cells.stray.is_none() {
            self.cells.stray = Some(invalid_word_error(self.line, word));
        }
        if word.starts_with(b"-") {
            return self.push(if word == b"-1" { MAYBE_BLANK } else { INVALID });
        }
        if word.len() > 2 && word.iter().all(u8::is_ascii_alphabetic) && self.has_numbers() {
            return self.push(MAYBE_BLANK);
        }
        for c in String::from_utf8_lossy(word).chars() {
            match c {
                '0'..='9' | '.' | 'x' | 'X' | '_' | '*' => self.push_char(c as u8),
                'a'..='z' | 'A'..='Z' => self.push(LETTER + (c.to_ascii_lowercase() as u8 - b'a')),
                '?' => self.push(ANY),
                '@' | '□' | '■' | '·' | '⬜' | '⬛' => self.push(MAYBE_BLANK),
                _ => self.push(if c.is_alphabetic() { MAYBE_BLANK } else { INVALID }),
            }
        }
    }
}

/// Parses a tile as `numpy.savetxt` writes it: `1.200000000000000000e+01` is 12.
fn scientific(word: &[u8]) -> Option<u8> {
    let (digits, fraction) = match word {
        [ones, b'.', fraction @ .., b'e', b'+', b'0', b'0'] => ([b'0', *ones], fraction),
        [tens, b'.', ones, fraction @ .., b'e', b'+', b'0', b'1'] => ([*tens, *ones], fraction),
        _ => return None,
    };
    number(&digits).filter(|_| fraction.iter().all(|&digit| digit == b'0'))
}

/// Builds the error for a word that is neither a number nor a standard blank.
fn invalid_word_error(line: &[u8], word: &[u8]) -> Error {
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
        '?' => Error::input(format!("{line} has a `?`")).hint(MISPLACED_WILDCARD),
        '#' => unexpected()
            .hint("this looks like a spreadsheet error: fix the formula, or widen the column"),
        _ => unexpected(),
    }
}
