//! Single values of Arrow arrays.

use arrow_array::cast::AsArray;
use arrow_array::types::{Float32Type, Float64Type};
use arrow_array::{Array, ArrayRef, downcast_dictionary_array, downcast_integer_array};
use arrow_schema::DataType;
use slidebase::batch::frame::Item;

/// The type of the values in an array, beneath any lists and dictionaries.
pub fn innermost(data_type: &DataType) -> &DataType {
    match data_type {
        DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _) => {
            innermost(item.data_type())
        }
        DataType::Dictionary(_, values) => innermost(values),
        other => other,
    }
}

/// Whether it holds text or integers, alone or in lists.
pub fn may_hold_boards(data_type: &DataType) -> bool {
    let values = innermost(data_type);
    values.is_string() || values.is_integer() || values.is_null()
}

/// Like [`may_hold_boards`], but floats are allowed. pandas turns integers with nulls into those.
pub fn may_hold_answers(data_type: &DataType) -> bool {
    may_hold_boards(data_type) || matches!(data_type, DataType::Float32 | DataType::Float64)
}

/// The value in `row`. The array's type must be one that [`may_hold_answers`].
pub fn item(array: &dyn Array, row: usize) -> Item<'_> {
    if array.is_null(row) {
        return Item::Null;
    }
    let list = |values, first: usize, len: usize| {
        let values: &ArrayRef = values;
        Item::List((first..first + len).map(|at| item(values, at)).collect())
    };
    downcast_integer_array!(
        array => Item::Number(array.value(row).into()),
        DataType::Utf8 => Item::Text(array.as_string::<i32>().value(row).into()),
        DataType::LargeUtf8 => Item::Text(array.as_string::<i64>().value(row).into()),
        DataType::Utf8View => Item::Text(array.as_string_view().value(row).into()),
        DataType::Float32 => float(array.as_primitive::<Float32Type>().value(row).into()),
        DataType::Float64 => float(array.as_primitive::<Float64Type>().value(row)),
        DataType::Dictionary(..) => downcast_dictionary_array!(
            array => array.key(row).map_or(Item::Null, |key| item(array.values(), key)),
            _ => unreachable!("it is a dictionary"),
        ),
        _ => match super::cells::list_values(array, row..row + 1) {
            Some((values, range)) => list(values, range.start, range.len()),
            None => Item::Null,
        },
    )
}

fn float(value: f64) -> Item<'static> {
    match value as i64 {
        _ if value.is_nan() => Item::Null,
        whole if whole as f64 == value => Item::Number(whole.into()),
        _ => Item::Text(value.to_string().into()),
    }
}
