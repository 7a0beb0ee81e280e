//! The fields of a record as they were written, and the limits on a record.

use std::ops::Range;

use crate::error::Error;

/// The most bytes in a line or a record.
pub(super) const MAX_RECORD_LEN: usize = 16 << 20;
/// The most fields in a record: four times what a spreadsheet allows.
pub(super) const MAX_FIELDS: usize = 1 << 16;

pub(super) fn too_long() -> Error {
    Error::input("this line or record is over the limit of 16 MiB")
}

/// Where a field lies in its record. Only the fields of a JSON object have a key.
#[derive(Clone, Debug)]
pub(crate) struct FieldSpan {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

/// The fields of one record, as they were written.
#[derive(Clone, Copy)]
pub(crate) struct RawFields<'a, 's> {
    pub raw: &'a [u8],
    pub spans: &'s [FieldSpan],
}

impl<'a> RawFields<'a, '_> {
    #[inline]
    pub fn len(self) -> usize {
        self.spans.len()
    }

    #[inline]
    pub fn key(self, at: usize) -> &'a [u8] {
        &self.raw[self.spans[at].key.clone()]
    }

    #[inline]
    pub fn value(self, at: usize) -> &'a [u8] {
        &self.raw[self.spans[at].value.clone()]
    }

    #[inline]
    pub fn values(self) -> impl Iterator<Item = &'a [u8]> {
        (0..self.len()).map(move |at| self.value(at))
    }
}
