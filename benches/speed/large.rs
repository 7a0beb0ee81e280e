//! Boards from 5x5 to 10x10.

use crate::data::Data;

pub fn run(_: &Data) {}
