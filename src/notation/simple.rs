//! The first step of reading any board: one pass that handles the common notations.
//!
//! A board is *simple* if it has only digits, a symbol for the blank, spaces, commas, brackets and
//! slashes, as in `123.46758`, `1 2 3/0 4 6/7 5 8` or `[[1,2,3],[0,4,6],[7,5,8]]`.
//! These functions accept only valid boards that the full scanner would read in the same way.
//! Everything else is left to that scanner, which also explains what is wrong.

use std::num::NonZeroUsize;

use super::bytes::{SYMBOL, class};
use super::goal_name::GoalName;
use crate::puzzle::{Packed, Shape, Tile, TileNames, Tiles};
use crate::sys::window;

/// Up to this many cells, every tile is one digit.
pub(crate) const MAX_ONE_DIGIT_CELLS: usize = 10;
/// The most bytes in a board. Each has a bit in a `u64`, and so has the end.
const MAX_LEN: usize = 63;

const SPACES: [u8; 5] = *b" \t,[(";
const ROW_ENDS: [u8; 3] = *b"/])";

/// Reads a text that is one simple board.
#[inline(always)]
pub(crate) fn board(text: &[u8], shape: Shape) -> Option<Packed> {
    match board_at_front(text, shape)? {
        (board, []) => Some(board),
        _ => None,
    }
}

/// Reads a text that is one simple board, or a goal's name.
#[inline(always)]
pub(crate) fn goal(text: &[u8], shape: Shape) -> Option<Packed> {
    let board = board(text, shape).map(|board| board.cells).or_else(|| named_goal(text, shape))?;
    Some(Packed::new(shape, board))
}

/// Reads a text that is one simple board, once its tiles with these repeated `names` are numbered.
pub(crate) fn board_with_repeats(text: &[u8], shape: Shape, names: &TileNames) -> Option<Packed> {
    let (mut unused, mut numbered) = ([None; MAX_ONE_DIGIT_CELLS], [0; MAX_LEN]);
    for (tile, symbol) in (0..).zip(unused.get_mut(..shape.cells())?).skip(1) {
        *symbol = Some(names.repeated_symbol(tile)?);
    }
    let numbered = numbered.get_mut(..text.len())?;
    for (own, &byte) in numbered.iter_mut().zip(text) {
        *own = match unused.iter().position(|&symbol| symbol == Some(byte)) {
            Some(tile) => unused[tile].take().map(|_| b'0' + tile as u8)?,
            None if matches!(byte, b'1'..=b'9') => return None,
            None => byte,
        };
    }
    board(numbered, shape)
}

fn named_goal(text: &[u8], shape: Shape) -> Option<u64> {
    let name = GoalName::parse_at_line_end(text.trim_ascii_start())?;
    (shape.cells() <= Packed::MAX_CELLS).then(|| Packed::of(&name.board(shape)).cells)
}

/// Reads the simple board that `text` begins with. Also returns the text from the next word on.
#[inline(always)]
pub(crate) fn board_at_front(text: &[u8], shape: Shape) -> Option<(Packed, &[u8])> {
    let (cells, len) = read(text, shape)?;
    Some((Packed::new(shape, cells), &text[len.get()..]))
}

/// The cells of a [`Packed`], and the offset of the next word. Both are returned in registers.
type Read = Option<(u64, NonZeroUsize)>;

fn read(text: &[u8], shape: Shape) -> Read {
    match shape {
        // With the shape as a constant, the loops are unrolled.
        Shape::EIGHT => read_even(text, Shape::EIGHT).or_else(|| read_any(text, Shape::EIGHT)),
        _ if shape.cells() <= Packed::MAX_CELLS => read_any(text, shape),
        _ => None,
    }
}

/// Reads digits with nothing between them, or with one byte each, as in `1 2 3/0 4 6/7 5 8`. This takes
/// less than half the instructions of [`read_any`].
#[inline(always)]
fn read_even(text: &[u8], shape: Shape) -> Read {
    let (mut tiles, cells, cols) = (Tiles::default(), shape.cells(), shape.cols());
    let len = if class(*text.first()?).max(class(*text.get(1)?)) <= SYMBOL {
        text.get(..cells)?.iter().for_each(|&byte| tiles.push(tile_of(byte)));
        cells
    } else {
        let text = text.get(..2 * cells - 1)?;
        let (space, row_end) = (text[1], text[2 * cols - 1]);
        let wanted = |cell: usize| if cell.is_multiple_of(cols) { row_end } else { space };
        // Uneven spacing should cost one branch here, and not one for each cell.
        let mut differences = 0;
        for cell in 1..cells {
            differences |= text[2 * cell - 1] ^ wanted(cell);
        }
        if differences != 0
            || !matches!((space, row_end), (b' ', b' ' | b'/') | (b',', b',' | b'/'))
        {
            return None;
        }
        for cell in 0..cells {
            tiles.push(tile_of(text[2 * cell]));
        }
        text.len()
    };
    let gap = text[len..].iter().take_while(|byte| matches!(byte, b' ' | b'\t' | b',')).count();
    let ends_word = gap > 0 || len == text.len();
    tiles.cells(shape).filter(|_| ends_word).zip(NonZeroUsize::new(len + gap))
}

