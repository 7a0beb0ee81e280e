//! A size line: the side of the boards below (`3`, `03`), or their rows and columns (`3 2`).
//!
//! Such a line could also be a count, a row or a cell, so the lines below have to confirm it.

use super::{Detected, Lookahead};
use crate::error::Error;
use crate::notation::{Cells, read_cell, read_size, to_ascii};
use crate::puzzle::Shape;
use crate::records::Halt;
use crate::records::text::caption::{Caption, split_number};
use crate::records::text::layout::{Form, Numbers, TextLayout};

/// The most boards that are read in several ways, to see which way holds.
const MAX_COMPARED: usize = 1000;

/// A line that may be a size.
#[derive(Clone, Copy)]
struct Size<'a> {
    text: &'a [u8],
    rows: usize,
    cols: usize,
    /// Whether it is one number.
    is_side: bool,
}

impl<'a> Size<'a> {
    /// Reads `text` as a size, if this layout can have one here.
    #[inline]
    fn read(text: &'a [u8], layout: &TextLayout) -> Option<Self> {
        let may_be_two_numbers = layout.is_sized || layout.shape.is_none();
        let trimmed = text.trim_ascii();
        let max_len = if may_be_two_numbers || !trimmed.is_ascii() { 15 } else { 2 };
        if trimmed.len() > max_len || layout.numbers != Numbers::None {
            return None;
        }
        let (rows, cols) = read_size(text)?;
        let is_side = to_ascii(text).trim_ascii().iter().all(u8::is_ascii_digit);
        (is_side || may_be_two_numbers).then_some(Self { text, rows, cols, is_side })
    }
}

