//! Columns of answers, laid out as Arrow has them, so that they need no copying.

use crate::answer::ValueRef;
use crate::options::Field;

/// One field of the answers to some rows.
pub struct AnswerColumn {
    /// A value for each row. That of a null row is empty or zero.
    pub values: Values,
    /// Whether each row has a value.
    pub is_valid: Vec<bool>,
}

/// The values of a column.
pub enum Values {
    /// Whole numbers.
    Numbers(Vec<i64>),
    /// Text.
    Texts(Texts),
    /// Lists of texts. Row `i` has the texts `offsets[i]..offsets[i + 1]`.
    Lists {
        /// One more than there are rows.
        offsets: Vec<i64>,
        /// The texts of all lists.
        texts: Texts,
    },
}

/// Text number `i` is `bytes[offsets[i]..offsets[i + 1]]`.
pub struct Texts {
    /// One more than there are texts.
    pub offsets: Vec<i64>,
    /// UTF-8.
    pub bytes: Vec<u8>,
}

impl Texts {
    fn new() -> Self {
        Self { offsets: vec![0], bytes: Vec::new() }
    }

    #[inline]
    fn push(&mut self, write: impl FnOnce(&mut Vec<u8>)) {
        write(&mut self.bytes);
        self.offsets.push(self.bytes.len() as i64);
    }
}

impl AnswerColumn {
    pub(super) fn for_field(field: Field) -> Self {
        let values = match field {
            Field::Solution => Values::Texts(Texts::new()),
            Field::BestMoves => Values::Lists { offsets: vec![0], texts: Texts::new() },
            _ => Values::Numbers(Vec::new()),
        };
        Self { values, is_valid: Vec::new() }
    }

    pub(super) fn for_errors() -> Self {
        Self { values: Values::Texts(Texts::new()), is_valid: Vec::new() }
    }

    pub(super) fn reserve(&mut self, rows: usize) {
        self.is_valid.reserve(rows);
        match &mut self.values {
            Values::Numbers(items)
            | Values::Texts(Texts { offsets: items, .. })
            | Values::Lists { offsets: items, .. } => items.reserve_exact(rows),
        }
    }

    /// Adds a row. It is null if `value` is not known, or does not fit the column's type.
    #[inline]
    pub(super) fn push(&mut self, value: &ValueRef) {
        match (&mut self.values, value) {
            (Values::Numbers(numbers), &ValueRef::Number(number)) => match number.try_into() {
                Ok(number) => numbers.push(number),
                Err(_) => return self.push_nulls(1),
            },
            (Values::Texts(texts), ValueRef::Solution(moves)) => texts.push(|out| moves.write(out)),
            (Values::Texts(texts), ValueRef::Text(text)) => texts.push(|out| out.extend(&**text)),
            (Values::Lists { offsets, texts }, ValueRef::Choices(choices)) => {
                choices.each_choice().for_each(|choice| texts.push(|out| choice.write(out)));
                offsets.push(texts.offsets.len() as i64 - 1);
            }
            _ => return self.push_nulls(1),
        }
        self.is_valid.push(true);
    }

    pub(super) fn push_nulls(&mut self, count: usize) {
        self.is_valid.resize(self.is_valid.len() + count, false);
        match &mut self.values {
            Values::Numbers(numbers) => numbers.resize(numbers.len() + count, 0),
            Values::Texts(Texts { offsets, .. }) | Values::Lists { offsets, .. } => {
                offsets.resize(offsets.len() + count, offsets[offsets.len() - 1]);
            }
        }
    }

    /// Adds a row for each of a table's `entries`, where the answer is only a distance. Each number is
    /// then that distance, and the only text is `error`.
    pub(super) fn push_distances(&mut self, entries: &[u8]) {
        let Values::Numbers(numbers) = &mut self.values else {
            return self.push_nulls(entries.len());
        };
        numbers.extend(entries.iter().map(|&entry| i64::from(entry as i8)));
        self.is_valid.resize(numbers.len(), true);
    }
}
