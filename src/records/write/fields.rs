//! Where each field of an output row gets its value. Names are matched once for all the records
//! that have the same ones, so that writing a row only follows a list.

use super::RowWriter;
use super::columns::{is_named, is_well_formed};
use crate::answer::ValueRef;
use crate::error::{Error, Result, quote};
use crate::options::Format;
use crate::records::{Header, RawFields};
use crate::sys::window::{self, TextWindow};

/// The fields of an output row, in order.
pub(super) struct FieldMap {
    fields: Vec<OutputField>,
    /// `None` for JSON.
    delimiter: Option<u8>,
    /// Whether the record's own fields keep their quoting, because the delimiter stays the same.
    keeps_quoting: bool,
    /// The record's own fields that have the name of an answer's field, and its own `error`.
    own_answers: Vec<usize>,
    own_error: Option<usize>,
}

struct OutputField {
    /// What is written before the value: a delimiter, or a key such as `,"goal":`.
    lead: ShortText,
    source: Source,
}

/// Text that is written many times. It is padded, since a copy of fixed length is the fastest.
struct ShortText {
    padded: Vec<u8>,
    len: usize,
}

impl From<Vec<u8>> for ShortText {
    fn from(mut padded: Vec<u8>) -> Self {
        let len = padded.len();
        padded.resize(len.max(TextWindow::LEN), 0);
        Self { padded, len }
    }
}

impl ShortText {
    #[inline(always)]
    fn write(&self, out: &mut Vec<u8>) {
        match self.padded.as_array() {
            Some(text) => window::append(text, self.len, out),
            None => out.extend_from_slice(&self.padded),
        }
    }
}

/// An index among the record's own fields, or among those that are added.
#[derive(Clone, Copy)]
enum Source {
    Own(usize),
    Added(usize),
    /// The record has this field of the answer already. It must agree, or be empty.
    Both {
        own: usize,
        added: usize,
    },
}

impl FieldMap {
    /// The map for records with these `own_names`. If they fix the output's columns, this
    /// writes the header.
    pub fn new(
        writer: &RowWriter,
        header: Option<&Header>,
        own_names: &[ValueRef],
        out: &mut Vec<u8>,
    ) -> Result<Self> {
        let position = |name: &str| own_names.iter().position(|own| is_named(own, name));
        let own_answers = (0..own_names.len()).filter(|&at| writer.is_answer(&own_names[at]));
        let (own_answers, own_error) = (own_answers.collect(), position(writer.error_name()));

        let mut row: Vec<_> = own_names.iter().cloned().zip((0..).map(Source::Own)).collect();
        for (added, name) in writer.added_names().enumerate() {
            match position(name) {
                Some(own) => row[own].1 = Source::Both { own, added },
                None => row.push((name.into(), Source::Added(added))),
            }
        }
        let fields = if writer.format == Format::Json {
            let field = |(at, (name, source))| {
                Ok(OutputField { lead: json_key(at, &name)?.into(), source })
            };
            row.into_iter().enumerate().map(field).collect::<Result<_>>()?
        } else {
            let columns =
                writer.columns_or_start(row.iter().map(|(name, _)| name.clone()), header, out);
            let lead = |at| if at == 0 { Vec::new() } else { vec![columns.delimiter] };
            let sources = columns.arrange_all(row)?.into_iter().enumerate();
            sources.map(|(at, source)| OutputField { lead: lead(at).into(), source }).collect()
        };
        let delimiter = writer.delimiter();
        let keeps_quoting = header.is_some_and(|header| Some(header.delimiter) == delimiter);
        Ok(Self { fields, delimiter, keeps_quoting, own_answers, own_error })
    }

    /// Whether a CSV row can go back as it is, because it has every answer already.
    #[inline(always)]
    pub fn keeps_row<'a>(&self, own: RawFields, added: impl Fn(usize) -> ValueRef<'a>) -> bool {
        let is_kept = |(at, field): (usize, &OutputField)| match field.source {
            Source::Own(index) => index == at,
            Source::Both { own: index, added: answer } => {
                index == at && ValueRef::Csv(own.value(at)).agrees_with(&added(answer))
            }
            Source::Added(_) => false,
        };
        self.keeps_quoting
            && self.delimiter != Some(b'\t')
            && self.own_error.is_none()
            && own.len() == self.fields.len()
            && self.fields.iter().enumerate().all(is_kept)
    }

    /// Writes a row. `own` and `added` give the values, by their index.
    #[inline(always)]
    pub fn write<'o, 'a>(
        &self,
        writer: &RowWriter,
        own: impl Fn(usize) -> ValueRef<'o>,
        added: impl Fn(usize) -> ValueRef<'a>,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let old_error =
            self.own_error.filter(|&at| !own(at).is_empty() && self.is_unanswered(&own));
        for field in &self.fields {
            field.lead.write(out);
            match field.source {
                Source::Own(at) | Source::Both { own: at, .. } if Some(at) == old_error => {
                    self.write_value(&ValueRef::Absent, out)?
                }
                Source::Own(at) => self.write_value(&own(at), out)?,
                Source::Added(at) => self.write_value(&added(at), out)?,
                Source::Both { own: at, added: index } => match (own(at), added(index)) {
                    (own, answer) if own.agrees_with(&answer) => self.write_value(&own, out)?,
                    (own, answer) if own.is_empty() => self.write_value(&answer, out)?,
                    (own, answer) => return Err(disagreement(&writer.added[index], &own, &answer)),
                },
            }
        }
        if self.delimiter.is_none() {
            out.push(b'}');
        }
        out.push(b'\n');
        Ok(())
    }

    /// Whether an earlier run left the record without an answer. Its `error` is then out of date.
    fn is_unanswered<'o>(&self, own: impl Fn(usize) -> ValueRef<'o>) -> bool {
        !self.own_answers.is_empty() && self.own_answers.iter().all(|&at| own(at).is_empty())
    }

    /// Even in a valid row, a field of TSV may have quotes that would not read back the same.
    #[inline(always)]
    fn can_copy(&self, field: &[u8], delimiter: u8) -> bool {
        self.keeps_quoting && (delimiter != b'\t' || is_well_formed(field, delimiter))
    }

    #[inline(always)]
    fn write_value(&self, value: &ValueRef, out: &mut Vec<u8>) -> Result<()> {
        match (value, self.delimiter) {
            (_, None) => return value.write_json(out),
            (ValueRef::Csv(field), Some(delimiter)) if self.can_copy(field, delimiter) => {
                out.extend_from_slice(field)
            }
            (_, Some(delimiter)) => value.write_csv(delimiter, out),
        }
        Ok(())
    }
}

/// What comes before the value of an object's field number `at`.
fn json_key(at: usize, name: &ValueRef) -> Result<Vec<u8>> {
    let mut lead = vec![if at == 0 { b'{' } else { b',' }];
    name.write_json(&mut lead)?;
    lead.push(b':');
    Ok(lead)
}

/// The error for a row whose `own` value in the field `name` is not the `answer`.
pub(crate) fn disagreement(name: &str, own: &ValueRef, answer: &ValueRef) -> Error {
    let (own, name, answer) = (quote(own.text()), quote(name), quote(answer.text()));
    Error::input(format!("the row has {own} in its field {name}, but the answer is {answer}"))
        .hint("keep both with {prefix}")
}
