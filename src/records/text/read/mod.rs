//! Reading one board, or a line with two, when the shape and the form are known.

mod grid;

use super::Item;
use super::diagnose::{extra_columns, wrong_format};
use super::layout::{Form, TextLayout};
use super::lines::Lines;
use super::recover::Recovery;
use crate::error::Result;
use crate::notation::{Cells, Half, Line, Parser, read_cell};
use crate::puzzle::{MAX_CELLS, Shape};
use crate::records::{Halt, Settings};

/// The state while one question is read. It is cheap to copy, and a copy can look ahead.
#[derive(Clone, Copy)]
pub(super) struct BoardReader<'a, 's> {
    pub lines: Lines<'a>,
    pub settings: &'s Settings<'s>,
    pub layout: TextLayout,
    pub recovery: Recovery,
    /// Whether any line before this question had content.
    pub has_begun: bool,
    /// The moves at the end of the last line, if it had any.
    pub moves: Option<&'a [u8]>,
    /// Whether a board of this question has other numbers than the usual ones, and may have too many
    /// lines or too few if those turn out to be a mistake.
    pub may_be_out_of_step: bool,
    /// Whether a board may have `?` or repeated tiles.
    pub is_loose: bool,
    /// Whether the goal of this question was clearly meant as a partial one.
    pub has_partial_goal: bool,
}

