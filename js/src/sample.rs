//! Boards at a chosen distance.

use js_sys::{Array, Object, Uint8Array};
use slidebase::request::{BoardStyle, Options};
use slidebase::{Board, Notation};
use wasm_bindgen::prelude::*;

use crate::boards;
use crate::failure::{Failure, Result};
use crate::{Request, object};

/// A result must be smaller than this. JavaScript engines may refuse a larger typed array, and
/// they end the whole process when their heap is full.
const MAX_RESULT_BYTES: u64 = 2_000_000_000;
/// Roughly what a JavaScript engine needs for a string, beside its characters.
const STRING_BYTES: usize = 24;
/// Roughly what it needs for a short array.
const ARRAY_BYTES: usize = 180;
/// The packed bytes copied out at a time. The module's memory never shrinks, so it holds no more.
const CHUNK_BYTES: usize = 1 << 16;

/// The `boards` of `sample`; with `pairs` or a random goal, also their `goals`.
#[wasm_bindgen]
pub fn sample(goal: &JsValue, pairs: bool, packed: bool, settings: Vec<String>) -> Result<Object> {
    let request = Request::new(&settings)?;
    let goal = match goal.as_string() {
        Some(text) => text,
        None => request.board(goal).map_err(|error| error.within("goal"))?.to_string(),
    };
    let Request { options, solver } = request;
    let form = Form::new(&options, packed)?;
    let names: &[_] =
        if pairs || Options::is_random_goal(&goal) { &["boards", "goals"] } else { &["boards"] };

    let samples = options.sample(&solver, &goal)?;
    let count = samples.remaining();
    let mut samples = samples.peekable();
    // The first board tells the size of all.
    let board_bytes = match samples.peek() {
        Some(Ok((first, _))) => form.bytes_for(first),
        _ => 0,
    };
    let column_bytes = count.saturating_mul(board_bytes as u64);
    if column_bytes.saturating_mul(names.len() as u64) >= MAX_RESULT_BYTES {
        return Err(Failure::limit(format!(
            "{count} boards would take 2 GB of memory or more: ask for fewer in each call"
        )));
    }

    let mut columns: Vec<_> =
        names.iter().map(|_| Column::new(form, column_bytes as u32)).collect();
    for pair in samples {
        let (start, goal) = pair?;
        for (column, board) in columns.iter_mut().zip([&start, &goal]) {
            column.push(board);
        }
    }
    Ok(object(names.iter().copied().zip(columns.into_iter().map(Column::finish))))
}

/// How the boards are returned.
#[derive(Clone, Copy)]
enum Form {
    Packed,
    Rows,
    Text(BoardStyle),
}

impl Form {
    fn new(options: &Options, packed: bool) -> Result<Self> {
        Ok(match options.notation {
            _ if packed => Self::Packed,
            Some(Notation::List) => Self::Rows,
            _ => Self::Text(options.board_style()?),
        })
    }

    /// The memory that one board takes: exactly if it is packed, and otherwise an estimate.
    fn bytes_for(self, board: &Board) -> usize {
        match self {
            Self::Packed => board.cells().len(),
            Self::Rows => ARRAY_BYTES * (board.shape().rows() + 1),
            Self::Text(style) => STRING_BYTES + style.format(board).len(),
        }
    }
}

/// The starts or the goals so far.
enum Column {
    Packed { array: Uint8Array, filled: u32, pending: Vec<u8> },
    Rows(Array),
    Text(Array, BoardStyle),
}

impl Column {
    fn new(form: Form, bytes: u32) -> Self {
        match form {
            Form::Packed => Self::Packed {
                array: Uint8Array::new_with_length(bytes),
                filled: 0,
                pending: vec![],
            },
            Form::Rows => Self::Rows(Array::new()),
            Form::Text(style) => Self::Text(Array::new(), style),
        }
    }

    fn push(&mut self, board: &Board) {
        match self {
            Self::Packed { pending, .. } => {
                pending.extend(board.cells());
                if pending.len() >= CHUNK_BYTES {
                    self.flush();
                }
            }
            Self::Rows(boards) => _ = boards.push(&boards::rows(board)),
            Self::Text(boards, style) => _ = boards.push(&style.format(board).into()),
        }
    }

    fn flush(&mut self) {
        if let Self::Packed { array, filled, pending } = self {
            let end = *filled + pending.len() as u32;
            array.subarray(*filled, end).copy_from(pending);
            *filled = end;
            pending.clear();
        }
    }

    fn finish(mut self) -> JsValue {
        self.flush();
        match self {
            Self::Packed { array, .. } => array.into(),
            Self::Rows(boards) | Self::Text(boards, _) => boards.into(),
        }
    }
}
