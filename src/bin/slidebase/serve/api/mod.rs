//! The API's definition. The same constants drive request parsing and the OpenAPI description.

pub mod openapi;
pub mod parameters;
pub mod query;
pub mod routes;
