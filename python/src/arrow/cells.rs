//! Many boards of an Arrow array at once, as the cells that the kernel reads.

use std::hint::black_box;
use std::ops::Range;

use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, GenericListArray, OffsetSizeTrait, downcast_integer_array};
use arrow_schema::DataType;
use slidebase::batch::frame::{Item, Packer};
use slidebase::request::Given;

use super::item::item;
use crate::rows::append_cells;

/// Appends the cells of each row's board. A row that this cannot read gets invalid ones.
pub fn write_boards(array: &dyn Array, rows: Range<usize>, packer: Packer, out: &mut Vec<u8>) {
    let (array, first) = (array.slice(rows.start, rows.len()), out.len());
    match array.as_any_dictionary_opt() {
        Some(keys) if keys.values().is_empty() => packer.pack_invalid(rows.len(), out),
        Some(keys) => write_each(keys.values(), keys.normalized_keys().into_iter(), packer, out),
        None if array.data_type().is_list() => write_lists(&array, 0..rows.len(), packer, out),
        None => write_each(&array, 0..rows.len(), packer, out),
    }
    mark_nulls(&array, packer.shape.cells(), &mut out[first..]);
}

/// Like [`write_boards`], where each cell has an array of its own.
pub fn write_spread_boards(
    arrays: &[ArrayRef],
    rows: Range<usize>,
    packer: Packer,
    out: &mut Vec<u8>,
) {
    let (first, width, mut cells) = (out.len(), packer.shape.cells(), Vec::new());
    packer.pack_invalid(rows.len(), out);
    if arrays.len() != width {
        return;
    }
    for (at, array) in arrays.iter().enumerate() {
        cells.clear();
        write_integers(array, rows.clone(), &mut cells);
        out[first..].chunks_mut(width).zip(&cells).for_each(|(board, &cell)| board[at] = cell);
    }
}

/// Makes the cells of null rows invalid. Each row has `width` of them.
fn mark_nulls(array: &dyn Array, width: usize, cells: &mut [u8]) {
    if let Some(nulls) = array.logical_nulls().filter(|nulls| nulls.null_count() > 0) {
        (!nulls.inner()).set_indices().for_each(|row| cells[row * width] = Packer::NO_TILE);
    }
}

/// Each of `rows` holds a board's text, or a number whose digits are one, such as 283104765.
fn write_each(
    array: &dyn Array,
    rows: impl ExactSizeIterator<Item = usize>,
    packer: Packer,
    out: &mut Vec<u8>,
) {
    let (given, is_scattered) = (|text| Some(Given::Text(text)), array.len() > rows.len());
    // A null row has some text too, which is harmless to read.
    let boards: Vec<_> = if let Some(texts) = array.as_string_view_opt() {
        rows.map(|row| given(texts.value(row))).collect()
    } else if let Some(texts) = array.as_string_opt::<i32>() {
        rows.map(|row| given(texts.value(row))).collect()
    } else if let Some(texts) = array.as_string_opt::<i64>() {
        rows.map(|row| given(texts.value(row))).collect()
    } else {
        return rows.for_each(|row| match item(array, row) {
            Item::Number(number) => {
                packer.pack(Given::Text(itoa::Buffer::new().format(number)), out)
            }
            _ => packer.pack_invalid(1, out),
        });
    };
    if is_scattered {
        preload(&boards);
    }
    packer.pack_all(&boards, out);
}

/// Reads the first byte of each text. In this short loop the cache misses overlap, which halves the
/// time for a large dictionary.
fn preload(boards: &[Option<Given>]) {
    for board in boards {
        if let Some(Given::Text(text)) = board {
            black_box(text.bytes().next());
        }
    }
}

/// If all lists have the right length, their values are the cells already. If not, the rows are split
/// in half until each list of another length stands alone.
fn write_lists(array: &dyn Array, rows: Range<usize>, packer: Packer, out: &mut Vec<u8>) {
    let shape = packer.shape;
    let cells = regular_values(array, rows.clone(), shape.cells()).or_else(|| {
        let (lists, range) = regular_values(array, rows.clone(), shape.rows())?;
        regular_values(lists, range, shape.cols())
    });
    match cells {
        Some((values, range)) => write_integers(values, range, out),
        None if rows.len() <= 1 => packer.pack_invalid(rows.len(), out),
        None => {
            let middle = rows.start.midpoint(rows.end);
            write_lists(array, rows.start..middle, packer, out);
            write_lists(array, middle..rows.end, packer, out);
        }
    }
}

/// Appends a cell for each of `rows`. It is invalid unless the value is a small integer.
fn write_integers(array: &dyn Array, rows: Range<usize>, out: &mut Vec<u8>) {
    let (slice, first) = (array.slice(rows.start, rows.len()), out.len());
    let array = slice.as_ref();
    downcast_integer_array!(
        array => append_cells(array.values(), out),
        _ => out.resize(first + rows.len(), Packer::NO_TILE),
    );
    mark_nulls(array, 1, &mut out[first..]);
}

/// If `array` holds lists, the array with their values, and where those of `rows` lie in it.
pub fn list_values(array: &dyn Array, rows: Range<usize>) -> Option<(&ArrayRef, Range<usize>)> {
    fn of<O: OffsetSizeTrait>(
        lists: &GenericListArray<O>,
        rows: Range<usize>,
    ) -> (&ArrayRef, Range<usize>) {
        let offset = |row: usize| lists.value_offsets()[row].as_usize();
        (lists.values(), offset(rows.start)..offset(rows.end))
    }
    Some(match *array.data_type() {
        DataType::List(_) => of(array.as_list::<i32>(), rows),
        DataType::LargeList(_) => of(array.as_list::<i64>(), rows),
        DataType::FixedSizeList(_, len) => (
            array.as_fixed_size_list().values(),
            rows.start * len as usize..rows.end * len as usize,
        ),
        _ => return None,
    })
}

/// Like [`list_values`], if each of the lists has `len` values and none is null.
fn regular_values(
    array: &dyn Array,
    rows: Range<usize>,
    len: usize,
) -> Option<(&ArrayRef, Range<usize>)> {
    fn are_even<O: OffsetSizeTrait>(offsets: &[O], len: usize) -> bool {
        // Without an early exit, the loop is vectorized.
        let steps = offsets.iter().zip(&offsets[1..]);
        steps.fold(true, |are_even, (&from, &to)| are_even & (to - from == O::usize_as(len)))
    }
    let (values, range) = list_values(array, rows.clone())?;
    let ends = rows.start..=rows.end;
    let is_regular = range.len() == rows.len() * len
        && array.nulls().is_none_or(|nulls| nulls.slice(rows.start, rows.len()).null_count() == 0)
        && array
            .as_list_opt::<i32>()
            .is_none_or(|lists| are_even(&lists.value_offsets()[ends.clone()], len))
        && array
            .as_list_opt::<i64>()
            .is_none_or(|lists| are_even(&lists.value_offsets()[ends], len));
    is_regular.then_some((values, range))
}
