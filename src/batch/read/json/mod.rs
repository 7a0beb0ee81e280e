//! JSON: objects one after another, however they are wrapped, or one array of them.

mod damage;
mod object;
pub(in crate::batch) mod scan;

pub(super) use object::Object;
use scan::{Fault, Scanned};

use super::{Chunk, Cursor, Field, Halt, MOST_FIELDS, Record, Settings, Step, line_ends};
use crate::batch::write::value::{Value, unescape};
use crate::error::{Error, Result, quote};
use crate::notation::is_fence;
use crate::puzzle::Shape;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::batch) struct Json {
    place: Place,
    shape: Option<Shape>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Place {
    #[default]
    Beginning,
    /// Among objects that have each had a line of their own, so that a bad line is a bad record.
    Lines,
    /// Among objects that span lines or share them.
    Wrapped,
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
        use Place::*;
        let line = cursor.line;
        let fatal = |cause: &str| Err(Halt::lost(Error::input(cause).at_line(line), settings));
        match (self.place, cursor.rest.first()) {
            (ArrayOpened | AfterComma | AfterElement, None) if cursor.ended => {
                return fatal("the JSON array is cut short: it has no closing `]`");
            }
            (_, None) => return Err(Halt::Starved),
            (_, Some(b'\n' | b'\r')) => return cursor.line().map(|_| Step::Skipped),
            (_, Some(b' ' | b'\t')) => {}
            (Beginning | Lines | Wrapped | ArrayClosed, Some(b'`' | b'~'))
                if { *cursor }.line()?.is_some_and(is_fence) =>
            {
                return cursor.line().map(|_| Step::Skipped);
            }
            (Beginning, Some(b'[')) => self.place = ArrayOpened,
            (Beginning | Lines | Wrapped, _) => return self.lone_object(settings, cursor, chunk),
            (ArrayOpened | AfterElement, Some(b']')) => self.place = ArrayClosed,
            (AfterElement, Some(b',')) => self.place = AfterComma,
            (AfterComma, Some(b']')) => return fatal("a comma stands before the array's `]`"),
            (ArrayOpened | AfterComma, _) => return self.element(settings, cursor, chunk),
            (AfterElement, Some(&byte)) => {
                return fatal(&format!("expected `,` or `]`, but found {}", quote([byte])));
            }
            (ArrayClosed, _) => {
                return fatal("more follows the JSON array: give one array, or one object a line");
            }
        }
        cursor.rest = &cursor.rest[1..];
        Ok(Step::Skipped)
    }

    /// Takes an object that is in no array, with its line's end unless another object follows.
    #[inline]
    fn lone_object<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let (json, line, first) = (cursor.rest, cursor.line, chunk.fields.len());
        let scanned = split(json, &mut chunk.fields).and_then(|len| {
            let next = scan::after(json, len, |byte| matches!(byte, b' ' | b'\t'));
            match json.get(next) {
                Some(b'\n' | b'\r' | b'{') | None => Ok((len, next)),
                Some(_) => Err(Fault { at: next, is_too_deep: false }),
            }
        });
        let (len, next) = match scanned {
            Ok(ends) => ends,
            Err(fault) => {
                chunk.fields.truncate(first);
                return self.bad_line(fault, settings, cursor, chunk);
            }
        };
        let (inner_lines, shares_line) = (line_ends(&json[..len]), json.get(next) == Some(&b'{'));
        cursor.line += inner_lines;
        if shares_line {
            cursor.rest = &json[next..];
        } else {
            cursor.take_line(next)?;
        }
        let is_wrapped = self.place == Place::Wrapped || inner_lines > 0 || shares_line;
        self.place = if is_wrapped { Place::Wrapped } else { Place::Lines };
        Ok(self.record(&json[..len], line, first, settings, chunk))
    }

    /// Takes the line where an invalid record begins, if that is all of the record.
    #[cold]
    fn bad_line<'a>(
        &mut self,
        fault: Fault,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let whole = *cursor;
        if fault.at >= whole.rest.len() && !whole.ended {
            return Err(Halt::Starved);
        }
        let raw = cursor.line()?.unwrap_or_default().trim_ascii_end();
        let (error, is_in_line) = (damage::invalid_line(raw, fault), fault.at < raw.len());
        // A record that was sound until well into a later line may be a wrapped one.
        let next_line = scan::after_space(whole.rest, raw.len());
        let is_lines = match self.place {
            Place::Lines => fault.at <= next_line || cursor.rest.starts_with(b"{"),
            Place::Beginning => fault.at <= next_line,
            _ => false,
        };
        let stops_here = is_in_line && !settings.keep_going;
        if stops_here || is_lines && damage::is_one_record(raw, *cursor)? {
            chunk.records.push(Record { raw, ..Record::new(whole.line, Err(error)) });
            if self.place == Place::Beginning {
                self.place = Place::Lines;
            }
            return Ok(Step::Record);
        }
        match is_in_line {
            true => Err(Halt::lost(error.at_line(whole.line), settings)),
            false => Err(lost(fault, whole, settings)),
        }
    }

    #[inline]
    fn element<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        let (json, line, first) = (cursor.rest, cursor.line, chunk.fields.len());
        let is_object = json[0] == b'{';
        let scanned = if is_object { split(json, &mut chunk.fields) } else { scan::value(json, 0) };
        let is_last = |at: usize| at >= json.len() && !cursor.ended;
        let raw = match scanned {
            Err(fault) if is_last(fault.at) => return Err(Halt::Starved),
            Err(fault) => return Err(lost(fault, *cursor, settings)),
            // Only what follows a number shows that it is whole.
            Ok(len) if !is_object && is_last(len) => return Err(Halt::Starved),
            Ok(len) => &json[..len],
        };
        (cursor.rest, cursor.line) = (&json[raw.len()..], line + line_ends(raw));
        self.place = Place::AfterElement;
        Ok(self.record(raw, line, first, settings, chunk))
    }

    /// Adds the record of a valid value, whose fields are the chunk's from `first` on.
    #[inline]
    fn record<'a>(
        &mut self,
        raw: &'a [u8],
        line: u64,
        first: usize,
        settings: &Settings,
        chunk: &mut Chunk<'a>,
    ) -> Step {
        let admitted = admit(raw, chunk.fields.len() - first);
        let admitted = admitted.inspect_err(|_| chunk.fields.truncate(first));
        let (object, mut moves) = (Object::new(&chunk.fields[first..], settings), None);
        let pair = admitted.and_then(|()| {
            let columns = object.columns(settings)?;
            moves = columns.moves.map(|at| Value::Json(object.value(at).into()));
            columns.pair(|at| unescape(object.value(at)), &mut self.shape, settings)
        });
        chunk.records.push(Record { line, pair, moves, raw, fields: first..chunk.fields.len() });
        Step::Record
    }

    pub fn is_in_array(&self) -> bool {
        !matches!(self.place, Place::Beginning | Place::Lines | Place::Wrapped)
    }

    /// Guesses where a record ends in `bytes`, and the reader there.
    pub fn guess(self, bytes: &[u8]) -> Option<(usize, Self)> {
        if !self.is_in_array() {
            return Some((memchr::memmem::find(bytes, b"\n{")? + 1, self));
        }
        let end = memchr::memchr_iter(b'}', bytes).map(|at| at + 1).find(|&end| {
            let next = bytes[end..].trim_ascii_start().strip_prefix(b",");
            next.is_some_and(|next| next.trim_ascii_start().starts_with(b"{"))
        });
        Some((end?, Self { place: Place::AfterElement, ..self }))
    }
}

