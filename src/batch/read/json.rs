//! JSON Lines, or one array of objects.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error as _, IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::columns::Names;
use super::delimited::MOST_FIELDS;
use super::{Chunk, Cursor, Field, Halt, Record, Settings, Step, line_ends};
use crate::batch::write::value::{Value, json_bytes, unescape};
use crate::error::{Error, Result, quote};
use crate::puzzle::Shape;

const DEEPEST: usize = 128;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::batch) struct Json {
    place: Place,
    shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Beginning,
    Lines,
    ArrayOpened,
    AfterComma,
    AfterElement,
    ArrayClosed,
}

impl Json {
    #[inline]
    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let line = cursor.line;
        let fatal = |cause: String| Err(Halt::lost(Error::input(cause).at_line(line), settings));
        match (self.place, cursor.rest.first()) {
            (Place::Beginning | Place::Lines | Place::ArrayClosed, None) => {
                return Err(Halt::Starved);
            }
            (_, None) if cursor.ended => {
                return fatal("the JSON array is cut short: it has no closing `]`".into());
            }
            (_, None) => return Err(Halt::Starved),
            (_, Some(b'\n' | b'\r')) => return cursor.line().map(|_| Step::Skipped),
            (_, Some(b' ' | b'\t')) => {}
            (Place::Beginning, Some(b'[')) => self.place = Place::ArrayOpened,
            (Place::Beginning | Place::Lines, _) => {
                let whole = *cursor;
                let step = match cursor.line()?.unwrap_or_default().trim_ascii_end() {
                    // An object that is printed over several lines.
                    b"{" => {
                        *cursor = whole;
                        self.element(settings, cursor, chunk)?
                    }
                    raw => self.object(raw, line, settings, chunk),
                };
                self.place = Place::Lines;
                return Ok(step);
            }
            (Place::ArrayOpened | Place::AfterElement, Some(b']')) => {
                self.place = Place::ArrayClosed
            }
            (Place::AfterElement, Some(b',')) => self.place = Place::AfterComma,
            (Place::AfterComma, Some(b']')) => {
                return fatal("a comma stands before the array's `]`".into());
            }
            (Place::ArrayOpened | Place::AfterComma, _) => {
                return self.element(settings, cursor, chunk);
            }
            (Place::AfterElement, Some(&byte)) => {
                return fatal(format!("expected `,` or `]`, but found {}", quote([byte])));
            }
            (Place::ArrayClosed, _) => {
                return fatal(
                    "more follows the JSON array: give one array, or one object a line".into(),
                );
            }
        }
        cursor.rest = &cursor.rest[1..];
        Ok(Step::Skipped)
    }

    fn element<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let mut values =
            serde_json::Deserializer::from_slice(cursor.rest).into_iter::<IgnoredAny>();
        let len = match values.next() {
            Some(Err(error)) if !error.is_eof() || cursor.ended => {
                let line = cursor.line + error.line().saturating_sub(1) as u64;
                // How much follows the fault depends on the reads, so none of it is quoted.
                return Err(Halt::lost(invalid(&error, b"").at_line(line), settings));
            }
            // Only what follows a number shows that it is whole.
            Some(Ok(_))
                if cursor.ended
                    || values.byte_offset() < cursor.rest.len()
                    || cursor.rest.ends_with(b"}") =>
            {
                values.byte_offset()
            }
            _ => return Err(Halt::Starved),
        };
        let (raw, line) = (&cursor.rest[..len], cursor.line);
        (cursor.rest, cursor.line, self.place) =
            (&cursor.rest[len..], line + line_ends(raw), Place::AfterElement);
        Ok(self.object(raw, line, settings, chunk))
    }

    #[inline]
    fn object<'a>(
        &mut self,
        raw: &'a [u8],
        line: u64,
        settings: &Settings,
        chunk: &mut Chunk<'a>,
    ) -> Step {
        if raw.is_empty() {
            return Step::Skipped;
        }
        let (first, mut moves) = (chunk.fields.len(), None);
        let split = split(raw, &mut chunk.fields).inspect_err(|_| chunk.fields.truncate(first));
        let fields = &chunk.fields[first..];
        let pair = split.and_then(|()| {
            let columns = Names { len: fields.len(), name: |at: usize| unescape(fields[at].key) }
                .columns(settings)?;
            moves = columns.moves.map(|at| Value::Json(fields[at].value.into()));
            columns.pair(|at| unescape(fields[at].value), &mut self.shape, settings)
        });
        chunk.records.push(Record { line, pair, moves, raw, fields: first..chunk.fields.len() });
        Step::Record
    }

    /// The reader at the end of an element, if this is an array.
    pub fn after_element(self) -> Option<Self> {
        (self.place != Place::Lines).then_some(Self { place: Place::AfterElement, ..self })
    }
}

/// The first place in `bytes` that looks like the end of one object before another.
pub(super) fn element_end(bytes: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'}', bytes).map(|at| at + 1).find(|&end| {
        let next = bytes[end..].trim_ascii_start().strip_prefix(b",");
        next.is_some_and(|next| next.trim_ascii_start().starts_with(b"{"))
    })
}

/// Adds the keys and values of an object, as they were written.
#[inline]
fn split<'a>(raw: &'a [u8], fields: &mut Vec<Field<'a>>) -> Result<()> {
    if raw.len() > DEEPEST && is_too_deep(raw) {
        return Err(Error::input(format!("the JSON is nested more than {DEEPEST} deep")));
    }
    let text = str::from_utf8(raw)
        .map_err(|_| Error::input(format!("{} is not UTF-8 text", quote(raw))))?;
    if !text.starts_with('{') {
        return Err(Error::input(format!(
            "{} is no JSON object: give one object a line, or one array of them",
            quote(raw)
        )));
    }
    let mut json = serde_json::Deserializer::from_str(text);
    Fields(fields)
        .deserialize(&mut json)
        .and_then(|()| json.end())
        .map_err(|error| invalid(&error, raw))
}

fn is_too_deep(json: &[u8]) -> bool {
    let mut depth = 0usize;
    memchr::memchr2_iter(b'[', b'{', json).nth(DEEPEST).is_some()
        && json_bytes(json).any(|token| {
            match token {
                (b'[' | b'{', false) => depth += 1,
                (b']' | b'}', false) => depth = depth.saturating_sub(1),
                _ => {}
            }
            depth > DEEPEST
        })
}

/// The fault that `error` found in `json`, with what stands there.
fn invalid(error: &serde_json::Error, json: &[u8]) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let line = json.split(|&byte| byte == b'\n').nth(error.line().saturating_sub(1));
    match line.and_then(|line| line.get(error.column().checked_sub(1)?..)) {
        Some(rest) if !error.is_eof() => {
            Error::input(format!("invalid JSON: {cause} at {}", quote(rest)))
        }
        _ => Error::input(format!("invalid JSON: {cause}")),
    }
}

struct Fields<'v, 'a>(&'v mut Vec<Field<'a>>);

impl<'a> DeserializeSeed<'a> for Fields<'_, 'a> {
    type Value = ();

    fn deserialize<D: Deserializer<'a>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'a> Visitor<'a> for Fields<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut object: M) -> Result<(), M::Error> {
        for _ in 0..=MOST_FIELDS {
            let Some((key, value)) = object.next_entry::<&RawValue, &RawValue>()? else {
                return Ok(());
            };
            self.0.push(Field { key: key.get().as_bytes(), value: value.get().as_bytes() });
        }
        Err(M::Error::custom(format!("an object has over {MOST_FIELDS} keys")))
    }
}
