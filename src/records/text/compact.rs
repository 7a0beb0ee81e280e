//! The commonest kind of question, compact boards such as `123.46758` and nothing else, read in far
//! fewer steps. It takes only what the full text reader would read in the same way.

use super::TextReader;
use crate::answer::ValueRef;
use crate::notation::read_compact;
use crate::puzzle::{Board, Shape};
use crate::records::{Cursor, Record, Settings};

impl TextReader {
    #[inline]
    pub(super) fn read_compact<'a>(
        &self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
    ) -> Option<Record<'a>> {
        let shape = self.layout.shape.filter(|_| self.is_plain())?;
        let (start, rest) = board(cursor.rest, shape)?;
        let (goal, mut rest, lines) = match rest {
            _ if settings.has_goal() => (settings.with_goal(start).ok()?.1, rest, 1),
            _ if self.layout.pairing.is_none() => return None,
            [b' ' | b'\t', rest @ ..] => board(rest, shape).map(|(goal, rest)| (goal, rest, 1))?,
            _ => board(after_line_end(rest)?, shape).map(|(goal, rest)| (goal, rest, 2))?,
        };
        let mut moves = None;
        if settings.reads_moves() {
            let text = rest.strip_prefix(b"\t")?;
            let line = &text[..memchr::memchr3(b'\n', b'\r', b'\t', text)?];
            if line.iter().fold(false, |has_comment, &byte| has_comment | (byte == b'#')) {
                return None;
            }
            (moves, rest) = (Some(ValueRef::Text(line.into())), &text[line.len()..]);
        }
        cursor.rest = after_line_end(rest)?;
        cursor.line += lines;
        Some(Record { moves, ..Record::new(cursor.line - lines, Ok((start, goal))) })
    }
}

/// The board at the front of `text`, and the text after it.
#[inline(always)]
fn board(text: &[u8], shape: Shape) -> Option<(Board, &[u8])> {
    let (cells, rest) = text.split_at_checked(shape.cells())?;
    Some((read_compact(cells, shape)?, rest))
}

#[inline]
fn after_line_end(text: &[u8]) -> Option<&[u8]> {
    text.strip_prefix(b"\n").or_else(|| text.strip_prefix(b"\r\n"))
}
