//! The routes that answer with boards.

use axum::Json;
use axum::extract::Request;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use slidebase::request::Options;
use slidebase::{Board, Notation};

use super::call::{Call, Cost};
use crate::commands::sample::fresh_seed;
use crate::serve::api::parameters::{BOARD, PAIRS, SAMPLE_GOAL};
use crate::serve::http::reply::BufferedReply;
use crate::serve::refusal::{Refusal, Result};

pub async fn board(call: Call, _: Request) -> Result<Response> {
    let board = call.options().parser(&call.solver).goal(call.query.text(&BOARD))?;
    let written = as_json(call.options(), call.options().board_style()?.format(&board));
    Ok(Json(json!({"board": written, "shape": board.shape().to_string()})).into_response())
}

pub async fn pair(call: Call, _: Request) -> Result<Response> {
    let (options, question) = (call.options(), call.question()?);
    let [start, goal] =
        question.format_boards(&options.board_style()?).map(|text| as_json(options, text));
    let shape = question.start.shape().to_string();
    Ok(Json(json!({"start": start, "goal": goal, "shape": shape})).into_response())
}

pub async fn sample(mut call: Call, _: Request) -> Result<Response> {
    call.query.options.seed.get_or_insert_with(fresh_seed);
    let (options, goal) = (call.options(), call.query.text(&SAMPLE_GOAL));
    let is_random = Options::is_random_goal(goal);
    if options.all && (is_random || options.count.is_some()) {
        return Err(Refusal::bad_request("`all` cannot be used with `n` or with a random goal"));
    }
    let shape = options.parser(&call.solver).goal(if is_random { "last" } else { goal })?.shape();
    let (limits, count) = (&call.service.limits, options.count.unwrap_or(1));
    limits.check_list_len(count.into(), "boards")?;
    limits.check_walk_moves(u128::from(count) * u128::from(options.walk.unwrap_or(0)))?;

    let with_goals = is_random || call.query.is_on(&PAIRS);
    let cost = if options.walk.is_some() { Cost::Search } else { Cost::List };
    call.run(shape, cost, move |call| draw(call, with_goals)).await
}

fn draw(call: &Call, with_goals: bool) -> Result<Response> {
    let style = call.options().board_style()?;
    let write = |board: &Board| as_json(call.options(), style.format(board));
    let samples = call.options().sample(&call.solver, call.query.text(&SAMPLE_GOAL))?;
    call.service.limits.check_list_len(samples.remaining().into(), "boards")?;
    let pairs = samples.collect::<Result<Vec<_>, _>>()?;
    let mut reply = json!({});
    reply["boards"] = pairs.iter().map(|(start, _)| write(start)).collect();
    if with_goals {
        reply["goals"] = pairs.iter().map(|(_, goal)| write(goal)).collect();
    }
    BufferedReply::json(&call.service.budget, &reply)
}

/// A board's text as a string, or as nested arrays for `notation=list`.
fn as_json(options: &Options, text: String) -> Value {
    let is_list = options.notation == Some(Notation::List);
    if is_list && let Ok(rows) = text.parse() { rows } else { Value::String(text) }
}
