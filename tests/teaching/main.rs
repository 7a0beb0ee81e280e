//! Audits and pictures.

#[path = "../common/mod.rs"]
mod common;

use common::*;
