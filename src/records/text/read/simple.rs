//! A line of [`simple`] boards, which needs none of the tests for rows, labels and mistakes.

use super::{BoardReader, Item};
use crate::notation::simple;
use crate::puzzle::Shape;

impl<'a> BoardReader<'a, '_> {
    /// Reads `line` if it is a simple board or a pair, with any moves after its last tab.
    #[inline]
    pub(super) fn simple_item(
        &mut self,
        line: &'a [u8],
        shape: Shape,
        ends_question: bool,
    ) -> Option<Item> {
        let tab = if self.settings.reads_moves() { memchr::memrchr(b'\t', line) } else { None };
        let (start, rest) = simple::board_at_front(&line[..tab.unwrap_or(line.len())], shape)?;
        let item = match rest {
            // What follows the tab may be the goal.
            [] if tab.is_some() && !ends_question => return None,
            [] => Item::Board(Ok(start.into())),
            _ => Item::Pair(Ok((start.into(), simple::goal(rest, shape)?))),
        };
        if let Some(tab) = tab {
            self.moves = Some(&line[tab + 1..]);
        }
        Some(item)
    }
}
