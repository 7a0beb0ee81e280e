//! The columns of CSV and TSV output, which its first record fixes.

use std::collections::{BTreeMap, VecDeque};

use crate::answer::ValueRef;
use crate::error::{Error, Result, quote};
use crate::records::Header;
use crate::records::csv::unquote;

pub(super) struct Columns {
    names: Vec<Vec<u8>>,
    pub delimiter: u8,
}

/// The values of a row, sorted into the columns.
pub(super) struct Arranged<T> {
    /// `None` for a column that the row lacks.
    pub values: Vec<Option<T>>,
    /// The name of a field that has no column.
    surplus: Option<Vec<u8>>,
}

impl Columns {
    pub fn new(names: &[ValueRef], delimiter: u8) -> Self {
        let names = names.iter().map(|name| name.text().trim_ascii().to_vec()).collect();
        Self { names, delimiter }
    }

    /// Sorts the named values of `row` into these columns.
    pub fn arrange<T>(&self, row: Vec<(ValueRef, T)>) -> Arranged<T> {
        if self.are(row.iter().map(|(name, _)| name.clone())) {
            return Arranged {
                values: row.into_iter().map(|(_, value)| Some(value)).collect(),
                surplus: None,
            };
        }
        let mut by_name = BTreeMap::<_, VecDeque<_>>::new();
        for (name, value) in row {
            by_name.entry(name.text().trim_ascii().to_vec()).or_default().push_back(value);
        }
        let values = self.names.iter().map(|column| by_name.get_mut(column)?.pop_front()).collect();
        let surplus = by_name.into_iter().find(|(_, left)| !left.is_empty()).map(|(name, _)| name);
        Arranged { values, surplus }
    }

    /// Like [`arrange`](Self::arrange), but a missing or an extra field is an error.
    pub fn arrange_all<T>(&self, row: Vec<(ValueRef, T)>) -> Result<Vec<T>> {
        let Arranged { values, surplus } = self.arrange(row);
        let require =
            |(value, name): (Option<T>, &Vec<u8>)| value.ok_or_else(|| other_fields("lacks", name));
        let values = values.into_iter().zip(&self.names).map(require).collect::<Result<_>>()?;
        surplus.map_or(Ok(values), |name| Err(other_fields("adds", &name)))
    }

    pub fn are<'a>(&self, mut names: impl Iterator<Item = ValueRef<'a>>) -> bool {
        self.names.iter().all(|column| names.next().is_some_and(|name| is_named(&name, column)))
            && names.next().is_none()
    }

    /// Writes a line. Fields that were read under `header` keep their quoting where they can.
    pub fn write_line(&self, values: &[ValueRef], header: Option<&Header>, out: &mut Vec<u8>) {
        let is_same_dialect = header.is_some_and(|header| header.delimiter == self.delimiter);
        for (at, value) in values.iter().enumerate() {
            if at > 0 {
                out.push(self.delimiter);
            }
            match value {
                ValueRef::Csv(field)
                    if is_same_dialect && is_well_formed(field, self.delimiter) =>
                {
                    out.extend_from_slice(field)
                }
                _ => value.write_csv(self.delimiter, out),
            }
        }
        out.push(b'\n');
    }
}

pub(super) fn is_named(own: &ValueRef, name: impl AsRef<[u8]>) -> bool {
    own.text().trim_ascii() == name.as_ref().trim_ascii()
}

/// Whether `field` would read back as one field. In an invalid row it may not.
pub(super) fn is_well_formed(field: &[u8], delimiter: u8) -> bool {
    let is_unbroken = memchr::memchr3(delimiter, b'\n', b'\r', field).is_none();
    if !field.trim_ascii_start().starts_with(b"\"") {
        return is_unbroken;
    }
    let closes_quotes = memchr::memchr_iter(b'"', field).count().is_multiple_of(2);
    unquote(field).len() < field.len() || delimiter == b'\t' && is_unbroken && closes_quotes
}

fn other_fields(how: &str, name: &[u8]) -> Error {
    Error::input(format!(
        "this record {how} the field {}, but the first one fixed the columns",
        quote(name)
    ))
    .hint("use {format=jsonl}")
}
