//! `POST /v1/batch`: the body streams through the library's pipeline.

use std::io::Read;
use std::time::Duration;

use axum::extract::Request;
use axum::http::{HeaderName, HeaderValue, header};
use axum::response::Response;
use slidebase::batch::{Format, Input, Task};
use slidebase::{ErrorKind, Monitor};
use tokio::time::timeout;

use super::call::Call;
use crate::serve::api::parameters::{
    ALL_SOLUTIONS, ANSWER_MARKER, APPROX, CONVENTION, EXPECT, EXTRACT, INPUT_FORMAT, MOVES_COLUMN,
    ORDER, Parameter, RUNS, SUMMARY, TASK,
};
use crate::serve::api::query::Query;
use crate::serve::http::body::LimitedBody;
use crate::serve::http::media::Media;
use crate::serve::http::reply::BufferedReply;
use crate::serve::http::upload;
use crate::serve::refusal::{Refusal, Result, as_parameter};

pub const ERRORS: HeaderName = HeaderName::from_static("slidebase-errors");

/// How long to wait for a permit before a 503. A cancelled batch needs a moment to release its own.
const PERMIT_TIMEOUT: Duration = Duration::from_millis(250);

/// The parameters that only some tasks take.
const TASK_PARAMETERS: [(Parameter, &[&str]); 10] = [
    (APPROX, &["query", "solve"]),
    (CONVENTION, &["solve", "check"]),
    (ORDER, &["solve"]),
    (RUNS, &["solve"]),
    (ALL_SOLUTIONS, &["solve"]),
    (EXPECT, &["check"]),
    (ANSWER_MARKER, &["check"]),
    (EXTRACT, &["check"]),
    (MOVES_COLUMN, &["check"]),
    (SUMMARY, &["check"]),
];

pub async fn batch(call: Call, request: Request) -> Result<Response> {
    // Validate before reading the body, so a client that sends `Expect: 100-continue` avoids
    // uploading it in vain.
    let media = Media::of(request.headers())?;
    let (task, format) = (task(&call)?, input_format(&call, &media)?);
    call.options().validate(task)?;
    let service = call.service.clone();
    let limits = &service.limits;
    let mut frames = LimitedBody::new(request.into_body(), &media, limits, limits.max_body)?;
    let permit = timeout(PERMIT_TIMEOUT, service.batches.acquire()).await.map_err(|_| {
        Refusal::busy(format_args!("the server is at its limit of {} batches", limits.max_batches))
    })?;

    let (upload, received) = upload::channel();
    let mut job = permit
        .start(move |monitor| answer(call, task, format, media.decode(received), &monitor))?;
    // Poll the upload first: if it fails, the pipeline only reports that its input ended early.
    let outcome = tokio::select! {
        biased;
        sent = upload.send(&mut frames, limits) => match sent {
            Ok(()) => limits.with_timeout(job.outcome()).await,
            Err(refusal) => {
                job.stop().await;
                return Err(refusal);
            }
        },
        outcome = job.outcome() => outcome,
    };
    if outcome.as_ref().is_err_and(|refusal| refusal.kind() == Some(ErrorKind::Input)) {
        frames.find_damage().await?;
    }
    outcome
}

fn task(call: &Call) -> Result<Task> {
    let name = call.query.get(&TASK).unwrap_or("query");
    let is_unsupported = |(parameter, tasks): &&(Parameter, &[&str])| {
        call.query.get(parameter).is_some() && !tasks.contains(&name)
    };
    let task = match name {
        "query" => Task::Query,
        "solve" => Task::Solve,
        "check" => Task::Check,
        _ => return Err(Refusal::bad_request("task: use one of query, solve, check")),
    };
    if let Some((parameter, _)) = TASK_PARAMETERS.iter().find(is_unsupported) {
        let cause = format!("`{}` does not go with `task={name}`", parameter.name);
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
    monitor: &Monitor,
) -> Result<Response> {
    let Call { service, query: Query { mut options, .. }, solver } = call;
    let output_format = options.format.unwrap_or(format);
    options.wording = Some(as_parameter);
    let batch = options.batch(task, &solver.monitor(monitor));
    let mut reply = BufferedReply::new(&service.budget);
    let summary = batch.run([Input::document("body", body).format(format)], &mut reply);
    let summary = summary.map_err(|error| reply.refusal.take().unwrap_or_else(|| error.into()))?;
    service.metrics.batch_questions.inc_by(summary.questions());

    let content_type = content_type(output_format, &reply);
    let mut response = reply.into_response(content_type);
    let headers = response.headers_mut();
    headers.insert(ERRORS, summary.errors().into());
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

/// CSV and TSV replies copy the input's other fields byte for byte, so they may not be UTF-8.
fn content_type(format: Format, reply: &BufferedReply) -> &'static str {
    match format {
        Format::Csv if reply.is_utf8() => "text/csv; charset=utf-8",
        Format::Csv => "text/csv",
        Format::Tsv if reply.is_utf8() => "text/tab-separated-values; charset=utf-8",
        Format::Tsv => "text/tab-separated-values",
        Format::Json => "application/x-ndjson",
        _ => "text/plain; charset=utf-8",
    }
}
