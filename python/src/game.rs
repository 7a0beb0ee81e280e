//! The native part of Python's `Game`.

use std::collections::HashMap;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use slidebase::request::TextGame;

use crate::error::Result;
use crate::given;
use crate::request::Request;

#[pyclass(module = "slidebase._native")]
pub struct GameHandle(TextGame);

#[pymethods]
impl GameHandle {
    #[staticmethod]
    fn begin(
        start: &Bound<PyAny>,
        goal: &Bound<PyAny>,
        keywords: &Bound<PyTuple>,
        convention: &str,
    ) -> Result<Self> {
        let request = Request::new(keywords)?.with_move_style(convention, None)?;
        let question = given::question(request.parser(), start, goal)?;
        request.check_fit(question.start.shape())?;
        Ok(Self(TextGame::new(question, &request.options, &request.solver)?))
    }

    #[staticmethod]
    fn restore(saved: &Bound<PyAny>, keywords: &Bound<PyTuple>) -> Result<Self> {
        let field = |name: &str| saved.get_item(name).ok()?.extract().ok();
        Ok(Self(TextGame::restore(field, &Request::new(keywords)?.solver)?))
    }

    fn save(&self) -> HashMap<&'static str, String> {
        self.0.save().into_iter().collect()
    }

    fn board(&self) -> String {
        self.0.board()
    }

    fn moves(&self) -> Vec<String> {
        self.0.moves()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves()
    }

    fn is_solved(&self) -> bool {
        self.0.game.is_solved()
    }

    fn play(&mut self, moves: &str) -> Result<()> {
        Ok(self.0.play(moves)?)
    }

    fn undo(&mut self) -> Option<String> {
        self.0.undo()
    }

    fn hint(&mut self, keywords: &Bound<PyTuple>) -> Result<Option<String>> {
        Ok(self.searched(keywords)?.hint()?)
    }

    fn bounds(&mut self, keywords: &Bound<PyTuple>) -> Result<(i32, Option<i32>)> {
        let distance = self.searched(keywords)?.game.distance()?;
        Ok((distance.lower(), distance.upper()))
    }
}

impl GameHandle {
    /// Makes any search that is due, in such a way that Ctrl-C can stop it.
    fn searched(&mut self, keywords: &Bound<PyTuple>) -> Result<&mut TextGame> {
        if self.0.needs_search() {
            let (goal, game) = (self.0.game.goal().clone(), &mut self.0);
            Request::new(keywords)?.ask(&goal, |_, solver| game.search(solver))?;
        }
        Ok(&mut self.0)
    }
}
