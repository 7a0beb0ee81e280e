//! Writing boards.

use std::fmt;
use std::hint::select_unpredictable;
use std::str::FromStr;

use super::bytes::is_blank_symbol;
use crate::error::{Error, Result, choose, quote};
use crate::puzzle::{Board, CellSet, MAX_CELLS, Shape, Target, TileNames};

/// A way to write a board. Every notation can be parsed again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// `123.46758`, for up to 10 cells. A larger board is written as [`Notation::Rows`].
    Compact,
    /// `1 2 3/0 4 6/7 5 8`, which a spreadsheet leaves as text.
    Rows,
    /// `1 2 3 0 4 6 7 5 8`
    Spaced,
    /// One row a line.
    Grid,
    /// `[[1,2,3],[0,4,6],[7,5,8]]`
    List,
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        use Notation::{Compact, Grid, List, Rows, Spaced};
        let names = [
            ("compact", Compact),
            ("rows", Rows),
            ("spaced", Spaced),
            ("grid", Grid),
            ("list", List),
        ];
        choose("a notation", text, &names)
    }
}

/// How to write boards. By default 3x3 is [`Notation::Compact`] and others are [`Notation::Rows`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BoardStyle {
    notation: Option<Notation>,
    blank: Option<u8>,
}

impl From<Notation> for BoardStyle {
    fn from(notation: Notation) -> Self {
        Self { notation: Some(notation), blank: None }
    }
}

impl BoardStyle {
    /// `blank` is one of `0 . x X _ *`. The default is `.` in compact boards, and otherwise `0`.
    pub(crate) fn new(notation: Option<Notation>, blank: Option<char>) -> Result<Self> {
        let symbol = |blank: char| match u8::try_from(blank) {
            Ok(symbol) if symbol == b'0' || is_blank_symbol(symbol) => Ok(symbol),
            _ => Err(Error::input(format!(
                "{} is not a symbol for the blank: use one of 0 . x X _ *",
                quote(blank.to_string())
            ))),
        };
        Ok(Self { notation, blank: blank.map(symbol).transpose()? })
    }

    /// Defaults to [`Notation::Rows`], since a spreadsheet would read a compact board as a number.
    pub(crate) fn for_fields(self) -> Self {
        Self { notation: self.notation.or(Some(Notation::Rows)), ..self }
    }

    /// `board` as text.
    pub fn format(&self, board: &Board) -> String {
        let mut text = Vec::with_capacity(48);
        self.write(board, &mut text);
        String::from_utf8(text).expect("boards are written in ASCII")
    }

    /// `board` as text, with its tiles as they were written. Other numbers than the usual ones are
    /// always set apart, and a `0` among them is told from the blank.
    pub(crate) fn format_named(&self, board: &Board, names: &TileNames) -> String {
        self.format_cells((board, 0), names)
    }

    /// The same for a goal, which may have `?` for any tile.
    pub(crate) fn format_goal(&self, goal: &Target, names: &TileNames) -> String {
        self.format_cells(goal.example(), names)
    }

    fn format_cells(&self, (board, open): (&Board, CellSet), names: &TileNames) -> String {
        if names.are_usual() && open == 0 {
            return self.format(board);
        }
        let (notation, has_letters) = (self.notation_for(board.shape()), names.letters().is_some());
        let [first, between_cells, between_rows, last] = match notation {
            Notation::List => ["[[", ",", "],[", "]]"],
            Notation::Compact if has_letters => ["", "", "", ""],
            Notation::Compact | Notation::Rows => ["", " ", "/", ""],
            Notation::Spaced => ["", " ", " ", ""],
            Notation::Grid => ["", " ", "\n", ""],
        };
        let has_tile_zero = !names.are_usual() && names.tile(0).is_some();
        let blank = if has_letters || has_tile_zero { "_" } else { "0" };
        let cells = Vec::from_iter(board.cells().iter().enumerate().map(|(cell, &tile)| {
            let text = match tile {
                _ if open >> cell & 1 == 1 => "?".into(),
                0 => blank.into(),
                _ => names.text(tile),
            };
            let is_string = notation == Notation::List && text.parse::<u16>().is_err();
            if is_string { format!("\"{text}\"") } else { text }
        }));
        let rows =
            Vec::from_iter(cells.chunks(board.shape().cols()).map(|row| row.join(between_cells)));
        format!("{first}{}{last}", rows.join(between_rows))
    }

