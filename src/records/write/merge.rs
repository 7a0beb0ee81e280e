//! Writing a row field by field, matched by name. This is for an invalid row, one whose columns are
//! in another order, and one that already has some of the answer's fields.

use super::ChunkWriter;
use super::columns::{NamedValues, is_named};
use crate::answer::{Format, ValueRef};
use crate::error::{Error, Result, quote};
use crate::records::Record;

impl<'a> ChunkWriter<'a> {
    pub(super) fn write_merged(
        self,
        record: &Record,
        answer: &[ValueRef],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut row = self.named_values(record);
        for (name, value) in self.writer.added_names().zip(answer.iter().chain([&ValueRef::Absent]))
        {
            match field(&mut row, name) {
                None => row.push((name.into(), value.clone())),
                Some(own) if own.agrees_with(value) => {}
                Some(own) if own.is_empty() => *own = value.clone(),
                Some(own) => return Err(disagreement(name, own, value)),
            }
        }
        let before = out.len();
        self.write_row(row, true, out).inspect_err(|_| out.truncate(before))
    }

    /// Writes an invalid record with empty answers and its `error`. Anything that the record had in
    /// the answer's fields could be mistaken for an answer, so it moves into the message.
    pub fn write_error(self, record: &Record, error: &Error, out: &mut Vec<u8>) -> Result<()> {
        let (writer, mut row) = (self.writer, self.named_values(record));
        if row.is_empty() && writer.format != Format::Json && writer.columns.get().is_none() {
            return Err(error.clone().map_cause(|cause| {
                format!("{cause}; without a first record the output has no columns")
            }));
        }
        let mut message = error.message().to_owned();
        for name in &writer.added {
            match field(&mut row, name) {
                None => row.push((name.as_str().into(), ValueRef::Absent)),
                Some(own) if own.is_empty() => {}
                Some(own) => {
                    message += &format!(
                        " (its field `{name}` was `{}`)",
                        String::from_utf8_lossy(&own.text())
                    );
                    *own = ValueRef::Absent;
                }
            }
        }
        if let Some(own) = writer.added.last().and_then(|name| field(&mut row, name)) {
            *own = ValueRef::Text(message.into_bytes().into());
        }
        self.write_row(row, false, out)
    }

    /// The names and values of a CSV row or a JSON object. A short row is padded.
    pub(super) fn own_fields<'r>(
        self,
        record: &Record<'r>,
    ) -> impl Iterator<Item = (ValueRef<'r>, ValueRef<'r>)>
    where
        'a: 'r,
    {
        let (fields, header) = (self.origin.fields(record), self.origin.header);
        (0..header.map_or(fields.len(), |header| header.names.len())).map(move |at| {
            let Some(header) = header else {
                return (
                    ValueRef::Json(fields.key(at).into()),
                    ValueRef::Json(fields.value(at).into()),
                );
            };
            let name = match self.writer.format {
                Format::Json => ValueRef::Text(header.keys[at][..].into()),
                _ => ValueRef::Csv(&header.names[at]),
            };
            (
                name,
                if at < fields.len() { ValueRef::Csv(fields.value(at)) } else { ValueRef::Absent },
            )
        })
    }

    /// The fields of any record, before its answer is added.
    fn named_values<'r>(self, record: &'r Record) -> NamedValues<'r>
    where
        'a: 'r,
    {
        if self.origin.header.is_some() || !record.raw.is_empty() {
            let mut row = self.own_fields(record).collect();
            self.clear_old_error(&mut row);
            return row;
        }
        let value = |name: &str| match (name, &record.pair) {
            ("file", _) => self.origin.name.into(),
            ("line", _) => ValueRef::Number(record.line.into()),
            ("start", Ok((start, _))) => self.writer.board_value(start),
            ("goal", Ok((_, goal))) => self.writer.board_value(goal),
            ("moves", _) => record.moves.clone().unwrap_or(ValueRef::Absent),
            _ => ValueRef::Absent,
        };
        self.writer.question_fields().iter().map(|&name| (name.into(), value(name))).collect()
    }

    /// Empties the `error` of a row that an earlier run left without an answer.
    fn clear_old_error(self, row: &mut NamedValues) {
        let Some((error, answers)) = self.writer.added.split_last() else { return };
        let is_answer = |name: &ValueRef| answers.iter().any(|answer| is_named(name, answer));
        let mut answers = row.iter().filter(|(name, _)| is_answer(name)).peekable();
        let is_unanswered = answers.peek().is_some() && answers.all(|(_, value)| value.is_empty());
        if is_unanswered && let Some(own) = field(row, error).filter(|own| !own.is_empty()) {
            *own = ValueRef::Absent;
        }
    }

    /// If it `is_strict`, anything that the output's format cannot hold is an error. Otherwise that
    /// is dropped or replaced.
    fn write_row(self, row: NamedValues, is_strict: bool, out: &mut Vec<u8>) -> Result<()> {
        if self.writer.format == Format::Json {
            return write_object(&row, is_strict, out);
        }
        let names = row.iter().map(|(name, _)| name.clone());
        let columns = self.writer.columns_or_start(names, self.origin.header, out);
        columns.write_line(&columns.arrange(row, is_strict)?, self.origin.header, out);
        Ok(())
    }
}

fn field<'r, 'a>(row: &'r mut NamedValues<'a>, name: &str) -> Option<&'r mut ValueRef<'a>> {
    row.iter_mut().find(|(own, _)| is_named(own, name)).map(|(_, value)| value)
}

pub(super) fn write_object(row: &NamedValues, is_strict: bool, out: &mut Vec<u8>) -> Result<()> {
    for (at, (name, value)) in row.iter().enumerate() {
        for (mark, part) in [(if at == 0 { b'{' } else { b',' }, name), (b':', value)] {
            out.push(mark);
            match part.write_json(out) {
                Err(_) if !is_strict => {
                    ValueRef::from(&*String::from_utf8_lossy(&part.text())).write_json(out)?
                }
                written => written?,
            }
        }
    }
    out.extend_from_slice(b"}\n");
    Ok(())
}

fn disagreement(name: &str, own: &ValueRef, answer: &ValueRef) -> Error {
    let (own, name, answer) = (quote(own.text()), quote(name), quote(answer.text()));
    Error::input(format!("the row has {own} in its field {name}, but the answer is {answer}"))
        .hint("keep both with {prefix}")
}
