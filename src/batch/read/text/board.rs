//! Reading one board, or a line with two, in the input's layout.

use super::caption::split_number;
use super::layout::{Form, Numbers};
use super::{Doubt, Item, Reading};
use crate::batch::read::Halt;
use crate::error::Error;
use crate::notation::{Cells, Line, one_cell};
use crate::puzzle::{MAX_CELLS, Shape};

impl<'a> Reading<'a, '_> {
    /// Reads the item that begins with the line `text`. The first good one settles the layout.
    #[inline]
    pub(super) fn in_layout(&mut self, text: &'a [u8], is_last: bool) -> Result<Item, Halt> {
        if self.state.layout.shape.is_none() && self.has_numbers_before(text)? {
            self.state.layout.numbers = Numbers::Before;
        }
        let text = match self.state.layout.numbers {
            Numbers::Before => split_number(text).map_or(text, |(_, rest)| rest),
            Numbers::None | Numbers::Above => text,
        };
        let (shape, form) = match self.state.layout.shape {
            Some(shape) => (shape, self.state.layout.form),
            None => match self.first_board(text)? {
                Ok(found) => found,
                Err(error) => return self.give_up(error),
            },
        };
        if self.state.supposed.take().is_some_and(|supposed| supposed != shape) {
            self.doubt(Doubt::Questions);
        }
        let item = self.item(text, shape, form, is_last)?;
        if !item.is_good() && self.known_shape().is_none() {
            self.state.supposed = Some(shape);
        }
        if item.is_good() {
            (self.state.layout.shape, self.state.layout.form) = (Some(shape), form);
        }
        Ok(item)
    }

    /// Reads the item that begins with the line `text`. If it `is_last` in its question, it may be a
    /// goal's name, and moves may follow it.
    #[inline]
    pub(super) fn item(
        &mut self,
        text: &'a [u8],
        shape: Shape,
        form: Form,
        is_last: bool,
    ) -> Result<Item, Halt> {
        match form {
            Form::CellPerLine if one_cell(text).is_ok() => return self.cell_per_line(text, shape),
            Form::Wrapped if may_wrap(text) => return self.wrapped(text, shape),
            _ => {}
        }
        let is_board = |cells: &Cells| cells.len() == shape.cells() || cells.name.is_some();
        let text =
            self.without_moves(text, |cells| cells.is_pair(shape) || is_last && is_board(cells));
        let cells = Cells::read_in(text, shape);
        if cells.is_pair(shape) && (cells.stray.is_none() || cells.are_boards()) {
            return Ok(Item::Pair(cells.pair(shape)));
        }
        if self.moves.is_none()
            && let Some(item) = self.grid(text, &cells, shape, is_last)?
        {
            return Ok(item);
        }
        let may_be_name = is_last && !self.settings.has_goal();
        match if may_be_name { cells.goal(shape) } else { cells.written(shape) } {
            Ok(board) => Ok(Item::Board(Ok(board))),
            Err(error) => self.bad_line(text, &cells, shape, error),
        }
    }

    /// A line without its moves. They follow its last tab, if the cells before it `end_question`.
    #[inline]
    pub(super) fn without_moves(
        &mut self,
        text: &'a [u8],
        end_question: impl Fn(&Cells) -> bool,
    ) -> &'a [u8] {
        if self.settings.reads_moves
            && let Some(tab) = memchr::memrchr(b'\t', text)
            && (end_question(&Cells::read_boards(&text[..tab])) || is_no_cells(&text[tab..]))
        {
            self.moves = Some(&text[tab + 1..]);
            return &text[..tab];
        }
        text
    }

    fn cell_per_line(&mut self, first: &'a [u8], shape: Shape) -> Result<Item, Halt> {
        let line = self.line();
        if self.state.doubt > Doubt::None {
            return Err(self.lost_since_bad_line(line));
        }
        let mut values = Vec::from_iter(one_cell(first));
        while values.len() < shape.cells() {
            let mut below = *self;
            let is_last = values.len() + 1 == shape.cells();
            let cell = match below.take_line()? {
                Some(Line::Content(text)) => one_cell(below.without_moves(text, |_| is_last)).ok(),
                Some(Line::Comment) => {
                    *self = below;
                    continue;
                }
                _ => None,
            };
            let Some(cell) = cell else { break };
            values.push(cell);
            *self = below;
        }
        Ok(whole_or_junk(&values.into_iter().collect(), shape, line))
    }

    fn wrapped(&mut self, first: &'a [u8], shape: Shape) -> Result<Item, Halt> {
        let line = self.line();
        if self.state.doubt > Doubt::None {
            return Err(self.lost_since_bad_line(line));
        }
        let cells = self.list(first, |_, cells| cells.len() >= shape.cells())?;
        Ok(match cells.is_pair(shape) {
            true => Item::Pair(cells.pair(shape)),
            false => whole_or_junk(&cells, shape, line),
        })
    }

    /// Takes the lines of a list, up to a closing bracket at which its text and cells are `whole`.
    pub(super) fn list(
        &mut self,
        first: &'a [u8],
        whole: impl Fn(&[u8], &Cells) -> bool,
    ) -> Result<Cells, Halt> {
        let (mut list, mut text) = (Vec::new(), first);
        for _ in 0..2 * MAX_CELLS {
            let own =
                self.without_moves(text, |_| text.contains(&b']') && !text.starts_with(b"\t"));
            list.extend([own, b" "].concat());
            let cells = Cells::read_boards(&list);
            let closes = own.iter().rfind(|byte| !b", \t".contains(byte)) == Some(&b']');
            if closes && whole(&list, &cells) || cells.has_repeats() {
                break;
            }
            let mut below = self.cursor;
            text = match below.line()?.map(|line| (line, Line::of(line))) {
                Some((_, Line::Content(text))) | Some((text, Line::Ruled)) => text,
                _ => break,
            };
            self.cursor = below;
        }
        Ok(Cells::read_boards(&list))
    }
}

/// A bad board of these forms may have taken any number of lines.
fn whole_or_junk(cells: &Cells, shape: Shape, line: u64) -> Item {
    let junk = |error: Error| Item::Junk(error.at_line(line));
    cells.written(shape).map_or_else(junk, |board| Item::Board(Ok(board)))
}

fn is_no_cells(text: &[u8]) -> bool {
    Cells::read(text).stray.is_some()
}

/// Whether a list may go on below this line.
pub(super) fn may_wrap(text: &[u8]) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, text).count();
    count(b'[') > count(b']') || text.trim_ascii_end().ends_with(b",")
}
