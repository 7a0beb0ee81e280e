//! An object on a line of its own that differs from the last one only in its values.

use super::{Context, JsonReader, scan};
use crate::answer::ValueRef;
use crate::puzzle::Shape;
use crate::records::step::ReadSimple;
use crate::records::{Chunk, Cursor, FieldSpan, RawFields, Record, Settings};
use crate::sys::window;

impl ReadSimple for JsonReader {
    fn settled_shape(&self) -> Option<Shape> {
        self.shape.filter(|_| self.context == Context::Lines)
    }

    #[inline(always)]
    fn read_simple<'a>(
        &self,
        shape: Shape,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Option<()> {
        let known = chunk.last_keys.as_ref().filter(|known| !known.has_paths)?;
        let (columns, key_set) = (known.columns.as_ref().ok()?, known.number);
        let (line, first) = (cursor.line, chunk.spans.len());
        let raw = take_text_line(cursor)?;

        // The text from one value to the next must be that of the known object.
        let (mut end, mut known_end) = (0, 0);
        for at in known.fields.clone() {
            let FieldSpan { key, value } = chunk.spans[at].clone();
            let lead = &known.raw[known_end..value.start];
            if !raw[end..].starts_with(lead) {
                return None;
            }
            let key = end + (key.start - known_end)..end + (key.end - known_end);
            let start = end + lead.len();
            (end, known_end) = (scan::value(raw, start).ok()?, value.end);
            chunk.spans.push(FieldSpan { key, value: start..end });
        }
        if !raw[end..].iter().eq(&known.raw[known_end..]) {
            return None;
        }

        let fields = RawFields { raw, spans: &chunk.spans[first..] };
        let pair = columns.simple_pair(fields, shape, settings)?;
        let (moves, end) = (columns.moves.map(|at| fields.value(at)), chunk.spans.len());
        chunk.add(move || Record {
            moves: moves.map(|moves| ValueRef::Json(moves.into())),
            raw,
            fields: first..end,
            key_set,
            ..Record::from_packed(line, pair)
        });
        Some(())
    }
}

/// Takes a line, if it is UTF-8.
#[inline(always)]
fn take_text_line<'a>(cursor: &mut Cursor<'a>) -> Option<&'a [u8]> {
    let ascii_len = window::find(cursor.rest, |bytes| bytes.any_of(*b"\n\r") | bytes.non_ascii());
    if cursor.rest.get(ascii_len).is_none_or(u8::is_ascii) {
        return cursor.take_line(ascii_len).ok();
    }
    cursor.next_line().ok()?.filter(|line| str::from_utf8(line).is_ok())
}
