//! What the first board tells of the layout: its shape, its form, and whether it is numbered.

use super::Reading;
use super::board::may_wrap;
use super::caption::{Caption, split_number};
use super::layout::Form;
use crate::batch::read::Halt;
use crate::error::Result;
use crate::notation::{Cells, Line};
use crate::puzzle::{MAX_SIDE, Shape};

impl<'a> Reading<'a, '_> {
    /// The shape and form of the board that begins with the line `text`. For a bad board they are
    /// those that it comes nearest to.
    #[cold]
    pub(super) fn first_board(&self, text: &'a [u8]) -> Result<Result<(Shape, Form)>, Halt> {
        let by_rows = match self.known_shape() {
            Some(shape) => Ok(shape),
            None => self.grid_shape(text)?.unwrap_or_else(|| self.line_shape(text)),
        };
        if let Some(shape) = self.list_shape(text)?
            && !(by_rows == Ok(shape) && self.is_good(text, shape, Form::Rows)?)
        {
            return Ok(Ok((shape, Form::Wrapped)));
        }
        Ok(by_rows.map(|shape| (shape, Form::Rows)))
    }

    /// Whether a good board of any shape and form that is allowed begins with the line `text`.
    pub(super) fn is_good_row(&self, text: &'a [u8]) -> Result<bool, Halt> {
        self.first_board(text)?.map_or(Ok(false), |(shape, form)| self.is_good(text, shape, form))
    }

    /// The shape of a line that holds whole boards.
    pub(super) fn line_shape(&self, text: &'a [u8]) -> Result<Shape> {
        let parser = self.settings.parser(self.state.layout.shape);
        let fits = |cells: &Cells| {
            let shape = parser.shape_of_line(cells);
            shape.is_ok_and(|shape| cells.len() == shape.cells() || cells.is_pair(shape))
        };
        parser.shape_of_line(&Cells::read_boards(self.ahead().without_moves(text, fits)))
    }

    /// Whether the line is a good board or pair by itself.
    pub(super) fn is_whole(&self, text: &'a [u8]) -> bool {
        let mut alone = self.ahead();
        (alone.cursor.rest, alone.cursor.ended) = (b"", true);
        let is_good = |shape| matches!(alone.takes_good(text, shape, Form::Rows), Ok(true));
        self.line_shape(text).is_ok_and(is_good)
    }

    /// Whether a running number begins each line. One line alone may just have a cell too many,
    /// so two of the first three must show it, unless the number is set off from the cells.
    #[cold]
    pub(super) fn has_numbers_before(&self, first: &'a [u8]) -> Result<bool, Halt> {
        let numbered = |text: &'a [u8]| {
            split_number(text).filter(|&(_, rest)| self.is_whole(rest) && !self.is_whole(text))
        };
        let own = numbered(first);
        if own.is_some_and(|(gap, rest)| gap != b" " && memchr::memmem::find(rest, gap).is_none()) {
            return Ok(true);
        }
        let (mut ahead, mut votes) = (self.ahead(), usize::from(own.is_some()));
        for _ in 0..2 {
            let Some(text) = ahead.content_if(own.is_some() && votes < 2)? else { break };
            votes += usize::from(numbered(text).is_some());
        }
        Ok(votes >= 2)
    }

    /// The shape of a good board in brackets that goes on below the line `text`.
    fn list_shape(&self, text: &'a [u8]) -> Result<Option<Shape>, Halt> {
        if !may_wrap(text) {
            return Ok(None);
        }
        let parser = self.settings.parser(self.state.layout.shape);
        let shape = |cells: &Cells| {
            parser.shape_of(cells, 1).ok().filter(|&shape| cells.written(shape).is_ok())
        };
        let is_whole = |list: &[u8], cells: &Cells| {
            let marks = list.iter().rev().filter(|byte| !b", \t".contains(byte));
            let is_flat = list.iter().filter(|&&byte| byte == b']').count() == 1;
            marks.take(2).eq(b"]]") || is_flat && shape(cells).is_some()
        };
        let mut ahead = self.ahead();
        let list = ahead.list(text, is_whole);
        let is_due = text.contains(&b'[') || Cells::read(text).len() == 1;
        let cells = if is_due { list? } else { self.so_far(list, Cells::NONE)? };
        Ok(shape(&cells).filter(|_| ahead.line() > self.line()))
    }

    /// The shape of the grid under the line `first`, if that is a row.
    pub(super) fn grid_shape(&self, first: &'a [u8]) -> Result<Option<Result<Shape>>, Halt> {
        let mut ahead = self.ahead();
        let rows = ahead.take_rows(first)?;
        let grid = Cells::read_grid(&rows);
        let shape = match grid.own_shape(1) {
            _ if rows.len() < 2 => return Ok(None),
            Err(error) => return Ok(Some(Err(error))),
            Ok(Some(shape)) if grid.is_grid() => shape,
            Ok(_) => return self.nearest_shape(first, &rows),
        };
        let is_short = shape.rows() < shape.cols() && shape != self.settings.parser.fallback;
        if !is_short || ahead.confirms(shape, ahead.line() - self.line())? {
            return Ok(Some(Ok(shape)));
        }
        Ok(Some(Shape::new(shape.cols(), shape.cols())))
    }

    /// Takes the rows from `first` on for as long as they bring new tiles.
    fn take_rows(&mut self, first: &'a [u8]) -> Result<Vec<&'a [u8]>, Halt> {
        let (mut rows, mut grid) = (vec![first], Cells::read(first));
        let widths = [grid.len(), Cells::read_numbers(first).len()];
        let mut is_due = !self.is_nearly_whole(first);
        while !grid.has_repeats() && grid.name.is_none() && rows.len() < widths[0].max(2 * MAX_SIDE)
        {
            let mut below = *self;
            let Some(text) = below.content_if(is_due)? else { break };
            let text = below.without_moves(text, |cells| widths.contains(&cells.len()));
            let row = [Cells::read(text), Cells::read_numbers(text)];
            let is_as_wide =
                |row: &Cells| widths.iter().any(|width| width.abs_diff(row.len()) <= 1);
            let longer = Cells::read_grid(&[&rows[..], &[text]].concat());
            let is_other = grid.is_grid() && row[0].stray.is_some() && !longer.is_grid();
            if !row.iter().any(is_as_wide) || is_other || Caption::of(text).is_some() {
                break;
            }
            // A row with one slip still belongs to the grid, if it is the second or has new tiles.
            let is_second = rows.len() == 1 && is_due && longer.board_count() == 1;
            let is_new = |&tile: &u8| (grid.len()..longer.len()).contains(&tile.into());
            let is_usual = grid.len() == self.settings.parser.fallback.cells();
            let goes_on = grid.is_grid() && !is_usual && row[0].values().iter().any(is_new);
            if longer.has_repeats() && !is_second && !goes_on {
                break;
            }
            rows.push(text);
            (*self, grid) = (below, longer);
            is_due = match grid.own_shape(1) {
                Ok(Some(shape)) if grid.is_grid() => {
                    let is_short =
                        shape.rows() < shape.cols() && shape != self.settings.parser.fallback;
                    is_short && self.moves.is_none() && !self.is_above_gap()?
                }
                _ => true,
            };
        }
        Ok(rows)
    }

    /// Whether the line is, but for a slip, boards of its own shape.
    fn is_nearly_whole(&self, text: &'a [u8]) -> bool {
        let cells = Cells::read_boards(self.ahead().without_moves(text, |_| false));
        self.is_whole(text)
            || cells.is_one_word() && cells.len() > 5
            || self.line_shape(text).is_ok_and(|shape| {
                let is_tile = |&value: &u8| usize::from(value) <= shape.cells();
                cells.len().abs_diff(shape.cells()) <= 1 && cells.values().iter().all(is_tile)
            })
    }

    fn is_above_gap(&self) -> Result<bool, Halt> {
        Ok(matches!(self.ahead().take_line()?, None | Some(Line::Empty | Line::Divider)))
    }

    /// Whether what follows an oblong grid shows it whole. The top rows of a damaged board may well
    /// be a valid smaller one. Its last row was this many `lines` below its first.
    fn confirms(&self, shape: Shape, lines: u64) -> Result<bool, Halt> {
        let mut ahead = self.ahead();
        let Some(text) = ahead.content_if(false)? else { return Ok(true) };
        let is_set_apart = self.is_above_gap()? && lines + 1 == shape.rows() as u64;
        if Caption::of(text).is_some()
            || is_set_apart && split_number(text).is_some_and(|(_, rest)| rest.is_empty())
        {
            return Ok(true);
        }
        let is_good = ahead.is_good(text, shape, Form::Rows)?;
        let rows = ahead.take_rows(text);
        let next = Cells::read_grid(&self.so_far(rows, Vec::new())?);
        let is_other = next.is_grid() && next.own_shape(1) != Ok(Some(shape));
        Ok(!is_other && (is_good || is_set_apart))
    }

    /// The shape to judge a bad grid by: that of its block of lines if its tiles suit that, and
    /// otherwise a square.
    fn nearest_shape(
        &self,
        first: &'a [u8],
        rows: &[&[u8]],
    ) -> Result<Option<Result<Shape>>, Halt> {
        let cols = rows.iter().map(|row| Cells::read(row).len()).min().unwrap_or(0);
        let cols = cols.max(Cells::read_numbers(first).len());
        let (mut ahead, mut block) = (self.ahead(), vec![first]);
        while block.len() <= MAX_SIDE {
            let line = ahead.take_line();
            let Some(Line::Content(text)) = self.so_far(line, None)? else { break };
            block.push(text);
        }
        let grid = Cells::read_grid(&block);
        let last_row = grid.values().iter().max().map(|&tile| usize::from(tile) / cols.max(1));
        let is_block = last_row == Some(block.len() - 1) && !grid.is_grid();
        let rows = match self.settings.parser.fallback {
            fallback if fallback.cols() == cols && rows.len() <= fallback.rows() => fallback.rows(),
            _ if is_block => block.len(),
            _ => cols.max(rows.len()),
        };
        Ok(Shape::new(rows, cols).ok().map(Ok))
    }
}