/// Finds the cells through masks with a bit for each byte, so uneven spacing costs no branches.
#[inline(always)]
fn read_any(whole_text: &[u8], shape: Shape) -> Read {
    let text = &whole_text[..whole_text.len().min(MAX_LEN)];
    let (mut separators, mut row_ends) = (0, 0);
    window::scan(
        text,
        #[inline(always)]
        |at, window| {
            row_ends |= window.any_of(ROW_ENDS) << at;
            separators |= window.any_of(SPACES) << at | row_ends;
            None::<()>
        },
    );
    let filled = !separators & bits_below(text.len());
    let word_starts = filled & !(filled << 1);
    let has_one_digit_tiles = shape.cells() <= MAX_ONE_DIGIT_CELLS;
    let cell_starts = if has_one_digit_tiles { filled } else { word_starts };

    let (mut tiles, mut unread, mut row_starts) = (Tiles::default(), cell_starts, 0);
    for _ in 0..shape.rows() {
        row_starts |= lowest_bit(unread);
        for _ in 0..shape.cols() {
            let at = unread.trailing_zeros() as usize;
            let first = *text.get(at)?;
            tiles.push(match (filled >> at).trailing_ones() {
                len if len == 1 || has_one_digit_tiles => tile_of(first),
                2 if first == b'1' => tile_above_nine(text[at + 1])?,
                _ => return None,
            });
            unread &= unread - 1;
        }
    }

    let (cells, first) = (cell_starts ^ unread, lowest_bit(cell_starts));
    let words = word_starts & cells;
    // In rows of two, `12 30` might be two numbers.
    let has_whole_words =
        words == first || words == cells || words == row_starts && shape.cols() > 2;
    // The sum carries each row end through the separators after it, into the next cell.
    let new_rows = (separators + row_ends) & cells | first;
    let has_whole_rows = new_rows == first || new_rows == row_starts;
    let next = text.len().min(unread.trailing_zeros() as usize);
    let ends_word = next == whole_text.len() || separators >> (next - 1) & 1 == 1;
    let is_valid = has_whole_words && has_whole_rows && ends_word;
    tiles.cells(shape).filter(|_| is_valid).zip(NonZeroUsize::new(next))
}

#[inline(always)]
fn bits_below(at: usize) -> u64 {
    (1 << at) - 1
}

#[inline(always)]
fn lowest_bit(bits: u64) -> u64 {
    bits & bits.wrapping_neg()
}

#[inline(always)]
fn tile_of(byte: u8) -> Tile {
    static TILES: [Tile; 256] = {
        let (mut tiles, mut byte) = ([Tile::NONE; 256], 0);
        while byte < 256 {
            if class(byte as u8) <= SYMBOL {
                tiles[byte] = Tile::new(class(byte as u8) % SYMBOL);
            }
            byte += 1;
        }
        tiles
    };
    TILES[usize::from(byte)]
}

/// The tile from 10 to 15 that has this last digit.
#[inline(always)]
fn tile_above_nine(digit: u8) -> Option<Tile> {
    matches!(digit, b'0'..=b'5').then(|| Tile::new(10 + (digit - b'0')))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::notation::read_value;

    /// A shape, and its tiles in any order with some text before each. Mostly that text is regular.
    fn texts() -> impl Strategy<Value = (Shape, String)> {
        let shapes = ["2x2", "3x2", "2x3", "3x3", "2x5", "3x4", "4x4", "8x2"];
        let gaps =
            || prop::sample::select(&["", " ", ",", ", ", "/", " / ", "],[", "\"", ";", "1", "."]);
        prop::sample::select(shapes.to_vec()).prop_flat_map(move |shape| {
            let shape: Shape = shape.parse().unwrap();
            let tiles = Just(Vec::from_iter(0..shape.cells())).prop_shuffle();
            let odd_gap = (0..2 * shape.cells(), gaps());
            (tiles, [gaps(), gaps()], odd_gap, "[0._x]").prop_map(
                move |(tiles, gaps, odd, blank)| {
                    let word = |(at, &tile): (usize, &usize)| {
                        let gap = if at == odd.0 {
                            odd.1
                        } else {
                            gaps[usize::from(at % shape.cols() == 0)]
                        };
                        if tile == 0 { format!("{gap}{blank}") } else { format!("{gap}{tile}") }
                    };
                    (shape, tiles.iter().enumerate().map(word).collect())
                },
            )
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 30_000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn what_it_accepts_the_scanner_reads_alike((shape, text) in texts()) {
            if let Some(simple) = board(text.as_bytes(), shape) {
                prop_assert_eq!(read_value(text.as_bytes()).board(shape), Ok(simple.into()));
            }
        }
    }

    #[test]
    fn it_accepts_the_common_notations() {
        for text in ["123.46758", "1 2 3/0 4 6/7 5 8", "[[1, 2, 3], [0, 4, 6], [7, 5, 8]]"] {
            assert_eq!(board(text.as_bytes(), Shape::EIGHT).unwrap().cells, 0x8_5764_0321);
        }
    }
}
