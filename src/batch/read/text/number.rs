//! A lone number where a board would begin.
//!
//! It is, in this order: a board or the first row of a valid grid; the side of the grids below;
//! a damaged board; on the first line, the number of questions.

use super::{Item, Reading};
use crate::batch::read::Halt;
use crate::error::Error;
use crate::notation::{Cells, to_ascii};
use crate::puzzle::Shape;

impl Reading<'_, '_> {
    /// Takes the line `text` as a size or a count, if it is one.
    #[inline]
    pub(super) fn takes_as_number(&mut self, text: &[u8]) -> Result<bool, Halt> {
        // After the first line only a side is possible: a digit or two, perhaps full-width.
        if self.state.begun && text.trim_ascii().len() > 6 {
            return Ok(false);
        }
        let digits = to_ascii(text);
        let digits = digits.trim_ascii();
        match str::from_utf8(digits).map(str::parse) {
            Ok(Ok(number)) if matches!(digits, [b'1'..=b'9', ..] | [b'0']) => {
                self.take_number(number, &Cells::read(digits))
            }
            _ => Ok(false),
        }
    }

    fn take_number(&mut self, number: u64, cells: &Cells) -> Result<bool, Halt> {
        let Ok(shape) = self.shape_of(cells) else { return Ok(false) };
        if is_board_like(cells, shape)
            || cells.is_row(shape) && self.ahead().is_grid(cells, shape)?
        {
            return Ok(false);
        }
        let mut ahead = self.ahead();
        let next = ahead.content()?.map(Cells::read).filter(|next| next.stray.is_none());
        if let Some(next) = &next {
            // A count of 9 above a board of 9 cells is no side.
            let is_question = self
                .shape_of(next)
                .is_ok_and(|shape| next.len() == shape.cells() || next.is_pair(shape));
            // Nor is one above a row of the shape that was asked for, if that is not square.
            let asked = self.settings.parser.shape.unwrap_or(self.settings.parser.fallback);
            let is_oblong_row =
                shape == asked && shape.rows() != shape.cols() && next.is_row(shape);
            if number > 1 && next.len() as u64 == number && !is_question && !is_oblong_row {
                return self.take_side(next.len()).map(|()| true);
            }
            // The first row of a bad grid is no count.
            if cells.is_row(shape) && next.is_row(shape) && !ahead.is_grid(next, shape)? {
                return Ok(false);
            }
        }
        // So is a board of another shape, alone or above its like.
        let alike =
            next.is_none_or(|next| next.len() == cells.len() && next.len() != shape.cells());
        if alike && cells.other_shape().is_some() {
            return Ok(false);
        }
        if !self.state.begun {
            self.state.announced = Some((self.line(), number));
        }
        Ok(!self.state.begun)
    }

    fn take_side(&mut self, side: usize) -> Result<(), Halt> {
        let shape = Shape::new(side, side).and_then(|own| match self.settings.parser.shape {
            Some(shape) if shape != own => {
                Err(Error::input(format!("this line says {own}, but the shape here is {shape}")))
            }
            _ => Ok(own),
        });
        self.state.shape = Some(shape.map_err(|error| Halt::Fatal(error.at_line(self.line())))?);
        Ok(())
    }

    /// A copy to look ahead with.
    fn ahead(&self) -> Self {
        Self { state: super::Text { unsure: false, ..self.state }, moves: None, ..*self }
    }

    fn is_grid(&mut self, first: &Cells, shape: Shape) -> Result<bool, Halt> {
        match self.grid(first, shape, true) {
            Err(Halt::Starved) => Err(Halt::Starved),
            item => Ok(matches!(item, Ok(Item::Board(Ok(_))))),
        }
    }
}

/// Whether these digits are meant as a board, good or bad. Taken as a count, a bad one would shift
/// every pair after it.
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
