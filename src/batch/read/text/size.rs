//! A size line: the side of the boards below (`3`, `03`), or their rows and columns (`3 2`).
//!
//! It could also be a count, a row or a cell, so the lines below must bear it out.

use super::caption::{Caption, split_number};
use super::layout::{Form, Numbers};
use super::{Doubt, Item, Reading};
use crate::batch::Task;
use crate::batch::read::Halt;
use crate::error::{Error, Result};
use crate::notation::{Cells, one_cell, size_line, to_ascii};
use crate::puzzle::Shape;

/// The boards that are read in two ways at most, to see which of them holds.
const MOST_COMPARED: usize = 1000;

/// A line that may be a size.
#[derive(Clone, Copy)]
struct Size<'a> {
    text: &'a [u8],
    rows: usize,
    cols: usize,
    /// Whether it is one number.
    is_side: bool,
}

impl<'a> Reading<'a, '_> {
    /// Takes the line `text` as the size of the boards below, if it is that. It may be a bad one.
    #[inline]
    pub(super) fn takes_size(&mut self, text: &'a [u8]) -> Result<Option<Result<()>>, Halt> {
        let layout = self.state.layout;
        let may_have_two = layout.is_sized || layout.shape.is_none();
        let trimmed = text.trim_ascii();
        let longest = if may_have_two || !trimmed.is_ascii() { 15 } else { 2 };
        if trimmed.len() > longest || layout.numbers != Numbers::None {
            return Ok(None);
        }
        let Some((rows, cols)) = size_line(text) else { return Ok(None) };
        let is_side = to_ascii(text).trim_ascii().iter().all(u8::is_ascii_digit);
        if !is_side && !may_have_two {
            return Ok(None);
        }
        let Some(form) = self.form_below(Size { text, rows, cols, is_side })? else {
            return Ok(None);
        };
        Ok(Some(Shape::new(rows, cols).and_then(|own| self.resize(own, form))))
    }

    fn resize(&mut self, own: Shape, form: Form) -> Result<()> {
        if let Some(shape) = self.settings.parser.shape.filter(|&shape| shape != own) {
            return Err(Error::input(format!(
                "this line says {own}, but the shape here is {shape}"
            )));
        }
        let layout = &mut self.state.layout;
        (layout.shape, layout.form, layout.is_sized) = (Some(own), form, true);
        Ok(())
    }

    /// Ends an input whose shape is at fault. It gets one error, in the place of its answers.
    #[cold]
    pub(super) fn give_up(&mut self, error: Error) -> Result<Item, Halt> {
        let error = error.at_line(self.line());
        // Answers from another file could not keep their places.
        let takes_answers =
            matches!(self.settings.options.task, Task::Check(_)) && !self.settings.reads_moves;
        if !self.settings.keep_going || takes_answers {
            return Err(Halt::Fatal(error));
        }
        (self.state.doubt, self.state.announced) = (Doubt::All, None);
        Ok(Item::Junk(
            error.map_cause(|cause| format!("{cause}, so the rest of this input is not read")),
        ))
    }

    /// The form of the board below `size`, if that is its size.
    fn form_below(&self, size: Size<'a>) -> Result<Option<Form>, Halt> {
        let mut below = self.ahead();
        let Some(text) = below.board_line()? else { return Ok(None) };
        let Ok(shape) = Shape::new(size.rows, size.cols) else {
            let is_row = below.is_row_of(text, size.cols) && !self.is_first_row(size)?
                || matches!(below.grid_shape(text)?, Some(Err(_)));
            return Ok(is_row.then_some(Form::Rows));
        };
        let agrees = self.settings.parser.shape.is_none_or(|asked| asked == shape);
        if one_cell(text).is_ok() && (agrees || !below.is_good_row(text)?) {
            let is_size = match self.state.layout.form {
                Form::CellPerLine => {
                    below.line() == self.line() + 1
                        && self.outlasts_cells(size, shape, Form::CellPerLine)?
                }
                _ => below.is_good(text, shape, Form::CellPerLine)? || below.has_lone_cells()?,
            };
            if is_size {
                return Ok(Some(Form::CellPerLine));
            }
        }
        let is_size = match size.is_side {
            true => self.is_side(size, shape, below, text)?,
            false if Cells::read(size.text).is_row(shape) && below.is_row_of(text, size.cols) => {
                (agrees || !self.is_first_row(size)?)
                    && self.outlasts_cells(size, shape, Form::Rows)?
            }
            false if self.state.layout.shape == Some(shape) => true,
            false if below.is_row_of(text, size.cols) => {
                size.rows == size.cols || size.cols > 3 || below.is_good(text, shape, Form::Rows)?
            }
            false => {
                let len = Cells::read_row(text, shape).len();
                len > size.cols + 1 && len + 2 >= shape.cells()
                    || below.is_good(text, shape, Form::Rows)?
            }
        };
        Ok(is_size.then_some(Form::Rows))
    }

    /// Takes the next line with cells, past any captions.
    fn board_line(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        for _ in 0..3 {
            let Some(text) = self.content()? else { break };
            match Caption::of(text) {
                Some(Caption { rest: [], .. }) => {}
                caption => return Ok(Some(caption.map_or(text, |caption| caption.rest))),
            }
        }
        Ok(None)
    }

    /// Whether a lone number is the side of the grid that `below` has begun with the line `text`.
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
        let (layout, parser) = (self.state.layout, self.settings.parser);
        let asked = parser.shape.unwrap_or(parser.fallback);
        if !below.is_row_of(text, size.cols) {
            // The row may lack its blank, or be a whole board too.
            return Ok(match parser.shape {
                Some(asked) => {
                    asked == shape
                        && below.is_good(text, shape, Form::Rows)?
                        && !below.is_whole(text)
                }
                None => below.grid_shape(text)? == Some(Ok(shape)),
            });
        }
        // Above oblong grids of that width, it is their count.
        if asked != shape
            && asked.cols() == size.cols
            && layout.shape.is_none_or(|own| own == asked)
        {
            return Ok(false);
        }
        if self.known_shape().is_none()
            && let Some(Ok(own)) = below.grid_shape(text)?
            && own != shape
        {
            let mut after = below;
            return Ok(!(after.takes_good(text, own, Form::Rows)? && after.content()?.is_some()));
        }
        match layout.shape.filter(|_| !layout.is_sized) {
            // In a grid of two columns, it may be a row that has lost a cell.
            Some(own) if own == shape => Ok(size.cols > 2),
            Some(_) => below.is_good(text, shape, Form::Rows),
            None => Ok(true),
        }
    }

    /// Whether the line has this many cells, and is not a whole question.
    fn is_row_of(&self, text: &'a [u8], cols: usize) -> bool {
        let cells = Cells::read(text);
        let is_whole = |shape: Shape| cells.len() == shape.cells() || cells.is_pair(shape);
        let has_large_tile = cells.stray.is_none()
            && cells.values().iter().any(|&tile| usize::from(tile) >= cells.len());
        let is_question = self.line_shape(text).is_ok_and(is_whole) && !has_large_tile
            || cols > 10 && cells.are_boards()
            || split_number(text).is_some_and(|(_, rest)| self.is_whole(rest));
        (cells.len() == cols || Cells::read_numbers(text).len() == cols)
            && cells.name.is_none()
            && !is_question
    }

    /// Whether `size` is rather the first row of a good grid.
    fn is_first_row(&self, size: Size<'a>) -> Result<bool, Halt> {
        Ok(Cells::read(size.text).len() > 1 && self.is_good_row(size.text)?)
    }

    /// Whether the next two lines hold one cell each.
    fn has_lone_cells(&self) -> Result<bool, Halt> {
        let mut ahead = self.ahead();
        let mut is_lone = || Ok(ahead.content()?.is_some_and(|text| Cells::read(text).len() == 1));
        Ok(is_lone()? && is_lone()?)
    }

    /// Whether `size`, which could be cells of a board too, is a size: whether good boards go on
    /// for longer if it is. It may stand once, or above each board.
    fn outlasts_cells(&self, size: Size<'a>, shape: Shape, form: Form) -> Result<bool, Halt> {
        let own_shape = self.state.layout.shape.unwrap_or(shape);
        let mut as_cells = self.ahead();
        if !as_cells.takes_good(size.text, own_shape, form)? {
            let mut below = self.ahead();
            let is_good = below.takes_next(shape, form, None)? == Some(true);
            return Ok(is_good || size.rows == size.cols && form == Form::Rows);
        }
        let mut as_size = vec![(self.ahead(), None), (self.ahead(), Some(size.text))];
        for board in 0..MOST_COMPARED {
            let mut lasting = Vec::new();
            for (mut reading, above) in as_size {
                let is_good = reading.takes_next(shape, form, above.filter(|_| board > 0))?;
                lasting.extend(is_good.unwrap_or(board > 0).then_some((reading, above)));
            }
            as_size = lasting;
            // Each reading as a size has now taken more lines than the other, which must catch up.
            match as_cells.takes_next(own_shape, form, None)? {
                Some(false) => {
                    return Ok(!as_size.is_empty()
                        || board == 0 && !self.state.begun && shape == own_shape);
                }
                Some(true) if !as_size.is_empty() => {}
                _ => return Ok(false),
            }
        }
        Ok(self.state.layout.is_sized)
    }

    /// Takes the next board, under the line `above` if one is given, and says whether it is good.
    fn takes_next(
        &mut self,
        shape: Shape,
        form: Form,
        above: Option<&[u8]>,
    ) -> Result<Option<bool>, Halt> {
        if let Some(above) = above {
            match self.board_line()? {
                Some(text) if text.trim_ascii() == above.trim_ascii() => {}
                other => return Ok(other.map(|_| false)),
            }
        }
        match self.board_line()? {
            Some(text) => self.takes_good(text, shape, form).map(Some),
            None => Ok(above.map(|_| false)),
        }
    }
}
