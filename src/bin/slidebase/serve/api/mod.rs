//! What the routes take and give. Requests are read, and described, from the same tables.

pub mod openapi;
pub mod parameters;
pub mod query;
pub mod routes;
