//! Writing a row that has no answer. Its fields may be missing or malformed, so they are matched by
//! name each time, and what the output's format cannot hold is dropped or replaced.

use super::ChunkWriter;
use super::columns::is_named;
use crate::answer::ValueRef;
use crate::error::{Error, Result};
use crate::options::Format;
use crate::records::Record;

type NamedValues<'a> = Vec<(ValueRef<'a>, ValueRef<'a>)>;

impl ChunkWriter<'_> {
    /// Writes an invalid record with empty answers and its `error`. Anything that the record had in
    /// the answer's fields could be mistaken for an answer, so it moves into the message.
    pub fn write_error(&self, record: &Record, error: &Error, out: &mut Vec<u8>) -> Result<()> {
        let (writer, names) = (self.writer, self.own_names(record).into_iter().enumerate());
        let mut row: NamedValues =
            names.map(|(at, name)| (name, self.own_value(record, at))).collect();
        if row.is_empty() && writer.format != Format::Json && writer.columns.get().is_none() {
            return Err(error.clone().map_cause(|cause| {
                format!("{cause}; without a first record the output has no columns")
            }));
        }
        self.clear_old_error(&mut row);
        let mut message = error.message().to_owned();
        for name in &writer.added {
            match field(&mut row, name) {
                None => row.push((name.as_str().into(), ValueRef::Absent)),
                Some(own) if own.is_empty() => {}
                Some(own) => {
                    message += &old_value_note(name, &std::mem::replace(own, ValueRef::Absent))
                }
            }
        }
        if let Some(own) = field(&mut row, writer.error_name()) {
            *own = ValueRef::Text(message.into_bytes().into());
        }
        if writer.format == Format::Json {
            return write_object(&row, out);
        }
        let columns =
            writer.columns_or_start(row.iter().map(|(name, _)| name.clone()), self.header(), out);
        let values = columns.arrange(row).values.into_iter();
        let values: Vec<_> = values.map(|value| value.unwrap_or(ValueRef::Absent)).collect();
        columns.write_line(&values, self.header(), out);
        Ok(())
    }

    /// Empties the `error` of a row that an earlier run left without an answer.
    fn clear_old_error(&self, row: &mut NamedValues) {
        let mut answers = row.iter().filter(|(name, _)| self.writer.is_answer(name)).peekable();
        let is_unanswered = answers.peek().is_some() && answers.all(|(_, value)| value.is_empty());
        if is_unanswered && let Some(own) = field(row, self.writer.error_name()) {
            *own = ValueRef::Absent;
        }
    }
}

/// What an error's message says about a value that had to make room for an empty answer.
pub(crate) fn old_value_note(name: &str, value: &ValueRef) -> String {
    format!(" (its field `{name}` was `{}`)", String::from_utf8_lossy(&value.text()))
}

fn field<'r, 'a>(row: &'r mut NamedValues<'a>, name: &str) -> Option<&'r mut ValueRef<'a>> {
    row.iter_mut().find(|(own, _)| is_named(own, name)).map(|(_, value)| value)
}

/// Writes a JSON object. Text that is not UTF-8 gets replacement characters.
pub(super) fn write_object(row: &NamedValues, out: &mut Vec<u8>) -> Result<()> {
    for (at, (name, value)) in row.iter().enumerate() {
        for (mark, part) in [(if at == 0 { b'{' } else { b',' }, name), (b':', value)] {
            out.push(mark);
            if part.write_json(out).is_err() {
                ValueRef::from(&*String::from_utf8_lossy(&part.text())).write_json(out)?;
            }
        }
    }
    out.extend_from_slice(b"}\n");
    Ok(())
}
