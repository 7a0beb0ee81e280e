//! Audits and pictures.

mod audit;
#[cfg(all(unix, feature = "cli"))]
mod draw;

use crate::common::*;
