//! A board written as one row a line.

use super::{BoardReader, Item};
use crate::error::{Error, Result, counted};
use crate::notation::{Cells, Half, Line};
use crate::puzzle::{MAX_SIDE, Shape};
use crate::records::{Cursor, Halt};

impl<'a> BoardReader<'a, '_> {
    /// Reads the grid that begins with the line `text`, whose cells are `first`. Returns `None` if
    /// that line is not a row.
    #[inline]
    pub(super) fn grid(
        &mut self,
        text: &'a [u8],
        first: &Cells,
        shape: Shape,
        ends_question: bool,
    ) -> Result<Option<Item>, Halt> {
        if !may_be_row(first, shape) || first.len() > 1 && first.are_all_stars() {
            return Ok(None);
        }
        // A line with an odd cell, or one cell too few, is a row only if a valid board comes of it.
        let is_plain = first.is_row(shape) && first.flaw().is_none();
        if !is_plain
            && !self.trial().rows(text, first, shape, ends_question)?.is_valid()
            && !self.begins_grid_with_extra_blanks(text, shape)?
        {
            return Ok(None);
        }
        let (line, second_row) = (self.lines.number(), self.lines.cursor);
        self.recovery.allow_multiline_board(line, self.settings)?;
        match self.rows(text, first, shape, ends_question)? {
            Item::Board(Err(error))
                if self.settings.keep_going() && !self.is_own_paragraph(second_row)? =>
            {
                Err(Halt::lost(error, self.settings))
            }
            Item::Board(Ok(_)) if self.borrows_rows(second_row, shape)? => {
                let cause = "a row seems to be missing: this grid runs across an empty line, and \
                             ends within the next";
                Err(Halt::lost(Error::input(cause).at_line(line), self.settings))
            }
            Item::Board(Ok(board)) if board.has_other_numbers() && self.settings.keep_going() => {
                let is_own_paragraph = self.is_own_paragraph(second_row);
                self.may_be_out_of_step |= !self.lines.unless_paused(is_own_paragraph, false)?;
                Ok(Some(Item::Board(Ok(board))))
            }
            item => Ok(Some(item)),
        }
    }

    /// Takes the rows after the first, which is `text` and has the cells `first`.
    #[inline]
    fn rows(
        &mut self,
        text: &'a [u8],
        first: &Cells,
        shape: Shape,
        ends_question: bool,
    ) -> Result<Item, Halt> {
        let line = self.lines.number();
        let (mut texts, mut grid, mut first_error) = ([text; MAX_SIDE], Cells::NONE, None);
        grid.push_row(first);
        for (row, row_text) in texts[..shape.rows()].iter_mut().enumerate().skip(1) {
            let (before, is_last) = (self.lines, ends_question && row + 1 == shape.rows());
            let text = self.lines.next_content()?;
            *row_text = self
                .split_off_moves(text.unwrap_or_default(), |cells| is_last && cells.is_row(shape));
            let cells = Cells::read_row(row_text, shape);
            if text.is_none() || cells.len() >= shape.cells() {
                (self.lines, self.moves) = (before, None);
                return Ok(Item::Junk(
                    first_error.unwrap_or_else(|| too_few_rows(row, shape).at_line(line)),
                ));
            }
            let has_early_moves = self.moves.is_some() && !is_last;
            if !cells.is_row(shape) || cells.flaw().is_some() || has_early_moves {
                let error =
                    first_error.get_or_insert(bad_row(&cells, shape).at_line(self.lines.number()));
                if has_early_moves || !may_be_row(&cells, shape) && !self.settings.keep_going() {
                    return Ok(Item::Board(Err(error.clone())));
                }
            }
            grid.push_row(&cells);
        }
        // Reading the rows together also finds a blank that is written as nothing.
        Ok(Item::Board(self.parse(&grid, shape).or_else(|error| {
            let texts = &texts[..shape.rows()];
            if let Some(grid) = Cells::read_grid_with_extra_blanks(texts) {
                return grid
                    .parse_board(shape)
                    .map(Half::Board)
                    .map_err(|error| error.at_line(line));
            }
            let together = Cells::read_grid(texts).parse_board(shape).map(Half::Board);
            together.map_err(|_| first_error.unwrap_or(error.at_line(line)))
        })))
    }

    #[cold]
    fn begins_grid_with_extra_blanks(&self, text: &'a [u8], shape: Shape) -> Result<bool, Halt> {
        let (mut lines, mut rows) = (self.lines, vec![text]);
        while rows.len() < shape.rows()
            && let Some(row) = self.lines.unless_paused(lines.next_content(), None)?
        {
            rows.push(row);
        }
        let grid = Cells::read_grid_with_extra_blanks(&rows);
        Ok(grid.is_some_and(|grid| grid.explicit_shape(1) == Ok(Some(shape))))
    }

    /// Whether the grid just read, from its second row at `cursor`, crossed an empty line and took
    /// rows from a paragraph that is exactly one grid. Boards often have rows in common, so parts
    /// of two may well make a valid one.
    #[inline]
    fn borrows_rows(&mut self, mut cursor: Cursor, shape: Shape) -> Result<bool, Halt> {
        let end = self.lines.cursor.line;
        if end - cursor.line < shape.rows() as u64 {
            return Ok(false);
        }
        // The grid's rows since its last empty line, and how many of its rows follow an empty line.
        let (mut rows, mut gaps) = (1, 0);
        while cursor.line < end {
            match cursor.next_line()?.map(Line::of) {
                Some(Line::Content(_)) => (rows, gaps) = (rows + 1, gaps + usize::from(rows == 0)),
                Some(Line::Empty) => rows = 0,
                _ => {}
            }
        }
        let is_double_spaced = gaps + 1 == shape.rows();
        if gaps == 0 || is_double_spaced && (gaps > 1 || self.layout.is_double_spaced) {
            return Ok(false);
        }
        let borrows = paragraph_ends_after(shape.rows() - rows, cursor);
        if is_double_spaced && self.is_at_head() {
            self.layout.is_double_spaced = true;
            return self.lines.unless_paused(borrows, false);
        }
        borrows
    }

    /// Whether the grid just read, from its second row at `cursor`, has no empty line within it and
    /// one after it. Only then is an invalid grid known to have the right number of rows.
    fn is_own_paragraph(&self, mut cursor: Cursor) -> Result<bool, Halt> {
        loop {
            let is_within = cursor.line < self.lines.cursor.line;
            match cursor.next_line()?.map_or(Line::Divider, Line::of) {
                Line::Empty | Line::Comment | Line::Divider => return Ok(!is_within),
                Line::Content(_) if !is_within => return Ok(false),
                Line::Content(_) | Line::Ruled => {}
            }
        }
    }
}

