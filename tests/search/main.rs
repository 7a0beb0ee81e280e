//! Boards that no full table holds, and samples.

#[path = "../common/mod.rs"]
mod common;
mod sampling;

use common::*;
