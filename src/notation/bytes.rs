//! Classifying the bytes of a board's text.

use std::ops::Range;

/// Larger numbers are capped at this value. No board has such a tile.
pub(super) const TOO_LARGE: u8 = 127;

// The class of a digit is its value. Every other byte has one of these classes.
/// A symbol for the blank: `. x X _ *`. `class % SYMBOL` maps it to 0 and leaves digits unchanged.
pub(super) const SYMBOL: u8 = 16;
const OTHER: u8 = 17;
pub(super) const SPACE: u8 = 18;
pub(super) const ROW_END: u8 = 19;
/// `|` or `-`. These usually separate cells, but `| |` is a blank and `-1` has a minus sign.
pub(super) const BAR_OR_DASH: u8 = 20;

static CLASS: [u8; 256] = {
    let mut class = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        class[byte] = match byte as u8 {
            digit @ b'0'..=b'9' => digit - b'0',
            b'.' | b'x' | b'X' | b'_' | b'*' => SYMBOL,
            b' ' | b'\t' | b',' | b'"' | b'\'' | b'[' | b'(' | b'{' | b'\r' | b'\n' => SPACE,
            b'/' | b';' | b']' | b')' | b'}' => ROW_END,
            b'|' | b'-' => BAR_OR_DASH,
            _ => OTHER,
        };
        byte += 1;
    }
    class
};

#[inline]
pub(super) const fn class(byte: u8) -> u8 {
    CLASS[byte as usize]
}

pub(crate) fn is_blank_symbol(byte: u8) -> bool {
    class(byte) == SYMBOL
}

#[inline]
pub(super) fn is_separator(byte: &u8) -> bool {
    class(*byte) >= SPACE
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The byte range of each of `tiles` in `text`. Returns `None` unless `text` is exactly those
/// tiles, in order, with only simple separators (no `|` or `-`) around them.
pub(crate) fn cell_spans(text: &[u8], tiles: &[u8]) -> Option<Vec<Range<usize>>> {
    let gap =
        |at: usize| text[at..].iter().take_while(|&&byte| matches!(class(byte), SPACE | ROW_END));
    let (mut spans, mut at) = (Vec::with_capacity(tiles.len()), gap(0).count());
    for &tile in tiles {
        let span = at..at + if tile < 10 { 1 } else { 2 };
        let value = match *text.get(span.clone())? {
            [byte] if class(byte) <= SYMBOL => Some(class(byte) % SYMBOL),
            ref digits => number(digits),
        };
        if value != Some(tile) {
            return None;
        }
        at = span.end + gap(span.end).count();
        spans.push(span);
    }
    (at == text.len()).then_some(spans)
}

/// Parses a number of up to three digits, capped at [`TOO_LARGE`].
#[inline]
pub(super) fn number(word: &[u8]) -> Option<u8> {
    let is_number = matches!(word.len(), 1..=3) && word.iter().all(u8::is_ascii_digit);
    let value = || word.iter().fold(0, |value, &digit| 10 * value + u16::from(digit - b'0'));
    is_number.then(|| value().min(TOO_LARGE.into()) as u8)
}
