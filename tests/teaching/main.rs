//! Audits and pictures.

mod audit;
#[path = "../common/mod.rs"]
mod common;
#[cfg(all(unix, feature = "cli"))]
mod draw;

use common::*;
