//! What to make of a line that is no board.

use super::{Item, Reading};
use crate::batch::read::Halt;
use crate::error::{Error, quote};
use crate::notation::Cells;
use crate::puzzle::Shape;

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
        let (len, size, cols) = (cells.len(), shape.cells(), shape.cols());
        let strays = cells.stray.as_ref().map_or(0, |&(_, count)| count);
        let is_clean = strays == 0 && cells.name.is_none();
        let add = |hint: &str| Item::Junk(error.clone().reword(|cause| format!("{cause}; {hint}")));
        Ok(match len + strays {
            _ if is_clean && len == 2 * cols && len != size && !cells.is_one_word() => {
                add("if these are two grids side by side, put one below the other")
            }
            4 | 5
                if is_clean
                    && cols < len
                    && len != size
                    && cells.values().iter().any(|&tile| usize::from(tile) >= size) =>
            {
                add(&format!("a {len}x{len} board is over the limit of 12 cells"))
            }
            // More than half, so that the two parts of a broken line never count as two boards.
            about if about <= size / 2 || strays >= len => match len {
                _ if !is_clean || len == 0 => Item::Junk(error),
                _ if len < cols => {
                    add(&format!("if this is a row of a grid, a cell is missing: a row has {cols}"))
                }
                4 => add(&format!(
                    "a row of a grid has {cols}, and a 4x4 board is over the limit of 12 cells"
                )),
                _ => add(&format!("a row of a grid has {cols}")),
            },
            about if about <= size + size / 2 && cells.name.is_none() => Item::Board(Err(error)),
            about if about <= 2 * size + size / 2 => Item::Pair(Err(error)),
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
    let has_start =
        fields().any(|field| crate::batch::value::unquote(field).eq_ignore_ascii_case(b"start"));
    let is_header = has_start || fields().count() > 1 && fields().all(is_name);
    is_header.then_some(if text.contains(&b'\t') {
        ("a TSV header", "tsv")
    } else {
        ("a CSV header", "csv")
    })
}
