//! `POST /v1/batch`: the body streams through the library's pipeline.

use std::io;
use std::pin::pin;
use std::sync::Arc;

use axum::body::{Body, HttpBody};
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use serde::Deserialize;
use slidebase::batch::{Batch, Format, Input, Task};
use slidebase::{Goal, Metric, Notation, Shape};
use utoipa::IntoParams;

use super::error::{Refusal, Reply};
use super::params::{Boards, Params, Parsed, given, schema};
use super::reply::Buffered;
use super::routes::Refusals;
use super::service::{Service, in_background};
use super::upload::{self, Received};

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[into_params(parameter_in = Query)]
pub struct BatchOptions {
    /// One goal for all, so that every board is a start. Without it, boards come in pairs.
    #[param(value_type = Option<String>)]
    goal: Option<Parsed<Goal>>,
    /// Rows x columns. By default the first board's own rows tell it, or else it is 3x3.
    #[param(schema_with = schema::shape)]
    shape: Option<Parsed<Shape>>,
    /// What is one move: one tile (`stm`, the default), or a straight push (`mtm`).
    #[param(schema_with = schema::metric)]
    metric: Option<Parsed<Metric>>,
    /// The reply's format. The default is the body's.
    #[param(schema_with = schema::format)]
    format: Option<Parsed<Format>>,
    /// The body's format. By default `Content-Type` tells it, or else it is text.
    #[param(schema_with = schema::format)]
    #[serde(alias = "input_format")]
    input_format: Option<Parsed<Format>>,
    /// The column or key of the start, or `FIRST:LAST` for one cell in each.
    #[serde(alias = "start_column")]
    start_column: Option<String>,
    /// The column or key of the goal, or `FIRST:LAST`.
    #[serde(alias = "goal_column")]
    goal_column: Option<String>,
    /// Text to put before the name of each added field.
    prefix: Option<String>,
    /// How to write boards in fields. The default is `rows`.
    #[param(schema_with = schema::notation)]
    notation: Option<Parsed<Notation>>,
    /// How to write the blank.
    #[param(schema_with = schema::blank)]
    blank: Option<char>,
    /// Mark bad questions and go on. The header `slidebase-errors` counts them.
    #[serde(alias = "keep_going")]
    keep_going: Option<bool>,
}

/// The distances of many questions: the body is what `query` reads, the reply what it writes.
#[utoipa::path(
    post,
    path = "/v1/batch",
    params(BatchOptions),
    request_body(content(
        (String = "text/plain", example = "13524678.\n46758123.\n"),
        (String = "text/csv", example = "start,goal\n13524678.,46758123.\n"),
        (String = "text/tab-separated-values"),
        (String = "application/x-ndjson"),
        (Vec<Object> = "application/json", example = json!([{"start": "13524678.", "goal": "last"}])),
    )),
    responses(
        (status = 200, description = "Every answer, in order", content(
            (String = "text/plain"), (String = "text/csv"), (String = "text/tab-separated-values"), ("application/x-ndjson"),
        )),
        (status = 408, description = "The body stalled", body = Refusal),
        (status = 415, description = "The body is a form with parts, or is compressed", body = Refusal),
        Refusals,
    ),
)]
pub async fn batch(
    State(service): State<Arc<Service>>,
    Params(options): Params<BatchOptions>,
    headers: HeaderMap,
    body: Body,
) -> Reply<Response> {
    // These refusals come before the body is touched, so `Expect: 100-continue` spares sending it.
    let (limits, format) = (service.limits, body_format(&headers)?);
    upload::admit(body.size_hint().lower(), &limits)?;
    let place = service.batches.clone().try_acquire_owned();
    let place = place.map_err(|_| {
        Refusal::busy(format_args!("the server has its {} batches", limits.max_batches))
    })?;

    let (upload, received) = upload::channel();
    let mut answered = pin!(in_background(move || {
        let _place = place;
        answer(&service, options, format, received)
    }));
    // The upload first: where it fails, the pipeline only sees its input end.
    tokio::select! {
        biased;
        sent = upload.send(body, &limits) => {
            sent?;
            answered.await
        }
        answered = &mut answered => answered,
    }
}

fn body_format(headers: &HeaderMap) -> Reply<Format> {
    let value = |name| {
        headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or("").to_ascii_lowercase()
    };
    let unsupported = |cause| Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, cause));
    if !matches!(&*value(header::CONTENT_ENCODING), "" | "identity") {
        return unsupported("send the body uncompressed");
    }
    match value(header::CONTENT_TYPE).split(';').next().unwrap_or("").trim() {
        "text/csv" | "application/csv" => Ok(Format::Csv),
        "text/tab-separated-values" | "text/tsv" => Ok(Format::Tsv),
        kind if kind.contains("json") => Ok(Format::Json),
        kind if kind.starts_with("multipart/") => {
            unsupported("send the file itself as the body, as curl --data-binary does")
        }
        _ => Ok(Format::Text),
    }
}

fn answer(
    service: &Service,
    options: BatchOptions,
    body_format: Format,
    body: Received,
) -> Reply<Response> {
    let input_format = given(options.input_format).unwrap_or(body_format);
    let mut batch = Batch::new(Task::Query, &service.catalog).threads(service.threads);
    batch = batch.board_style(Boards::new(options.notation, options.blank)?.style);
    batch = given(options.goal).into_iter().fold(batch, Batch::goal);
    batch = given(options.shape).into_iter().fold(batch, Batch::shape);
    batch = given(options.metric).into_iter().fold(batch, Batch::metric);
    batch = given(options.format).into_iter().fold(batch, Batch::format);
    batch = options.start_column.into_iter().fold(batch, Batch::start_column);
    batch = options.goal_column.into_iter().fold(batch, Batch::goal_column);
    batch = options.prefix.into_iter().fold(batch, Batch::prefix);
    if options.keep_going == Some(true) {
        batch = batch.keep_going(|_| {});
    }
    let mut reply = Buffered::new(&service.budget);
    let summary = batch.run([Input::reader("body", body).format(input_format)], &mut reply);
    let summary = summary.map_err(|error| match error.kind() {
        slidebase::ErrorKind::Io(io::ErrorKind::UnexpectedEof) => Refusal::bad_request(error),
        _ => reply.refusal.take().unwrap_or_else(|| error.into()),
    })?;
    service.metrics.batch_questions.inc_by(summary.questions());
    let mut response = reply.into_response(match given(options.format).unwrap_or(input_format) {
        Format::Csv => "text/csv; charset=utf-8",
        Format::Tsv => "text/tab-separated-values; charset=utf-8",
        Format::Json => "application/x-ndjson",
        _ => "text/plain; charset=utf-8",
    });
    response.headers_mut().insert("slidebase-errors", summary.errors().into());
    response
        .headers_mut()
        .insert(header::X_CONTENT_TYPE_OPTIONS, header::HeaderValue::from_static("nosniff"));
    Ok(response)
}