    pub(crate) fn notation_for(&self, shape: Shape) -> Notation {
        match self.notation {
            None if shape == Shape::default() => Notation::Compact,
            Some(Notation::Compact) if shape.cells() > 10 => Notation::Rows,
            notation => notation.unwrap_or(Notation::Rows),
        }
    }

    #[inline]
    pub(crate) fn write(&self, board: &Board, out: &mut Vec<u8>) {
        match self.notation_for(board.shape()) {
            Notation::Compact => self.write_compact(board, out),
            // Zeroing a buffer for the largest board would take longer than writing a small one.
            notation if board.cells().len() <= 16 => {
                self.write_separated::<80>(board, notation, out)
            }
            notation => self.write_separated::<384>(board, notation, out),
        }
    }

    #[inline]
    fn write_compact(&self, board: &Board, out: &mut Vec<u8>) {
        let (blank, end) = (self.blank.unwrap_or(b'.'), out.len() + board.cells().len());
        let text =
            board.padded_cells::<16>().map(|tile| if tile == 0 { blank } else { b'0' + tile });
        out.extend_from_slice(&text);
        out.truncate(end);
    }

    fn write_separated<const CAPACITY: usize>(
        &self,
        board: &Board,
        notation: Notation,
        out: &mut Vec<u8>,
    ) {
        let (open, between_cells, between_rows, close) = match notation {
            Notation::Compact | Notation::Rows => (piece(b""), b' ', piece(b"/"), piece(b"")),
            Notation::Spaced => (piece(b""), b' ', piece(b" "), piece(b"")),
            Notation::Grid => (piece(b""), b' ', piece(b"\n"), piece(b"")),
            Notation::List => (piece(b"[["), b',', piece(b"],["), piece(b"]]")),
        };
        let is_aligned = notation == Notation::Grid && board.cells().len() > 10;
        let blank = match self.blank.unwrap_or(b'0') {
            symbol if is_aligned => piece(&[b' ', symbol]),
            symbol if notation == Notation::List && symbol != b'0' => piece(&[b'"', symbol, b'"']),
            symbol => piece(&[symbol]),
        };
        let numbers = &NUMBERS[usize::from(is_aligned)];
        let (mut text, mut len) = ([0; CAPACITY], 0);
        let mut before = open;
        for row in board.cells().chunks(board.shape().cols()) {
            len = put(&mut text, len, before);
            for &tile in row {
                let cell = select_unpredictable(tile == 0, blank, numbers[usize::from(tile)]);
                len = put(&mut text, len, cell) + 1;
                text[len - 1] = between_cells;
            }
            (before, len) = (between_rows, len - 1);
        }
        len = put(&mut text, len, close);
        out.extend_from_slice(&text[..len]);
    }
}

/// Up to three bytes of text, with the length in the fourth, so that one 4-byte store writes it.
type ShortText = [u8; 4];

/// The text of each tile: unpadded in `NUMBERS[0]`, and padded to two columns in `NUMBERS[1]`.
static NUMBERS: [[ShortText; 256]; 2] = {
    let (mut numbers, mut tile) = ([[[0; 4]; 256]; 2], 0);
    while tile < MAX_CELLS {
        let (tens, ones) = (b'0' + tile as u8 / 10, b'0' + tile as u8 % 10);
        numbers[0][tile] = if tile < 10 { piece(&[ones]) } else { piece(&[tens, ones]) };
        numbers[1][tile] = piece(&[if tile < 10 { b' ' } else { tens }, ones]);
        tile += 1;
    }
    numbers
};

#[inline]
const fn piece(bytes: &[u8]) -> ShortText {
    let mut piece = [0, 0, 0, bytes.len() as u8];
    piece.split_at_mut(bytes.len()).0.copy_from_slice(bytes);
    piece
}

/// Writes `piece` at `at`, and returns where it ends.
#[inline]
fn put(text: &mut [u8], at: usize, piece: ShortText) -> usize {
    text[at..at + 4].copy_from_slice(&piece);
    at + usize::from(piece[3])
}

impl Board {
    /// The board as text, with one of `0 . x X _ *` for the `blank`.
    pub fn format(&self, notation: Notation, blank: char) -> Result<String> {
        Ok(BoardStyle::new(Some(notation), Some(blank))?.format(self))
    }
}

impl fmt::Display for Board {
    /// A 3x3 board as [`Notation::Compact`], and any other as [`Notation::Rows`].
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&BoardStyle::default().format(self))
    }
}
