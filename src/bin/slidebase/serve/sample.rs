//! `GET /v1/sample`.

use std::sync::Arc;

use axum::extract::State;
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use slidebase::{Difficulty, Metric, Notation, Parser, Sample, Shape};
use utoipa::{IntoParams, ToSchema};

use super::error::{Refusal, Reply};
use super::params::{Boards, Params, Parsed, given, schema};
use super::reply::Buffered;
use super::routes::Refusals;
use super::service::Service;

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct SampleQuestion {
    /// A board, `last`, `first` or `spiral`; or `random`, for a new goal with each board.
    #[param(example = "last")]
    goal: String,
    /// `D`, `A..B` with both ends, or `unsolvable`. The default is every solvable board.
    #[param(value_type = Option<String>, example = "20")]
    distance: Option<Parsed<Difficulty>>,
    /// How many different boards. The default is 1.
    n: Option<u64>,
    /// One seed gives the same boards in every release. The default is random.
    #[param(format = "uint64")]
    seed: Option<u64>,
    /// List every board in the range, in lexicographic order.
    all: Option<bool>,
    /// Also list each board's goal.
    pairs: Option<bool>,
    /// Rows x columns. By default the goal's own rows tell it, or else it is 3x3.
    #[param(schema_with = schema::shape)]
    shape: Option<Parsed<Shape>>,
    /// What is one move: one tile (`stm`, the default), or a straight push (`mtm`).
    #[param(schema_with = schema::metric)]
    metric: Option<Parsed<Metric>>,
    /// How to write boards. The default is `rows`.
    #[param(schema_with = schema::notation)]
    notation: Option<Parsed<Notation>>,
    /// How to write the blank.
    #[param(schema_with = schema::blank)]
    blank: Option<char>,
}

#[derive(Serialize, ToSchema)]
pub struct Drawn {
    /// Strings, or nested arrays in the notation `list`.
    boards: Vec<Value>,
    /// With `pairs` or a random goal: the goal of each board.
    #[serde(skip_serializing_if = "Option::is_none")]
    goals: Option<Vec<Value>>,
}

/// Boards at a chosen distance.
#[utoipa::path(get, path = "/v1/sample", params(SampleQuestion), responses((status = 200, description = "The boards", body = Drawn), Refusals))]
pub async fn sample(
    State(service): State<Arc<Service>>,
    Params(question): Params<SampleQuestion>,
) -> Reply<Response> {
    let (is_random, all) =
        (question.goal.eq_ignore_ascii_case("random"), question.all == Some(true));
    if all && (is_random || question.n.is_some()) {
        return Err(Refusal::bad_request("`all` goes neither with `n` nor with a random goal"));
    }
    let goal = Parser::default().shape(given(question.shape)).goal(if is_random {
        "last"
    } else {
        &question.goal
    })?;
    let style = Boards::new(question.notation, question.blank)?;
    let sample = if is_random { Sample::random_goals(goal.shape()) } else { Sample::towards(goal) }
        .distance(given(question.distance).unwrap_or_default())
        .seed(question.seed.unwrap_or_else(crate::commands::sample::fresh_seed));
    let count = question.n.unwrap_or(1);
    service.admit(count.into(), "boards")?;
    let table =
        service.table(goal.shape(), given(question.metric).unwrap_or_default()).await?.clone();
    let shared = service.clone();
    let draw = move || {
        let samples = table.sample(&if all { sample.all() } else { sample.count(count) })?;
        shared.admit(samples.remaining().into(), "boards")?;
        let pairs = samples.collect::<Result<Vec<_>, _>>()?;
        let boards = pairs.iter().map(|(start, _)| style.json(start)).collect();
        let with_goals = is_random || question.pairs == Some(true);
        let goals = with_goals.then(|| pairs.iter().map(|(_, goal)| style.json(goal)).collect());
        Buffered::json(&shared.budget, &Drawn { boards, goals })
    };
    service.in_turn(draw).await
}
