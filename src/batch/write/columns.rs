//! The columns of CSV and TSV output, which its first record fixes.

use std::collections::{BTreeMap, VecDeque};

use super::value::Value;
use crate::error::{Error, Result, quote};

/// Names and values.
pub(in crate::batch) type Row<'a> = Vec<(Value<'a>, Value<'a>)>;

pub(in crate::batch) struct Columns {
    pub names: Vec<Vec<u8>>,
    pub delimiter: u8,
}

impl Columns {
    /// The values of `row` in the order of these columns.
    pub fn arrange<'a>(&self, row: Row<'a>, exact: bool) -> Result<Vec<Value<'a>>> {
        if self.are(row.iter().map(|(name, _)| name.clone())) {
            return Ok(row.into_iter().map(|(_, value)| value).collect());
        }
        let mut by_name = BTreeMap::<_, VecDeque<_>>::new();
        for (name, value) in row {
            by_name.entry(name.text().trim_ascii().to_vec()).or_default().push_back(value);
        }
        let take = |column: &Vec<u8>| match by_name.get_mut(column).and_then(VecDeque::pop_front) {
            None if exact => Err(other_fields("lacks", column)),
            value => Ok(value.unwrap_or(Value::Empty)),
        };
        let values = self.names.iter().map(take).collect::<Result<_>>()?;
        match by_name.iter().find(|(_, left)| exact && !left.is_empty()) {
            Some((name, _)) => Err(other_fields("adds", name)),
            None => Ok(values),
        }
    }

    pub fn are<'a>(&self, names: impl Iterator<Item = Value<'a>> + Clone) -> bool {
        names.clone().count() == self.names.len()
            && names.zip(&self.names).all(|(name, column)| is_named(&name, column))
    }
}

pub(in crate::batch) fn is_named(own: &Value, name: impl AsRef<[u8]>) -> bool {
    own.text().trim_ascii() == name.as_ref().trim_ascii()
}

pub(in crate::batch) fn write_line(values: &[Value], delimiter: u8, out: &mut Vec<u8>) {
    for (at, value) in values.iter().enumerate() {
        out.extend((at > 0).then_some(delimiter));
        value.write_field(delimiter, out);
    }
    out.push(b'\n');
}

fn other_fields(how: &str, name: &[u8]) -> Error {
    Error::input(format!(
        "this record {how} the field {}, but the first one fixed the columns",
        quote(name)
    ))
    .cure("use {format=jsonl}")
}