/// Scans the object that `json` begins with, and adds its fields, up to one too many.
#[inline]
fn split<'a>(json: &'a [u8], fields: &mut Vec<Field<'a>>) -> Scanned {
    if !json.starts_with(b"{") {
        return scan::fault(0);
    }
    let most = fields.len() + MOST_FIELDS;
    scan::members(json, |key, value| {
        if fields.len() <= most {
            fields.push(Field { key, value });
        }
    })
}

/// Refuses a value of sound syntax that is still no record.
#[inline]
fn admit(raw: &[u8], fields: usize) -> Result<()> {
    if str::from_utf8(raw).is_err() {
        return Err(Error::input(format!("{} is not UTF-8 text", quote(raw))));
    }
    if fields > MOST_FIELDS {
        return Err(Error::input(format!("an object has over {MOST_FIELDS} keys")));
    }
    if raw.starts_with(b"{") { Ok(()) } else { Err(damage::no_object(raw)) }
}

/// The end of an input at a fault in the value at `cursor`.
#[cold]
fn lost(fault: Fault, cursor: Cursor, settings: &Settings) -> Halt {
    let line = cursor.line + line_ends(&cursor.rest[..fault.at]);
    Halt::lost(damage::invalid(cursor.rest, fault).at_line(line), settings)
}
