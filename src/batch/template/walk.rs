//! Finding the boards in rows whose other fields vary in length.
//!
//! A row is a few steps: pass a field of any length, then compare the fixed text after it. Each
//! takes one vector or so. A field that is at all unusual ends the walk.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{i8x32, mask8x32, u8x32};

use crate::batch::read::outline::{Outline, Syntax};
use crate::batch::read::scan;
use crate::table::kernel::{Kernel, MAX_WIDTH, Vectorized};

/// The rows of one walk: few enough that they stay in L1 until their answers are written.
pub(super) const ROWS: usize = 256;
/// The bytes that follow every row that is found, so that copies may be of a fixed size.
pub(super) const SLACK: usize = MAX_WIDTH;
/// No row is looked for beyond this many bytes, so none can be over the reader's limit.
const REACH: usize = 1 << 20;
const WINDOW: usize = 32;

pub(super) struct Walk {
    steps: Vec<Step>,
    syntax: Syntax,
    /// For the start and the goal: which of the marks it lies after, and how far.
    boards: Vec<(usize, usize)>,
}

struct Step {
    passes_field: bool,
    text: [u8; WINDOW],
    len: usize,
    /// A bit for each byte that must be as in `text`. The boards are left to the kernel.
    fixed: u32,
    /// The marks that note where its text begins: 0 or 1 if a board does there, else 2.
    marks: usize,
}

/// The rows that a walk found.
pub(super) struct Found {
    /// Where each begins, and the last ends.
    pub bounds: [u32; ROWS + 1],
    marks: [[u32; ROWS]; 4],
}

impl Default for Found {
    fn default() -> Self {
        Self { bounds: [0; ROWS + 1], marks: [[0; ROWS]; 4] }
    }
}

impl Walk {
    /// The walk through rows like `text`, where the boards take these spans.
    pub fn new(text: &[u8], outline: &Outline, boards: &[Range<usize>]) -> Option<Self> {
        let froms = [0].into_iter().chain(outline.others.iter().map(|field| field.end));
        let tos = outline.others.iter().map(|field| field.start).chain([text.len()]);
        let mut walk =
            Self { steps: Vec::new(), syntax: outline.syntax, boards: vec![(0, 0); boards.len()] };
        for (fields, (from, to)) in froms.zip(tos).enumerate() {
            if boards.iter().any(|board| board.start < to && to < board.end) {
                return None;
            }
            for at in (from..to).step_by(WINDOW) {
                walk.add(text, at..to.min(at + WINDOW), boards, fields > 0 && at == from);
            }
        }
        Some(walk)
    }

    fn add(
        &mut self,
        text: &[u8],
        span: Range<usize>,
        boards: &[Range<usize>],
        passes_field: bool,
    ) {
        let mut step =
            Step { passes_field, text: [0; WINDOW], len: span.len(), fixed: 0, marks: 2 };
        for (bit, at) in span.clone().enumerate() {
            step.text[bit] = text[at];
            step.fixed |= u32::from(!boards.iter().any(|board| board.contains(&at))) << bit;
        }
        for (side, board) in boards.iter().enumerate() {
            if span.contains(&board.start) {
                step.marks = step.marks.min(side);
                self.boards[side] = (step.marks, board.start - span.start);
            }
        }
        self.steps.push(step);
    }

    /// Finds the rows that `text` begins with, and counts them.
    pub fn find(&self, text: &[u8], found: &mut Found) -> usize {
        Kernel::chosen().run(Search { walk: self, text: &text[..text.len().min(REACH)], found })
    }

    /// Where the start (0) or the goal (1) begins in each row.
    pub fn places(&self, side: usize, found: &Found) -> impl Iterator<Item = usize> {
        let (marks, offset) = self.boards[side];
        found.marks[marks].iter().map(move |&mark| mark as usize + offset)
    }
}

struct Search<'a> {
    walk: &'a Walk,
    text: &'a [u8],
    found: &'a mut Found,
}

impl Vectorized for Search<'_> {
    fn run<S: Simd>(self, simd: S) -> usize {
        let (text, syntax) = (Text { simd, bytes: self.text }, self.walk.syntax);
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
    fn run_plainly(self) -> usize {
        0
    }
}

impl Search<'_> {
    #[inline(always)]
    fn rows<S: Simd>(self, text: Text<S>, after_field: impl Fn(usize) -> Option<usize>) -> usize {
        let mut at = 0;
        for row in 0..ROWS {
            for step in &self.walk.steps {
                if step.passes_field {
                    let Some(end) = after_field(at) else { return row };
                    at = end;
                }
                if !text.has(at, step) {
                    return row;
                }
                self.found.marks[step.marks % 4][row] = at as u32;
                at += step.len;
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
struct Text<'a, S> {
    simd: S,
    bytes: &'a [u8],
}

impl<S: Simd> Text<'_, S> {
    #[inline(always)]
    fn window(self, at: usize) -> Option<u8x32<S>> {
        Some(u8x32::from_slice(self.simd, self.bytes.get(at..at + WINDOW)?))
    }

    #[inline(always)]
    fn has(self, at: usize, step: &Step) -> bool {
        let Some(window) = self.window(at) else { return false };
        let same = window.simd_eq(u8x32::load_array_ref(self.simd, &step.text));
        !(same.to_bitmask() as u32) & step.fixed == 0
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

    /// The end of a CSV field on one line. A stray quote ends it too, which no step expects.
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
    let is_sound = value.iter().all(is_plain)
        || memchr::memchr2(b'\n', b'\r', value).is_none() && str::from_utf8(value).is_ok();
    is_sound.then_some(end)
}
