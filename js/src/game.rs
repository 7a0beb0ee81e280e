//! The state of a `Game`.

use js_sys::{Object, Reflect};
use slidebase::request::TextGame;
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::{Request, SOLVER, object};

/// `package/slidebase.d.ts` documents its methods.
#[wasm_bindgen]
pub struct GameHandle(TextGame);

#[wasm_bindgen]
#[allow(missing_docs)]
impl GameHandle {
    pub fn begin(start: &JsValue, goal: &JsValue, settings: Vec<String>) -> Result<Self> {
        let request = Request::new(&settings)?;
        Ok(Self(TextGame::new(request.question(start, goal)?, &request.options, &SOLVER)?))
    }

    pub fn restore(saved: &JsValue) -> Result<Self> {
        let field = |name: &str| Reflect::get(saved, &name.into()).ok()?.as_string();
        Ok(Self(TextGame::restore(field, &SOLVER)?))
    }

    pub fn save(&self) -> Object {
        object(self.0.save().into_iter().map(|(name, value)| (name, value.into())))
    }

    pub fn board(&self) -> String {
        self.0.board()
    }

    pub fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    #[wasm_bindgen(js_name = isSolved)]
    pub fn is_solved(&self) -> bool {
        self.0.game.is_solved()
    }

    pub fn play(&mut self, moves: &str) -> Result<()> {
        Ok(self.0.play(moves)?)
    }

    pub fn undo(&mut self) -> Option<String> {
        self.0.undo()
    }

    pub fn hint(&mut self) -> Result<Option<String>> {
        Ok(self.0.hint()?)
    }

    pub fn lower(&mut self) -> Result<i32> {
        Ok(self.0.game.distance()?.lower())
    }

    pub fn upper(&mut self) -> Result<Option<i32>> {
        Ok(self.0.game.distance()?.upper())
    }
}
