//! The JavaScript package.

use crate::data::Data;

pub fn run(_: &Data) {}
