//! CSV, TSV and JSON, in and out, on every path.

#[path = "../common/mod.rs"]
mod common;
mod pipeline;
mod rows;

use common::*;
