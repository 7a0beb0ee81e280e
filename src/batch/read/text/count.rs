//! A lone number on the first line: the number of questions, unless it can be something else.
//!
//! A damaged board that was taken for a count would shift every pair after it.

use super::Reading;
use super::caption::split_number;
use super::layout::{Form, Numbers};
use crate::batch::read::{Halt, LONGEST};
use crate::error::{Error, counted};
use crate::notation::{Cells, to_ascii};
use crate::puzzle::{MAX_SIDE, Shape};

/// The bytes of the shortest question: `1230` and a line's end.
const SHORTEST: u64 = 5;

impl<'a> Reading<'a, '_> {
    /// Takes the first line, `text`, as the count, if it is one.
    #[cold]
    pub(super) fn takes_count(&mut self, text: &'a [u8]) -> Result<bool, Halt> {
        if self.has_numbers_above(text)? {
            self.state.layout.numbers = Numbers::Above;
            return Ok(false);
        }
        let Some(count) = number(text) else { return Ok(false) };
        let cells = Cells::read(text);
        if self.is_board_or_row(text, &cells)? || self.ahead().takes_size(text)?.is_some() {
            return Ok(false);
        }
        if self.is_too_short_for(count, &cells)? {
            let count = counted(count, "question");
            let error =
                Error::input(format!("this line announces {count}, but the input is too short"));
            let error = error.hint("if it is a board, cells are missing");
            return Err(Halt::Fatal(error.at_line(self.line())));
        }
        self.state.announced = Some((self.line(), count));
        Ok(true)
    }

    /// Whether the line is 0 or 1, and the next number stands alone below the first question.
    fn has_numbers_above(&self, text: &[u8]) -> Result<bool, Halt> {
        let lone = |text: &[u8]| {
            let (gap, _) =
                split_number(text).filter(|(gap, rest)| rest.is_empty() && !gap.contains(&b','))?;
            number(text.strip_suffix(gap)?)
        };
        let Some(first @ (0 | 1)) = lone(text).filter(|_| !text.starts_with(b"01")) else {
            return Ok(false);
        };
        // A count has no mark after it.
        if number(text).is_none() {
            return Ok(Cells::read(text).len() == 1 || !self.is_good_row(text)?);
        }
        let mut ahead = self.ahead();
        for lines in 0..=2 * MAX_SIDE + 2 {
            match ahead.content_if(false)?.map(lone) {
                Some(Some(number @ ..10)) => return Ok(lines > 0 && number == first + 1),
                Some(_) => {}
                None => break,
            }
        }
        Ok(false)
    }

    /// Whether the digits of the first line are a board or a row of one, good or bad.
    fn is_board_or_row(&self, text: &'a [u8], cells: &Cells) -> Result<bool, Halt> {
        let Ok(shape) = self.line_shape(text) else { return Ok(false) };
        if is_board_like(cells, shape) || cells.len() > 1 && self.is_good_row(text)? {
            return Ok(true);
        }
        let mut ahead = self.ahead();
        let next = ahead.content()?.map(|text| (text, Cells::read(text)));
        let next = next.filter(|(_, next)| next.stray.is_none());
        if let Some((text, next)) = &next
            && cells.is_row(shape)
            && (next.is_row(shape)
                || next.is_one_word() && (2..=shape.cols() + 1).contains(&next.len()))
            && ahead.ahead().takes_size(text)?.is_none()
            && !ahead.is_good(text, shape, Form::Rows)?
        {
            return Ok(true);
        }
        // So is a board of another shape, alone or above its like.
        let is_alike = |next: &Cells| next.len() == cells.len() && next.len() != shape.cells();
        Ok(next.is_none_or(|(_, next)| is_alike(&next)) && cells.other_shape().is_some())
    }

    /// Whether the input's length shows the count to be false.
    fn is_too_short_for(&self, count: u64, digits: &Cells) -> Result<bool, Halt> {
        let least = count.saturating_mul(SHORTEST);
        if let Some(length) = self.state.length {
            return Ok(length < least);
        }
        // A stream is read on to find out, but only if the digits could be a piece of a board like
        // the next: a writer who has given a true count may await an answer.
        let next = self.ahead().content()?.map(to_ascii).unwrap_or_default();
        let is_like_next = match digits.len() {
            5.. => true,
            4 => digits.values().iter().all(|digit| next.contains(&(b'0' + digit))),
            len => len > 1 && len == next.trim_ascii().len(),
        };
        let is_piece = is_like_next && !digits.has_repeats();
        if !is_piece || self.cursor.rest.len() as u64 >= least.min(LONGEST as u64 / 2) {
            return Ok(false);
        }
        if self.cursor.ended { Ok(true) } else { Err(Halt::Starved) }
    }
}

/// The number that is all of the line. Only a short one may be padded: others are boards.
fn number(text: &[u8]) -> Option<u64> {
    let text = to_ascii(text);
    let digits = str::from_utf8(text.trim_ascii()).ok()?;
    let is_plain = matches!(digits.as_bytes(), [b'1'..=b'9', ..] | [b'0'] | [b'0', _]);
    digits.parse().ok().filter(|_| is_plain)
}

/// Whether these digits are meant as a board, good or bad.
fn is_board_like(cells: &Cells, shape: Shape) -> bool {
    let (digits, size) = (cells.values(), shape.cells());
    let is_round = digits.len() < 2 * size && digits.ends_with(&[0, 0, 0]);
    let tiles = (0..size as u8).filter(|tile| digits.contains(tile)).count();
    size <= 10
        && match size.saturating_sub(digits.len()) {
            0 => !is_round,
            1 => tiles + usize::from(size > 6) >= digits.len(),
            2 => size > 6 && tiles == digits.len() && !digits.contains(&0),
            _ => false,
        }
}
