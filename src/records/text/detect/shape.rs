//! What the first board shows: its shape, its form, and whether boards are numbered.

use super::{Detected, Lookahead, lone_number};
use crate::error::Result;
use crate::notation::{Cells, Line};
use crate::puzzle::{MAX_SIDE, Shape};
use crate::records::Halt;
use crate::records::text::caption::{Caption, split_number};
use crate::records::text::layout::Form;
use crate::records::text::read::may_wrap;

impl<'a> Lookahead<'a, '_> {
    /// The shape and the form of the board that begins with the line `text`. For an invalid board
    /// they are the closest ones.
    #[cold]
    pub fn first_board(&self, text: &'a [u8]) -> Result<Detected, Halt> {
        let by_rows = match self.reader.known_shape() {
            Some(shape) => in_rows(Ok(shape)),
            None => self.grid_shape(text)?.unwrap_or_else(|| in_rows(self.line_shape(text))),
        };
        let shape_by_rows = by_rows.as_ref().ok().map(|&(shape, _)| shape);
        if let Some(shape) = self.list_shape(text, shape_by_rows)?
            && !(shape_by_rows == Some(shape) && self.is_valid(text, shape, Form::Rows)?)
        {
            return Ok(Ok((shape, Form::Wrapped)));
        }
        // Repeated tiles do not show where a grid ends, so such a grid is taken to be square.
        if self.reader.is_loose
            && self.reader.known_shape().is_none()
            && !shape_by_rows.map_or(Ok(false), |shape| self.is_valid(text, shape, Form::Rows))?
        {
            let sides = [Cells::read_numbers(text).len(), Cells::read(text).len()];
            for square in sides.into_iter().filter_map(|side| Shape::new(side, side).ok()) {
                if self.is_valid(text, square, Form::Rows)? {
                    return Ok(in_rows(Ok(square)));
                }
            }
        }
        Ok(by_rows)
    }

    /// Whether a running number begins each line, as in `7 123.46758`. One such line may just have
    /// a cell too many. So it takes two of the first three, or a separator that the cells do not use.
    #[cold]
    pub fn has_numbers_before(&self, first: &'a [u8]) -> Result<bool, Halt> {
        let numbered = |text: &'a [u8]| {
            split_number(text)
                .filter(|&(_, rest)| self.is_whole_line(rest) || self.side_before(text).is_some())
                .filter(|_| !self.is_whole_line(text))
        };
        let own = numbered(first);
        if own.is_some_and(|(gap, rest)| gap != b" " && memchr::memmem::find(rest, gap).is_none()) {
            return Ok(true);
        }
        let (mut ahead, mut votes) = (self.fork(), usize::from(own.is_some()));
        for _ in 0..2 {
            let Some(text) = ahead.next_content_if(own.is_some() && votes < 2)? else { break };
            votes += usize::from(numbered(text).is_some());
        }
        Ok(votes >= 2)
    }

    /// If the line is the side of a square board and then its cells, or those of a pair: that shape.
    pub fn side_before(&self, text: &'a [u8]) -> Option<Shape> {
        let (gap, rest) = split_number(text)?;
        let side = lone_number(&text[..text.len() - rest.len() - gap.len()])? as usize;
        let shape = Shape::new(side, side).ok()?;
        let is_allowed = self.reader.settings.parser.shape.is_none_or(|given| given == shape);
        (is_allowed && self.fork().reader.whole_line(rest, shape, true).is_some()).then_some(shape)
    }

    /// Whether a valid board, of any allowed shape and form, begins with the line `text`.
    pub(super) fn begins_valid_board(&self, text: &'a [u8]) -> Result<bool, Halt> {
        match self.first_board(text)? {
            Ok((shape, form)) => self.is_valid(text, shape, form),
            Err(_) => Ok(false),
        }
    }

    /// The shape of the boards on a line, assuming that it holds whole ones.
    pub(super) fn line_shape(&self, text: &'a [u8]) -> Result<Shape> {
        let is_complete = |cells: &Cells| {
            let shape = self.parser().shape_of_line(cells);
            shape.is_ok_and(|shape| cells.len() == shape.cells() || cells.is_pair(shape))
        };
        let boards = self.fork().reader.split_off_moves(text, is_complete);
        self.parser().shape_of_line(&Cells::read_boards(boards))
    }

    /// Whether the line is a valid board or pair by itself.
    pub(super) fn is_whole_line(&self, text: &'a [u8]) -> bool {
        let is_valid = |shape| self.fork().reader.whole_line(text, shape, true).is_some();
        self.line_shape(text).is_ok_and(is_valid)
    }

    /// The shape of a valid board in brackets that begins with the line `text` and continues below.
    fn list_shape(&self, text: &'a [u8], by_rows: Option<Shape>) -> Result<Option<Shape>, Halt> {
        if !may_wrap(text) {
            return Ok(None);
        }
        let shape = |cells: &Cells| {
            self.parser().shape_of(cells, 1).ok().filter(|&shape| cells.parse_board(shape).is_ok())
        };
        let is_complete = |list: &[u8], cells: &Cells| {
            let is_flat = list.iter().filter(|&&byte| byte == b']').count() == 1;
            closes_nested_list(list) || is_flat && shape(cells).is_some()
        };
        let mut ahead = self.fork();
        let list = ahead.reader.list(text, is_complete);
        // A row, or a whole line, may simply end in a comma.
        let is_row = by_rows.is_some_and(|shape| Cells::read_row(text, shape).is_row(shape));
        let must_continue = text.contains(&b'[') || !is_row && !self.is_nearly_whole_line(text);
        let cells = if must_continue {
            list?
        } else {
            self.reader.lines.unless_paused(list, Cells::NONE)?
        };
        Ok(shape(&cells).filter(|_| ahead.line() > self.line()))
    }

    /// The shape of the grid that begins with the line `first`, or `None` if that is not a row.
    pub(super) fn grid_shape(&self, first: &'a [u8]) -> Result<Option<Detected>, Halt> {
        let mut ahead = self.fork();
        let rows = ahead.take_rows(first)?;
        let grid = Cells::read_grid(&rows);
        let shape = match grid.explicit_shape(1) {
            _ if rows.len() < 2 => return Ok(None),
            Err(error) => return Ok(Some(Err(error))),
            Ok(Some(shape)) if grid.is_grid() => shape,
            Ok(_) => return self.closest_shape(first, &rows),
        };
        if self.may_lack_rows(shape) && !ahead.confirms(shape, ahead.line() - self.line())? {
            return Ok(Some(in_rows(Shape::new(shape.cols(), shape.cols()))));
        }
        Ok(Some(in_rows(Ok(shape))))
    }

    /// Whether a grid of this shape could be the top of a square one: `1 2 3/4 5 0` is a valid 2x3
    /// board, but also how many 3x3 boards begin.
    fn may_lack_rows(&self, shape: Shape) -> bool {
        shape.rows() < shape.cols() && shape != self.parser().fallback
    }

    /// Takes the rows from `first` on, for as long as they bring new tiles.
    fn take_rows(&mut self, first: &'a [u8]) -> Result<Vec<&'a [u8]>, Halt> {
        let (mut rows, mut grid) = (vec![first], Cells::read(first));
        // `10 11` is two cells, or four.
        let widths = [grid.len(), Cells::read_numbers(first).len()];
        let (mut may_continue, top) = (self.may_be_row(first), self.line());
        while !grid.has_repeats() && grid.name.is_none() && rows.len() < widths[0].max(2 * MAX_SIDE)
        {
            let mut below = *self;
            let Some(text) = below.next_content_if(may_continue)? else { break };
            let text = below.reader.split_off_moves(text, |cells| widths.contains(&cells.len()));
            let row = [Cells::read(text), Cells::read_numbers(text)];
            let is_as_wide =
                |row: &Cells| widths.iter().any(|width| width.abs_diff(row.len()) <= 1);
            let longer = Cells::read_grid(&[&rows[..], &[text]].concat());
            let is_other_text = grid.is_grid() && row[0].stray.is_some() && !longer.is_grid();
            if !row.iter().any(is_as_wide) || is_other_text || Caption::of(text).is_some() {
                break;
            }
            // A row that repeats a tile is a typo in this grid, and not the next board, if it is the
            // second row or if it also has the tiles that should come next.
            let is_second =
                rows.len() == 1 && !self.is_nearly_whole_line(first) && longer.board_count() == 1;
            let is_next_tile = |&tile: &u8| (grid.len()..longer.len()).contains(&tile.into());
            let is_usual_size = grid.len() == self.parser().fallback.cells();
            let continues =
                grid.is_grid() && !is_usual_size && row[0].values().iter().any(is_next_tile);
            if longer.has_repeats() && !is_second && !continues {
                break;
            }
            rows.push(text);
            (*self, grid) = (below, longer);
            let is_double_spaced = self.line() - top >= 2 * (rows.len() as u64 - 1);
            may_continue = !(grid.is_grid() && self.ends_grid(&grid, text, is_double_spaced)?);
        }
        Ok(rows)
    }

    /// Whether a valid `grid` ends with the row `text`. Otherwise it may be the top of a taller one. An
    /// empty line ends only a square grid, since it may be a stray one.
    fn ends_grid(&self, grid: &Cells, text: &[u8], is_double_spaced: bool) -> Result<bool, Halt> {
        if self.reader.moves.is_some() || closes_nested_list(text) {
            return Ok(true);
        }
        let is_square =
            matches!(grid.explicit_shape(1), Ok(Some(shape)) if shape.rows() == shape.cols());
        Ok(is_square && !is_double_spaced && self.reader.lines.are_at_gap()?)
    }

    /// Whether the line may be the first row of a grid, as opposed to a board by itself.
    fn may_be_row(&self, text: &'a [u8]) -> bool {
        let cells = Cells::read_boards(self.fork().reader.split_off_moves(text, |_| false));
        let has_rows = matches!(cells.explicit_shape(1), Ok(Some(_)));
        let is_too_long = cells.len() > if cells.is_one_word() { 5 } else { 2 * MAX_SIDE };
        !(has_rows || is_too_long || self.is_whole_line(text))
    }

    /// Whether the line is a board or a pair by itself, apart from a typo.
    fn is_nearly_whole_line(&self, text: &'a [u8]) -> bool {
        let cells = Cells::read_boards(self.fork().reader.split_off_moves(text, |_| false));
        self.is_whole_line(text)
            || cells.is_one_word() && cells.len() > 5
            || self.line_shape(text).is_ok_and(|shape| {
                let is_tile = |&value: &u8| usize::from(value) <= shape.cells();
                cells.len().abs_diff(shape.cells()) <= 1 && cells.values().iter().all(is_tile)
            })
    }

    fn ends_paragraph(&self) -> Result<bool, Halt> {
        Ok(matches!(self.fork().reader.lines.next()?, None | Some(Line::Empty | Line::Divider)))
    }

    /// Whether what follows a grid that [may lack rows](Self::may_lack_rows) shows that it does not.
    /// Its last row was this many `lines` below its first.
    fn confirms(&self, shape: Shape, lines: u64) -> Result<bool, Halt> {
        let mut ahead = self.fork();
        let Some(text) = ahead.next_content_if(false)? else { return Ok(true) };
        let is_own_paragraph = self.ends_paragraph()? && lines + 1 == shape.rows() as u64;
        let is_number = split_number(text).is_some_and(|(_, rest)| rest.is_empty());
        if Caption::of(text).is_some() || is_own_paragraph && is_number {
            return Ok(true);
        }
        let next_is_valid = ahead.is_valid(text, shape, Form::Rows)?;
        let next = Cells::read_grid(&ahead.take_rows(text)?);
        let next_has_other_shape = next.is_grid() && next.explicit_shape(1) != Ok(Some(shape));
        Ok(!next_has_other_shape && (next_is_valid || is_own_paragraph))
    }

    /// The shape to judge an invalid grid by: the usual one if it fits, else that of its paragraph
    /// if the tiles agree with that, and else a square.
    fn closest_shape(&self, first: &'a [u8], rows: &[&[u8]]) -> Result<Option<Detected>, Halt> {
        let cols = rows.iter().map(|row| Cells::read(row).len()).min().unwrap_or(0);
        let cols = cols.max(Cells::read_numbers(first).len());
        let (mut lines, mut paragraph) = (self.reader.lines, vec![first]);
        while paragraph.len() <= MAX_SIDE
            && let Some(Line::Content(text)) =
                self.reader.lines.unless_paused(lines.next(), None)?
        {
            paragraph.push(text);
        }
        let mut tops = (2..=paragraph.len()).rev().map(|rows| &paragraph[..rows]);
        if let Some(grid) = tops.find_map(Cells::read_grid_with_extra_blanks) {
            return Ok(grid.explicit_shape(1).transpose().map(in_rows));
        }
        let grid = Cells::read_grid(&paragraph);
        let last_row = grid.values().iter().max().map(|&tile| usize::from(tile) / cols.max(1));
        let rows = match self.parser().fallback {
            usual if usual.cols() == cols && rows.len() <= usual.rows() => usual.rows(),
            _ if last_row == Some(paragraph.len() - 1) && !grid.is_grid() => paragraph.len(),
            _ => cols.max(rows.len()),
        };
        Ok(Shape::new(rows, cols).ok().map(|shape| in_rows(Ok(shape))))
    }
}

fn in_rows(shape: Result<Shape>) -> Detected {
    shape.map(|shape| (shape, Form::Rows))
}

fn closes_nested_list(text: &[u8]) -> bool {
    text.iter().rev().filter(|byte| !b", \t".contains(byte)).take(2).eq(b"]]")
}