impl<'a> BoardReader<'a, '_> {
    /// A copy to look ahead with. It judges the lines below as if none above were invalid.
    pub fn trial(&self) -> Self {
        let mut trial = Self { moves: None, ..*self };
        trial.recovery.restart();
        trial
    }

    /// The parser for boards of the shape `detected`, or of any if there is none.
    #[inline]
    pub fn parser(&self, detected: Option<Shape>) -> Parser {
        Parser { expects_repeats: self.is_loose, ..self.settings.parser(detected) }
    }

    /// The cells as one board.
    #[inline]
    fn parse(&self, cells: &Cells, shape: Shape) -> Result<Half> {
        if self.is_loose {
            cells.parse_half(shape)
        } else {
            cells.parse_board(shape).map(Half::Board)
        }
    }

    /// The shape that the caller gave, or else the one that has been detected.
    #[inline]
    pub fn known_shape(&self) -> Option<Shape> {
        self.settings.parser.shape.or(self.layout.shape)
    }

    /// The shape that the `cells` of a line state, if each board of this input may have its own.
    #[inline]
    pub fn stated_shape(&self, cells: &Cells) -> Option<Shape> {
        let shape = cells.explicit_shape(self.parser(None).board_count(cells)).ok().flatten();
        shape.filter(|_| self.layout.states_shapes)
    }

    /// Notes the layout of a valid board. `first_line` gives the cells of its first line.
    #[inline]
    pub fn settle(&mut self, shape: Shape, form: Form, first_line: impl FnOnce() -> Cells) {
        if self.known_shape().is_none() {
            let cells = first_line();
            self.layout.states_shapes =
                cells.explicit_shape(self.parser(None).board_count(&cells)) == Ok(Some(shape));
        }
        self.layout.has_mixed_shapes |=
            self.layout.states_shapes && self.layout.shape.is_some_and(|before| before != shape);
        (self.layout.shape, self.layout.form) = (Some(shape), form);
    }

    /// Whether this is the first question, or no valid board has come yet.
    pub fn is_at_head(&self) -> bool {
        !self.has_begun || self.layout.shape.is_none()
    }

    /// Reads the item that begins with `text`, the line that was taken last. If the item
    /// `ends_question`, it may be a goal's name, and moves may follow it.
    pub fn item(
        &mut self,
        text: &'a [u8],
        shape: Shape,
        form: Form,
        ends_question: bool,
    ) -> Result<Item, Halt> {
        match form {
            Form::CellPerLine if read_cell(text).is_ok() => return self.cell_per_line(text, shape),
            Form::Wrapped if may_wrap(text) => return self.wrapped(text, shape),
            _ => {}
        }
        let is_board = |cells: &Cells| cells.len() == shape.cells() || cells.name.is_some();
        let text = self.split_off_moves(text, |cells| {
            cells.is_pair(shape) || ends_question && is_board(cells)
        });
        let cells = Cells::read_in(text, shape);
        // The shape of earlier boards does not say in which order a size is written.
        if let Err(error) = self.settings.parser.check_size(&cells) {
            return Err(Halt::lost(error.at_line(self.lines.number()), self.settings));
        }
        let lacks_moves = self.settings.reads_moves() && self.moves.is_none();
        let may_have_columns = !lacks_moves && !cells.have_wildcards_after(shape.cells());
        let true_cause =
            |error| extra_columns(text, shape).filter(|_| may_have_columns).unwrap_or(error);
        if cells.is_pair(shape) {
            let pair = cells.pair(shape);
            if pair.is_ok()
                || cells.flaw().is_none()
                || cells.are_boards()
                || cells.begin_with_repeats(shape)
            {
                return Ok(Item::Pair(pair.map_err(true_cause)));
            }
        }
        if self.moves.is_none()
            && let Some(item) = self.grid(text, &cells, shape, ends_question)?
        {
            return Ok(item);
        }
        let may_be_name = ends_question && !self.settings.has_goal();
        let is_name = may_be_name && cells.len() == 0;
        let error = match if is_name { cells.parse_goal(shape) } else { self.parse(&cells, shape) }
        {
            Ok(board) => return Ok(Item::Board(Ok(board))),
            Err(error) => error,
        };
        if !self.has_begun
            && self.layout.shape.is_none()
            && let Some(error) = wrong_format(text)
        {
            return Err(Halt::Fatal(error.at_line(self.lines.number())));
        }
        Ok(self.recovery.classify(text, &cells, shape, lacks_moves, true_cause(error)))
    }

    /// The item in the line `text`, if that line is a valid one by itself.
    #[inline]
    pub fn whole_line(
        &mut self,
        text: &'a [u8],
        shape: Shape,
        ends_question: bool,
    ) -> Option<Item> {
        let mut alone = *self;
        (alone.lines.cursor.rest, alone.lines.cursor.ended) = (b"", true);
        let item =
            alone.item(text, shape, Form::Rows, ends_question).ok().filter(Item::is_valid)?;
        self.moves = alone.moves;
        Some(item)
    }

    /// Returns a line without its moves, and keeps those in `self.moves`. The text after the last
    /// tab is moves if it cannot be cells, or if the cells before it satisfy `is_complete`.
    #[inline]
    pub fn split_off_moves(
        &mut self,
        text: &'a [u8],
        is_complete: impl Fn(&Cells) -> bool,
    ) -> &'a [u8] {
        if self.settings.reads_moves()
            && let Some(tab) = memchr::memrchr(b'\t', text)
            && (is_complete(&Cells::read_boards(&text[..tab]))
                || Cells::read(&text[tab..]).flaw().is_some())
        {
            self.moves = Some(&text[tab + 1..]);
            return &text[..tab];
        }
        text
    }

    fn cell_per_line(&mut self, first: &'a [u8], shape: Shape) -> Result<Item, Halt> {
        let line = self.lines.number();
        self.recovery.allow_multiline_board(line, self.settings)?;
        let mut texts = vec![first];
        while texts.len() < shape.cells() {
            let mut below = *self;
            let is_last = texts.len() + 1 == shape.cells();
            match below.lines.next()? {
                Some(Line::Comment) => {}
                Some(Line::Content(text)) => {
                    let text = below.split_off_moves(text, |_| is_last);
                    if read_cell(text).is_err() {
                        break;
                    }
                    texts.push(text);
                }
                _ => break,
            }
            *self = below;
        }
        let cells = Cells::read_each(&texts).expect("each text is a cell");
        Ok(self.board_or_junk(&cells, shape, line))
    }

    fn wrapped(&mut self, first: &'a [u8], shape: Shape) -> Result<Item, Halt> {
        let line = self.lines.number();
        self.recovery.allow_multiline_board(line, self.settings)?;
        let cells = self.list(first, |_, cells| cells.len() >= shape.cells())?;
        Ok(if cells.is_pair(shape) {
            Item::Pair(cells.pair(shape))
        } else {
            self.board_or_junk(&cells, shape, line)
        })
    }

    /// For forms without a fixed number of lines, where an invalid board cannot be counted as one.
    fn board_or_junk(&mut self, cells: &Cells, shape: Shape, line: u64) -> Item {
        match self.parse(cells, shape) {
            Ok(board) => {
                self.may_be_out_of_step |= board.has_other_numbers();
                Item::Board(Ok(board))
            }
            Err(error) => Item::Junk(error.at_line(line)),
        }
    }

    /// Takes the lines of a list in brackets. It ends at a closing bracket where the text and the
    /// cells so far satisfy `is_complete`.
    pub fn list(
        &mut self,
        first: &'a [u8],
        is_complete: impl Fn(&[u8], &Cells) -> bool,
    ) -> Result<Cells, Halt> {
        let (mut list, mut text) = (Vec::new(), first);
        for _ in 0..2 * MAX_CELLS {
            let part =
                self.split_off_moves(text, |_| text.contains(&b']') && !text.starts_with(b"\t"));
            list.extend([part, b" "].concat());
            let cells = Cells::read_boards(&list);
            let closes = part.iter().rfind(|byte| !b", \t".contains(byte)) == Some(&b']');
            if closes && is_complete(&list, &cells) || cells.has_repeats() && !self.is_loose {
                break;
            }
            let mut below = self.lines.cursor;
            text = match below.next_line()?.map(|line| (line, Line::of(line))) {
                Some((_, Line::Content(text))) | Some((text, Line::Ruled)) => text,
                _ => break,
            };
            self.lines.cursor = below;
        }
        Ok(Cells::read_boards(&list))
    }
}

/// Whether a list may continue on the next line.
pub(super) fn may_wrap(text: &[u8]) -> bool {
    let count = |bracket| memchr::memchr_iter(bracket, text).count();
    count(b'[') > count(b']') || text.trim_ascii_end().ends_with(b",")
}
