//! `POST /v1/batch`: the body streams through the library's pipeline.

use std::io::Read;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;
use slidebase::Cancel;
use slidebase::batch::{Format, Input, Task};
use tokio::time::timeout;

use super::call::Call;
use crate::serve::api::parameters::{
    ALL_SOLUTIONS, APPROX, CONVENTION, EXTRACT, INPUT_FORMAT, KEEP_GOING, MOVES_COLUMN, ORDER,
    Parameter, SUMMARY, TASK,
};
use crate::serve::http::body::Frames;
use crate::serve::http::media::Media;
use crate::serve::http::reply::Buffered;
use crate::serve::http::upload;
use crate::serve::refusal::{Refusal, Result, as_parameter};

pub const ERRORS: HeaderName = HeaderName::from_static("slidebase-errors");

/// A batch whose client has just hung up may keep its place this much longer.
const WAIT_FOR_PLACE: Duration = Duration::from_millis(250);

/// The parameters that only some tasks take.
const ONLY_FOR: [(Parameter, &[&str]); 7] = [
    (APPROX, &["query", "solve"]),
    (CONVENTION, &["solve", "check"]),
    (ORDER, &["solve"]),
    (ALL_SOLUTIONS, &["solve"]),
    (EXTRACT, &["check"]),
    (MOVES_COLUMN, &["check"]),
    (SUMMARY, &["check"]),
];

pub async fn batch(call: Call, request: Request) -> Result<Response> {
    // These refusals come before the body is touched, so `Expect: 100-continue` spares sending it.
    let (service, media) = (call.service.clone(), Media::of(request.headers())?);
    let (task, format) = (task(&call)?, input_format(&call, &media)?);
    drop(call.options().batch(task, &call.solver)?);
    let limits = &service.limits;
    let frames = Frames::new(request.into_body(), limits, limits.max_body)?;
    let place = timeout(WAIT_FOR_PLACE, service.batches.enter()).await.map_err(|_| {
        Refusal::busy(format_args!("the server has its {} batches", limits.max_batches))
    })?;

    let (upload, received) = upload::channel();
    let mut job =
        place.start(move |cancel| answer(call, task, format, media.decode(received), cancel))?;
    // The upload first: where it fails, the pipeline only sees its input end.
    let sent = tokio::select! {
        biased;
        sent = upload.send(frames, limits) => sent,
        outcome = job.outcome() => return outcome,
    };
    if let Err(refusal) = sent {
        job.stop().await;
        return Err(refusal);
    }
    limits.in_time(job.outcome()).await
}

fn task(call: &Call) -> Result<Task> {
    let (options, name) = (call.options(), call.query.get(&TASK).unwrap_or("query"));
    let is_foreign = |(parameter, tasks): &&(Parameter, &[&str])| {
        call.query.get(parameter).is_some() && !tasks.contains(&name)
    };
    let task = match name {
        "query" => Task::Query,
        "solve" if options.all => Task::SolveAll(options.move_style()?),
        "solve" => Task::Solve(options.move_style()?),
        "check" => Task::Check(options.convention),
        _ => return Err(Refusal::bad_request("task: use one of query, solve, check")),
    };
    if let Some((foreign, _)) = ONLY_FOR.iter().find(is_foreign) {
        let cause = format!("`{}` does not go with `task={name}`", foreign.name);
        return Err(Refusal::bad_request(cause));
    }
    Ok(task)
}

fn input_format(call: &Call, media: &Media) -> Result<Format> {
    let Some(name) = call.query.get(&INPUT_FORMAT) else { return Ok(media.format) };
    name.parse().map_err(|error| Refusal::bad_request(format!("{}: {error}", INPUT_FORMAT.name)))
}

fn answer(
    call: Call,
    task: Task,
    format: Format,
    body: impl Read + Send,
    cancel: Cancel,
) -> Result<Response> {
    let Call { service, query, solver } = call;
    let mut batch = query.options.batch(task, &solver.cancel(cancel))?;
    if query.is_on(&KEEP_GOING) {
        batch = batch.keep_going(|_| {}).wording(as_parameter);
    }
    let mut reply = Buffered::new(&service.budget);
    let summary = batch.run([Input::reader("body", body).format(format)], &mut reply);
    let summary = summary.map_err(|error| reply.refusal.take().unwrap_or_else(|| error.into()))?;
    service.metrics.batch_questions.inc_by(summary.questions());

    let content_type = content_type(query.options.format.unwrap_or(format), &reply);
    let mut response = reply.into_response(content_type);
    let headers = response.headers_mut();
    headers.insert(ERRORS, summary.errors().into());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

/// Rows repeat the body's other fields, whose bytes may be in a charset that nobody named.
fn content_type(format: Format, reply: &Buffered) -> &'static str {
    match format {
        Format::Csv if reply.is_utf8() => "text/csv; charset=utf-8",
        Format::Csv => "text/csv",
        Format::Tsv if reply.is_utf8() => "text/tab-separated-values; charset=utf-8",
        Format::Tsv => "text/tab-separated-values",
        Format::Json => "application/x-ndjson",
        _ => "text/plain; charset=utf-8",
    }
}
