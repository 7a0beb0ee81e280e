//! Finding the boards in rows whose other fields vary in length.
//!
//! A row is a few *segments*: a field of any length to skip, and then fixed text to compare. Each
//! takes about one vector operation. Any unusual field ends the scan.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32, u8x32};

use crate::records::json::scan;
use crate::records::outline::{Outline, Syntax};
use crate::sys::simd::{Kernel, Vectorized};
use crate::table::kernel::MAX_WIDTH;

/// The rows of one scan: few enough that they stay in L1 until their answers are written.
pub(super) const ROWS: usize = 256;
/// At least this many bytes follow every row that is found, so that copies can have a fixed size.
pub(super) const SLACK: usize = MAX_WIDTH;
/// No row is looked for beyond this many bytes, so none can be over the reader's limit.
const MAX_SCANNED: usize = 1 << 20;
const WINDOW: usize = 32;

pub(super) struct RowScanner {
    segments: Vec<Segment>,
    syntax: Syntax,
    /// For the start and the goal: which of [`FoundRows::marks`] it follows, and at what distance.
    boards: Vec<(usize, usize)>,
}

struct Segment {
    skips_field: bool,
    text: [u8; WINDOW],
    len: usize,
    /// A bit for each byte that must be as in `text`. The boards are left to the kernel.
    fixed: u32,
    /// Which of [`FoundRows::marks`] records its offset: 0 or 1 if a board begins in it, else 2.
    marks: usize,
}

/// The rows that a scanner found.
pub(super) struct FoundRows {
    /// Where each begins, and the last ends.
    pub bounds: [u32; ROWS + 1],
    /// Offsets of segments in each row. Only two lists are read; the others avoid a branch.
    marks: [[u32; ROWS]; 4],
}

impl Default for FoundRows {
    fn default() -> Self {
        Self { bounds: [0; ROWS + 1], marks: [[0; ROWS]; 4] }
    }
}

impl RowScanner {
    /// The scanner for rows like `text`, where the boards take these spans.
    pub fn new(text: &[u8], outline: &Outline, boards: &[Range<usize>]) -> Option<Self> {
        let froms = [0].into_iter().chain(outline.others.iter().map(|field| field.end));
        let tos = outline.others.iter().map(|field| field.start).chain([text.len()]);
        let mut scanner = Self {
            segments: Vec::new(),
            syntax: outline.syntax,
            boards: vec![(0, 0); boards.len()],
        };
        for (fields, (from, to)) in froms.zip(tos).enumerate() {
            if boards.iter().any(|board| board.start < to && to < board.end) {
                return None;
            }
            for at in (from..to).step_by(WINDOW) {
                scanner.add(text, at..to.min(at + WINDOW), boards, fields > 0 && at == from);
            }
        }
        Some(scanner)
    }

    fn add(&mut self, text: &[u8], span: Range<usize>, boards: &[Range<usize>], skips_field: bool) {
        let mut segment =
            Segment { skips_field, text: [0; WINDOW], len: span.len(), fixed: 0, marks: 2 };
        for (bit, at) in span.clone().enumerate() {
            segment.text[bit] = text[at];
            segment.fixed |= u32::from(!boards.iter().any(|board| board.contains(&at))) << bit;
        }
        for (side, board) in boards.iter().enumerate() {
            if span.contains(&board.start) {
                segment.marks = segment.marks.min(side);
                self.boards[side] = (segment.marks, board.start - span.start);
            }
        }
        self.segments.push(segment);
    }

    /// Finds the rows at the front of `text`, and returns their number.
    pub fn find(&self, text: &[u8], found: &mut FoundRows) -> usize {
        Kernel::chosen().run(ScanJob {
            scanner: self,
            text: &text[..text.len().min(MAX_SCANNED)],
            found,
        })
    }

    /// Where the start (0) or the goal (1) begins in each row.
    pub fn places(&self, side: usize, found: &FoundRows) -> impl Iterator<Item = usize> {
        let (marks, offset) = self.boards[side];
        found.marks[marks].iter().map(move |&mark| mark as usize + offset)
    }
}

struct ScanJob<'a> {
    scanner: &'a RowScanner,
    text: &'a [u8],
    found: &'a mut FoundRows,
}

impl Vectorized for ScanJob<'_> {
    type Output = usize;

    fn run<S: Simd>(self, simd: S) -> usize {
        let (text, syntax) = (SimdText { simd, bytes: self.text }, self.scanner.syntax);
        simd.vectorize(
            #[inline(always)]
            || match syntax {
                Syntax::Json => self.rows(
                    text,
                    #[inline(always)]
                    |at| text.after_value(at),
                ),
                Syntax::Delimiter(delimiter) => self.rows(
                    text,
                    #[inline(always)]
                    |at| text.after_field(at, delimiter),
                ),
            },
        )
    }

    /// Without vectors, the general reader may as well find the fields.
    fn run_scalar(self) -> usize {
        0
    }
}

