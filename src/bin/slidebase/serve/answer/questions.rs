//! The routes that answer one question.

use axum::Json;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use slidebase::request::{Field, Question, Value};

use super::call::{Call, Cost};
use crate::serve::api::parameters::MOVES;
use crate::serve::http::body;
use crate::serve::http::reply::BufferedReply;
use crate::serve::refusal::Result;

pub async fn distance(call: Call, _: Request) -> Result<Response> {
    let question = call.question()?;
    let answer = |call: &Call, question: &Question| {
        Ok(Json(question.query(call.options(), &call.solver)?).into_response())
    };
    call.ask(question, Cost::Lookup, answer).await
}

pub async fn solve(call: Call, _: Request) -> Result<Response> {
    let question = call.question()?;
    let options = call.options();
    if options.fields.as_ref().map_or(options.all, |fields| fields.contains(&Field::Solutions)) {
        return call.ask(question, Cost::List, all_solutions).await;
    }
    let answer = |call: &Call, question: &Question| {
        Ok(Json(question.solve(call.options(), &call.solver)?).into_response())
    };
    call.ask(question, Cost::Lookup, answer).await
}

/// Lists every shortest solution, up to `--max-n`. A table can check the count before listing them,
/// but a search only afterwards.
fn all_solutions(call: &Call, question: &Question) -> Result<Response> {
    let (Call { service, solver, .. }, Question { start, goal, .. }) = (call, question);
    if solver.is_instant_for(goal) {
        let count = solver.routes(start, goal, Default::default())?.count()?;
        service.limits.check_list_len(count.unwrap_or_default(), "solutions")?;
    }
    let reply = question.solve(call.options(), solver)?;
    if let Some(Value::List(solutions)) = reply.get(Field::Solutions) {
        service.limits.check_list_len(solutions.len() as u128, "solutions")?;
    }
    BufferedReply::json(&service.budget, &reply)
}

pub async fn check(call: Call, _: Request) -> Result<Response> {
    let question = call.question()?;
    let answer = |call: &Call, question: &Question| {
        let reply = question.check(call.options(), &call.solver, call.query.text(&MOVES))?;
        Ok(Json(reply).into_response())
    };
    call.ask(question, Cost::Lookup, answer).await
}

/// Grades an answer in the request body, for answers too long for a URL.
pub async fn check_body(call: Call, request: Request) -> Result<Response> {
    let question = call.question()?;
    let (text, reservation) =
        body::text(request, &call.service.limits, &call.service.budget).await?;
    let answer = move |call: &Call, question: &Question| {
        let reply = question.check(call.options(), &call.solver, &text)?;
        drop(reservation);
        BufferedReply::json(&call.service.budget, &reply)
    };
    call.ask(question, Cost::List, answer).await
}
