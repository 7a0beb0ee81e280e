//! Detecting the layout, by trying to read the lines below in each way that they might be meant.
//!
//! A test that needs lines that have not arrived returns [`Halt::NeedMore`], and is run again when
//! they have.

mod count;
mod shape;
mod size;

pub(super) use count::{FirstLine, lone_number};

use super::layout::Form;
use super::read::BoardReader;
use crate::error::Result;
use crate::notation::Parser;
use crate::puzzle::Shape;
use crate::records::Halt;

/// A copy of the reader, just after the line in question. The real reader does not move.
#[derive(Clone, Copy)]
pub(super) struct Lookahead<'a, 's> {
    reader: BoardReader<'a, 's>,
}

/// What some lines say about the boards. It is an error if they give no shape that is allowed.
pub(super) type Detected = Result<(Shape, Form)>;

impl<'a, 's> Lookahead<'a, 's> {
    pub fn new(reader: &BoardReader<'a, 's>) -> Self {
        Self { reader: reader.trial() }
    }

    /// Whether a valid board or pair begins with `text`, the line that was taken last.
    pub fn is_valid(&self, text: &'a [u8], shape: Shape, form: Form) -> Result<bool, Halt> {
        self.fork().take_item(text, shape, form)
    }

    /// Like [`is_valid`](Self::is_valid), but moves past that item.
    fn take_item(&mut self, text: &'a [u8], shape: Shape, form: Form) -> Result<bool, Halt> {
        self.reader.moves = None;
        match self.reader.item(text, shape, form, true) {
            Ok(item) => Ok(item.is_valid()),
            Err(Halt::Fatal(_)) => Ok(false),
            Err(Halt::NeedMore) => Err(Halt::NeedMore),
        }
    }

    fn fork(&self) -> Self {
        Self::new(&self.reader)
    }

    /// The number of the line that was taken last.
    fn line(&self) -> u64 {
        self.reader.lines.number()
    }

    fn next_content(&mut self) -> Result<Option<&'a [u8]>, Halt> {
        self.reader.lines.next_content()
    }

    /// Takes the next line with content. Unless that line `is_needed`, a pause ends the search for it.
    fn next_content_if(&mut self, is_needed: bool) -> Result<Option<&'a [u8]>, Halt> {
        let next = self.next_content();
        if is_needed { next } else { self.reader.lines.unless_paused(next, None) }
    }

    /// The parser, with the shape that is known so far.
    fn parser(&self) -> Parser {
        self.reader.parser(self.reader.layout.shape)
    }
}
