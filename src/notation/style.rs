//! Writing boards.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, choose, quote};
use crate::puzzle::{Board, Shape};

/// A way to write a board. Each reads back as the same board.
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

impl BoardStyle {
    /// Writes every board in this notation.
    pub fn notation(self, notation: Notation) -> Self {
        Self { notation: Some(notation), ..self }
    }

    /// Writes the blank as one of `0 . x X _ *`. The default is `.` in compact boards, else `0`.
    pub fn blank(self, blank: char) -> Result<Self> {
        match u8::try_from(blank) {
            Ok(blank) if blank == b'0' || super::is_blank_symbol(blank) => {
                Ok(Self { blank: Some(blank), ..self })
            }
            _ => Err(Error::input(format!(
                "{} would not read back as the blank: use one of 0 . x X _ *",
                quote(blank.to_string())
            ))),
        }
    }

    /// The style for fields, where a spreadsheet would take a compact board for a number.
    pub(crate) fn for_fields(self) -> Self {
        self.notation(self.notation.unwrap_or(Notation::Rows))
    }

    /// `board` as text.
    pub fn format(&self, board: &Board) -> String {
        let mut text = Vec::with_capacity(48);
        self.write(board, &mut text);
        String::from_utf8(text).expect("boards are written in ASCII")
    }

    pub(crate) fn notation_for(&self, shape: Shape) -> Notation {
        match self.notation {
            None if shape == Shape::default() => Notation::Compact,
            Some(Notation::Compact) if shape.cells() > 10 => Notation::Rows,
            notation => notation.unwrap_or(Notation::Rows),
        }
    }

    pub(crate) fn write(&self, board: &Board, out: &mut Vec<u8>) {
        let (shape, notation) = (board.shape(), self.notation_for(board.shape()));
        let (open, between_cells, between_rows, close) = match notation {
            Notation::Compact | Notation::Rows => ("", b' ', "/", ""),
            Notation::Spaced => ("", b' ', " ", ""),
            Notation::Grid => ("", b' ', "\n", ""),
            Notation::List => ("[[", b',', "],[", "]]"),
        };
        let blank = self.blank.unwrap_or(if notation == Notation::Compact { b'.' } else { b'0' });
        if notation == Notation::Compact {
            return out.extend(
                board.cells().iter().map(|&tile| if tile == 0 { blank } else { b'0' + tile }),
            );
        }
        let aligned = notation == Notation::Grid && shape.cells() > 10;
        for (row, tiles) in board.cells().chunks(shape.cols()).enumerate() {
            out.extend(if row == 0 { open } else { between_rows }.bytes());
            for (col, &tile) in tiles.iter().enumerate() {
                out.extend((col > 0).then_some(between_cells));
                if tile >= 10 || aligned {
                    out.push(if tile >= 10 { b'0' + tile / 10 } else { b' ' });
                }
                if notation == Notation::List && tile == 0 && blank != b'0' {
                    out.extend([b'"', blank, b'"']);
                } else {
                    out.push(if tile == 0 { blank } else { b'0' + tile % 10 });
                }
            }
        }
        out.extend(close.bytes());
    }
}

impl fmt::Display for Board {
    /// The board in the default [`BoardStyle`].
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&BoardStyle::default().format(self))
    }
}
