//! What each byte of a board's text is, and the readings that need no more than that.

use std::ops::Range;

use super::cells::TOO_LARGE;
use crate::puzzle::{Board, Shape};

// What a byte is: a digit's value, or one of these.
/// A blank written as a symbol, which can be no part of a number.
pub(super) const SYMBOL: u8 = 16;
const OTHER: u8 = 17;
pub(super) const SPACE: u8 = 18;
pub(super) const ROW: u8 = 19;
/// `|` and `-`, which separate cells or not by what stands around them.
pub(super) const STROKE: u8 = 20;

static CLASS: [u8; 256] = {
    let mut class = [OTHER; 256];
    let mut byte = 0;
    while byte < 256 {
        class[byte] = match byte as u8 {
            digit @ b'0'..=b'9' => digit - b'0',
            b'.' | b'x' | b'X' | b'_' | b'*' => SYMBOL,
            b' ' | b'\t' | b',' | b'"' | b'\'' | b'[' | b'(' | b'{' | b'\r' | b'\n' => SPACE,
            b'/' | b';' | b']' | b')' | b'}' => ROW,
            b'|' | b'-' => STROKE,
            _ => OTHER,
        };
        byte += 1;
    }
    class
};

#[inline]
pub(super) fn class(byte: u8) -> u8 {
    CLASS[usize::from(byte)]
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

/// Where each of `tiles` stands in `text`, if that holds only them and plain separators.
pub(crate) fn cell_spans(text: &[u8], tiles: &[u8]) -> Option<Vec<Range<usize>>> {
    let gap = |at: usize| text[at..].iter().take_while(|&&byte| matches!(class(byte), SPACE | ROW));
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

/// The value of a word of up to three digits.
#[inline]
pub(super) fn number(word: &[u8]) -> Option<u8> {
    let is_number = matches!(word.len(), 1..=3) && word.iter().all(u8::is_ascii_digit);
    let value = || word.iter().fold(0, |value, &digit| 10 * value + u16::from(digit - b'0'));
    is_number.then(|| value().min(TOO_LARGE.into()) as u8)
}
