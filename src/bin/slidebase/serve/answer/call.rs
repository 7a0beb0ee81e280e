//! One request on its way to an answer, and the choice of where its work runs.

use std::sync::Arc;

use axum::response::Response;
use slidebase::request::{Given, Options, Question};
use slidebase::{Catalog, Notation, Shape, Solver, Table};

use crate::serve::api::parameters::{GOAL, START};
use crate::serve::api::query::Query;
use crate::serve::refusal::Result;
use crate::serve::service::Service;
use crate::serve::work::JobLimiter;

pub struct Call {
    pub service: Arc<Service>,
    pub query: Query,
    /// It has the query's options, within the server's limits.
    pub solver: Solver,
}

/// How long an answer takes once its table is loaded.
#[derive(Clone, Copy)]
pub enum Cost {
    Lookup,
    List,
    /// As long as a search, table or not.
    Search,
}

impl Call {
    pub fn new(service: Arc<Service>, catalog: &Catalog, mut query: Query) -> Result<Self> {
        query.options.notation.get_or_insert(Notation::Rows);
        service.limits.check_effort(query.options.effort)?;
        let base = Solver::from(catalog).max_effort(service.limits.max_effort);
        let solver = query.options.solver(&base.threads(service.threads));
        Ok(Self { service, query, solver })
    }

    pub fn options(&self) -> &Options {
        &self.query.options
    }

    pub fn question(&self) -> Result<Question> {
        let [start, goal] = [START, GOAL].map(|board| Given::Text(self.query.text(&board)));
        Ok(Question::read(&self.options().parser(&self.solver), start, goal)?)
    }

    /// Runs `answer` where it delays no other request: only a lookup stays on the async threads.
    pub async fn run(
        mut self,
        shape: Shape,
        cost: Cost,
        answer: impl FnOnce(&Self) -> Result<Response> + Send + 'static,
    ) -> Result<Response> {
        self.load_table(shape).await?;
        match (self.solver.is_instant(shape), cost) {
            (true, Cost::Lookup) => answer(&self),
            (true, Cost::List) => self.run_in(|service| &service.lists, answer).await,
            (true, Cost::Search) | (false, _) => {
                self.run_in(|service| &service.searches, answer).await
            }
        }
    }

    /// Like [`run`](Self::run), for one question. A partial goal may need a new table, or a search.
    pub async fn ask(
        self,
        question: Question,
        cost: Cost,
        answer: impl FnOnce(&Self, &Question) -> Result<Response> + Send + 'static,
    ) -> Result<Response> {
        let cost = if question.goal.board().is_some() { cost } else { Cost::Search };
        self.run(question.start.shape(), cost, move |call| answer(call, &question)).await
    }

    /// Maps or builds the full table, if the shape can have one, without waiting behind searches.
    async fn load_table(&mut self, shape: Shape) -> Result<()> {
        if shape.cells() <= Table::MAX_CELLS && !self.solver.is_instant(shape) {
            let solver = self.solver.clone();
            let prepare = move |_| Ok(solver.prepare(shape)?);
            self.solver = self.service.lists.acquire().await.start(prepare)?.outcome().await?;
        }
        Ok(())
    }

    async fn run_in(
        self,
        limiter: fn(&Service) -> &JobLimiter,
        answer: impl FnOnce(&Self) -> Result<Response> + Send + 'static,
    ) -> Result<Response> {
        let service = self.service.clone();
        let work = move |monitor| answer(&Self { solver: self.solver.monitor(&monitor), ..self });
        let job = async { limiter(&service).acquire().await.start(work)?.outcome().await };
        service.limits.with_timeout(job).await
    }
}
