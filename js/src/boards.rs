//! Boards from and to JavaScript's values.

use js_sys::Array;
use slidebase::Board;
use slidebase::request::Given;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What `package/arguments.js` makes of an array.
    type Cells;

    #[wasm_bindgen(method, getter)]
    fn cells(this: &Cells) -> Vec<u8>;

    #[wasm_bindgen(method, getter)]
    fn cols(this: &Cells) -> Option<usize>;
}

/// A board as the caller gave it.
pub enum Argument {
    Text(String),
    Cells { cells: Vec<u8>, cols: Option<usize> },
}

impl From<&JsValue> for Argument {
    fn from(value: &JsValue) -> Self {
        let array: &Cells = value.unchecked_ref();
        let cells = || Self::Cells { cells: array.cells(), cols: array.cols() };
        value.as_string().map_or_else(cells, Self::Text)
    }
}

impl Argument {
    pub fn given(&self) -> Given<'_> {
        match self {
            Self::Text(text) => Given::Text(text),
            Self::Cells { cells, cols: None } => Given::Cells(cells),
            Self::Cells { cells, cols: Some(cols) } => Given::Rows { cells, cols: *cols },
        }
    }
}

pub fn rows(board: &Board) -> Array {
    let row = |tiles: &[u8]| tiles.iter().map(|&tile| JsValue::from(tile)).collect::<Array>();
    board.cells().chunks(board.shape().cols()).map(row).collect()
}
