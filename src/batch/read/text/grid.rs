//! A board written as one row a line.

use super::{Doubt, Item, Reading};
use crate::batch::read::{Cursor, Halt};
use crate::error::{Error, Result, counted};
use crate::notation::{Cells, Line};
use crate::puzzle::{MAX_SIDE, Shape};

impl<'a> Reading<'a, '_> {
    /// Reads the grid under the line `text`, whose cells are `first`, if that is a row of one.
    #[inline]
    pub(super) fn grid(
        &mut self,
        text: &'a [u8],
        first: &Cells,
        shape: Shape,
        is_last: bool,
    ) -> Result<Option<Item>, Halt> {
        if !may_be_row(first, shape) {
            return Ok(None);
        }
        // A row with a strange cell, or one too few, is a row only if a board explains it.
        let is_plain = first.is_row(shape) && first.stray.is_none();
        if !is_plain && !self.ahead().rows(text, first, shape, is_last)?.is_good() {
            return Ok(None);
        }
        let (line, below_first) = (self.line(), self.cursor);
        if self.state.doubt > Doubt::None {
            return Err(self.lost_since_bad_line(line));
        }
        match self.rows(text, first, shape, is_last)? {
            Item::Board(Err(error))
                if self.settings.keep_going && !self.stands_alone(below_first)? =>
            {
                Err(Halt::lost(error, self.settings))
            }
            Item::Board(Ok(_)) if self.is_spliced(below_first, shape)? => {
                let cause = "a row seems to be missing: this grid runs across an empty line, and \
                             ends within the next";
                Err(Halt::lost(Error::input(cause).at_line(line), self.settings))
            }
            item => Ok(Some(item)),
        }
    }

    /// Takes the rows under the first, which is `text` and has the cells `first`.
    #[inline]
    fn rows(
        &mut self,
        text: &'a [u8],
        first: &Cells,
        shape: Shape,
        is_last: bool,
    ) -> Result<Item, Halt> {
        let (line, mut texts, mut grid, mut fault) =
            (self.line(), [text; MAX_SIDE], Cells::NONE, None);
        grid.push_row(first);
        for (row, slot) in texts[..shape.rows()].iter_mut().enumerate().skip(1) {
            let (before, ends_question) = (self.cursor, is_last && row + 1 == shape.rows());
            let text = self.content()?;
            *slot = self.without_moves(text.unwrap_or_default(), |cells| {
                ends_question && cells.is_row(shape)
            });
            let cells = Cells::read_row(slot, shape);
            if text.is_none() || cells.len() >= shape.cells() {
                (self.cursor, self.moves) = (before, None);
                return Ok(Item::Junk(
                    fault.unwrap_or_else(|| cut_short(row, shape).at_line(line)),
                ));
            }
            let has_early_moves = self.moves.is_some() && !ends_question;
            if !cells.is_row(shape) || cells.stray.is_some() || has_early_moves {
                let error = fault.get_or_insert(bad_row(&cells, shape).at_line(self.line()));
                if has_early_moves || !may_be_row(&cells, shape) && !self.settings.keep_going {
                    return Ok(Item::Board(Err(error.clone())));
                }
            }
            grid.push_row(&cells);
        }
        let board = grid.written(shape).or_else(|error| {
            let mended = Cells::read_grid(&texts[..shape.rows()]).written(shape);
            mended.map_err(|_| fault.unwrap_or(error.at_line(line)))
        });
        Ok(Item::Board(board))
    }

    /// Whether the grid just read took its last rows from a block of just one grid's rows.
    /// Boards often share rows, so two halves may well make a valid one.
    #[inline]
    fn is_spliced(&mut self, mut cursor: Cursor, shape: Shape) -> Result<bool, Halt> {
        if self.cursor.line - cursor.line < shape.rows() as u64 {
            return Ok(false);
        }
        // The grid's rows since its last empty line, and how many rows follow an empty line.
        let (mut rows, mut gaps) = (1, 0);
        while cursor.line < self.cursor.line {
            match cursor.line()?.map(Line::of) {
                Some(Line::Content(_)) => (rows, gaps) = (rows + 1, gaps + usize::from(rows == 0)),
                Some(Line::Empty) => rows = 0,
                _ => {}
            }
        }
        let is_double_spaced = gaps + 1 == shape.rows();
        if gaps == 0 || is_double_spaced && (gaps > 1 || self.state.layout.is_double_spaced) {
            return Ok(false);
        }
        let is_spliced = ends_block(cursor, shape.rows() - rows);
        if is_double_spaced && self.is_at_head() {
            self.state.layout.is_double_spaced = true;
            return self.so_far(is_spliced, false);
        }
        is_spliced
    }

    /// Whether the grid just read has no empty line within it, and one after it.
    ///
    /// Only then is a bad grid known not to have lost a row, or to have one too many.
    fn stands_alone(&self, mut cursor: Cursor) -> Result<bool, Halt> {
        loop {
            let within = cursor.line < self.cursor.line;
            match cursor.line()?.map_or(Line::Divider, Line::of) {
                Line::Empty | Line::Comment | Line::Divider => return Ok(!within),
                Line::Content(_) if !within => return Ok(false),
                Line::Content(_) | Line::Ruled => {}
            }
        }
    }
}

/// Whether just this many `rows` come before the next empty line.
fn ends_block(mut cursor: Cursor, mut rows: usize) -> Result<bool, Halt> {
    loop {
        match cursor.line()?.map_or(Line::Empty, Line::of) {
            Line::Empty | Line::Divider => return Ok(rows == 0),
            Line::Content(_) if rows == 0 => return Ok(false),
            Line::Content(_) => rows -= 1,
            Line::Ruled | Line::Comment => {}
        }
    }
}

/// Whether these are the cells of a row, perhaps but for a blank that is written as nothing.
#[inline]
pub(super) fn may_be_row(cells: &Cells, shape: Shape) -> bool {
    cells.is_row(shape) || cells.len() + 1 == shape.cols() && cells.name.is_none()
}

fn bad_row(row: &Cells, shape: Shape) -> Error {
    if row.stray.is_some() || row.name.is_some() {
        return row.misfit(shape);
    }
    Error::input(match (row.len(), shape.cols()) {
        (len, cols) if len == cols => {
            "moves stand after a row that does not end the question".into()
        }
        (len, cols) => {
            let what = if len < cols { "a cell is missing" } else { "there is a cell too many" };
            format!(
                "{what}: this row has {}, but the rows of a {shape} grid have {cols}",
                counted(len, "cell")
            )
        }
    })
}

fn cut_short(rows: usize, shape: Shape) -> Error {
    let (rows, due) = (counted(rows, "row"), shape.rows());
    Error::input(format!("this grid ends after {rows}, but a {shape} board has {due}"))
        .hint("if it has another shape, give {shape}")
}