impl<'a> Lookahead<'a, '_> {
    /// What the line `text` says about the boards below, if it is a size line.
    #[inline]
    pub fn size_line(&self, text: &'a [u8]) -> Result<Option<Detected>, Halt> {
        let Some(size) = Size::read(text, &self.reader.layout) else { return Ok(None) };
        let Some(form) = self.form_below(size)? else { return Ok(None) };
        let shape = Shape::new(size.rows, size.cols).and_then(|own| match self.given_shape() {
            Some(given) if given != own => {
                Err(Error::input(format!("this line says {own}, but the shape here is {given}")))
            }
            _ => Ok(own),
        });
        Ok(Some(Detected::new(shape, form)))
    }

    fn given_shape(&self) -> Option<Shape> {
        self.reader.settings.parser.shape
    }

    /// The form of the board below `size`, or `None` if that is not its size.
    fn form_below(&self, size: Size<'a>) -> Result<Option<Form>, Halt> {
        let mut below = self.fork();
        let Some(text) = below.next_board_line()? else { return Ok(None) };
        let Ok(shape) = Shape::new(size.rows, size.cols) else {
            let is_size = below.is_row_of(text, size.cols) && !self.is_first_row(size)?
                || matches!(below.grid_shape(text)?, Some(Detected::BadShape(_)));
            return Ok(is_size.then_some(Form::Rows));
        };
        let agrees = self.given_shape().is_none_or(|given| given == shape);
        if read_cell(text).is_ok() && (agrees || !below.begins_valid_board(text)?) {
            let is_size = if self.reader.layout.form == Form::CellPerLine {
                below.line() == self.line() + 1
                    && self.parses_further_as_size(size, shape, Form::CellPerLine)?
            } else {
                below.is_valid(text, shape, Form::CellPerLine)? || below.has_single_cells()?
            };
            if is_size {
                return Ok(Some(Form::CellPerLine));
            }
        }
        let is_size = if size.is_side {
            self.is_side(size, shape, below, text)?
        } else if Cells::read(size.text).is_row(shape) && below.is_row_of(text, size.cols) {
            // `3 2` is also a row of a 3x2 grid.
            (agrees || !self.is_first_row(size)?)
                && self.parses_further_as_size(size, shape, Form::Rows)?
        } else if self.reader.layout.shape == Some(shape) {
            true
        } else if below.is_row_of(text, size.cols) {
            size.rows == size.cols || size.cols > 3 || below.is_valid(text, shape, Form::Rows)?
        } else {
            let len = Cells::read_row(text, shape).len();
            len > size.cols + 1 && len + 2 >= shape.cells()
                || below.is_valid(text, shape, Form::Rows)?
        };
        Ok(is_size.then_some(Form::Rows))
    }

    /// Takes the next line with cells, skipping captions.
    fn next_board_line(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        for _ in 0..3 {
            let Some(text) = self.next_content()? else { break };
            match Caption::of(text) {
                Some(Caption { rest: [], .. }) => {}
                caption => return Ok(Some(caption.map_or(text, |caption| caption.rest))),
            }
        }
        Ok(None)
    }

    /// Whether a lone number is the side of the grid below. `below` has taken its first line, `text`.
    fn is_side(
        &self,
        size: Size<'a>,
        shape: Shape,
        below: Self,
        text: &'a [u8],
    ) -> Result<bool, Halt> {
        if self.is_first_row(size)? {
            return Ok(false);
        }
        let shape_below = || Ok(below.grid_shape(text)?.and_then(|grid| grid.shape()));
        if !below.is_row_of(text, size.cols) {
            // The row may lack its blank, or also be readable as a whole board.
            return Ok(match self.given_shape() {
                Some(given) => {
                    given == shape
                        && below.is_valid(text, shape, Form::Rows)?
                        && !below.is_whole_line(text)
                }
                None => shape_below()? == Some(shape),
            });
        }
        // Above oblong grids of that width, the number is their count.
        let (layout, expected) =
            (self.reader.layout, self.given_shape().unwrap_or(self.parser().fallback));
        if expected != shape
            && expected.cols() == size.cols
            && layout.shape.is_none_or(|own| own == expected)
        {
            return Ok(false);
        }
        if self.reader.known_shape().is_none()
            && let Some(own) = shape_below()?.filter(|&own| own != shape)
        {
            let mut after = below;
            let is_count =
                after.take_item(text, own, Form::Rows)? && after.next_content()?.is_some();
            return Ok(!is_count);
        }
        match layout.shape.filter(|_| !layout.is_sized) {
            // In a grid of two columns, the number may be a row that has lost a cell.
            Some(own) if own == shape => Ok(size.cols > 2),
            Some(_) => below.is_valid(text, shape, Form::Rows),
            None => Ok(true),
        }
    }

    /// Whether the line has this many cells, and is not a whole question.
    fn is_row_of(&self, text: &'a [u8], cols: usize) -> bool {
        let cells = Cells::read(text);
        let is_complete = |shape: Shape| cells.len() == shape.cells() || cells.is_pair(shape);
        let has_large_tile = cells.stray.is_none()
            && cells.values().iter().any(|&tile| usize::from(tile) >= cells.len());
        let is_question = self.line_shape(text).is_ok_and(is_complete) && !has_large_tile
            || cols > 10 && cells.are_boards()
            || split_number(text).is_some_and(|(_, rest)| self.is_whole_line(rest));
        (cells.len() == cols || Cells::read_numbers(text).len() == cols)
            && cells.name.is_none()
            && !is_question
    }

    /// Whether `size` is really the first row of a valid grid.
    fn is_first_row(&self, size: Size<'a>) -> Result<bool, Halt> {
        Ok(Cells::read(size.text).len() > 1 && self.begins_valid_board(size.text)?)
    }

    /// Whether the next two lines hold one cell each.
    fn has_single_cells(&self) -> Result<bool, Halt> {
        let mut ahead = self.fork();
        let mut is_single =
            || Ok(ahead.next_content()?.is_some_and(|text| Cells::read(text).len() == 1));
        Ok(is_single()? && is_single()?)
    }

    /// Decides about a line that could be a size or the first cells of a board. It is a size if
    /// that gives a longer run of valid boards, with the size written once or above every board.
    fn parses_further_as_size(
        &self,
        size: Size<'a>,
        shape: Shape,
        form: Form,
    ) -> Result<bool, Halt> {
        let shape_so_far = self.reader.layout.shape.unwrap_or(shape);
        let mut as_cells = self.fork();
        if !as_cells.take_item(size.text, shape_so_far, form)? {
            let next = self.fork().take_next_board(shape, form, None)?;
            return Ok(next == NextBoard::Valid || size.rows == size.cols && form == Form::Rows);
        }
        let mut as_size = vec![(self.fork(), None), (self.fork(), Some(size.text))];
        for board in 0..MAX_COMPARED {
            let mut survivors = Vec::new();
            for (mut reading, repeated_size) in as_size {
                let next =
                    reading.take_next_board(shape, form, repeated_size.filter(|_| board > 0))?;
                if next == NextBoard::Valid || next == NextBoard::End && board > 0 {
                    survivors.push((reading, repeated_size));
                }
            }
            as_size = survivors;
            // The readings as a size have now taken more lines, so the other one has to catch up.
            match as_cells.take_next_board(shape_so_far, form, None)? {
                NextBoard::Valid if !as_size.is_empty() => {}
                NextBoard::Valid | NextBoard::End => return Ok(false),
                NextBoard::Invalid => {
                    let is_first_line = board == 0 && !self.reader.has_begun;
                    return Ok(!as_size.is_empty() || is_first_line && shape == shape_so_far);
                }
            }
        }
        Ok(self.reader.layout.is_sized)
    }

    /// Takes the next board. If a line is given, the board is valid only with that line `above` it.
    fn take_next_board(
        &mut self,
        shape: Shape,
        form: Form,
        above: Option<&[u8]>,
    ) -> Result<NextBoard, Halt> {
        if let Some(above) = above {
            match self.next_board_line()? {
                None => return Ok(NextBoard::End),
                Some(text) if text.trim_ascii() != above.trim_ascii() => {
                    return Ok(NextBoard::Invalid);
                }
                Some(_) => {}
            }
        }
        Ok(match self.next_board_line()? {
            Some(text) if self.take_item(text, shape, form)? => NextBoard::Valid,
            None if above.is_none() => NextBoard::End,
            _ => NextBoard::Invalid,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum NextBoard {
    Valid,
    Invalid,
    End,
}
