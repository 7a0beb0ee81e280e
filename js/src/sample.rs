//! Boards at a chosen distance.

use js_sys::{Array, Object, Uint8Array};
use slidebase::request::Options;
use slidebase::{Board, BoardStyle, Notation};
use wasm_bindgen::prelude::*;

use crate::boards;
use crate::failure::Result;
use crate::{Request, object};

/// The `boards` of `sample`; with `pairs` or a random goal, also their `goals`.
#[wasm_bindgen]
pub fn sample(goal: &JsValue, pairs: bool, packed: bool, settings: Vec<String>) -> Result<Object> {
    let request = Request::new(&settings)?;
    let goal = match goal.as_string() {
        Some(text) => text,
        None => request.board(goal).map_err(|error| error.within("goal"))?.to_string(),
    };
    let Request { options, solver } = request;
    let mut boards = Column::new(&options, packed)?;
    let has_goals = pairs || Options::is_random_goal(&goal);
    let mut goals = has_goals.then(|| Column::new(&options, packed)).transpose()?;
    for pair in options.sample(&solver, &goal)? {
        let (start, goal) = pair?;
        boards.push(&start);
        if let Some(goals) = &mut goals {
            goals.push(&goal);
        }
    }
    let goals = goals.map(|goals| ("goals", goals.into()));
    Ok(object([("boards", boards.into())].into_iter().chain(goals)))
}

/// Boards, in the form that was asked for.
enum Column {
    Packed(Vec<u8>),
    Rows(Array),
    Text(Array, BoardStyle),
}

impl Column {
    fn new(options: &Options, packed: bool) -> Result<Self> {
        Ok(match options.notation {
            _ if packed => Self::Packed(Vec::new()),
            Some(Notation::List) => Self::Rows(Array::new()),
            _ => Self::Text(Array::new(), options.board_style()?),
        })
    }

    fn push(&mut self, board: &Board) {
        match self {
            Self::Packed(cells) => cells.extend(board.cells()),
            Self::Rows(boards) => _ = boards.push(&boards::rows(board)),
            Self::Text(boards, style) => _ = boards.push(&style.format(board).into()),
        }
    }
}

impl From<Column> for JsValue {
    fn from(column: Column) -> Self {
        match column {
            Column::Packed(cells) => Uint8Array::from(&cells[..]).into(),
            Column::Rows(boards) | Column::Text(boards, _) => boards.into(),
        }
    }
}
