//! What to make of a line that is no board.

use super::{Doubt, Item, Reading};
use crate::batch::read::Halt;
use crate::error::{Error, quote};
use crate::notation::Cells;
use crate::puzzle::Shape;

/// A line with more characters amiss than these may have been meant as anything.
const SLIPS: usize = 2;

impl Reading<'_, '_> {
    /// Says what a bad line was likely meant to be, so that those after it can keep their places.
    #[cold]
    pub(super) fn bad_line(
        &mut self,
        text: &[u8],
        cells: &Cells,
        shape: Shape,
        error: Error,
    ) -> Result<Item, Halt> {
        if !self.state.begun
            && self.state.layout.shape.is_none()
            && let Some((kind, format)) = other_format(text)
        {
            let cause = format!("{} looks like {kind}, but is read as text", quote(text));
            let error = Error::input(cause).hint(format!("give {{input-format={format}}}"));
            return Err(Halt::Fatal(error.at_line(self.line())));
        }
        self.doubt(Doubt::Grids);
        let (len, strays, size, cols) = (cells.len(), cells.strays(), shape.cells(), shape.cols());
        let junk = |hint: &str| Item::Junk(error.clone().hint(format!("; {hint}")));
        if self.settings.reads_moves && self.moves.is_none() && strays > 0 && len - strays >= size {
            return Ok(junk("moves must follow the line's last tab"));
        }
        if is_prose(text) && !cells.are_boards() {
            return Ok(junk("if this line is a remark, begin it with `#`"));
        }
        if strays > SLIPS || 2 * strays >= len && len < size || cells.name.is_some() {
            return Ok(Item::Junk(error));
        }
        let is_spaced =
            strays == 0 && len != size && !cells.is_one_word() && cells.other_shape().is_none();
        Ok(match len {
            _ if is_spaced && len == 2 * cols => {
                junk("if these are two grids side by side, put one below the other")
            }
            _ if is_spaced && len < cols => {
                junk(&format!("if this is a row of a grid, a cell is missing: a row has {cols}"))
            }
            _ if is_spaced && len <= cols + SLIPS => {
                junk(&format!("if this is a row of a grid, it is too long: a row has {cols}"))
            }
            // More than half, so that the two parts of a broken line never count as two boards.
            _ if size / 2 < len && len <= size + SLIPS.min(size / 4) => Item::Board(Err(error)),
            _ if len.abs_diff(2 * size) <= SLIPS.min(size / 4) => Item::Pair(Err(error)),
            _ => Item::Junk(error),
        })
    }
}

/// Whether the line begins with a word, and has few digits.
fn is_prose(text: &[u8]) -> bool {
    let letters = text.trim_ascii().iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    letters > 2 && text.iter().filter(|byte| byte.is_ascii_digit()).count() < 3
}

/// The format that a first line belongs to, and its name as a flag.
fn other_format(text: &[u8]) -> Option<(&'static str, &'static str)> {
    let text = text.trim_ascii();
    let object = text.strip_prefix(b"[").unwrap_or(text).trim_ascii_start();
    if object == b"{" || object.starts_with(b"{") && object.contains(&b':') {
        return Some(("JSON", "json"));
    }
    let fields = || text.split(|byte| b",;\t".contains(byte)).map(|field| field.trim_ascii());
    let is_name = |field: &[u8]| {
        field
            .iter()
            .find(|&&byte| byte != b'"')
            .is_some_and(|byte| !b"xX".contains(byte) && byte.is_ascii_alphabetic())
    };
    let has_start = fields()
        .any(|field| crate::batch::write::value::unquote(field).eq_ignore_ascii_case(b"start"));
    let is_header = has_start || fields().count() > 1 && fields().all(is_name);
    is_header.then_some(if text.contains(&b'\t') {
        ("a TSV header", "tsv")
    } else {
        ("a CSV header", "csv")
    })
}
