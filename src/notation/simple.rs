//! The first step of reading any board: one pass that handles the common notations.
//!
//! A board is *simple* if it has only digits, a symbol for the blank, spaces, commas, quotes,
//! brackets and slashes, as in `123.46758`, `1 2 3/0 4 6/7 5 8` or `[[1,2,3],[0,4,6],[7,5,8]]`.
//! These functions accept only valid boards that the full scanner would read in the same way.
//! Everything else is left to that scanner, which also explains what is wrong.

use super::bytes::{ROW_END, SPACE, SYMBOL, class};
use super::goal::GoalName;
use crate::puzzle::{MAX_SIDE, Packed, Shape, SmallBoard};

/// Up to this many cells, every tile is one digit.
const MAX_ONE_DIGIT_CELLS: usize = 10;

/// The separators before a cell, as four bits.
const APART: u8 = 1;
const NEW_ROW: u8 = 3;
/// A one in each four-bit field.
const ONES: u64 = u64::MAX / 15;

/// What a byte adds to the board that is being read. With these the loop over the bytes needs no
/// branch, so it is as fast on uneven spacing as on even.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Effect {
    /// The bit of its tile. A byte that has no place in a simple board sets one that no tile has.
    seen: u32,
    tile: u8,
    separator: u8,
    /// How far it advances the four-bit fields: 4 for a cell, and 0 for a separator.
    shift: u8,
}

static EFFECTS: [Effect; 256] = {
    let separator = Effect { seen: 0, tile: 0, separator: APART, shift: 0 };
    let invalid = Effect { seen: 1 << 31, tile: 0, separator: 0, shift: 4 };
    let (mut effects, mut byte) = ([invalid; 256], 0);
    while byte < 256 {
        effects[byte] = match (byte as u8, class(byte as u8)) {
            (b'\n' | b'\r', _) => invalid,
            (_, SPACE) => separator,
            (_, ROW_END) => Effect { separator: NEW_ROW, ..separator },
            (_, tile @ ..=SYMBOL) => {
                Effect { seen: 1 << (tile % SYMBOL), tile: tile % SYMBOL, separator: 0, shift: 4 }
            }
            _ => invalid,
        };
        byte += 1;
    }
    effects
};

/// By the number of columns: a one in the four-bit field of each cell that begins a row.
static ROW_STARTS: [u64; MAX_SIDE + 1] = {
    let (mut starts, mut at) = ([0; MAX_SIDE + 1], Packed::MAX_CELLS);
    while at < starts.len() * Packed::MAX_CELLS {
        let (cols, cell) = (at / Packed::MAX_CELLS, at % Packed::MAX_CELLS);
        starts[cols] |= (cell.is_multiple_of(cols) as u64) << (4 * cell);
        at += 1;
    }
    starts
};

/// Reads a text that is one simple board.
#[inline]
pub(crate) fn board(text: &[u8], shape: Shape) -> Option<Packed> {
    let (board, rest) = board_at_front(text, shape)?;
    after_separators(rest).is_empty().then_some(board)
}

/// Reads a text that is one simple board, or a goal's name.
#[inline]
pub(crate) fn goal(text: &[u8], shape: Shape) -> Option<SmallBoard> {
    match board(text, shape) {
        Some(board) => Some(board.into()),
        None => named_goal(text, shape),
    }
}

fn named_goal(text: &[u8], shape: Shape) -> Option<SmallBoard> {
    let name = GoalName::parse_at_line_end(after_separators(text))?;
    Some(name.board(shape).into())
}

/// Reads the simple board that `text` begins with. Also returns the text from the next word on.
#[inline]
pub(crate) fn board_at_front(text: &[u8], shape: Shape) -> Option<(Packed, &[u8])> {
    let (fields, len) = match shape.cells() {
        ..=MAX_ONE_DIGIT_CELLS => read_digits(text, shape)?,
        ..=Packed::MAX_CELLS => read_numbers(text, shape)?,
        _ => return None,
    };
    let rest = after_separators(&text[len..]);
    let ends_word = rest.is_empty() || rest.len() < text.len() - len;
    Some((fields.board(shape).filter(|_| ends_word)?, rest))
}

#[inline]
fn after_separators(mut text: &[u8]) -> &[u8] {
    while let [byte, rest @ ..] = text
        && EFFECTS[usize::from(*byte)].shift == 0
    {
        text = rest;
    }
    text
}

/// The cells so far and the separators before them, four bits each. The fields rotate to the right,
/// so that the next cell is always in the lowest bits.
#[derive(Clone, Copy, Default)]
struct Fields {
    cells: u64,
    separators: u64,
    seen: u32,
    /// The bits that are filled.
    len: u32,
}

impl Fields {
    #[inline(always)]
    fn add(&mut self, effect: Effect) {
        let shift = effect.shift.into();
        self.cells = (self.cells | u64::from(effect.tile)).rotate_right(shift);
        self.separators = (self.separators | u64::from(effect.separator)).rotate_right(shift);
        self.seen |= effect.seen;
        self.len += shift;
    }

    #[inline(always)]
    fn is_full(self, shape: Shape) -> bool {
        self.len == 4 * shape.cells() as u32
    }

    /// The board, if it has every tile and its separators suit the shape.
    #[inline(always)]
    fn board(self, shape: Shape) -> Option<Packed> {
        // The separators before the first cell do not matter.
        let between_cells = u64::MAX >> (64 - self.len) & !15;
        let separators = self.separators.rotate_left(self.len) & between_cells;
        let (all, rows) = (ONES & between_cells, ROW_STARTS[shape.cols()] & between_cells);
        let (apart, new_rows) = (separators & ONES, separators >> 1 & ONES);
        // In rows of two, `12 30` might be two numbers.
        let has_whole_words = apart == 0 || apart == all || apart == rows && shape.cols() > 2;
        let is_valid = self.seen == (1 << shape.cells()) - 1
            && has_whole_words
            && (new_rows == 0 || new_rows == rows);
        is_valid.then(|| Packed::new(shape, self.cells.rotate_left(self.len)))
    }
}

/// Reads cells of one character each. Also returns how many bytes they took.
#[inline(always)]
fn read_digits(text: &[u8], shape: Shape) -> Option<(Fields, usize)> {
    let mut fields = Fields::default();
    for (at, &byte) in text.iter().enumerate() {
        fields.add(EFFECTS[usize::from(byte)]);
        if fields.is_full(shape) {
            return Some((fields, at + 1));
        }
    }
    None
}

/// Reads cells that are words of their own, from `0` to `15`. Also returns how many bytes they took.
fn read_numbers(text: &[u8], shape: Shape) -> Option<(Fields, usize)> {
    let (mut fields, mut at) = (Fields::default(), 0);
    while !fields.is_full(shape) {
        let (mut effect, mut len) = (EFFECTS[usize::from(*text.get(at)?)], 1);
        if let [b'1', ones @ b'0'..=b'5', ..] = text[at..] {
            let tile = 10 + (ones - b'0');
            (effect, len) = (Effect { seen: 1 << tile, tile, ..effect }, 2);
        }
        let continues_word = effect.shift > 0 && fields.len > 0 && fields.separators & 15 == 0;
        if continues_word {
            return None;
        }
        fields.add(effect);
        at += len;
    }
    Some((fields, at))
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
