//! The routes that answer one question.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use slidebase::{Attempt, Convention, Metric, MoveStyle, Notation, Parser, Shape};
use utoipa::{IntoParams, ToSchema};

use super::error::Reply;
use super::params::{Boards, Params, Parsed, given, schema};
use super::reply::Buffered;
use super::routes::Refusals;
use super::service::Service;

/// Declares a route's parameters: those of every question, and then its own.
macro_rules! question {
    ($name:ident { $($own:tt)* }) => {
        #[derive(Deserialize, IntoParams)]
        #[serde(deny_unknown_fields)]
        #[into_params(parameter_in = Query)]
        pub struct $name {
            /// A board, in any notation.
            #[param(example = "13524678.")]
            start: String,
            /// A board, `last`, `first` or `spiral`.
            #[param(example = "46758123.")]
            goal: String,
            /// Rows x columns. By default the boards' own rows tell it, or else it is 3x3.
            #[param(schema_with = schema::shape)]
            shape: Option<Parsed<Shape>>,
            /// What is one move: one tile (`stm`, the default), or a straight push (`mtm`).
            #[param(schema_with = schema::metric)]
            metric: Option<Parsed<Metric>>,
            $($own)*
        }

        impl $name {
            async fn read<'a>(&self, service: &'a Arc<Service>) -> Reply<(&'a slidebase::Table, slidebase::Board, slidebase::Board)> {
                let (start, goal) = Parser::default().shape(given(self.shape)).pair(&self.start, &self.goal)?;
                Ok((service.table(start.shape(), given(self.metric).unwrap_or_default()).await?, start, goal))
            }
        }
    };
}

fn number(distance: Option<u8>) -> i16 {
    distance.map_or(-1, i16::from)
}

question!(DistanceQuestion {});

#[derive(Serialize, ToSchema)]
pub struct Distance {
    /// The fewest moves, or -1 if there is no way.
    distance: i16,
}

/// The fewest moves from a start to a goal.
#[utoipa::path(get, path = "/v1/distance", params(DistanceQuestion), responses((status = 200, description = "The distance", body = Distance), Refusals))]
pub async fn distance(
    State(service): State<Arc<Service>>,
    Params(question): Params<DistanceQuestion>,
) -> Reply<Json<Distance>> {
    let (table, start, goal) = question.read(&service).await?;
    Ok(Json(Distance { distance: number(table.distance(&start, &goal)?) }))
}

question!(SolveQuestion {
    /// Whether letters say where the `blank` goes (the default) or the `tile`, or tiles go by `number`.
    #[param(schema_with = schema::convention)]
    convention: Option<Parsed<Convention>>,
    /// Ranks the printed letters, and sets their case. The default is `DLRU`.
    #[param(pattern = "^[UDLRudlr]{4}$")]
    order: Option<String>,
    /// Also list every shortest solution.
    all: Option<bool>,
});

#[derive(Serialize, ToSchema)]
pub struct Solution {
    /// The fewest moves, or -1 if there is no way.
    distance: i16,
    /// The first shortest solution, or `unsolvable`.
    solution: String,
    /// The number of shortest solutions.
    solution_count: u128,
    /// Every optimal first move.
    best_moves: Vec<String>,
    /// With `all`: every shortest solution, in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<String>>,
}

/// A shortest sequence of moves.
#[utoipa::path(get, path = "/v1/solve", params(SolveQuestion), responses((status = 200, description = "The solution", body = Solution), Refusals))]
pub async fn solve(
    State(service): State<Arc<Service>>,
    Params(question): Params<SolveQuestion>,
) -> Reply<Response> {
    let style = MoveStyle::new(
        given(question.convention).unwrap_or_default(),
        question.order.as_deref().unwrap_or("DLRU"),
    )?;
    let (table, start, goal) = question.read(&service).await?;
    let first = table.solve(&start, &goal, style.order())?;
    let best_moves = table.best_moves(&start, &goal, style.order())?;
    let solution = Solution {
        distance: number(table.distance(&start, &goal)?),
        solution: first.map_or("unsolvable".into(), |moves| style.format(&start, &moves)),
        solution_count: table.solution_count(&start, &goal)?,
        best_moves: best_moves.into_iter().map(|step| style.format(&start, &[step])).collect(),
        solutions: None,
    };
    if question.all != Some(true) {
        return Ok(Json(solution).into_response());
    }
    service.admit(solution.solution_count, "solutions")?;
    let (all, budget) = (table.solutions(&start, &goal, style.order())?, service.budget.clone());
    let list = move || {
        let all = all.map(|moves| Ok(style.format(&start, &moves?))).collect::<Reply<_>>()?;
        Buffered::json(&budget, &Solution { solutions: Some(all), ..solution })
    };
    service.in_turn(list).await
}

question!(CheckQuestion {
    /// The moves to grade, or `unsolvable`.
    #[param(example = "LRR")]
    moves: String,
    /// Whether letters say where the `blank` goes (the default) or the `tile`, or tiles go by `number`.
    #[param(schema_with = schema::convention)]
    convention: Option<Parsed<Convention>>,
});

#[derive(Serialize, ToSchema)]
pub struct Grade {
    /// `optimal`, `suboptimal`, `unfinished`, `illegal`, `unreadable` or `wrong`.
    verdict: &'static str,
    /// The number of moves that could be played.
    length: usize,
    /// The start's distance.
    optimal: i16,
    /// The distance from where play stopped.
    remaining: i16,
}

/// The grade of somebody's moves.
#[utoipa::path(get, path = "/v1/check", params(CheckQuestion), responses((status = 200, description = "The grade", body = Grade), Refusals))]
pub async fn check(
    State(service): State<Arc<Service>>,
    Params(question): Params<CheckQuestion>,
) -> Reply<Json<Grade>> {
    let (table, start, goal) = question.read(&service).await?;
    let grade = table.check(
        &start,
        &goal,
        &Attempt::parse(&question.moves, given(question.convention).unwrap_or_default()),
    )?;
    let (optimal, remaining) = (number(grade.optimal), number(grade.remaining));
    Ok(Json(Grade { verdict: grade.verdict.as_str(), length: grade.length, optimal, remaining }))
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct BoardQuestion {
    /// A board in any notation, `last`, `first` or `spiral`.
    #[param(example = "283104765")]
    board: String,
    /// Rows x columns. By default the board's own rows tell it, or else it is 3x3.
    #[param(schema_with = schema::shape)]
    shape: Option<Parsed<Shape>>,
    /// How to write it. The default is `rows`.
    #[param(schema_with = schema::notation)]
    notation: Option<Parsed<Notation>>,
    /// How to write the blank.
    #[param(schema_with = schema::blank)]
    blank: Option<char>,
}

#[derive(Serialize, ToSchema)]
pub struct Rewritten {
    /// A string, or nested arrays in the notation `list`.
    board: serde_json::Value,
    /// Rows x columns.
    shape: String,
}

/// A board, read in any notation and written in a chosen one.
#[utoipa::path(get, path = "/v1/board", params(BoardQuestion), responses((status = 200, description = "The board", body = Rewritten), Refusals))]
pub async fn board(Params(question): Params<BoardQuestion>) -> Reply<Json<Rewritten>> {
    let board = Parser::default().shape(given(question.shape)).goal(&question.board)?;
    let boards = Boards::new(question.notation, question.blank)?;
    Ok(Json(Rewritten { board: boards.json(&board), shape: board.shape().to_string() }))
}
