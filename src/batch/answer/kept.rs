//! A copy of a record, for a search that outlasts the block that the record was read from.

use crate::batch::read::{Field, Header, Record};
use crate::batch::write::value::Value;
use crate::error::Result;
use crate::puzzle::Board;

pub(super) struct Kept {
    /// The name of its input.
    pub name: String,
    pub header: Option<Header>,
    line: u64,
    pair: Result<(Board, Board)>,
    moves: Option<Value<'static>>,
    raw: Vec<u8>,
    /// Keys and values.
    fields: Vec<(Vec<u8>, Vec<u8>)>,
}

impl Kept {
    /// `fields` are those of the record's chunk.
    pub fn new(name: &str, header: Option<&Header>, record: &Record, fields: &[Field]) -> Self {
        let own = fields[record.fields.clone()].iter();
        Self {
            name: name.into(),
            header: header.cloned(),
            line: record.line,
            pair: record.pair.clone(),
            moves: record.moves.as_ref().map(|moves| Value::Text(moves.text().to_vec().into())),
            raw: record.raw.to_vec(),
            fields: own.map(|field| (field.key.to_vec(), field.value.to_vec())).collect(),
        }
    }

    /// The record, and the fields of a chunk that holds just it.
    pub fn record(&self) -> (Record<'_>, Vec<Field<'_>>) {
        let record = Record {
            moves: self.moves.clone(),
            raw: &self.raw,
            fields: 0..self.fields.len(),
            ..Record::new(self.line, self.pair.clone())
        };
        (record, self.fields.iter().map(|(key, value)| Field { key, value }).collect())
    }
}
