//! Somebody's answers, and their grades.

#[path = "../common/mod.rs"]
mod common;

use common::*;
