//! Audits and pictures.

mod astar;
mod audit;
#[cfg(all(unix, feature = "cli"))]
mod draw;

use crate::common::*;
