//! The OpenAPI description.

use serde_json::{Map, Value, json};
use slidebase::request::Field;

use super::parameters::{Parameter, ValueType};
use super::routes::*;

const REFUSALS: [(&str, &str); 6] = [
    ("400", "A board or a parameter is not valid"),
    ("404", "This needs a full table that the server does not have"),
    ("413", "The body or its reply is over a limit"),
    ("422", "The search needs more effort or time than it may take"),
    ("500", "A table is damaged"),
    ("503", "The server is at one of its limits, or is stopping"),
];
const BODY_REFUSALS: [(&str, &str); 2] = [
    ("408", "The body stalled, or came too slowly"),
    ("415", "The body is multipart, or compressed with something other than gzip"),
];

pub fn description() -> Value {
    let mut paths = json!({
        "/healthz": {"get": text_operation("healthz", "Checks that no table is damaged.")},
        "/metrics": {"get": text_operation("metrics", "Metrics in Prometheus' text format.")},
    });
    paths["/healthz"]["get"]["responses"]["503"] = refusal("503", "A table is damaged");
    for (route, schema) in [
        (GET_DISTANCE, "Distance"),
        (GET_SOLVE, "Solution"),
        (GET_CHECK, "Grade"),
        (GET_BOARD, "Rewritten"),
        (GET_PAIR, "Pair"),
        (GET_SAMPLE, "Drawn"),
    ] {
        paths[route.path]["get"] = operation(&route, response("The answer", schema));
    }
    let answer = json!({"text/plain": text("The answer is **LRR**.")});
    paths[POST_CHECK.path]["post"] =
        operation_with_body(&POST_CHECK, answer, response("The answer", "Grade"));
    paths[POST_BATCH.path]["post"] =
        operation_with_body(&POST_BATCH, batch_body(), batch_response());
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": env!("CARGO_PKG_NAME"),
            "description": env!("CARGO_PKG_DESCRIPTION"),
            "license": {"name": env!("CARGO_PKG_LICENSE"), "identifier": env!("CARGO_PKG_LICENSE")},
            "version": env!("CARGO_PKG_VERSION"),
        },
        "paths": paths,
        "components": {"schemas": schemas()},
    })
}

fn text_operation(id: &str, summary: &str) -> Value {
    let ok = json!({"description": summary, "content": {"text/plain": {"schema": string()}}});
    json!({"operationId": id, "summary": summary, "responses": {"200": ok}})
}

fn operation(route: &Route, ok: Value) -> Value {
    let is_required = |at| at < route.required.len();
    let parameters =
        route.parameters().enumerate().map(|(at, item)| parameter(item, is_required(at)));
    let mut responses = json!({"200": ok});
    for (status, description) in REFUSALS {
        responses[status] = refusal(status, description);
    }
    json!({
        "operationId": route.id,
        "summary": route.summary,
        "parameters": parameters.collect::<Value>(),
        "responses": responses,
    })
}

/// An operation that takes a body.
fn operation_with_body(route: &Route, body: Value, ok: Value) -> Value {
    let mut operation = operation(route, ok);
    operation["requestBody"] = json!({"content": body});
    for (status, description) in BODY_REFUSALS {
        operation["responses"][status] = refusal(status, description);
    }
    operation
}

fn parameter(parameter: &Parameter, is_required: bool) -> Value {
    let schema = match parameter.kind {
        ValueType::Text => string(),
        ValueType::Switch => json!({"type": "boolean"}),
        ValueType::Count => json!({"type": "integer", "minimum": 0, "maximum": u64::MAX}),
        ValueType::OneOf(values) => json!({"type": "string", "enum": values}),
        ValueType::Pattern(pattern) => json!({"type": "string", "pattern": pattern}),
    };
    let mut described = json!({
        "name": parameter.name,
        "in": "query",
        "description": parameter.description,
        "required": is_required,
        "schema": schema,
    });
    if let Some(example) = parameter.example {
        described["example"] = example.into();
    }
    described
}

fn response(description: &str, schema: &str) -> Value {
    let schema = json!({"$ref": format!("#/components/schemas/{schema}")});
    json!({"description": description, "content": {"application/json": {"schema": schema}}})
}

fn refusal(status: &str, description: &str) -> Value {
    let mut response = response(description, "Refusal");
    if status == "503" {
        response["headers"] = count_header("retry-after", "The seconds to wait.");
    }
    response
}

fn count_header(name: &str, description: &str) -> Value {
    let schema = json!({"type": "integer", "minimum": 0});
    json!({name: {"description": description, "required": true, "schema": schema}})
}