/// Whether exactly this many `rows` come before the next empty line.
fn paragraph_ends_after(mut rows: usize, mut cursor: Cursor) -> Result<bool, Halt> {
    loop {
        match cursor.next_line()?.map_or(Line::Empty, Line::of) {
            Line::Empty | Line::Divider => return Ok(rows == 0),
            Line::Content(_) if rows == 0 => return Ok(false),
            Line::Content(_) => rows -= 1,
            Line::Ruled | Line::Comment => {}
        }
    }
}

/// Whether these are the cells of a row, or would be with a blank that is written as nothing.
#[inline]
fn may_be_row(cells: &Cells, shape: Shape) -> bool {
    cells.is_row(shape) || cells.len() + 1 == shape.cols() && cells.name.is_none()
}

fn bad_row(row: &Cells, shape: Shape) -> Error {
    if row.flaw().is_some() || row.name.is_some() {
        return row.not_a_board(shape);
    }
    if row.len() == shape.cols() {
        return Error::input("moves stand after a row that does not end the question");
    }
    let (cells, cols) = (counted(row.len(), "cell"), shape.cols());
    let what = if row.len() < cols { "a cell is missing" } else { "there is a cell too many" };
    Error::input(format!(
        "{what}: this row has {cells}, but the rows of a {shape} grid have {cols}"
    ))
}

fn too_few_rows(rows: usize, shape: Shape) -> Error {
    let (rows, expected) = (counted(rows, "row"), shape.rows());
    Error::input(format!("this grid ends after {rows}, but a {shape} board has {expected}"))
        .hint("if it has another shape, give {shape}")
}