impl ScanJob<'_> {
    #[inline(always)]
    fn rows<S: Simd>(
        self,
        text: SimdText<S>,
        after_field: impl Fn(usize) -> Option<usize>,
    ) -> usize {
        let mut at = 0;
        for row in 0..ROWS {
            for segment in &self.scanner.segments {
                if segment.skips_field {
                    let Some(end) = after_field(at) else { return row };
                    at = end;
                }
                if !text.has(at, segment) {
                    return row;
                }
                self.found.marks[segment.marks % 4][row] = at as u32;
                at += segment.len;
            }
            if at + SLACK > text.bytes.len() {
                return row;
            }
            self.found.bounds[row + 1] = at as u32;
        }
        ROWS
    }
}

#[derive(Clone, Copy)]
struct SimdText<'a, S> {
    simd: S,
    bytes: &'a [u8],
}

impl<S: Simd> SimdText<'_, S> {
    #[inline(always)]
    fn window(self, at: usize) -> Option<u8x32<S>> {
        Some(u8x32::from_slice(self.simd, self.bytes.get(at..at + WINDOW)?))
    }

    #[inline(always)]
    fn has(self, at: usize, segment: &Segment) -> bool {
        let Some(window) = self.window(at) else { return false };
        let same = window.simd_eq(u8x32::load_array_ref(self.simd, &segment.text));
        !(same.to_bitmask() as u32) & segment.fixed == 0
    }

    /// The first byte from `at` on that `stops` picks.
    #[inline(always)]
    fn first(self, mut at: usize, stops: impl Fn(u8x32<S>) -> mask8x32<S>) -> Option<usize> {
        loop {
            match stops(self.window(at)?).to_bitmask() as u32 {
                0 => at += WINDOW,
                bits => return Some(at + bits.trailing_zeros() as usize),
            }
        }
    }

    /// The end of a CSV field on one line. A stray quote ends it too, which no segment expects.
    #[inline(always)]
    fn after_field(self, at: usize, delimiter: u8) -> Option<usize> {
        if *self.bytes.get(at)? != b'"' {
            return self.first(
                at,
                #[inline(always)]
                |bytes| quotes_and_line_ends(bytes) | bytes.simd_eq(delimiter),
            );
        }
        let mut quote = at;
        loop {
            let close = self.first(
                quote + 1,
                #[inline(always)]
                |bytes| quotes_and_line_ends(bytes),
            )?;
            match self.bytes[close..] {
                [b'"', b'"', ..] => quote = close + 1,
                [b'"', ..] => return Some(close + 1),
                _ => return None,
            }
        }
    }

    /// The end of a JSON value on one line.
    #[inline(always)]
    fn after_value(self, at: usize) -> Option<usize> {
        match *self.bytes.get(at)? {
            b'"' => {
                let close = self.first(
                    at + 1,
                    #[inline(always)]
                    |bytes| all_but_plain_ascii(bytes),
                )?;
                if self.bytes[close] == b'"' {
                    return Some(close + 1);
                }
            }
            b'1'..=b'9' => {
                let end = self.first(
                    at,
                    #[inline(always)]
                    |bytes| (bytes - b'0').simd_gt(9),
                )?;
                if self.bytes[end] == b',' {
                    return Some(end);
                }
            }
            _ => {}
        }
        after_any_value(self.bytes, at)
    }
}

#[inline(always)]
fn quotes_and_line_ends<S: Simd>(bytes: u8x32<S>) -> mask8x32<S> {
    bytes.simd_eq(b'"') | bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r')
}

#[inline(always)]
fn all_but_plain_ascii<S: Simd>(bytes: u8x32<S>) -> mask8x32<S> {
    // As signed numbers, the bytes beyond ASCII are below a space too.
    bytes.bitcast::<i8x32<S>>().simd_lt(b' ' as i8) | bytes.simd_eq(b'"') | bytes.simd_eq(b'\\')
}

#[inline(never)]
fn after_any_value(json: &[u8], at: usize) -> Option<usize> {
    let end = scan::value(json, at).ok()?;
    let is_plain = |byte: &u8| matches!(byte, b' '..0x80);
    let value = &json[at..end];
    let is_well_formed = value.iter().all(is_plain)
        || memchr::memchr2(b'\n', b'\r', value).is_none() && str::from_utf8(value).is_ok();
    is_well_formed.then_some(end)
}