fn batch_body() -> Value {
    json!({
        "text/plain": text("13524678.\n46758123.\n"),
        "text/csv": text("start,goal\n13524678.,46758123.\n"),
        "text/tab-separated-values": text("start\tgoal\n13524678.\t46758123.\n"),
        "application/x-ndjson": {"schema": string()},
        "application/json": {"example": [{"start": "13524678.", "goal": "last"}]},
    })
}

fn batch_response() -> Value {
    json!({
        "description": "Every answer, in order",
        "headers": count_header("slidebase-errors", "The number of questions that failed."),
        "content": {
            "text/plain": {"schema": string()},
            "text/csv": {"schema": string()},
            "text/tab-separated-values": {"schema": string()},
            "application/x-ndjson": {},
        },
    })
}

fn string() -> Value {
    json!({"type": "string"})
}

fn text(example: &str) -> Value {
    json!({"schema": string(), "example": example})
}

fn schemas() -> Value {
    use Field::*;
    let board = json!({
        "description": "A string, or nested arrays in the notation `list`.",
        "type": ["string", "array"],
        "items": {"type": "array"},
    });
    let boards = |about| json!({"description": about, "type": "array", "items": board});
    let about = |description| json!({"description": description, "type": "string"});
    let setting = json!({"name": string(), "value": {"type": ["string", "null"]}});
    json!({
        "Distance": answer(&[Distance, Lower, Upper]),
        "Solution": answer(&[Distance, Solution, SolutionCount, BestMoves, Lower, Upper, Solutions]),
        "Grade": answer(&[Verdict, Length, Optimal, Remaining, Extracted, Reason, Wasted, Shorter]),
        "Rewritten": object(
            &["board", "shape"],
            json!({"board": board, "shape": about("Rows x columns.")}),
        ),
        "Pair": object(
            &["start", "goal", "shape"],
            json!({"start": board, "goal": board, "shape": about("Rows x columns.")}),
        ),
        "Drawn": object(&["boards"], json!({
            "boards": boards("The boards drawn."),
            "goals": boards("With `pairs` or a random goal: the goal of each board."),
        })),
        "Refusal": object(&["error"], json!({
            "error": about("The location, the cause and, if there is one, a hint for fixing it."),
            "cause": about("With `details`: the cause alone."),
            "settings": {
                "description": "With `details`: the parameters that the hint mentions.",
                "type": "array",
                "items": object(&["name", "value"], setting),
            },
        })),
    })
}

fn object(required: &[&str], properties: Value) -> Value {
    json!({"type": "object", "required": required, "properties": properties})
}

/// The schema of an answer. No field is required, since the `fields` parameter can omit any.
fn answer(fields: &[Field]) -> Value {
    let properties: Map<_, _> =
        fields.iter().map(|&item| (item.to_string(), field(item))).collect();
    object(&[], properties.into())
}

fn field(field: Field) -> Value {
    let (kind, description) = match field {
        Field::Distance => ("integer", "The fewest moves, or -1 if there is no solution."),
        Field::Lower => ("integer", "With `approx`: a proved lower bound on the distance."),
        Field::Upper => ("integer", "With `approx`: the length of a real solution."),
        Field::Solution => ("string", "A shortest solution, chosen by `order`, or `unsolvable`."),
        Field::SolutionCount => ("integer", "The number of shortest solutions."),
        Field::BestMoves => ("array", "Every optimal first move."),
        Field::Solutions => ("array", "With `all`: every shortest solution, in order."),
        Field::Verdict => (
            "string",
            "`optimal`, `suboptimal`, `solved`, `unfinished`, `illegal`, `unreadable` or `wrong`.",
        ),
        Field::Length => ("integer", "The number of moves that could be played."),
        Field::Optimal => ("integer", "The start's distance."),
        Field::Remaining => ("integer", "The distance left after the last legal move."),
        Field::Extracted => {
            ("string", "With `extract` or `answer-marker`: the text that was graded.")
        }
        Field::Reason => ("string", "If asked for: why it is unreadable, illegal or wrong."),
        Field::Wasted => (
            "array",
            "If asked for: the numbers, from 1, of the moves that are proved not to help.",
        ),
        Field::Shorter => {
            ("string", "If asked for: a solution with fewer moves, if one was found.")
        }
        _ => unreachable!("no route has the field {field}"),
    };
    let mut schema = json!({"type": [kind, "null"], "description": description});
    if kind == "array" {
        schema["items"] =
            if field == Field::Wasted { json!({"type": "integer"}) } else { string() };
    }
    schema
}
