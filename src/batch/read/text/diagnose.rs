//! What to make of a line that is no board.

use super::{Item, Reading};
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
        &self,
        text: &[u8],
        cells: &Cells,
        shape: Shape,
        error: Error,
    ) -> Result<Item, Halt> {
        if !self.state.begun
            && let Some((kind, flag)) = other_format(text)
        {
            let cause = format!(
                "{} looks like {kind}, but is read as text: give --input-format {flag}",
                quote(text)
            );
            return Err(Halt::Fatal(Error::input(cause).at_line(self.line())));
        }
        let (len, size, cols) =
            (cells.len().saturating_sub(cells.strays()), shape.cells(), shape.cols());
        let strays = cells.strays();
        let junk =
            |hint: &str| Item::Junk(error.clone().reword(|cause| format!("{cause}; {hint}")));
        let may_be_moves =
            self.settings.reads_moves && len >= size && strays > 0 && self.moves.is_none();
        if strays > SLIPS || strays >= len || cells.name.is_some() || may_be_moves {
            return Ok(if may_be_moves {
                junk("moves must follow the line's last tab")
            } else {
                Item::Junk(error)
            });
        }
        let is_spaced = strays == 0 && len != size && !cells.is_one_word();
        Ok(match len + strays {
            _ if is_spaced && len == 2 * cols => {
                junk("if these are two grids side by side, put one below the other")
            }
            _ if is_spaced && len < cols => {
                junk(&format!("if this is a row of a grid, a cell is missing: a row has {cols}"))
            }
            4 | 5 if is_spaced => junk(&format!(
                "a wider grid needs --shape, and a {len}x{len} board is over the limit of 12 cells"
            )),
            // More than half, so that the two parts of a broken line never count as two boards.
            about if size / 2 < about && about <= size + SLIPS.min(size / 4) => {
                Item::Board(Err(error))
            }
            about if about.abs_diff(2 * size) <= SLIPS => Item::Pair(Err(error)),
            _ => Item::Junk(error),
        })
    }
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
