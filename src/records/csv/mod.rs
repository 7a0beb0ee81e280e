//! CSV and TSV: a header, and then one question in each row.

mod header;
mod split;

use std::sync::Arc;

pub(crate) use header::Header;
pub(super) use split::unquote;
use split::{SplitRow, is_empty, split_row};

use super::step::ReadSimple;
use super::{Chunk, Cursor, FieldSpan, Halt, RawFields, Record, Settings, Step};
use crate::answer::ValueRef;
use crate::error::{Error, Result, counted};
use crate::notation::is_fence;
use crate::puzzle::Shape;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CsvReader {
    /// The possible delimiters, the likeliest first.
    delimiters: [u8; 3],
    has_bom: bool,
    pub header: Option<Arc<Header>>,
    shape: Option<Shape>,
}

impl CsvReader {
    pub fn new(delimiters: [u8; 3], has_bom: bool) -> Self {
        Self { delimiters, has_bom, header: None, shape: None }
    }

    pub fn next<'a>(
        &mut self,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Result<Step, Halt> {
        if cursor.rest.is_empty() {
            return Err(Halt::NeedMore);
        }
        let Some(header) = &self.header else { return self.take_header(settings, cursor) };
        let (line, first, width) = (cursor.line, chunk.spans.len(), header.names.len());
        let SplitRow { raw, bad_quote } = split_row(cursor, header.delimiter, &mut chunk.spans)?;
        let fields = RawFields { raw, spans: &chunk.spans[first..] };
        if fields.values().all(is_empty) || fields.len() == 1 && is_fence(raw) {
            chunk.spans.truncate(first);
            return Ok(Step::Skipped);
        }

        let is_unanswered = settings.allows_missing_moves && header.lacks_only_moves(fields.len());
        let fitted =
            if is_unanswered { Ok(raw) } else { fit(raw, &mut chunk.spans[first..], width) };
        chunk.spans.truncate(first + width);
        let row = bad_quote.map_or(fitted, Err);
        // An invalid row of several lines may have swallowed other rows.
        if cursor.line > line + 1
            && let Some(error) =
                row.clone().and_then(|_| check_quoted_lines(raw, header, settings)).err()
        {
            return Err(Halt::lost(error.at_line(line), settings));
        }

        let raw = *row.as_ref().unwrap_or(&raw);
        let fields = RawFields { raw, spans: &chunk.spans[first..] };
        let value = |at| unquote(fields.value(at));
        let pair = row.and_then(|_| header.columns.pair(value, &mut self.shape, settings));
        let moves = header.columns.moves.filter(|&at| at < fields.len());
        let moves = moves.map(|at| ValueRef::Csv(fields.value(at)));
        let fields = first..chunk.spans.len();
        chunk.records.push(Record { moves, raw, fields, ..Record::new(line, pair) });
        Ok(Step::Record)
    }

    fn take_header(&mut self, settings: &Settings, cursor: &mut Cursor) -> Result<Step, Halt> {
        let Some(header) = Header::find(self.delimiters, settings, cursor)? else {
            return Ok(Step::Skipped);
        };
        self.header = Some(Arc::new(Header { has_bom: self.has_bom, ..header }));
        Ok(Step::Header)
    }
}

impl ReadSimple for CsvReader {
    fn settled_shape(&self) -> Option<Shape> {
        self.shape
    }

    #[inline(always)]
    fn read_simple<'a>(
        &self,
        shape: Shape,
        settings: &Settings,
        cursor: &mut Cursor<'a>,
        chunk: &mut Chunk<'a>,
    ) -> Option<()> {
        let (header, line, first) = (self.header.as_ref()?, cursor.line, chunk.spans.len());
        let SplitRow { raw, bad_quote } =
            split_row(cursor, header.delimiter, &mut chunk.spans).ok()?;
        let fields = RawFields { raw, spans: &chunk.spans[first..] };
        if bad_quote.is_some() || fields.len() != header.names.len() || cursor.line > line + 1 {
            return None;
        }
        let pair = header.columns.simple_pair(fields, shape, settings)?;
        let (moves, end) = (header.columns.moves.map(|at| fields.value(at)), chunk.spans.len());
        chunk.add(move || Record {
            moves: moves.map(ValueRef::Csv),
            raw,
            fields: first..end,
            ..Record::from_packed(line, pair)
        });
        Some(())
    }
}

/// Checks that a row has the header's `width`, and returns it without any empty fields beyond that.
#[inline]
fn fit<'a>(raw: &'a [u8], spans: &mut [FieldSpan], width: usize) -> Result<&'a [u8]> {
    if spans.len() == width {
        return Ok(raw);
    }
    if let Some(surplus) = spans.get(width..) {
        if (RawFields { raw, spans: surplus }).values().all(is_empty) {
            return Ok(&raw[..spans[width - 1].value.end]);
        }
        // When the invalid row is written back, its last column keeps the surplus.
        spans[width - 1].value.end = raw.len();
    }
    let found = counted(spans.len(), "field");
    Err(Error::input(format!("this row has {found}, but the header has {width}")))
}

/// Rejects a row of several lines that is really several rows between two stray quotes.
fn check_quoted_lines(raw: &[u8], header: &Header, settings: &Settings) -> Result<()> {
    let is_row = |line: &[u8]| {
        let fields: Vec<_> = line.split(|&byte| byte == header.delimiter).collect();
        // TSV rarely has quotes, so there the number of fields is evidence enough.
        fields.len() == header.names.len()
            && (header.delimiter == b'\t'
                || header.columns.looks_like_question(|at| fields[at].into(), settings))
    };
    let mut lines = raw.split(|byte| matches!(byte, b'\n' | b'\r')).filter(|line| !line.is_empty());
    if header.names.len() > 1 && lines.all(is_row) {
        return Err(Error::input(
            "a quote spans several lines, but each of them looks like a row of its own",
        ));
    }
    Ok(())
}
