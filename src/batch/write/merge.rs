//! Writing a row field by field, by name: one that has fields of the answer's already, one whose
//! columns stand in another order, or a bad one.

use super::columns::{Row, is_named};
use super::value::{Value, text};
use super::{Origin, Rows};
use crate::batch::Format;
use crate::batch::read::Record;
use crate::error::{Error, Result, quote};

impl Rows {
    pub(super) fn write_merged(
        &self,
        origin: Origin,
        record: &Record,
        answer: &[Value],
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut row = self.own_row(origin, record);
        self.drop_old_error(&mut row);
        for (name, value) in self.added().iter().zip(answer.iter().chain([&Value::Empty])) {
            match field(&mut row, name) {
                None => row.push((text(name), value.clone())),
                Some(own) if own.agrees(value) => {}
                Some(own) if own.is_empty() => *own = value.clone(),
                Some(own) => return Err(disagreement(name, own, value)),
            }
        }
        let before = out.len();
        self.write_row(row, origin, true, out).inspect_err(|_| out.truncate(before))
    }

    /// Writes a bad record with empty answers and the cause. What the record had in those fields
    /// would pass for an answer, so it moves into the cause.
    pub fn write_error(
        &self,
        origin: Origin,
        record: &Record,
        error: &Error,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        let mut row = self.own_row(origin, record);
        if row.is_empty() && self.format != Format::Json && self.columns.get().is_none() {
            return Err(error.clone().map_cause(|cause| {
                format!("{cause}; without a first record the output has no columns")
            }));
        }
        self.drop_old_error(&mut row);
        let mut cause = error.message().to_owned();
        for name in &self.added {
            match field(&mut row, name) {
                None => row.push((text(name), Value::Empty)),
                Some(own) if own.is_empty() => {}
                Some(own) => {
                    let had = String::from_utf8_lossy(&own.text()).into_owned();
                    cause += &format!(" (its field `{name}` was `{had}`)");
                    *own = Value::Empty;
                }
            }
        }
        if let Some(own) = self.added.last().and_then(|name| field(&mut row, name)) {
            *own = Value::Text(cause.into_bytes().into());
        }
        self.write_row(row, origin, false, out)
    }

    /// Empties the `error` of a row that an earlier run left without an answer.
    fn drop_old_error(&self, row: &mut Row) {
        let Some((error, answers)) = self.added.split_last() else { return };
        let is_answer = |name: &Value| answers.iter().any(|answer| is_named(name, answer));
        let mut answers = row.iter().filter(|(name, _)| is_answer(name)).peekable();
        let is_unanswered = answers.peek().is_some() && answers.all(|(_, value)| value.is_empty());
        if is_unanswered && let Some(own) = field(row, error).filter(|own| !own.is_empty()) {
            *own = Value::Empty;
        }
    }

    /// The names and values of a row or an object. A short row is filled up.
    pub(super) fn own_fields<'a>(
        &self,
        origin: Origin<'a>,
        record: &Record,
    ) -> impl Iterator<Item = (Value<'a>, Value<'a>)> {
        let (fields, format) = (&origin.fields[record.fields.clone()], self.format);
        (0..origin.header.map_or(fields.len(), |header| header.names.len())).map(move |at| {
            let Some(header) = origin.header else {
                return (Value::Json(fields[at].key.into()), Value::Json(fields[at].value.into()));
            };
            let name = match format {
                Format::Json => Value::Text(header.keys[at][..].into()),
                _ => Value::Field(&header.names[at]),
            };
            (name, fields.get(at).map_or(Value::Empty, |field| Value::Field(field.value)))
        })
    }

    fn own_row<'a>(&self, origin: Origin<'a>, record: &'a Record) -> Row<'a> {
        if origin.header.is_some() || !record.raw.is_empty() {
            return self.own_fields(origin, record).collect();
        }
        let value = |name: &str| match (name, &record.pair) {
            ("file", _) => text(origin.name),
            ("line", _) => Value::Number(record.line.into()),
            ("start", Ok((start, _))) => self.board(start),
            ("goal", Ok((_, goal))) => self.board(goal),
            ("moves", _) => record.moves.clone().unwrap_or(Value::Empty),
            _ => Value::Empty,
        };
        self.board_names().iter().map(|name| (text(name), value(name))).collect()
    }

    /// Unless it is `exact`, a row may lose what its format has no place for.
    fn write_row(&self, row: Row, origin: Origin, exact: bool, out: &mut Vec<u8>) -> Result<()> {
        if self.format == Format::Json {
            return write_object(&row, exact, out);
        }
        let names = row.iter().map(|(name, _)| name.clone());
        let columns = self.fix_columns(names, origin.header, out);
        columns.write_line(&columns.arrange(row, exact)?, origin.header, out);
        Ok(())
    }
}

fn field<'r, 'a>(row: &'r mut Row<'a>, name: &str) -> Option<&'r mut Value<'a>> {
    row.iter_mut().find(|(own, _)| is_named(own, name)).map(|(_, value)| value)
}

fn write_object(row: &Row, exact: bool, out: &mut Vec<u8>) -> Result<()> {
    for (at, (name, value)) in row.iter().enumerate() {
        for (mark, part) in [(if at == 0 { b'{' } else { b',' }, name), (b':', value)] {
            out.push(mark);
            match part.write_json(out) {
                Err(_) if !exact => text(&String::from_utf8_lossy(&part.text())).write_json(out)?,
                written => written?,
            }
        }
    }
    out.extend_from_slice(b"}\n");
    Ok(())
}

fn disagreement(name: &str, own: &Value, answer: &Value) -> Error {
    let (own, name, answer) = (quote(own.text()), quote(name), quote(answer.text()));
    Error::input(format!("the row has {own} in its field {name}, but the answer is {answer}"))
        .hint("keep both with {prefix}")
}
