//! CSV, TSV and JSON, in and out, on every path.

pub mod pipeline;
mod rows;
mod tables;
mod whole;

use crate::common::*;
use slidebase::batch::{Batch, Format};

fn csv(batch: Batch, input: impl AsRef<[u8]>) -> String {
    run_as(Format::Csv, batch, input)
}

fn json(batch: Batch, input: impl AsRef<[u8]>) -> String {
    run_as(Format::Json, batch, input)
}
