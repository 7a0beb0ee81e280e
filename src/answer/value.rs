//! The value of a field, before it is written in some format.

use std::borrow::Cow;

use crate::notation::MoveStyle;
use crate::puzzle::{Distance, Move, SmallBoard};

/// A field's value: part of an answer, or a field of the record that asked the question. It borrows
/// what it can, since a batch makes millions. Users get the owned form, `request::Value`.
#[derive(Clone, Debug)]
pub(crate) enum ValueRef<'a> {
    /// There is nothing to say, such as the reason of a good answer.
    Absent,
    /// The effort was too small to find it.
    Unknown,
    /// A distance that is not proved. Text shows its bounds, and other formats leave it unknown.
    Unproved(Distance),
    Number(i128),
    Numbers(&'a [usize]),
    Text(Cow<'a, [u8]>),
    /// A sequence of moves.
    Solution(WrittenMoves<'a>),
    /// A list of moves, each of which is played from the start.
    Choices(WrittenMoves<'a>),
    /// A CSV or TSV field as it was written, with any quotes.
    Csv(&'a [u8]),
    /// A JSON value as it was written.
    Json(Cow<'a, [u8]>),
}

/// Moves, with all that it takes to write them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WrittenMoves<'a> {
    pub start: &'a SmallBoard,
    pub style: &'a MoveStyle,
    /// `None` if there is no solution.
    pub moves: Option<&'a [Move]>,
}

impl<'a> From<&'a str> for ValueRef<'a> {
    #[inline]
    fn from(text: &'a str) -> Self {
        Self::Text(text.as_bytes().into())
    }
}

impl From<Option<i32>> for ValueRef<'_> {
    #[inline]
    fn from(number: Option<i32>) -> Self {
        number.map_or(Self::Unknown, |number| Self::Number(number.into()))
    }
}

impl WrittenMoves<'_> {
    pub fn is_empty(self) -> bool {
        self.moves.unwrap_or_default().is_empty()
    }

    #[inline]
    pub fn write(self, out: &mut Vec<u8>) {
        self.style.write_solution(self.start, self.moves, out);
    }

    /// Each move as if it were the first.
    #[inline]
    pub fn each_choice(self) -> impl Iterator<Item = Self> {
        self.moves.unwrap_or_default().chunks(1).map(move |step| Self { moves: Some(step), ..self })
    }

    /// Writes [each choice](Self::each_choice), with `separator` between them.
    #[inline]
    pub fn write_choices(self, separator: &[u8], out: &mut Vec<u8>) {
        for (at, choice) in self.each_choice().enumerate() {
            if at > 0 {
                out.extend_from_slice(separator);
            }
            choice.write(out);
        }
    }

    /// The text of [each choice](Self::each_choice).
    pub fn choices(self) -> Vec<String> {
        self.each_choice().map(Self::text).collect()
    }

    /// What [`write`](Self::write) writes.
    pub fn text(self) -> String {
        let mut text = Vec::new();
        self.write(&mut text);
        String::from_utf8(text).expect("moves are written in ASCII")
    }
}
