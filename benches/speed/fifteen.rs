//! The 15-puzzle.

use crate::data::Data;

pub fn run(_: &Data) {}
