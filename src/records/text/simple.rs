//! A question of [`simple`] boards, on one line or two, in an input whose layout is settled. It needs
//! none of the tests for rows, labels and mistakes.

use super::TextReader;
use crate::answer::ValueRef;
use crate::notation::{is_comment, simple};
use crate::puzzle::{Pair, Shape, SmallGoal};
use crate::records::step::ReadSimple;
use crate::records::{Chunk, Cursor, Record, Settings};
use crate::sys::window;

impl ReadSimple for TextReader {
    fn settled_shape(&self) -> Option<Shape> {
        self.layout.shape.filter(|_| self.is_plain())
    }

    #[inline(always)]
    fn read_simple<'a>(
        &self,
        shape: Shape,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Option<()> {
        let (first_line, (mut boards, mut moves)) = (cursor.line, take_line(cursor, settings)?);
        while boards.is_empty() && moves.is_none() && !cursor.rest.is_empty() {
            (boards, moves) = take_line(cursor, settings)?;
        }
        let line = cursor.line - 1;
        if settings.parser.expects_repeats {
            return add_partial(line, settings.pair_with_repeats(boards, shape), moves, chunk);
        }
        let (start, rest) = simple::board_at_front(boards, shape)?;
        let goal = match rest {
            [] if settings.has_goal() => match settings.partial_goal_for(start) {
                None => settings.goal_for(start)?,
                Some(goal) => {
                    let pair = (start.into(), SmallGoal::Partial(goal.clone()));
                    return add_partial(line, Some(pair), moves, chunk);
                }
            },
            _ if settings.has_goal() || self.layout.pairing.is_none() => return None,
            // A delimiter at the end may stand before an empty goal.
            [] if moves.is_some() || matches!(boards.last(), Some(b',' | b'\t')) => return None,
            [] => {
                let mut goal = rest;
                while goal.is_empty() && moves.is_none() && !cursor.rest.is_empty() {
                    (goal, moves) = take_line(cursor, settings)?;
                }
                // The start may stand alone between empty lines.
                if self.layout.has_adjacent_pairs && line > first_line && cursor.line > line + 2 {
                    return None;
                }
                simple::goal(goal, shape)?
            }
            _ if self.layout.has_pair_lines => simple::goal(rest, shape)?,
            _ => return None,
        };
        chunk.add(move || Record {
            moves: moves.map(|moves| ValueRef::Text(moves.into())),
            ..Record::from_packed(line, [start, goal])
        });
        Some(())
    }
}

/// Adds a question with a partial goal. Inlining this makes ordinary questions slower.
#[inline(never)]
fn add_partial<'a>(
    line: u64,
    pair: Option<Pair>,
    moves: Option<&'a [u8]>,
    chunk: &mut Chunk<'a>,
) -> Option<()> {
    let moves = moves.map(|moves| ValueRef::Text(moves.into()));
    chunk.records.push(Record { moves, ..Record::new(line, Ok(pair?)) });
    Some(())
}

/// Takes a line, and returns it without any comment. Moves, if they are wanted, follow its last tab.
#[inline(always)]
fn take_line<'a>(
    cursor: &mut Cursor<'a>,
    settings: &Settings,
) -> Option<(&'a [u8], Option<&'a [u8]>)> {
    // Each search waits for the one before, so a line that is only a comment skips the first.
    let is_only_comment = cursor.rest.starts_with(b"#");
    let mut len = if is_only_comment { 0 } else { window::find_any(cursor.rest, *b"\n\r#") };
    let (text, mut rest) = cursor.rest.split_at(len);
    if rest.starts_with(b"#") {
        rest = &rest[..window::find_any(rest, *b"\n\r")];
        len += is_comment(rest).then_some(rest.len())?;
    }
    cursor.take_line(len).ok()?;
    Some(match settings.reads_moves().then(|| memchr::memrchr(b'\t', text)).flatten() {
        Some(tab) => (&text[..tab], Some(&text[tab + 1..])),
        None => (text, None),
    })
}
