//! A board written as one row a line.

use super::{Item, Reading};
use crate::batch::read::{Cursor, Halt};
use crate::error::{Error, counted};
use crate::notation::{Cells, Line};
use crate::puzzle::{Board, MAX_CELLS, Shape};

impl Reading<'_, '_> {
    /// Reads the grid under its `first` row. If it `is_last` in its question, moves may follow it.
    pub(super) fn grid(
        &mut self,
        first: &Cells,
        shape: Shape,
        is_last: bool,
    ) -> Result<Item, Halt> {
        let (line, cols) = (self.line(), shape.cols());
        if self.state.unsure {
            return Err(self.lost_since_bad_line(line));
        }
        let below_first = self.cursor;
        let (mut cells, mut fault) = ([0; MAX_CELLS], None);
        cells[..cols].copy_from_slice(first.values());
        for row in 1..shape.rows() {
            let (before, ends_question) = (self.cursor, is_last && row + 1 == shape.rows());
            let text = self.content()?;
            let found =
                text.map(|text| self.cells(text, |_, cells| ends_question && cells.len() == cols));
            match found {
                Some(found) if found.is_row(shape) && (ends_question || self.moves.is_none()) => {
                    cells[row * cols..][..cols].copy_from_slice(found.values());
                }
                Some(found) if found.len() < shape.cells() => {
                    fault.get_or_insert(bad_row(&found, shape).at_line(self.line()));
                    if !self.settings.keep_going {
                        break;
                    }
                }
                _ => {
                    (self.cursor, self.moves) = (before, None);
                    return Ok(Item::Junk(fault.unwrap_or_else(|| cut_short(row, shape))));
                }
            }
        }
        match fault.map_or_else(
            || Board::new(shape, &cells[..shape.cells()]).map_err(|e| e.at_line(line)),
            Err,
        ) {
            Err(error) if self.settings.keep_going && !self.stands_alone(below_first)? => {
                Err(Halt::lost(error, self.settings))
            }
            Ok(_) if self.is_spliced(below_first, shape)? => {
                let cause = "a row seems to be missing: this grid runs across an empty line, and ends within the next";
                Err(Halt::lost(Error::input(cause).at_line(line), self.settings))
            }
            board => Ok(Item::Board(board)),
        }
    }

    /// Whether the grid just read took its last rows from a block of just one grid's rows.
    /// Boards often share rows, so two halves may well make a valid one.
    fn is_spliced(&self, mut cursor: Cursor, shape: Shape) -> Result<bool, Halt> {
        // Rows since the last empty line, and whether there was one.
        let (mut rows, mut has_gap) = (1, false);
        if self.cursor.line - cursor.line < shape.rows() as u64 {
            return Ok(false);
        }
        while cursor.line < self.cursor.line || has_gap && rows < shape.rows() {
            let within = cursor.line < self.cursor.line;
            match cursor.line()?.map(|line| (Line::of(line), line.contains(&b'#'))) {
                Some((Line::Content(_), _)) => rows += 1,
                Some((Line::Ruled | Line::Comment, _)) => {}
                Some((Line::Empty, _)) if within => (rows, has_gap) = (0, true),
                _ => return Ok(false),
            }
        }
        Ok(has_gap
            && matches!(cursor.line()?.map_or(Line::Empty, Line::of), Line::Empty | Line::Divider))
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
    Error::input(format!(
        "this grid ends after {}, but a {shape} board has {}: if it has another shape, give --shape",
        counted(rows, "row"),
        shape.rows()
    ))
}
